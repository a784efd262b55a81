// Finds the `number`s in a routine that are sure to be integers of 32 bits, such as a loop's counter and the indices that
// are made from it.
import type { Label, Operand, Routine, Statement, StatementOf } from "../../ir/ir.ts";
import { crashes } from "../../ir/statements.ts";
import { shortcutOf } from "./helpers.ts";

/** A float that has one is an integer within it, and not -0. An i32 that has none may be anything. */
type Interval = readonly [low: number, high: number];
/** Undefined where control cannot come. */
type Known = Map<Operand, Interval> | undefined;

const [LEAST, MOST] = [-(2 ** 31), 2 ** 31 - 1];
const ANY: Interval = [LEAST, MOST];
/** All of a cartridge, in bytes. */
const LONGEST_ARRAY = 2 ** 25;
/** Each loop is gone through a few times for each time that the one around it is. */
const MOST_STEPS = 60_000;

const COMPARISON = /^(Eq|Ne|Lt|Le|Gt|Ge)(SInt32|Int32|Float64)$/;
const OPPOSITES: Record<string, string> = { Eq: "Ne", Ne: "Eq", Lt: "Ge", Le: "Gt", Gt: "Le", Ge: "Lt" };
const MIRRORED: Record<string, string> = { Eq: "Eq", Ne: "Ne", Lt: "Gt", Le: "Ge", Gt: "Lt", Ge: "Le" };

function spanning(...values: number[]): Interval | undefined {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return low >= LEAST && high <= MOST ? [low, high] : undefined;
}

function hasZero([low, high]: Interval): boolean {
  return low <= 0 && high >= 0;
}

/** What a statement does to integers, by the name of its operator without the type. */
export function operationOf(statement: Statement): string | undefined {
  if (statement.kind === "copy") return "Same";
  if (statement.kind === "call") {
    const shortcut = shortcutOf(statement.callee);
    return shortcut === "remainder" ? "Rem" : shortcut === "integer" || shortcut === "same" ? "Same" : undefined;
  }
  if (statement.kind !== "operate") return undefined;
  if (
    /^((Floor|Ceil|Trunc|Nearest)Float64|Convert[SU]Int32ToFloat64|Trunc(Sat)?SFloat64ToInt32)$/.test(
      statement.operator,
    )
  )
    return "Same";
  return /^(Select|\w+?(?=(Int32|Float64)$))/.exec(statement.operator)?.[0];
}

function resultOf(operation: string | undefined, [a, b]: Interval[], isFloat: boolean): Interval | undefined {
  const shift = b && b[0] === b[1] ? b[0] & 31 : undefined;
  switch (operation) {
    case "Same":
      return a;
    case "Select":
      return spanning(...a, ...b);
    case "Add":
      return spanning(a[0] + b[0], a[1] + b[1]);
    case "Sub":
      return spanning(a[0] - b[1], a[1] - b[0]);
    case "Mul": {
      const mayBeNegativeZero = isFloat && ((hasZero(a) && b[0] < 0) || (hasZero(b) && a[0] < 0));
      return mayBeNegativeZero ? undefined : spanning(...a.flatMap((each) => [each * b[0], each * b[1]]));
    }
    case "Neg":
      return hasZero(a) ? undefined : spanning(-a[0], -a[1]);
    case "Abs":
      return spanning(0, -a[0], a[1]);
    case "Min":
      return [Math.min(a[0], b[0]), Math.min(a[1], b[1])];
    case "Max":
      return [Math.max(a[0], b[0]), Math.max(a[1], b[1])];
    case "Rem":
    case "RemS":
    case "RemU":
      return (a[0] >= 0 || operation === "RemU") && b[0] > 0 ? [0, b[1] - 1] : undefined;
    case "And":
      return a[0] >= 0 || b[0] >= 0
        ? [0, Math.min(...[a, b].map(([low, high]) => (low >= 0 ? high : MOST)))]
        : undefined;
    case "ShrS":
      return shift === undefined ? undefined : [a[0] >> shift, a[1] >> shift];
    case "ShrU":
      return shift ? [0, -1 >>> shift] : undefined;
    default:
      return undefined;
  }
}

function loaded({ access: { type, bytes, signed, family } }: StatementOf<"load">): Interval | undefined {
  if (type !== "i32") return undefined;
  if (family === "view#length_") return [0, LONGEST_ARRAY];
  return bytes === 4
    ? undefined
    : signed
      ? [-(2 ** (8 * bytes - 1)), 2 ** (8 * bytes - 1) - 1]
      : [0, 2 ** (8 * bytes) - 1];
}

function joined(first: Known, second: Known): Known {
  if (!first || !second) return first ?? second;
  const both = new Map<Operand, Interval>();
  for (const [variable, interval] of first) {
    const other = second.get(variable);
    if (other) both.set(variable, other === interval ? other : spanning(...interval, ...other)!);
  }
  return both;
}

export class Intervals {
  /** The statements that may meet or give a float that is no such integer. */
  readonly doubtful = new Set<Statement>();
  readonly isComplete: boolean;

  private readonly atLabels = new Map<Label, Known>();
  private steps = 0;

  constructor({ body }: Routine) {
    this.list(body, new Map());
    this.isComplete = this.steps < MOST_STEPS;
  }

  private of(operand: Operand, known: NonNullable<Known>): Interval | undefined {
    if (operand.kind !== "constant") return known.get(operand) ?? (operand.type === "i32" ? ANY : undefined);
    const { type, value } = operand;
    return (type === "i32" || type === "f64") && Object.is(value, Number(value) | 0)
      ? [Number(value), Number(value)]
      : undefined;
  }

  /** `before` is consumed. */
  private list(body: readonly Statement[], before: Known): Known {
    let known = before;
    for (const [index, statement] of body.entries()) {
      if (!known || this.steps++ >= MOST_STEPS) return undefined;
      if (statement.kind === "if") known = this.either(statement, body.slice(Math.max(0, index - 2), index), known);
      else if (statement.kind === "loop") known = this.loop(statement, known);
      else if (statement.kind === "block") {
        this.atLabels.delete(statement.label);
        known = joined(this.list(statement.body, known), this.atLabels.get(statement.label));
      } else if (statement.kind === "branch") {
        this.atLabels.set(statement.label, joined(this.atLabels.get(statement.label), known));
        known = undefined;
      } else if (statement.kind === "return" || crashes([statement])) known = undefined;
      else this.assign(statement, known);
    }
    return known;
  }

  private assign(statement: Statement, known: NonNullable<Known>): void {
    const { target, operands } = statement;
    if (!target) return;
    const inputs = operands.map((operand) => this.of(operand, known));
    const isUnsigned = statement.kind === "operate" && statement.operator === "ConvertUInt32ToFloat64";
    const areKnown = inputs.every((each): each is Interval => each !== undefined && !(isUnsigned && each[0] < 0));
    const operation = operationOf(statement);
    const result =
      statement.kind === "load"
        ? loaded(statement)
        : areKnown && /^(i32|f64)$/.test(target.type)
          ? resultOf(operation, inputs, target.type === "f64")
          : undefined;
    if (result) known.set(target, result);
    else known.delete(target);
    const compares = statement.kind === "operate" && COMPARISON.test(statement.operator);
    if (compares ? !areKnown : !result) this.doubtful.add(statement);
  }

  private loop({ label, body }: StatementOf<"loop">, top: NonNullable<Known>): Known {
    for (;;) {
      this.atLabels.delete(label);
      const after = this.list(body, new Map(top));
      const again = this.atLabels.get(label);
      let hasGrown = false;
      for (const [variable, [low, high]] of again ? top : []) {
        const next = again!.get(variable);
        if (next && next[0] >= low && next[1] <= high) continue;
        if (next) top.set(variable, [next[0] < low ? LEAST : low, next[1] > high ? MOST : high]);
        else top.delete(variable);
        hasGrown = true;
      }
      if (!hasGrown) return after;
    }
  }

  /** `ahead` are the statements just before the `if`, among which its comparison is. */
  private either(statement: StatementOf<"if">, ahead: Statement[], known: NonNullable<Known>): Known {
    let [test, condition, isNegated] = [ahead.pop(), statement.operands[0], false];
    if (test?.kind === "operate" && test.operator === "EqZInt32" && test.target === condition)
      [test, condition, isNegated] = [ahead.pop(), test.operands[0], true];
    const isComparison = test?.kind === "operate" && test.target === condition && !test.operands.includes(condition);
    const relation = isComparison ? COMPARISON.exec((test as StatementOf<"operate">).operator)?.[1] : undefined;
    const [whenTrue, whenFalse] = [statement.whenTrue, statement.whenFalse].map((arm, index) => {
      const shown = new Map(known);
      if (relation) this.learn(isNegated === (index === 0) ? OPPOSITES[relation] : relation, test!.operands, shown);
      return this.list(arm, shown);
    });
    return joined(whenTrue, whenFalse);
  }

  private learn(relation: string, [left, right]: Operand[], known: NonNullable<Known>): void {
    const [a, b] = [this.of(left, known), this.of(right, known)];
    if (!a || !b) return;
    const narrow = (operand: Operand, [low, high]: Interval, how: string, other: Interval): void => {
      const most = how === "Lt" ? other[1] - 1 : how === "Le" || how === "Eq" ? other[1] : MOST;
      const least = how === "Gt" ? other[0] + 1 : how === "Ge" || how === "Eq" ? other[0] : LEAST;
      // An arm that cannot be taken is left as it is, so that all of its statements are still seen.
      if (operand.kind === "local" && Math.max(low, least) <= Math.min(high, most))
        known.set(operand, [Math.max(low, least), Math.min(high, most)]);
    };
    narrow(left, a, relation, b);
    narrow(right, b, MIRRORED[relation], a);
  }
}
