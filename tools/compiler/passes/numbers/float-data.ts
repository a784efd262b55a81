// The floats in globals and in objects made at build time become words, with the code that reads them. A patch starts
// from the floats again, and keeps to the same choices.
import { requireForPatch } from "../../cannot-patch.ts";
import {
  type Access,
  type Constant,
  type Global,
  type Program,
  type Routine,
  type StaticObject,
  addressOf,
} from "../../ir/ir.ts";
import type { Reachable } from "../../ir/reachable.ts";
import { writeStatic } from "../../ir/static-memory.ts";
import { Holders } from "./holders.ts";
import { floatAt } from "./static-floats.ts";

const WORD: Access = { type: "i64", bytes: 8, signed: false, alignment: "natural" };

export function wordFor(value: number): Constant {
  const isInteger = Object.is(value, value | 0);
  return {
    kind: "constant",
    type: "i64",
    value: isInteger ? BigInt(value >>> 0) : new BigInt64Array(Float64Array.of(value).buffer)[0],
  };
}

export class FloatData {
  /** The whole program's, if it has any words. */
  holders?: Holders;
  private readonly before = new Map<StaticObject | Global, Partial<StaticObject | Global>>();

  /** In a patch, `ends` has the finished routine that each of its own replaces or stands for. */
  choose(program: Program, reachable: Reachable, ends?: ReadonlyMap<Routine, Routine>): Holders {
    const holders = new Holders(program, reachable);
    if (ends) holders.keepTo(this.holders!, ends);
    else this.holders = holders;
    this.convert(reachable);
    return holders;
  }

  convert({ objects, globals }: Reachable): void {
    const { holders, before } = this;
    if (!holders) return;
    for (const object of objects) {
      if (!object.floats || before.has(object)) continue;
      before.set(object, { bytes: object.bytes.slice(), floats: new Map(object.floats) });
      for (const [offset, family] of object.floats) {
        const { value } = floatAt(object, offset);
        const [holder, isInteger] = [holders.ofFamily(family), Object.is(value, Number(value) | 0)];
        requireForPatch(isInteger || !holders.narrowBitOf(holder), "a table of whole numbers has a fraction");
        if (isInteger && holders.isWhole(holder)) writeStatic(addressOf(object, offset), WORD, wordFor(Number(value)));
      }
    }
    for (const global of globals) {
      if (global.type !== "f64" || !holders.isWhole(global)) continue;
      before.set(global, { type: "f64", initial: global.initial });
      Object.assign(global, { type: "i64", initial: wordFor(Number((global.initial as Constant).value)) });
    }
  }

  restore(): void {
    for (const [thing, state] of this.before) Object.assign(thing, state);
    this.before.clear();
  }
}
