import { checkLimit, limits } from "../limits.ts";
import type { NamedAsset } from "../models/asset.ts";
import type { TileBox } from "../models/level.ts";
import type { PackContext } from "./packer.ts";
import { tightRecordOf, type Address, type Field } from "./rom-writer.ts";

export interface PackedBoxes {
  /** The `tileBoxes` of a `Level`. */
  address: Address | 0;
  /** Of the first box of each list. */
  numbers: ReadonlyMap<readonly TileBox[], number>;
}

/** Packs the boxes of a level's tiles, and of those that a game may set. */
export function packTileBoxes({ file, model }: NamedAsset<"levels">, context: PackContext): PackedBoxes {
  const records: Field[][] = [];
  const numbers = new Map<readonly TileBox[], number>();
  for (const boxes of [model, ...(model.numbering?.layers ?? [])].flatMap((owner) => [...owner.boxes.values()])) {
    if (numbers.has(boxes)) continue;
    numbers.set(boxes, records.length + 1);
    boxes.forEach(({ x, y, width, height, oneWay }, index) => {
      records.push(
        tightRecordOf("TileBox", { x, y, width, height, isOneWay: oneWay, hasNext: index + 1 < boxes.length }),
      );
    });
  }
  if (numbers.size === 0) return { address: 0, numbers };
  const firsts = new Uint16Array(model.marks.length);
  for (const [cell, boxes] of model.boxes) firsts[cell] = numbers.get(boxes)!;
  const what = "The number of different boxes in partly solid tiles";
  checkLimit(what, records.length, limits.tileBoxes, { file }, "Snap more shapes to the grid.");
  context.features.add("TileBoxes");
  return { address: context.rom.add("boxes", [firsts, ...records.flat()]), numbers };
}
