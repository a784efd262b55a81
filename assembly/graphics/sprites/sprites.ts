// What the commit does for the picture's sprites.

import { HARDWARE_SPRITES } from "../../assets/video-memory";
import { SPRITE_PALETTE } from "../../hardware/memory";
import { blending } from "../effects/blending";
import { mosaic } from "../effects/mosaic";
import { uses } from "../features";
import { spritePalettes } from "../palettes/palette-memory";
import { Sharing } from "../palettes/shared-palette";
import { SPRITE_MOSAIC, TRANSLUCENT } from "./attributes";
import { finishLineLoads, lineCensus } from "./line-loads";
import { matrices } from "./matrices";
import { refit } from "./refit";
import { shortcuts } from "./shortcuts";
import { spill } from "./spill";
import { spriteLoader } from "./sprite-loader";
import { spriteMemory } from "./sprite-memory";
import { spriteOrder } from "./sprite-order";
import { ENTRY_BYTES, TABLE_BYTES, spriteTable } from "./sprite-table";
import { Turns } from "./turns";

export class Sprites {
  /** Made when a picture first has too many. */
  private turns: Turns | null = null;

  /** How many more the picture can have before they take turns. */
  get left(): i32 {
    return spill.count > 0 ? 0 : spriteTable.first / ENTRY_BYTES;
  }

  /**
   * Ends the picture, once its blend is chosen.
   * @usual
   */
  finish(): void {
    const mayBeCrowded = finishLineLoads(spill.count > 0 ? HARDWARE_SPRITES : spriteTable.count);
    const crowded = mayBeCrowded && spill.count == 0 ? crowdedLines() : 0;
    if (spill.count > 0 || crowded != 0) this.takeTurns(crowded, mayBeCrowded && crowded == 0, refit.isNeeded);
    else if (refit.isNeeded && !refit.placeAll()) this.takeTurns(0, false, true);
    if (spritePalettes.way != Sharing.None && spritePalettes.sharing.approximates) refit.reviewColors();
    if (uses.styles) {
      matrices.finish();
      if (blending.isOverflowing) makeSomeOpaque();
      spriteOrder.sort();
    }
    if (uses.effects && mosaic.coversScreen) spriteTable.markAll(SPRITE_MOSAIC);
    spriteLoader.loadUnseen();
    spriteMemory.finish();
    spriteTable.finish();
    shortcuts.forgetAnimations();
  }

  /**
   * `crowded` is from the line census, unless that is still to be taken.
   * @rom
   */
  private takeTurns(crowded: u32, needsCensus: boolean, needsRoom: boolean): void {
    if (this.turns === null) this.turns = new Turns();
    spill.takeTable();
    if (needsCensus) crowded = crowdedSpiltLines();
    changetype<Turns>(this.turns).choose(crowded, needsRoom ? refit.newCensus() : null);
    if (needsRoom && !refit.placeAll()) refit.placeWhatFits();
  }

  /** Call it early in VBlank. */
  writeSettings(): void {
    spriteTable.upload();
    if (uses.styles) matrices.upload();
    spritePalettes.upload(SPRITE_PALETTE);
  }

  /** Call it in VBlank. */
  writeTiles(): void {
    spriteLoader.upload();
  }
}

function crowdedLines(): u32 {
  const first = changetype<usize>(spriteTable.entryAt(spriteTable.first));
  lineCensus.add(first, first + spriteTable.count * ENTRY_BYTES);
  return lineCensus.finish(spriteTable.count);
}

function crowdedSpiltLines(): u32 {
  for (let first = 0; first < spill.length; first += HARDWARE_SPRITES) {
    const last = min(first + HARDWARE_SPRITES, spill.length) - 1;
    lineCensus.add(changetype<usize>(spill.entryAt(last)), changetype<usize>(spill.entryAt(first)) + ENTRY_BYTES);
  }
  return lineCensus.finish(HARDWARE_SPRITES);
}

/** @rom */
function makeSomeOpaque(): void {
  for (let at = spriteTable.first; at < TABLE_BYTES; at += ENTRY_BYTES) {
    const blend = <i32>spriteTable.lookAt(at).blend;
    if (blend != 0 && !blending.keeps(blend)) spriteTable.entryAt(at).attributes &= ~TRANSLUCENT;
  }
}

export const sprites = new Sprites();
