import { Layer } from "../../assets/level";
import { WINDOW_ROWS as ROWS } from "../../assets/video-memory";
import { SCREEN_HEIGHT } from "../../hardware/display";
import { Scanlines } from "../effects/scanlines";
import { Overflow, reportOverflow } from "../overflow";
import { MapWindow } from "./map-window";

const MAP_SIDE = 32;
/** A hardware map is 16 pixels wider than the screen, of which up to 7 lie in the cell at the edge. */
const MOST_SPREAD = 9;
const EMPTY = i32.MIN_VALUE;

/** Fills the map of a layer whose lines are shifted. Each row of cells starts at the column that its own lines need. */
export class ShiftedRows {
  /** For each row of the hardware map, the layer's column that it starts at, or `EMPTY`. */
  private readonly columns: StaticArray<i32> = new StaticArray<i32>(MAP_SIDE);
  private readonly wanted: StaticArray<i32> = new StaticArray<i32>(ROWS);
  private firstRow: i32 = 0;
  /** Whether some row's lines are too far apart for its cells to serve them all. */
  isTooWide: boolean = false;

  /** Takes the place of `window.moveTo`. `x` and `y` are in pixels. */
  moveTo(window: MapWindow, layer: Layer, x: i32, y: i32, shifts: Scanlines): void {
    const columns = this.columns;
    const wanted = this.wanted;
    const firstRow = y >> 3;
    if (window.startFilling()) columns.fill(EMPTY);
    this.chooseColumns(layer, x, y, shifts.values);

    // Everything that leaves is released first, so that a tile cache never needs room for more than one screen.
    for (let row = this.firstRow; row < this.firstRow + ROWS; row++) {
      const column = columns[row & (MAP_SIDE - 1)];
      if (column == EMPTY || (<u32>(row - firstRow) < <u32>ROWS && column == wanted[row - firstRow])) continue;
      window.releaseRow(row, MAP_SIDE);
      columns[row & (MAP_SIDE - 1)] = EMPTY;
    }
    for (let row = firstRow; row < firstRow + ROWS; row++) {
      if (columns[row & (MAP_SIDE - 1)] != EMPTY) continue;
      columns[row & (MAP_SIDE - 1)] = wanted[row - firstRow];
      window.fillRow(wanted[row - firstRow], row, MAP_SIDE);
    }
    this.firstRow = firstRow;
  }

  /**
   * It goes through every line in every frame.
   * @iwram
   */
  private chooseColumns(layer: Layer, x: i32, y: i32, shifts: StaticArray<i32>): void {
    this.isTooWide = false;
    // The hardware map wraps round, so it holds the whole of such a layer.
    if (layer.repeatsX && MAP_SIDE % layer.columns == 0) {
      this.wanted.fill(0);
      return;
    }
    for (let index = 0; index < ROWS; index++) {
      const top = min(index * 8 - (y & 7), SCREEN_HEIGHT - 1);
      let most = i32.MIN_VALUE;
      let least = i32.MAX_VALUE;
      for (let line = max(top, 0), end = min(top + 8, SCREEN_HEIGHT); line < end; line++) {
        most = max(most, unchecked(shifts[line]));
        least = min(least, unchecked(shifts[line]));
      }
      if (most - least > MOST_SPREAD) most = this.narrow(max(top, 0), least, most);
      this.wanted[index] = (x - most) >> 3;
    }
  }

  /**
   * The greatest shift that a row keeps, when it cannot keep them all.
   * @rom
   */
  private narrow(line: i32, least: i32, most: i32): i32 {
    const message =
      "Too steep a wave: the lines of a row of tiles at line %d are %d pixels apart and the limit is %d, so they are evened out";
    reportOverflow(Overflow.Shifts, message, line, most - least, MOST_SPREAD);
    this.isTooWide = true;
    return (least + most + MOST_SPREAD) >> 1;
  }

  /** The scroll position nearest to `x` that shows only cells which the row has. `line` counts from the top of the first. */
  nearestScroll(x: i32, line: i32): i32 {
    const first = this.wanted[line >> 3] * 8;
    return min(max(x, first), first + 16);
  }
}
