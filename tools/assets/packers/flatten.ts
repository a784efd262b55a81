import { fail, type Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { Layer } from "../models/level.ts";
import { alignParallax, canShareBackground, movesWithLevel, runsOf } from "../reduce/layers.ts";
import { permit, type Reductions } from "../reduce/permission.ts";
import { isEditable, locateLayer, type Scenery } from "./scenery.ts";
import { isTranslucent } from "./palettes.ts";
import { budgetOf } from "./sdk-source.ts";

export const HARDWARE_LAYERS: number = budgetOf("HARDWARE_LAYERS");

/** The layers that show anything, moving at few enough speeds to share the console's backgrounds. */
export function drawnLayers(
  scenery: Scenery,
  reductions: Reductions,
  report: (diagnostic: Diagnostic) => void,
): Layer[] {
  const shown = scenery.layers.filter((layer) => layer.stamps.length > 0 || layer.atlas);
  const firstForeground = shown.findIndex((layer) => layer.foreground);
  const drawn = shown.map((layer, index) => ({
    ...layer,
    foreground: firstForeground >= 0 && index >= firstForeground,
  }));
  const runs = runsOf(drawn);
  const names = runs.map(([layer]) => JSON.stringify(layer.name));
  if (names.length <= HARDWARE_LAYERS) return drawn;
  const misfit: Diagnostic = {
    severity: "error",
    message: `The level needs ${names.length} backgrounds, starting at ${names.join(", ")}; the limit is ${HARDWARE_LAYERS}.`,
    location: locateLayer(scenery, runs[HARDWARE_LAYERS][0]),
    fix: 'Give neighbouring layers the same parallax, or leave some out with "ignoreLayers".',
  };
  if (isEditable(scenery)) {
    const fix = 'Each tile layer of an editable level takes one. Merge some, or leave some out with "ignoreLayers".';
    fail(misfit.message, { location: misfit.location, fix });
  }
  permit(reductions, "reduceLayers", misfit, report);
  return alignParallax(drawn, HARDWARE_LAYERS);
}

/**
 * Shares layers out among the console's backgrounds, from back to front. Layers stay apart where they can, since that
 * takes fewer tiles and colours. They join until there are `wanted` or no more can, and to blend a translucent one with
 * what it covers.
 */
export function groupLayers(layers: readonly Layer[], wanted: number): Layer[][] {
  const groups: Layer[][] = [];
  for (const layer of layers) {
    const group = [layer];
    const canJoin = (): boolean => groups.length > 0 && joinsFreely(groups.at(-1)![0], layer);
    if (canJoin() && hasTranslucency(layer)) while (canJoin()) group.unshift(...groups.pop()!);
    groups.push(group);
  }

  const stampCounts = groups.map((group) => group.reduce((sum, layer) => sum + layer.stamps.length, 0));
  const isFree = (index: number): boolean => joinsFreely(groups[index - 1][0], groups[index][0]);
  const seams = groups
    .map((_, index) => index)
    .filter((index) => index > 0 && canShareBackground(groups[index - 1][0], groups[index][0]))
    // The sparser a layer, the fewer new tiles it makes when joined to the one behind.
    .sort((a, b) => Number(isFree(b)) - Number(isFree(a)) || stampCounts[a] - stampCounts[b]);
  const joined = seams.slice(0, Math.max(groups.length - wanted, 0));
  for (const index of joined.sort((a, b) => b - a)) groups[index - 1].push(...groups.splice(index, 1)[0]);
  return groups;
}

/** Whether some groups look the same wherever the camera goes as the layers in them would apart. */
export function areSeamless(groups: readonly Layer[][]): boolean {
  return groups.every((group) => group.every((layer) => group.length === 1 || joinsFreely(group[0], layer)));
}

function hasTranslucency(layer: Layer): boolean {
  return layer.pictures
    .flatMap((picture) => picture.steps?.map((step) => step.image) ?? picture)
    .some((image) => image.pixels.some(isTranslucent));
}

/** Joined layers repeat only as far as a camera inside the level sees, so endless scenery stays apart while it can. */
function joinsFreely(a: Layer, b: Layer): boolean {
  const repeats = (layer: Layer): boolean => layer.repeatWidth > 0 || layer.repeatHeight > 0;
  const isFinite = (layer: Layer): boolean => !repeats(layer) || movesWithLevel(layer);
  return canShareBackground(a, b) && isFinite(a) && isFinite(b);
}
