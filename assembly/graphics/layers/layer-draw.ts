import { usesAffineLayers } from "../../assets/features";
import { FULL_PARALLAX, Layer } from "../../assets/level";
import { Palette } from "../../assets/palette";
import { Scanlines } from "../effects/scanlines";
import { Region } from "../effects/windows";
import { uses } from "../features";
import { OwnPalette } from "../palettes/own-palette";
import { Priority } from "../priority";
import { TileEdits } from "./tile-edits";

/** Past this many, each new layer of a picture takes the place of the one before. */
export const MOST_DRAWS = 8;

/** Whether layers can have other priorities and background numbers than their order gives them. */
export function usesLooks(): boolean {
  return uses.styles || usesAffineLayers;
}

/** A layer as a picture asks for it. It is kept for the next picture, which usually asks for much the same. */
export class LayerDraw {
  layer: Layer = changetype<Layer>(0);
  /** The pixel of the layer at the screen's top-left corner. */
  x: i32 = 0;
  y: i32 = 0;
  edits: TileEdits | null = null;
  /** How far its animated tiles are behind the frame count. */
  heldFrames: i32 = 0;
  /** What stands in for the tileset's palette. */
  recoloring: OwnPalette | null = null;

  /** Which of the console's backgrounds shows it. Among those of one priority, the lowest number is in front. */
  number: i32 = 0;
  priority: i32 = 0;
  /** From `blendOf`. */
  blend: i32 = 0;
  region: Region = Region.Everywhere;
  shifts: Scanlines | null = null;
  hasMosaic: boolean = false;
  isFloor: boolean = false;

  /** The different tiles that edits may add to a screen. */
  extraTiles: i32 = 0;
  private laidOutRecoloring: OwnPalette | null = null;
  private wasShifted: boolean = false;

  /** `index` counts a picture's draws from 0. */
  constructor(readonly index: i32) {}

  get isAffine(): boolean {
    return usesAffineLayers && this.layer.isAffine;
  }

  get isShifted(): boolean {
    return uses.styles && uses.scanlines && this.shifts !== null;
  }

  /** Whether its tiles lie in RAM, as those of text do. */
  get isOwn(): boolean {
    return uses.ownLayer && this.layer.tileset.palette.isOwn;
  }

  get palette(): Palette {
    const recoloring = this.recoloring;
    return recoloring ? recoloring.record : this.layer.tileset.palette;
  }

  /** Makes its look that of a layer without a style. */
  resetLook(): void {
    const layer = this.layer;
    this.priority = layer.foreground
      ? Priority.Foreground
      : layer.parallaxX < FULL_PARALLAX
        ? Priority.Back
        : Priority.Middle;
    this.blend = 0;
    this.region = Region.Everywhere;
    this.shifts = null;
    this.hasMosaic = this.isFloor = false;
  }

  /** Whether the same layer needs other memory than in the picture before. Call it once in a picture. */
  hasOtherNeeds(): boolean {
    const edits = this.edits;
    const extraTiles = uses.tileEdits && edits ? edits.extraTiles : 0;
    const isShifted = this.isShifted;
    const isSame = this.recoloring === this.laidOutRecoloring && isShifted == this.wasShifted;
    if (isSame && extraTiles == this.extraTiles) return false;
    this.laidOutRecoloring = this.recoloring;
    this.wasShifted = isShifted;
    this.extraTiles = extraTiles;
    return true;
  }
}
