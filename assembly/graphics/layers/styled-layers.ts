// What styles and palette zones add to a layer.

import { usesPaletteZones } from "../../assets/features";
import { Tileset } from "../../assets/tileset";
import { copyWords, crash } from "../../hardware/runtime";
import { blendOf, blending } from "../effects/blending";
import { mosaic } from "../effects/mosaic";
import { ScanlineEffect, scanlineTable } from "../effects/scanline-table";
import { uses } from "../features";
import { OwnPalette } from "../palettes/own-palette";
import { PaletteCopies } from "../palettes/palette-copies";
import { Priority } from "../priority";
import { Style } from "../style";
import { LayerDraw } from "./layer-draw";

const zoneCopies = new PaletteCopies();

export function styleLayer(draw: LayerDraw, style: Style): void {
  if (style.isTransformed && !draw.isAffine) {
    crash('A map turns or scales only if it has "affine" in cartwright.json', 0, 0, 0);
  }
  if (style.priority != Priority.Middle) draw.priority = style.priority & 3;
  draw.blend = blendOf(style.opacity, style.glows);
  if (draw.blend != 0) blending.claim(draw.blend);
  draw.hasMosaic = mosaic.claimForLayer(style.mosaic);
  draw.region = style.region;
  if (uses.scanlines && style.shifts !== null) {
    if (draw.isAffine) crash("The lines of an affine map cannot be shifted", 0, 0, 0);
    if (scanlineTable.claim(ScanlineEffect.Shifts)) draw.shifts = style.shifts;
  }
}

/** What stands in for a tileset's palette, if anything does, for a camera at this pixel of the level. */
export function recoloringOf(tileset: Tileset, cameraX: i32, cameraY: i32, style: Style | null): OwnPalette | null {
  const colors = uses.colors && style !== null ? style.colors : null;
  const zones = usesPaletteZones ? tileset.zones : null;
  if (zones === null) return colors ? colors.appliedTo(tileset.palette, tileset.palette.colors) : null;

  // A level with more colours than the palette holds swaps them as the camera moves.
  const palette = tileset.palette;
  const words = <i32>palette.bankCount * 8;
  const source = zones.colors + zones.paletteAt(cameraX, cameraY) * words * 4;
  if (colors !== null) return colors.appliedTo(palette, source);
  const copy = zoneCopies.find(palette, source, 0);
  if (copy.isStale) {
    copyWords(copy.record.colors, source, words);
    copy.noteChange();
  }
  return copy;
}
