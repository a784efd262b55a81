import { MARKS, type Numbering, type TileBox } from "../models/level.ts";
import type { PackContext } from "./packer.ts";
import { recordOf, type Address } from "./rom-writer.ts";
import { kindsOf } from "./tile-kinds.ts";

const [GOAL_BIT, FIRST_BOX_SHIFT] = [0x100, 16];

/** The `TileNumbers` of each numbered layer. `boxNumbers` says where each list of boxes starts. */
export function packTileNumbers(
  numbering: Numbering | undefined,
  boxNumbers: ReadonlyMap<readonly TileBox[], number>,
  context: PackContext,
): Address[] {
  if (!numbering) return [];
  context.features.add("EditableLevels");
  return numbering.layers.map((layer) => {
    const collisions = Uint32Array.from(kindsOf(layer, context));
    layer.marks.forEach((marks, tile) => (collisions[tile] |= marks & MARKS.goal ? GOAL_BIT : 0));
    for (const [tile, boxes] of layer.boxes) collisions[tile] |= boxNumbers.get(boxes)! << FIRST_BOX_SHIFT;
    const fields = recordOf("TileNumbers", {
      tileCount: collisions.length,
      numbers: context.rom.add("tile numbers", [layer.numbers]),
      collisions: context.rom.add("collisions", [collisions]),
    });
    return context.rom.add("numbering", fields);
  });
}
