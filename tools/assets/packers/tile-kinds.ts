import type { NamedAsset } from "../models/asset.ts";
import { MARKS, type Level, type Slope } from "../models/level.ts";
import type { PackContext } from "./packer.ts";
import type { Address } from "./rom-writer.ts";

const [EMPTY, SOLID, ONE_WAY, FIRST_SLOPE] = [0, 1, 2, 4];
const SHAPE_BITS = 31;
const [LADDER, HAZARD, TRIGGER] = [32, 64, 128];
/** A slope's heights are whole quarters of its tile. */
const STEPS = 4;

/** The `tileKinds`, `solidMask` and `goalMask` of a `Level`. */
export function packTileKinds(
  { file, model }: NamedAsset<"levels">,
  context: PackContext,
): Record<string, Address | 0> {
  const { marks, slopes, columns, tileHeight } = model;
  const kinds = kindsOf(model, context);
  const warned = new Set<string>();
  for (const [index, slope] of slopes) {
    const message = flawOf(slope, tileHeight);
    if (message === undefined || warned.has(message)) continue;
    warned.add(message);
    const location = { file, detail: `tile ${index % columns}, ${Math.floor(index / columns)}` };
    context.report({ severity: "warning", message, location });
  }

  const hasKinds = kinds.some((kind) => kind > SOLID);
  return {
    tileKinds: hasKinds ? context.rom.add("kinds", [kinds]) : 0,
    solidMask: context.rom.add("mask", [toBits(kinds, (kind) => (kind & SHAPE_BITS) === SOLID)]),
    goalMask: context.rom.add("mask", [toBits(marks, (mark) => (mark & MARKS.goal) !== 0)]),
  };
}

/** A byte for each tile, as in `Level.tileKinds`. */
export function kindsOf({ marks, slopes }: Pick<Level, "marks" | "slopes">, context: PackContext): Uint8Array {
  const kinds = marks.map(kindOf);
  for (const [index, slope] of slopes) kinds[index] = (kinds[index] & ~SHAPE_BITS) | shapeOf(slope);
  if (kinds.some((kind) => kind > SOLID)) context.features.add("TileKinds");
  return kinds;
}

function kindOf(marks: number): number {
  const shape = marks & MARKS.solid ? SOLID : marks & MARKS.oneWay ? ONE_WAY : EMPTY;
  return (
    shape |
    (marks & MARKS.ladder ? LADDER : 0) |
    (marks & MARKS.hazard ? HAZARD : 0) |
    (marks & MARKS.trigger ? TRIGGER : 0)
  );
}

function shapeOf(slope: Slope): number {
  const [left, right] = [Math.round(slope.left * STEPS), Math.round(slope.right * STEPS)];
  if (slope.isCeiling || left + right === 2 * STEPS) return SOLID;
  return left + right === 0 ? EMPTY : FIRST_SLOPE + left * (STEPS + 1) + right;
}

function flawOf({ left, right, isCeiling }: Slope, tileHeight: number): string | undefined {
  if (isCeiling) return "Only floors can slope, so tiles such as this one, whose ground hangs from the top, are solid.";
  const isRounded = [left, right].some((part) => Math.abs(Math.round(part * STEPS) / STEPS - part) * tileHeight > 1);
  return isRounded ? "The heights of slopes such as this one are rounded to quarters of a tile." : undefined;
}

function toBits(cells: Uint8Array, isSet: (cell: number) => boolean): Uint8Array {
  const bits = new Uint8Array(Math.ceil(cells.length / 8));
  for (let index = 0; index < cells.length; index++) if (isSet(cells[index])) bits[index >> 3] |= 1 << (index & 7);
  return bits;
}
