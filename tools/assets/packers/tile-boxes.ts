import { checkLimit, limits } from "../limits.ts";
import type { NamedAsset } from "../models/asset.ts";
import type { TileBox } from "../models/level.ts";
import type { PackContext } from "./packer.ts";
import type { Address } from "./rom-writer.ts";

const [ONE_WAY, HAS_NEXT] = [1, 2];
const BOX_HALFWORDS = 5;

export interface PackedBoxes {
  /** The `tileBoxes` of a `Level`. */
  address: Address | 0;
  /** Of the first box of each list. */
  numbers: ReadonlyMap<readonly TileBox[], number>;
}

/** Packs the boxes of a level's tiles, and of those that a game may set. */
export function packTileBoxes({ file, model }: NamedAsset<"levels">, context: PackContext): PackedBoxes {
  const records: number[] = [];
  const numbers = new Map<readonly TileBox[], number>();
  for (const boxes of [model, ...(model.numbering?.layers ?? [])].flatMap((owner) => [...owner.boxes.values()])) {
    if (numbers.has(boxes)) continue;
    numbers.set(boxes, records.length / BOX_HALFWORDS + 1);
    boxes.forEach(({ x, y, width, height, oneWay }, index) => {
      records.push(x, y, width, height, (oneWay ? ONE_WAY : 0) | (index + 1 < boxes.length ? HAS_NEXT : 0));
    });
  }
  if (numbers.size === 0) return { address: 0, numbers };
  const firsts = new Uint16Array(model.marks.length);
  for (const [cell, boxes] of model.boxes) firsts[cell] = numbers.get(boxes)!;
  const what = "The number of different boxes in partly solid tiles";
  checkLimit(what, records.length / BOX_HALFWORDS, limits.tileBoxes, { file }, "Snap more shapes to the grid.");
  context.features.add("TileBoxes");
  return { address: context.rom.add("boxes", [firsts, Uint16Array.from(records)]), numbers };
}
