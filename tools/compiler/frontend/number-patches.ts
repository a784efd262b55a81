// Powers and digits, for a processor with no floats, and no store to an odd address.
import type { Patch } from "./library-patch.ts";

// A square is then an ordinary product, which the passes can keep in integers.
const POWER = `
  @inline export function pow(x: f64, y: f64): f64 {
    return y == 2 ? x * x : __power(x, y);
  }

  export function __power(x: f64, y: f64): f64 {
    let base = <i32>x, count = <i32>y;
    if (base && count >= 0 && count * (32 - builtin_clz(builtin_abs(base) - 1)) <= 53 && count <= 53 && <f64>base == x && <f64>count == y) {
      return <f64>ipow64(base, count);
    }`;

export const NUMBER_PATCHES: readonly Patch[] = [
  { files: ["math"], find: / {2}export function pow\(x: f64, y: f64\): f64 \{/g, replace: POWER },
  // The other way stores pairs of digits.
  {
    files: ["util/number"],
    find: /if \(ASC_SHRINK_LEVEL >= 1\)(?= \{\s+utoa_dec_simple<u32>)/g,
    replace: "if (true)",
  },
];
