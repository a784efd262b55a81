// Lays an affine layer out in perspective, by giving it another scale and origin on each line.

import { Layer } from "../../assets/level";
import { BG2PA } from "../../hardware/addresses";
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../hardware/display";
import { QUARTER_TURN, phaseOf, preciseSine } from "../../math/angles";
import { Fixed } from "../../math/fixed";
import { clamp } from "../../math/scalars";
import { Perspective } from "../camera/perspective";
import { mosaic } from "../effects/mosaic";
import { scanlineTable } from "../effects/scanline-table";
import { roundedProduct } from "../transform";
import { WRAPS } from "./affine-layers";
import { backgrounds } from "./backgrounds";

const LONGEST_STEP = 127 * 256;
const OFF_THE_MAP = -256;
/** From the control registers of backgrounds 2 and 3 to the matrix, with the four scroll positions between. */
const WORDS_BEFORE_MATRIX = 5;

function makeReciprocals(): StaticArray<i32> {
  const table = new StaticArray<i32>(SCREEN_HEIGHT * 2);
  for (let lines = 0; lines < table.length; lines++) table[lines] = (1 << 25) / (lines * 2 + 1);
  return table;
}

/** One over the distance from the horizon to the middle of each line below it, with 24 bits after the point. */
const RECIPROCALS = makeReciprocals();
/** As it was when the floor was drawn. */
const eye = new Perspective();

/** Notes the view of the layer that has just been drawn as a floor. */
export function viewFloor(layer: Layer, view: Perspective): void {
  eye.x = view.x - layer.x;
  eye.y = view.y - layer.y;
  eye.height = clamp<Fixed>(view.height, 0, 4096);
  eye.angle = view.angle;
  eye.horizon = clamp<i32>(view.horizon, -SCREEN_HEIGHT, SCREEN_HEIGHT);
  eye.focalLength = view.focalLength;
}

/** Fills the scanline table for a finished picture. */
export function fillFloorTable(): void {
  let depth = 0;
  while (depth < backgrounds.count && !backgrounds.at(depth).draw.isFloor) depth++;
  if (depth == backgrounds.count) return;
  const repeats = (backgrounds.at(depth).controlBits & WRAPS) != 0;
  const before = repeats ? WORDS_BEFORE_MATRIX * 4 : 0;
  const lineBytes = before + 16;
  const table = scanlineTable.open(BG2PA - before, lineBytes);
  const firstLine = fillMatrices(table + before, lineBytes);
  if (repeats) fillControls(table, lineBytes, firstLine);
}

/**
 * Returns the first line on which the floor shows.
 * @iwram
 */
function fillMatrices(entry: usize, lineBytes: i32): i32 {
  const phase = phaseOf(eye.angle);
  const sine = preciseSine(phase);
  const cosine = preciseSine(phase + QUARTER_TURN);
  const aheadX = cosine * eye.focalLength;
  const aheadY = sine * eye.focalLength;
  const x = Fixed.raw(eye.x);
  const y = Fixed.raw(eye.y);
  const height = Fixed.raw(eye.height);
  const horizon = eye.horizon;

  // A line's step is the height over its distance below the horizon, and a matrix holds steps under 128 pixels.
  const firstLine = clamp<i32>(horizon + (height + LONGEST_STEP / 2) / LONGEST_STEP, 0, SCREEN_HEIGHT);
  for (let line = 0; line < firstLine; line++) {
    store<u32>(entry, 0);
    store<u32>(entry, 0, 4);
    store<i32>(entry, OFF_THE_MAP, 8);
    store<i32>(entry, OFF_THE_MAP, 12);
    entry += lineBytes;
  }
  for (let line = firstLine; line < SCREEN_HEIGHT; line++, entry += lineBytes) {
    const step = roundedProduct(height, unchecked(RECIPROCALS[line - horizon]), 16);
    const stepX = roundedProduct(step, -sine, 23);
    const stepY = roundedProduct(step, cosine, 23);
    store<u32>(entry, stepX & 0xffff);
    store<u32>(entry, stepY & 0xffff, 4);
    store<i32>(entry, x + roundedProduct(step, aheadX, 23) - ((stepX * (SCREEN_WIDTH - 1)) >> 1), 8);
    store<i32>(entry, y + roundedProduct(step, aheadY, 23) - ((stepY * (SCREEN_WIDTH - 1)) >> 1), 12);
  }
  return firstLine;
}

/** A map that repeats has no outside to show above the horizon, so there it is made not to repeat. */
function fillControls(entry: usize, lineBytes: i32, firstLine: i32): void {
  let controls: u32 = 0;
  let firstScroll: u32 = 0;
  let secondScroll: u32 = 0;
  for (let depth = 0; depth < backgrounds.count; depth++) {
    const background = backgrounds.at(depth);
    const number = background.draw.number;
    if (number == 0) firstScroll = background.scrollBits;
    else if (number == 1) secondScroll = background.scrollBits;
    else controls |= (background.controlBits | mosaic.controlOf(number)) << ((number - 2) * 16);
  }
  for (let line = 0; line < SCREEN_HEIGHT; line++, entry += lineBytes) {
    store<u32>(entry, line < firstLine ? controls & ~WRAPS : controls);
    store<u32>(entry, firstScroll, 4);
    store<u32>(entry, secondScroll, 8);
  }
}
