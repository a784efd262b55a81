import type { Location } from "../../diagnostics/diagnostic.ts";
import type { Color } from "../models/color.ts";
import type { Layer } from "../models/level.ts";

/** What a level or an image looks like. */
export interface Scenery {
  file: string;
  /** Which level it is, where the file holds several. */
  levelName?: string;
  /** In pixels. */
  width: number;
  height: number;
  layers: readonly Layer[];
  /** An opaque colour that is known to lie behind every layer. */
  backdrop?: Color;
}

export function locateLayer({ file, levelName }: Scenery, { name }: Layer, place?: string): Location {
  const parts = [levelName && `level ${JSON.stringify(levelName)}`, name && `layer ${JSON.stringify(name)}`, place];
  return { file, detail: parts.filter(Boolean).join(", ") || undefined };
}

/** Whether a game may put any tile anywhere. */
export function isEditable({ layers }: Scenery): boolean {
  return layers.some(({ atlas }) => atlas);
}
