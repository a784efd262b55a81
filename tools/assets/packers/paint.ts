import type { Location } from "../../diagnostics/diagnostic.ts";
import { checkLevelSize, checkLimit, limits } from "../limits.ts";
import { plainLayer, type Layer } from "../models/level.ts";
import type { BlockStore, Cut } from "./blocks.ts";

/** One of the console's backgrounds, as a grid of blocks. */
export interface Canvas {
  /** The rearmost of its layers, which says how it moves. */
  layer: Layer;
  /** The top-left corner, in pixels. */
  x: number;
  y: number;
  columns: number;
  rows: number;
  repeatsX: boolean;
  repeatsY: boolean;
  /** Those of an atlas follow the last row. */
  cells: Uint32Array;
}

interface Span {
  start: number;
  cells: number;
  repeats: boolean;
}

/** The fields that differ between the two directions; `stamp` is the coordinate's place in a triple. */
const HORIZONTAL = {
  offset: "x",
  size: "width",
  period: "repeatWidth",
  parallax: "parallaxX",
  stamp: 1,
  screen: 240,
} as const;
const VERTICAL = {
  offset: "y",
  size: "height",
  period: "repeatHeight",
  parallax: "parallaxY",
  stamp: 2,
  screen: 160,
} as const;
type Axis = typeof HORIZONTAL | typeof VERTICAL;

/** Paints layers that move together onto one canvas. `level` is its size in pixels. */
export function paint(
  layers: readonly Layer[],
  level: { width: number; height: number },
  store: BlockStore,
  location: Location,
): Canvas {
  const [across, down] = [HORIZONTAL, VERTICAL].map((axis) => spanOf(layers, axis, level[axis.size]));
  checkLevelSize(across.cells * 8 - 8, down.cells * 8 - 8, location);
  const [columns, rows] = [across.cells, down.cells];
  const cells = new Uint32Array(columns * rows);
  let painted = 0;

  const paintStamps = ({ pictures, stamps }: Layer, cuts: Map<number, Cut>, originX: number, originY: number): void => {
    for (let at = 0; at < stamps.length; at += 3) {
      const [x, y] = [originX + stamps[at + 1], originY + stamps[at + 2]];
      const key = stamps[at] * 64 + (x & 7) * 8 + (y & 7);
      let cut = cuts.get(key);
      if (!cut) cuts.set(key, (cut = store.cut(pictures[stamps[at]], x & 7, y & 7)));
      painted += cut.blocks.length;
      checkLimit(
        "The number of 8x8 cells painted so far",
        painted,
        limits.paintedCells,
        location,
        "Overlap fewer large tiles.",
      );
      const [left, top] = [Math.floor(x / 8), Math.floor(y / 8)];
      for (let index = 0; index < cut.blocks.length; index++) {
        const column = left + (index % cut.columns);
        const row = top + Math.floor(index / cut.columns);
        if (column < 0 || column >= columns || row < 0 || row >= rows) continue;
        cells[row * columns + column] = store.overlay(cut.blocks[index], cells[row * columns + column]);
      }
    }
  };
  for (const layer of layers) {
    const cuts = new Map<number, Cut>();
    const lefts = copies(layer, HORIZONTAL, across);
    for (const top of copies(layer, VERTICAL, down)) for (const left of lefts) paintStamps(layer, cuts, left, top);
  }
  const position = { x: across.start, y: down.start, repeatsX: across.repeats, repeatsY: down.repeats };
  return withAtlas({ layer: layers[0], ...position, columns, rows, cells }, store, location);
}

function withAtlas(canvas: Canvas, store: BlockStore, location: Location): Canvas {
  const { atlas } = canvas.layer;
  if (!atlas) return canvas;
  const size = { width: canvas.columns * 8, height: atlas.height };
  const sheet = paint([plainLayer("", atlas.pictures, atlas.stamps)], size, store, location);
  const cells = new Uint32Array(canvas.cells.length + sheet.cells.length);
  cells.set(canvas.cells);
  cells.set(sheet.cells, canvas.cells.length);
  return { ...canvas, cells };
}

/** What the canvas must cover in one direction. It keeps to the rearmost layer's grid, so its tiles are not re-cut. */
function spanOf(layers: readonly Layer[], axis: Axis, levelSize: number): Span {
  const [first] = layers;
  const [offset, period] = [first[axis.offset], first[axis.period]];
  if (period > 0 && layers.length === 1) {
    let length = period;
    while (length % 8 !== 0) length += period;
    return { start: offset % period, cells: length / 8, repeats: true };
  }
  let [from, to] = [0, levelSize];
  if (first[axis.parallax] !== 1 && layers.some((layer) => layer[axis.period] > 0)) {
    // Repeats are written out as far as a camera inside the level can see.
    const travel = Math.max(levelSize - axis.screen, 0) * first[axis.parallax];
    [from, to] = [Math.min(Math.floor(travel), 0) - 1, Math.max(Math.ceil(travel), 0) + axis.screen + 1];
  } else if (first[axis.parallax] !== 1) {
    [from, to] = [Infinity, -Infinity];
    for (const { stamps, pictures, [axis.offset]: origin } of layers) {
      for (let at = 0; at < stamps.length; at += 3) {
        from = Math.min(from, origin + stamps[at + axis.stamp]);
        to = Math.max(to, origin + stamps[at + axis.stamp] + pictures[stamps[at]][axis.size]);
      }
    }
  }
  const start = from - ((from - offset) & 7);
  return { start, cells: Math.ceil((to - start) / 8), repeats: false };
}

/** Where the layer's origin falls on the canvas: once, or once for each repeat. */
function copies(layer: Layer, axis: Axis, span: Span): number[] {
  const [origin, period] = [layer[axis.offset] - span.start, layer[axis.period]];
  if (period === 0) return [origin];
  const first = origin - Math.ceil(origin / period) * period;
  return Array.from({ length: Math.ceil((span.cells * 8 - first) / period) }, (_, index) => first + index * period);
}
