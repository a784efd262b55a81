import { usesPaletteZones } from "../../assets/features";
import { Layer } from "../../assets/level";
import { crash } from "../../hardware/runtime";
import { claimOpacity } from "../effects/blending";
import { lookAt } from "./layer-look";
import { claimLayerMosaic } from "../effects/mosaic";
import { Priority } from "../priority";
import { ScanlineEffect, claimScanlines } from "../effects/scanline-table";
import { Style } from "../style";
import { usesColors, usesScanlines } from "../switches";
import { chosenZoneColors } from "./zone-colors";

/** Gives a style to the layer that has just been drawn at `depth`. */
export function styleLayer(depth: i32, layer: Layer, style: Style): void {
  const look = lookAt(depth);
  if (style.isTransformed && !look.isAffine) {
    crash('A map turns or scales only if it has "affine" in cartwright.json', 0, 0, 0);
  }
  if (style.priority != Priority.Middle) look.priority = style.priority & 3;
  look.isTranslucent = claimOpacity(style.opacity, style.glows);
  look.hasMosaic = claimLayerMosaic(style.mosaic);
  look.region = style.region;

  const colors = style.colors;
  if (usesColors && colors !== null) {
    const palette = layer.tileset.palette;
    const hasZones = usesPaletteZones && layer.tileset.zones !== null;
    look.palette = hasZones ? colors.appliedTo(palette, chosenZoneColors()) : colors.appliedTo(palette);
  }
  if (usesScanlines && style.shifts !== null) {
    if (look.isAffine) crash("The lines of an affine map cannot be shifted", 0, 0, 0);
    claimScanlines(ScanlineEffect.Shifts);
    look.shifts = style.shifts;
  }
}
