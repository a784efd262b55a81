import type { Diagnostic, Location } from "../../diagnostics/diagnostic.ts";
import type { VideoNeed } from "../../rom/rom-symbol.ts";
import type { Canvas } from "./paint.ts";
import { budgetOf } from "./sdk-source.ts";
import type { PlannedTileset } from "./tileset.ts";

export const WINDOW_COLUMNS: number = budgetOf("WINDOW_COLUMNS");
export const WINDOW_ROWS: number = budgetOf("WINDOW_ROWS");
export const REACHABLE_TILES: number = budgetOf("REACHABLE_TILES");
export const UNIT_BYTES: number = budgetOf("UNIT_BYTES");
const BACKGROUND_BYTES = budgetOf("BACKGROUND_BYTES");
const MAP_BYTES = budgetOf("MAP_BYTES");
const TILE_BLOCK_BYTES = budgetOf("TILE_BLOCK_BYTES");

export const VRAM_BYTES: Record<VideoNeed["memory"], number> = {
  background: BACKGROUND_BYTES,
  sprite: budgetOf("SPRITE_UNITS") * UNIT_BYTES,
};

/** A layer's busiest screen. */
export interface Peak {
  /** Different tiles, not counting the empty one. */
  tiles: number;
  /** Its top-left cell. */
  cell: number;
}

/** Slides a screen over the canvas a column at a time, keeping count of each tile in view. */
export function findPeak(canvas: Canvas, tileOfBlock: Uint32Array, tileCount: number): Peak {
  const { columns, rows, cells } = canvas;
  const [width, height] = [Math.min(WINDOW_COLUMNS, columns), Math.min(WINDOW_ROWS, rows)];
  const lastLeft = canvas.repeatsX ? columns - 1 : columns - width;
  const lastTop = canvas.repeatsY ? rows - 1 : rows - height;
  // Column by column, with the rows that wrap round written out, so that the inner loop reads straight through.
  const stride = lastTop + height;
  const tiles = new Uint32Array(columns * stride);
  for (let row = 0; row < stride; row++) {
    const start = (row % rows) * columns;
    for (let column = 0; column < columns; column++) tiles[column * stride + row] = tileOfBlock[cells[start + column]];
  }

  const peak = { tiles: 0, cell: 0 };
  const inView = new Int32Array(tileCount);
  for (let top = 0; top <= lastTop && peak.tiles < Math.min(tileCount - 1, width * height); top++) {
    // The empty tile is never seen to come or go.
    inView[0] = 1;
    let count = 0;
    for (let right = 0; right < lastLeft + 2 * width; right++) {
      if (right >= width) count -= leave(inView, tiles, ((right - width) % columns) * stride + top, height);
      if (right < lastLeft + width) count += enter(inView, tiles, (right % columns) * stride + top, height);
      if (count > peak.tiles) [peak.tiles, peak.cell] = [count, top * columns + Math.max(right - width + 1, 0)];
    }
  }
  return peak;
}

/** Counts a run of cells in, and returns how many tiles are new. */
function enter(inView: Int32Array, tiles: Uint32Array, start: number, length: number): number {
  let count = 0;
  for (let at = start; at < start + length; at++) count += Number(inView[tiles[at]]++ === 0);
  return count;
}

/** Counts a run of cells out, and returns how many tiles are gone. */
function leave(inView: Int32Array, tiles: Uint32Array, start: number, length: number): number {
  let count = 0;
  for (let at = start; at < start + length; at++) count += Number(--inView[tiles[at]] === 0);
  return count;
}

/** The most tiles that each layer may show at once for them all to fit. */
export function tilesAllowed(tileset: PlannedTileset, peaks: readonly Peak[]): number {
  const overflows = (limit: number): boolean => {
    const { room, streamed } = measure(
      tileset,
      peaks.map(({ tiles }) => Math.min(tiles, limit)),
    );
    return streamed > room;
  };
  let limit = WINDOW_COLUMNS * WINDOW_ROWS;
  while (overflows(limit)) limit--;
  return limit;
}

/** In tiles: what video memory holds, and what layers with these peaks need when streamed. */
function measure({ bitsPerPixel }: PlannedTileset, peaks: readonly number[]): { room: number; streamed: number } {
  const tilesPerBlock = TILE_BLOCK_BYTES / (bitsPerPixel * 8);
  let streamed = 0;
  for (const tiles of peaks) {
    // As in the SDK, a layer moves up to the next block when its map could not reach all its tiles.
    if ((streamed % tilesPerBlock) + tiles + 1 > REACHABLE_TILES) streamed += -streamed & (tilesPerBlock - 1);
    streamed += tiles + 1;
  }
  return { room: (BACKGROUND_BYTES - peaks.length * MAP_BYTES) / (bitsPerPixel * 8), streamed };
}

/** What the layers of one tileset take, maps included: the whole tileset if it fits, or else a screen of each. */
export function layerBytes(tileset: PlannedTileset, peaks: readonly number[]): number {
  const { room, streamed } = measure(tileset, peaks);
  const tiles = loadsWhole(tileset, room) ? tileset.tileCount : streamed;
  return tiles * tileset.bitsPerPixel * 8 + peaks.length * MAP_BYTES;
}

/** An affine layer has a byte for each cell, after its tiles. */
export function affineBytes({ tileCount }: PlannedTileset, cells: number): number {
  return Math.ceil((tileCount * 64) / MAP_BYTES) * MAP_BYTES + cells;
}

function loadsWhole({ tileCount }: PlannedTileset, room: number): boolean {
  return tileCount <= Math.min(room, REACHABLE_TILES);
}

/** The error for layers whose tiles fit video memory neither all at once nor a screen at a time. */
export function findOverflow(
  tileset: PlannedTileset,
  peaks: readonly Peak[],
  locate: (layer: number) => Location,
): Diagnostic | undefined {
  const { room, streamed } = measure(
    tileset,
    peaks.map(({ tiles }) => tiles),
  );
  if (streamed <= room || loadsWhole(tileset, room)) return undefined;
  const busiest = peaks.reduce((best, peak, index) => (peak.tiles > peaks[best].tiles ? index : best), 0);
  const depth = tileset.bitsPerPixel === 8 ? "256-colour" : "16-colour";
  return {
    severity: "error",
    message: `The layers' busiest screens need room for ${streamed} ${depth} tiles; video memory holds ${room}.`,
    location: locate(busiest),
    fix: "Repeat more tiles here, give layers the same parallax, or keep each 8x8 tile to 15 colours, which halves its size.",
  };
}
