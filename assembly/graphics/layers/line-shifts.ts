import { BG0HOFS } from "../../hardware/addresses";
import { SCREEN_HEIGHT } from "../../hardware/display";
import { scanlineTable } from "../effects/scanline-table";
import { Scanlines } from "../effects/scanlines";
import { Background } from "./background";
import { backgrounds } from "./backgrounds";
import { ShiftedRows } from "./shifted-rows";

/**
 * Fills the scanline table with the scroll positions of the shifted layers, and of any that lie between them.
 * @iwram
 */
export function fillShiftTable(): void {
  let lowest = 3;
  let highest = -1;
  for (let depth = 0; depth < backgrounds.count; depth++) {
    const draw = backgrounds.at(depth).draw;
    if (draw.shifts === null) continue;
    lowest = min(lowest, draw.number);
    highest = max(highest, draw.number);
  }
  if (highest < 0) return;
  const lineBytes = (highest - lowest + 1) * 4;
  const table = scanlineTable.open(BG0HOFS + lowest * 4, lineBytes);
  for (let depth = 0; depth < backgrounds.count; depth++) {
    const background = backgrounds.at(depth);
    const draw = background.draw;
    if (draw.number < lowest || draw.number > highest) continue;
    const shifts = draw.shifts;
    const x = draw.x;
    const down = (draw.y & 255) << 16;
    const column = table + (draw.number - lowest) * 4;
    for (let line = 0, entry = column; line < SCREEN_HEIGHT; line++, entry += lineBytes) {
      store<u32>(entry, ((shifts === null ? x : x - unchecked(shifts.values[line])) & 255) | down);
    }
    if (shifts !== null && changetype<ShiftedRows>(background.shiftedRows).isTooWide)
      evenOut(background, column, lineBytes);
  }
}

/** @rom */
function evenOut(background: Background, entry: usize, lineBytes: i32): void {
  const draw = background.draw;
  for (let line = 0; line < SCREEN_HEIGHT; line++, entry += lineBytes) {
    const x = draw.x - changetype<Scanlines>(draw.shifts).get(line);
    store<u16>(entry, changetype<ShiftedRows>(background.shiftedRows).nearestScroll(x, line + (draw.y & 7)) & 255);
  }
}
