import type { Body } from "../body.ts";
import { callLibrary } from "../operations/invoke.ts";
import { asNumber } from "../operations/numbers.ts";
import { concatenate, stringConstant, stringValue, textOf } from "../operations/text.ts";
import { truthOf } from "../operations/truth.ts";
import { every, isOnly, isPrimitive, kindIn } from "../types/atoms.ts";
import { isFloat } from "../types/numbers.ts";
import { type Value, effectValue } from "../value.ts";
import { type Builtins, argumentsOf, named } from "./builtin.ts";

function shown(body: Body, value: Value, index: number): Value {
  if (Object.is(value.constant, -0)) return stringConstant(body, "-0");
  if (isOnly(value.type, "number") && isFloat(kindIn(value.type)!) && value.constant === undefined)
    return stringValue(`$$loggedFloatText(${asNumber(body, value, "f64")})`);
  return every(value.type, isPrimitive)
    ? textOf(body, value)
    : callLibrary(body, "inspect", "inspect", [value], String(index));
}

function line(body: Body, args: Value[]): Value {
  if (args.some(({ isSpread }) => isSpread)) return callLibrary(body, "inspect", "inspectAll", args);
  // An object is shown as it is once every argument is worked out.
  const values = args.every(({ type }) => isOnly(type, "string") || isOnly(type, "number"))
    ? args
    : args.map((value) => (value.guard && args.length === 1 ? value : body.hold(value)));
  const parts: Value[] = [];
  for (const [index, value] of values.entries()) {
    if (index > 0) parts.push(stringConstant(body, " "));
    body.inOrder(parts, () => shown(body, value, index));
  }
  return concatenate(body, parts);
}

export const CONSOLE: Builtins = {
  ...named("console.log console.debug console.info console.warn console.error", (body, call, path) =>
    effectValue(`${path}(${line(body, argumentsOf(body, call, {})).code})`),
  ),
  "console.assert": (body, call) => {
    const [condition, ...rest] = argumentsOf(body, call, {}).map((value) => body.hold(value));
    const test = body.hold(truthOf(body, condition));
    return effectValue(`console.assert(${test.code}, ${line(body, rest).code})`);
  },
};
