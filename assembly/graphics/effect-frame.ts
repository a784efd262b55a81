// What styles and effects add to a commit.

import { finishBlending, writeBlending } from "./effects/blending";
import { fillFloorTable } from "./layers/floor";
import { lookAt } from "./layers/layer-look";
import { layersShown } from "./layers/layers";
import { fillShiftTable } from "./layers/line-shifts";
import { finishMosaic, writeMosaic } from "./effects/mosaic";
import { ScanlineEffect, scanlineEffect, startScanlineTable } from "./effects/scanline-table";
import { uploadMatrices } from "./sprites/sprite-matrices";
import { sortEntries } from "./sprites/sprite-order";
import { usesScanlines, usesStyles } from "./switches";
import { finishWindows, restrictTo, writeWindows } from "./effects/windows";
import { usesAffineLayers } from "../assets/features";

/** Call it after the layers are ended and before the sprites are. It returns the bits of DISPCNT that effects need. */
export function finishEffects(): u32 {
  let translucent: u32 = 0;
  let mosaic: u32 = 0;
  if (usesStyles) {
    sortEntries();
    for (let depth = 0; depth < layersShown; depth++) {
      const look = lookAt(depth);
      const bit = 1 << look.number;
      if (look.isTranslucent) translucent |= bit;
      if (look.hasMosaic) mosaic |= bit;
      restrictTo(look.region, bit);
    }
  }
  finishBlending(translucent);
  finishMosaic(mosaic);
  if (usesScanlines && usesStyles && scanlineEffect == ScanlineEffect.Shifts) fillShiftTable(layersShown);
  if (usesScanlines && usesAffineLayers && scanlineEffect == ScanlineEffect.Floor) fillFloorTable(layersShown);
  return finishWindows();
}

/** Call it in VBlank, after the other registers, the entries and the backdrop. */
export function writeEffects(): void {
  if (usesStyles) uploadMatrices();
  writeBlending();
  writeMosaic();
  writeWindows();
  if (usesScanlines) startScanlineTable();
}
