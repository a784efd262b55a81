import { keyOf } from "./blocks.ts";
import { fitBanks } from "./color-banks.ts";
import type { PaletteZones } from "./palette-zones.ts";
import { CLEAR, type ConsoleColor } from "./palettes.ts";

/** How a tileset holds its colours. */
export type Coloring = { banks: ConsoleColor[][] } | { colors: ConsoleColor[] } | { zones: PaletteZones };

/** A tileset that has no place in ROM yet. Pixel values are a byte each, and count from the palette's own start. */
export interface PlannedTileset {
  coloring: Coloring;
  bitsPerPixel: 4 | 8;
  tileCount: number;
  /** As in the SDK's `Tileset`. */
  sharedTiles: number;
  /** 64 for each tile. */
  values: Uint8Array;
  /** `values` has 64 for each step. */
  animations: { tile: number; values: Uint8Array; durations: number[] }[];
}

export function tileIndexOf(cell: number): number {
  return (cell & 0x3ff) | ((cell >>> 16) << 10);
}

/** For art of at most 255 colours. Banks are used where they will do, since their tiles are half the size. */
export function chooseColoring(sets: readonly ConsoleColor[][], all: ConsoleColor[]): Coloring {
  const banks = fitBanks(sets);
  return banks ? { banks } : { colors: all };
}

/** Stores each block once with its mirror images. `cells` has the four-byte cell of a `Layer` that shows each. */
export function planTileset(
  blocks: readonly { colors: Uint16Array; durations: number[] }[],
  coloring: Coloring,
): { tileset: PlannedTileset; cells: Uint32Array } {
  const tables = valueTables(coloring);
  const tiles: Uint8Array[] = [new Uint8Array(64)];
  const animations: PlannedTileset["animations"] = [];
  const indexByContent = new Map([[keyOf(tiles[0]), 0]]);

  const cells = Uint32Array.from(blocks, ({ colors, durations }) => {
    const holdsAll = (table: Uint8Array): boolean => colors.every((color) => color === CLEAR || table[color] > 0);
    const bank = tables.length === 1 ? 0 : tables.findIndex(holdsAll);
    const values = new Uint8Array(colors.length);
    for (let index = 0; index < values.length; index++) values[index] = tables[bank][colors[index]];
    const cellOf = (index: number, flips: number): number =>
      (index & 0x3ff) | (flips << 10) | (bank << 12) | ((index >> 10) << 16);
    for (let flips = 0; flips < 4; flips++) {
      const index = indexByContent.get(keyOf(flipped(values, flips)) + durations.join());
      if (index !== undefined) return cellOf(index, flips);
    }
    indexByContent.set(keyOf(values) + durations.join(), tiles.length);
    if (durations.length > 0) animations.push({ tile: tiles.length, values, durations });
    return cellOf(tiles.push(values.subarray(0, 64)) - 1, 0);
  });
  const bitsPerPixel = "banks" in coloring ? 4 : 8;
  const values = new Uint8Array(Buffer.concat(tiles));
  const withBanks = new Set([0, ...cells.map((cell) => cell & ~0xc00)]);
  const counts = { tileCount: tiles.length, sharedTiles: withBanks.size - tiles.length };
  return { tileset: { coloring, bitsPerPixel, ...counts, values, animations }, cells };
}

/** The pixel value of each colour, for each bank. */
function valueTables(coloring: Coloring): Uint8Array[] {
  const tableOf = (entries: Iterable<readonly [ConsoleColor, number]>): Uint8Array => {
    const table = new Uint8Array(CLEAR + 1);
    for (const [color, value] of entries) table[color] = value;
    return table;
  };
  if ("zones" in coloring) return [tableOf(coloring.zones.entries)];
  const banks = "colors" in coloring ? [coloring.colors] : coloring.banks;
  return (banks.length > 0 ? banks : [[]]).map((bank) => tableOf(bank.map((color, index) => [color, index + 1])));
}

/** Bit 0 of `flips` mirrors left to right, and bit 1 top to bottom. */
function flipped(values: Uint8Array, flips: number): Uint8Array {
  const mirror = (flips & 1 ? 7 : 0) | (flips & 2 ? 56 : 0);
  const result = new Uint8Array(values.length);
  for (let index = 0; index < values.length; index++) result[index] = values[index ^ mirror];
  return result;
}
