// Math gives JavaScript's values, but stays in integers or in Fixed where its arguments are those.
import type { Body } from "../body.ts";
import { arrayAtom, buildArray } from "../operations/arrays.ts";
import { commonKind } from "../operations/compare.ts";
import { numeric } from "../operations/convert.ts";
import { callLibrary } from "../operations/invoke.ts";
import {
  asNumber,
  constantValue,
  isConstantNumber,
  isInexact,
  kindOf,
  noteFloat,
  numberValue,
} from "../operations/numbers.ts";
import { every, isArrayLike } from "../types/atoms.ts";
import { type Kind, heldAs, isFloat, isIntegral, kindOfConstant } from "../types/numbers.ts";
import type { Value } from "../value.ts";
import { type Builtin, type Builtins, argumentsOf, named, soleArgument } from "./builtin.ts";

const DIVISIONS: Record<string, string> = { floor: "$$floorDivide", ceil: "$$ceilDivide", round: "$$roundDivide" };

function folded(name: string, args: Value[]): Value | undefined {
  if (!args.every(isConstantNumber)) return undefined;
  const roundsExactly = name in DIVISIONS || args.some((each) => !isIntegral(kindOf(each)));
  const result = (Math[name as keyof Math] as (...values: number[]) => number)(
    ...args.map((each) => (roundsExactly ? (each.exact ?? each.constant) : each.constant)),
  );
  const kind = kindOfConstant(result);
  return { ...constantValue(result, heldAs(kind) === "i32" ? "whole" : kind), isTyped: kind === "fraction" };
}

function inFloats(body: Body, name: string, args: Value[], kind: Kind = "f64"): Value {
  if (!/^(floor|ceil|round|trunc|abs|sign)$/.test(name)) noteFloat(body);
  return numberValue(kind, `Math.${name}(${args.map((each) => asNumber(body, each, "f64")).join(", ")})`);
}

/** An integer that has been through Math divides as a JavaScript number does. */
function asWhole(body: Body, value: Value): Value {
  const kind = kindOf(value);
  return heldAs(kind) === "i32" ? numberValue("whole", asNumber(body, value, "i32")) : numberValue(kind, value.code);
}

function rounded(body: Body, name: string, value: Value): Value {
  const kind = kindOf(value);
  if (kind === "Fixed") return numberValue("i32", `Math.${name}(${value.code})`);
  const quotient = value.formula?.isDivision ? value.formula.quotient : undefined;
  if (quotient) {
    const [dividend, divisor] = quotient.map((each) => asNumber(body, each, "i32"));
    const shift = Math.log2(quotient[1].constant as number);
    if (name === "floor" && Number.isInteger(shift)) return numberValue("whole", `(${dividend} >> ${shift})`);
    return numberValue(
      "whole",
      name in DIVISIONS ? `${DIVISIONS[name]}(${dividend}, ${divisor})` : `(${dividend} / ${divisor})`,
    );
  }
  if (isIntegral(kind) && !isInexact(value)) return asWhole(body, value);
  const result = inFloats(body, name, [value]);
  return kind === "fraction" || heldAs(kind) === "i32"
    ? numberValue("whole", `$$wholeInRange(${result.code})`)
    : result;
}

function unary(lower: (body: Body, name: string, value: Value) => Value): Builtin {
  return (body, call, path) => {
    const name = path.slice("Math.".length);
    const value = numeric(body, soleArgument(body, call));
    return folded(name, [value]) ?? lower(body, name, value);
  };
}

function absolute(body: Body, name: string, value: Value): Value {
  const kind = kindOf(value);
  if (kind === "Fixed") return numberValue(name === "sign" ? "i32" : kind, `Math.${name}(${value.code})`);
  if (!isIntegral(kind)) return inFloats(body, name, [value], kind === "fraction" ? kind : "f64");
  const held = heldAs(kind);
  if (name === "abs")
    return numberValue(held === "i32" ? "whole" : kind, `abs<${held}>(${asNumber(body, value, held)})`);
  const { code } = body.settle(value);
  return numberValue("whole", `(<i32>(${code} > 0) - <i32>(${code} < 0))`);
}

function extreme(body: Body, name: string, first: Value, second: Value): Value {
  const known = folded(name, [first, second]);
  if (known) return known;
  const held = commonKind(
    ...([first, second].map((each) => (kindOf(each) === "whole" ? { ...each, formula: undefined } : each)) as [
      Value,
      Value,
    ]),
  );
  const write = (kind: typeof held): string =>
    `${name}<${kind}>(${asNumber(body, first, kind)}, ${asNumber(body, second, kind)})`;
  const isFraction =
    held === "f64" && [first, second].every((each) => !isFloat(kindOf(each)) || isConstantNumber(each));
  const value = numberValue(held === "i32" ? "whole" : isFraction ? "fraction" : held, write(held));
  const inexact = isIntegral(held) && (isInexact(first) || isInexact(second));
  if (!isFraction && !inexact) return value;
  const as = (kind: typeof held): string | undefined => (isIntegral(kind) || kind === held ? undefined : write(kind));
  return {
    ...value,
    formula: { as, over: (hold) => extreme(body, name, hold(first), hold(second)), isInexact: inexact },
  };
}

export const MATH: Builtins = {
  ...named("Math.floor Math.ceil Math.round Math.trunc", unary(rounded)),
  ...named("Math.abs Math.sign", unary(absolute)),
  "Math.sqrt": unary((body, name, value) =>
    kindOf(value) === "Fixed" ? numberValue("Fixed", `Math.sqrt(${value.code})`) : inFloats(body, name, [value]),
  ),
  "Math.clz32": unary((body, _, value) => numberValue("whole", `clz<i32>(${asNumber(body, value, "i32", "wrap")})`)),
  ...named("Math.min Math.max", (body, call, path) => {
    const name = path.slice("Math.".length);
    const args = argumentsOf(body, call);
    if (args.some(({ isSpread }) => isSpread)) {
      const isOneArray = args.length === 1 && every(args[0].type, isArrayLike);
      return callLibrary(body, "globals/math", name, [
        isOneArray ? { ...args[0], isSpread: false } : buildArray(body, arrayAtom(body, undefined, "spread"), args),
      ]);
    }
    const numbers = args.map((each) => numeric(body, each));
    return numbers.length === 0
      ? folded(name, [])
      : numbers.reduce((first, second) => extreme(body, name, first, second));
  }),
  "Math.imul": (body, call) => {
    const [first, second] = argumentsOf(body, call).map((each) => asNumber(body, numeric(body, each), "i32", "wrap"));
    return numberValue("whole", `(${first} * ${second})`);
  },
  "Math.pow": (body, call) => {
    const args = argumentsOf(body, call).map((each) => numeric(body, each));
    return folded("pow", args) ?? inFloats(body, "pow", args);
  },
  "Math.hypot": (body, call) => {
    const args = argumentsOf(body, call);
    return args.length === 2 && !args.some(({ isSpread }) => isSpread)
      ? inFloats(
          body,
          "hypot",
          args.map((each) => numeric(body, each)),
        )
      : callLibrary(body, "globals/math", "hypot", args);
  },
};
