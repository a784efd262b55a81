import type { Location } from "../../diagnostics/diagnostic.ts";
import { checkLimit, limits } from "../limits.ts";
import { clamp } from "../models/clamp.ts";
import { MARKS, type Box, type Level, type Slope, type TileBox } from "../models/level.ts";
import { isAmong, MARK_NAMES, withSlope, type CellKind } from "./cell-kinds.ts";
import type { Source } from "./importer.ts";
import { unionOf } from "./upright-areas.ts";

type Size = Pick<Level, "columns" | "rows" | "tileWidth" | "tileHeight">;
/** The first cell along an axis, and the one after the last. */
type Span = [number, number];
type Block = Record<"firstColumn" | "endColumn" | "firstRow" | "endRow", number>;

/** The marks that stop a body, and so must lie exactly where they are drawn. */
const BLOCKING = MARKS.solid | MARKS.oneWay;
const NO_BOXES: readonly TileBox[] = [];

/** Collects what each tile of a level is to a body. */
export class CellGrid {
  readonly size: Size;
  private readonly marks: Uint8Array;
  private readonly slopes = new Map<number, Slope>();
  private readonly boxes = new Map<number, readonly TileBox[]>();
  /** For each list of boxes, the list that each further box makes of it. So cells that are alike share one. */
  private readonly longerLists = new Map<readonly TileBox[], Map<string, readonly TileBox[]>>();
  private readonly location: Location;
  private boxCells = 0;

  constructor(size: Size, location: Location) {
    this.size = size;
    this.location = location;
    this.marks = new Uint8Array(size.columns * size.rows);
  }

  /** Cells outside the level are passed over. */
  markCell(column: number, row: number, { marks, slope }: CellKind): void {
    const { columns, rows } = this.size;
    if (column < 0 || column >= columns || row < 0 || row >= rows) return;
    this.marks[row * columns + column] |= marks;
    if (slope) this.slopes.set(row * columns + column, slope);
  }

  /** A solid or one-way box is kept to the pixel. Other marks, and slopes, go to the cells whose centres it covers. */
  markBox(box: Box, kind: CellKind): void {
    const [x, y] = [Math.round(box.x), Math.round(box.y)];
    const exact = { x, y, width: Math.round(box.x + box.width) - x, height: Math.round(box.y + box.height) - y };
    const blocks = (kind.marks & BLOCKING) !== 0 && !kind.slope && exact.width > 0 && exact.height > 0;
    if (blocks) this.block(exact, (kind.marks & MARKS.solid) === 0);
    this.markCovered(box, blocks ? { marks: kind.marks & ~BLOCKING } : kind);
  }

  private block({ x, y, width, height }: Box, oneWay: boolean): void {
    const { columns, tileWidth, tileHeight } = this.size;
    const { firstColumn, endColumn, firstRow, endRow } = this.reserve(
      [Math.floor(x / tileWidth), Math.ceil((x + width) / tileWidth)],
      [Math.floor(y / tileHeight), Math.ceil((y + height) / tileHeight)],
    );
    // Only the top edge of what is one-way stops anything.
    for (let row = firstRow; row < endRow && !(oneWay && row * tileHeight > y); row++) {
      const [top, bottom] = [y, y + height].map((edge) => clamp(edge - row * tileHeight, 0, tileHeight));
      for (let column = firstColumn; column < endColumn; column++) {
        const left = Math.max(x - column * tileWidth, 0);
        const right = Math.min(x + width - column * tileWidth, tileWidth);
        const fills = right - left === tileWidth && top === 0 && (oneWay || bottom === tileHeight);
        const index = row * columns + column;
        if (fills) this.marks[index] |= oneWay ? MARKS.oneWay : MARKS.solid;
        else this.addBox(index, { x: left, y: top, width: right - left, height: bottom - top, oneWay });
      }
    }
  }

  private addBox(index: number, box: TileBox): void {
    const before = this.boxes.get(index) ?? NO_BOXES;
    if (!this.longerLists.has(before)) this.longerLists.set(before, new Map());
    const known = this.longerLists.get(before)!;
    const key = Object.values(box).join();
    if (!known.has(key)) {
      const all = [...before, box];
      const solid = unionOf(all.filter(({ oneWay }) => !oneWay)).map((part) => ({ ...part, oneWay: false }));
      const after = [...solid, ...all.filter(({ oneWay }) => oneWay)];
      const { columns } = this.size;
      const location = { ...this.location, detail: `tile ${index % columns}, ${Math.floor(index / columns)}` };
      checkLimit("The number of boxes in a tile", after.length, limits.boxesInTile, location, "Use fewer shapes.");
      known.set(key, after);
    }
    this.boxes.set(index, known.get(key)!);
  }

  /** The part of a block of cells that is in the level, counted against the limit. */
  private reserve([left, right]: Span, [top, bottom]: Span): Block {
    const [firstColumn, endColumn] = [Math.max(left, 0), Math.min(right, this.size.columns)];
    const [firstRow, endRow] = [Math.max(top, 0), Math.min(bottom, this.size.rows)];
    if (!(firstColumn < endColumn && firstRow < endRow))
      return { firstColumn: 0, endColumn: 0, firstRow: 0, endRow: 0 };
    this.boxCells += (endColumn - firstColumn) * (endRow - firstRow);
    const what = "The number of tiles marked so far";
    checkLimit(what, this.boxCells, limits.paintedCells, this.location, "Overlap fewer areas.");
    return { firstColumn, endColumn, firstRow, endRow };
  }

  /** Marks the cells whose centres the box covers, or the one under its own centre if there are none. */
  private markCovered(box: Box, kind: CellKind): void {
    if (kind.marks === 0 && !kind.slope) return;
    const { columns, tileWidth, tileHeight } = this.size;
    const [left, right] = coveredCells(box.x / tileWidth, box.width / tileWidth);
    const [top, bottom] = coveredCells(box.y / tileHeight, box.height / tileHeight);
    const { firstColumn, endColumn, firstRow, endRow } = this.reserve([left, right], [top, bottom]);

    const { slope, marks } = kind;
    for (let row = firstRow; row < endRow; row++) {
      for (let column = firstColumn; column < endColumn; column++) {
        if (!slope) {
          this.marks[row * columns + column] |= marks;
          continue;
        }
        // One line crosses the whole box, and each cell takes its part.
        const base = slope.isCeiling ? row - top : bottom - 1 - row;
        const [from, to] = [column, column + 1].map((edge) => {
          const height = (slope.left + ((slope.right - slope.left) * (edge - left)) / (right - left)) * (bottom - top);
          return clamp(height - base, 0, 1);
        });
        this.markCell(column, row, withSlope(marks, { ...slope, left: from, right: to }));
      }
    }
  }

  /** A cell that anything makes solid is no slope, and has no boxes. */
  finish(): Size & Pick<Level, "marks" | "slopes" | "boxes"> {
    const { marks, size } = this;
    for (const [index, [{ width, height, oneWay }]] of this.boxes) {
      if (!oneWay && width === size.tileWidth && height === size.tileHeight) marks[index] |= MARKS.solid;
    }
    for (const partial of [this.slopes, this.boxes]) {
      for (const index of partial.keys()) if (marks[index] & MARKS.solid) partial.delete(index);
    }
    return { ...size, marks, slopes: this.slopes, boxes: this.boxes };
  }
}

function coveredCells(start: number, length: number): Span {
  const [from, to] = [Math.round(start), Math.round(start + length)];
  const middle = Math.floor(start + length / 2);
  return from < to ? [from, to] : [middle, middle + 1];
}

export function isIgnoredLayer({ options }: Source, name: string): boolean {
  return isAmong(options.ignoreLayers ?? [], name);
}

/** Warns of each list of layers in the configuration that names none of the file's. */
export function checkLayerNames({ options, file, report }: Source, names: readonly string[]): void {
  const drawn = Array.isArray(options.drawObjects) ? options.drawObjects : undefined;
  for (const listed of [options.ignoreLayers, drawn, ...MARK_NAMES.map((mark) => options[mark]?.layers)]) {
    if (!listed?.length || names.some((name) => isAmong(listed, name))) continue;
    const message = `cartwright.json names the layers ${JSON.stringify(listed)}, but this map has none of them.`;
    report({ severity: "warning", message, location: { file } });
  }
}
