// The RangeErrors of JavaScript's library. AssemblyScript's own checks stop the game, so a game that has a handler makes
// its own check first.
import type { Body } from "../body.ts";
import { kindIn } from "../types/atoms.ts";
import { Place } from "../types/place.ts";
import { type Value, booleanConstant } from "../value.ts";
import { constantValue, isConstantNumber } from "./numbers.ts";
import { stringConstant } from "./text.ts";

/** The least and the most that the first argument can be, and the message. A `%` stands for the argument. */
const RANGES = {
  repeat: [0, 2 ** 29, "Invalid count value: %"],
  toFixed: [0, 100, "toFixed() digits argument must be between 0 and 100"],
  toPrecision: [1, 100, "toPrecision() argument must be between 1 and 100"],
  toExponential: [0, 100, "toExponential() argument must be between 0 and 100"],
  toString: [2, 36, "toString() radix argument must be between 2 and 36"],
  fromCodePoint: [0, 0x10ffff, "Invalid code point %"],
  Array: [0, 2 ** 32 - 1, "Invalid array length"],
  TypedArray: [0, 2 ** 32 - 1, "Invalid typed array length: %"],
} as const;

type Limited = keyof typeof RANGES;

function handlersIn({ world }: Body): Place {
  return world.memo("handlers", "", () => new Place());
}

/** Notes that the code being translated can see an error, if it is the game's. */
export function noteHandler(body: Body): void {
  if (body.checked.isGame(body.at!)) body.world.flows.raise(handlersIn(body));
}

export function isLimited(name: string): name is Limited {
  return Object.hasOwn(RANGES, name);
}

export function checksRanges(body: Body): boolean {
  return body.checked.isGame(body.at!) && body.read(handlersIn(body)).size > 0;
}

/** The argument, once it has been found to be in range. */
export function inRange(body: Body, name: Limited, given: Value): Value {
  const [least, most, message] = RANGES[name];
  const isSafe =
    isConstantNumber(given) && Number.isInteger(given.constant) && given.constant >= least && given.constant <= most;
  if (isSafe || !kindIn(given.type) || !checksRanges(body)) return given;
  const value = body.settle(given);
  const [before, after] = message.split("%");
  const args = [
    value,
    constantValue(least),
    constantValue(most),
    stringConstant(body, before),
    booleanConstant(after !== undefined),
  ];
  const check = name === "Array" || name === "fromCodePoint" ? "requireWholeWithin" : "requireWithin";
  body.discard(body.lowering.callLibrary(body, "checks", check, args));
  return value;
}
