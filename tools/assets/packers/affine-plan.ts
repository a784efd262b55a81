import { fail, type Location } from "../../diagnostics/diagnostic.ts";
import { checkLimit } from "../limits.ts";
import type { BackgroundPlan } from "./background-plan.ts";
import { keyOf } from "./blocks.ts";
import type { Canvas } from "./paint.ts";
import { Painting } from "./painting.ts";
import { MAX_COLORS } from "./palettes.ts";
import type { Scenery } from "./scenery.ts";
import type { PlannedTileset } from "./tileset.ts";

/** The console's affine maps are square, with this many cells to a side. */
const SIDES = [16, 32, 64, 128];
/** A cell is one byte, and one tile is the transparent one. */
const MAX_TILES = 255;

/** Plans a level or an image as one layer that the console can turn and scale. */
export function planAffine(scenery: Scenery, repeats: boolean): BackgroundPlan {
  const { file, width, height } = scenery;
  const location = { file };
  checkLimit("The longer side of an affine map in pixels", Math.max(width, height), 1024, location, "Make it smaller.");
  const side = SIDES.find((cells) => cells * 8 >= Math.max(width, height))!;
  if (repeats && [width, height].some((length) => length < 8 || (side * 8) % length !== 0)) {
    fail(`An affine map that repeats is ${width}x${height} pixels; each side must be a power of two from 8 to 1024.`, {
      location,
      fix: 'Resize it, or set "affine": true.',
    });
  }

  const shown = scenery.layers.filter((layer) => layer.stamps.length > 0);
  const layers = shown.map((layer) => ({ ...layer, parallaxX: 1, parallaxY: 1 }));
  if (layers.length === 0) return { layers: [], warnings: [] };
  const painting = new Painting(scenery, [layers]);
  const { tileset, tileOfBlock } = planTiles(painting, location);
  const [canvas] = painting.canvases;
  const period = repeats ? { columns: width / 8, rows: height / 8 } : { columns: side, rows: side };
  const cells = new Uint32Array(side * side).map((_, cell) => {
    const block = blockAt(canvas, (cell % side) % period.columns, Math.floor(cell / side) % period.rows);
    return block === undefined ? 0 : tileOfBlock[block];
  });
  const placement = { x: canvas.x & 7, y: canvas.y & 7, parallaxX: 1, parallaxY: 1, foreground: false };
  const size = { columns: side, rows: side, repeatsX: repeats, repeatsY: repeats, peakTiles: tileset.tileCount - 1 };
  const warnings = painting.translucency ? [painting.translucency] : [];
  return {
    tileset,
    layers: [{ ...placement, ...size, cells, isNumbered: false, names: layers.map(({ name }) => name) }],
    warnings,
  };
}

/** The block in a cell of the level, if the canvas reaches it. */
function blockAt(canvas: Canvas, column: number, row: number): number | undefined {
  const along = (index: number, start: number, length: number, wraps: boolean): number =>
    wraps ? (((index - (start >> 3)) % length) + length) % length : index - (start >> 3);
  const x = along(column, canvas.x, canvas.columns, canvas.repeatsX);
  const y = along(row, canvas.y, canvas.rows, canvas.repeatsY);
  return x >= 0 && x < canvas.columns ? canvas.cells[y * canvas.columns + x] : undefined;
}

/** Affine tiles have a byte for each pixel, and cannot be mirrored. */
function planTiles(painting: Painting, location: Location): { tileset: PlannedTileset; tileOfBlock: number[] } {
  const { all } = painting.colorSets();
  checkLimit("The number of colours in an affine map", all.length, MAX_COLORS, location, "Use fewer colours.");
  const valueOf = new Map(all.map((color, index) => [color, index + 1]));
  const tiles: Uint8Array[] = [new Uint8Array(64)];
  const animations: PlannedTileset["animations"] = [];
  const tileByContent = new Map([[keyOf(tiles[0]), 0]]);
  const tileOfBlock = painting.blocks.map(({ colors, durations }) => {
    const values = Uint8Array.from(colors, (color) => valueOf.get(color) ?? 0);
    const key = keyOf(values) + durations.join();
    if (!tileByContent.has(key)) {
      if (durations.length > 0) animations.push({ tile: tiles.length, values, durations });
      tileByContent.set(key, tiles.push(values.subarray(0, 64)) - 1);
    }
    return tileByContent.get(key)!;
  });
  const fix = "Repeat more of the art. Here a mirror image counts as another tile.";
  checkLimit("The number of different 8x8 tiles in an affine map", tiles.length - 1, MAX_TILES, location, fix);
  const values = new Uint8Array(Buffer.concat(tiles));
  const coloring = all.length > 0 ? { colors: all } : { colors: [0] };
  return {
    tileset: { coloring, bitsPerPixel: 8, tileCount: tiles.length, sharedTiles: 0, values, animations },
    tileOfBlock,
  };
}
