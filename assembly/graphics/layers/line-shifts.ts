import { BG0HOFS } from "../../hardware/addresses";
import { SCREEN_HEIGHT } from "../../hardware/display";
import { backgroundAt } from "./background-layout";
import { lookAt } from "./layer-look";
import { openScanlineTable } from "../effects/scanline-table";

/** Fills the scanline table with the scroll positions of the shifted layers, and of any that lie between them. */
export function fillShiftTable(count: i32): void {
  let lowest = 3;
  let highest = 0;
  for (let depth = 0; depth < count; depth++) {
    const look = lookAt(depth);
    if (look.shifts === null) continue;
    lowest = min(lowest, look.number);
    highest = max(highest, look.number);
  }
  const lineBytes = (highest - lowest + 1) * 4;
  const table = openScanlineTable(BG0HOFS + lowest * 4, lineBytes);
  for (let depth = 0; depth < count; depth++) {
    const look = lookAt(depth);
    if (look.number < lowest || look.number > highest) continue;
    const shifts = look.shifts;
    const x = backgroundAt(depth).x;
    const down = (backgroundAt(depth).y & 255) << 16;
    let entry = table + (look.number - lowest) * 4;
    for (let line = 0; line < SCREEN_HEIGHT; line++, entry += lineBytes) {
      store<u32>(entry, ((shifts === null ? x : x - unchecked(shifts.values[line])) & 255) | down);
    }
  }
}
