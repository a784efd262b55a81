// The numbers and priorities by which the console shows styled and affine layers in the order drawn.

import { SHOW_BACKGROUND } from "../../hardware/display";
import { Priority } from "../priority";
import { backgrounds } from "./backgrounds";
import { LayerDraw } from "./layer-draw";

function drawnAt(depth: i32): LayerDraw {
  return backgrounds.at(depth).draw;
}

/** Returns the layers' bits of DISPCNT. */
export function orderLayers(): u32 {
  const count = backgrounds.count;
  const control = numberLayers(count);
  // What is drawn after a foreground is one too.
  for (let depth = 1; depth < count; depth++) {
    const behind = drawnAt(depth - 1).priority;
    if (behind < Priority.Middle) drawnAt(depth).priority = min(drawnAt(depth).priority, behind);
  }
  for (let depth = count - 1; depth > 0; depth--) {
    const behind = drawnAt(depth - 1);
    const draw = drawnAt(depth);
    behind.priority = min(max(behind.priority, draw.priority + stepBetween(behind, draw)), Priority.Back);
  }
  for (let depth = 1; depth < count; depth++) {
    const behind = drawnAt(depth - 1);
    const draw = drawnAt(depth);
    draw.priority = min(draw.priority, behind.priority - stepBetween(behind, draw));
  }
  return control;
}

/** 1 if the layer behind would win a tie of priorities. */
function stepBetween(behind: LayerDraw, draw: LayerDraw): i32 {
  return i32(behind.number < draw.number);
}

/** Mode 0 has four plain backgrounds. In mode 1, 0 and 1 are plain and 2 is affine. In mode 2, 2 and 3 are affine. */
function numberLayers(count: i32): u32 {
  let mode = 0;
  for (let depth = 0; depth < count; depth++) mode += i32(drawnAt(depth).isAffine);
  let control: u32 = mode;
  let nextPlain = mode == 0 ? 3 : 1;
  // A floor is always background 2.
  const isSwapped = mode == 2 && drawnAt(0).isFloor;
  for (let depth = 0; depth < count; depth++) {
    const draw = drawnAt(depth);
    if (mode == 2) draw.number = isSwapped ? 2 + depth : 3 - depth;
    else draw.number = draw.isAffine ? 2 : nextPlain--;
    control |= SHOW_BACKGROUND << draw.number;
  }
  return control;
}
