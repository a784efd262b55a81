// Follows one trip of a loop, to find the checks that a guard in front of it can settle for all trips at once.
import { type Label, type Local, type Operand, type Statement, type StatementOf, integerValue } from "../../ir/ir.ts";
import {
  assignedLocals,
  branchesTo,
  childLists,
  copyOf,
  crashes,
  forEachStatement,
  leaves,
  terminates,
} from "../../ir/statements.ts";
import { type Shape, stepsOf } from "./counted.ts";
import { Guard, type Steady } from "./guard.ts";
import type { Writes } from "./writes.ts";

/** `scale` times a counter's value at the start of the trip, plus `base` and `offset`. */
interface Index {
  kind: "index";
  counter: Local;
  scale: number;
  base?: Steady;
  offset: number;
}

/** Anything else that is computed from a counter. */
interface Derived {
  kind: "derived";
  comparison?: { operator: string; index: Index; limit: Steady };
}

type Known = Steady | Index | Derived;
type Variables = Map<Operand, Known | undefined>;

/** The indices that differ only in their offsets, and are held against one length. */
interface Span extends Omit<Index, "kind" | "offset"> {
  length: Steady;
  least: number;
  most: number;
}

/** Keeps the guard's own arithmetic from overflowing. */
const LARGEST_FACTOR = 0x4000;
const LARGEST_COUNTER = 0x4000_0000;
const OPPOSITES: Record<string, string> = { LtS: "GeS", LeS: "GtS", GtS: "LeS", GeS: "LtS" };

/** A test whose arm crashes, or lengthens an array that is stored to past its end. */
export function isCheck(statement: Statement): boolean {
  if (statement.kind !== "if" || statement.whenFalse.length > 0) return false;
  const [first, second] = statement.whenTrue;
  return crashes(statement.whenTrue) || (first?.kind === "call" && first.callee.name.endsWith("#__extend") && !second);
}

function isInLibrary({ position }: Statement): boolean {
  return !!position?.file.name.startsWith("cartwright/assembly/language/library/");
}

/** How `forEach` and the like stop at the end of an array that has shrunk, which it has not if its length is steady. */
function isLibraryExit(statement: Statement): boolean {
  const isExit = statement.kind === "if" && statement.whenFalse.length === 0 && terminates(statement.whenTrue);
  return isExit && isInLibrary(statement);
}

export class Ranges {
  readonly guard: Guard;
  /** Where the guard goes if the loop makes no trip. */
  readonly passed: Label = { kind: "label" };

  /** What takes each statement's place in the loop that runs once the guard has passed. */
  readonly replacements = new Map<Statement, Statement[]>();

  /** What runs on every trip or on none, as the body of `if (y + 1 < height)` does in a loop over x. */
  private readonly steadyArms: { condition: Steady; body: Statement[]; variables: Variables }[] = [];
  private readonly values = new Map<Statement, Known | undefined>();
  private readonly spans = new Map<string, Span>();
  private readonly varying: Set<Local>;
  /** The counter's first and last values in any trip, in order of size, and the limit that it stays below. */
  private counted?: { counter: Local; low: Steady; high: Steady; below?: Steady };
  /** Once the game has tested the counter or something steady, that may be what keeps an index in range. */
  private maySpeculate = true;

  constructor(
    loop: StatementOf<"loop">,
    shape: Shape,
    private readonly writes: Writes,
  ) {
    this.guard = new Guard(loop);
    this.varying = assignedLocals(loop.body);
    const steps = stepsOf(loop.body);
    const variables: Variables = new Map();
    for (const counter of steps.keys()) variables.set(counter, { kind: "index", counter, scale: 1, offset: 0 });
    this.walk(shape.head, variables, true, []);
    const test = this.read(shape.test.operands[0], variables);
    if (test?.kind === "derived" && test.comparison) this.count(test.comparison, shape.goesOnIf, steps);
    // The head runs once more than the trips do, and even if the guard has stopped here.
    for (const [statement, value] of this.values)
      if (value?.kind !== "steady" || !value.operand) this.values.delete(statement);
    // With no telling whether there is a first trip, nothing in it is sure.
    if (this.counted) this.walk(shape.trip, variables, true, []);
    this.settle(loop.body);
    for (const { condition, body, variables: atStart } of this.steadyArms.splice(0)) {
      this.guard.onlyIf(condition, () => {
        this.walk(body, atStart, true, []);
        this.settle(body);
      });
    }
  }

  private settle(body: readonly Statement[]): void {
    for (const span of this.spans.values()) this.require(span);
    forEachStatement(body, (statement) => {
      const replacement = this.replacementFor(statement);
      if (replacement) this.replacements.set(statement, replacement);
    });
    this.spans.clear();
  }

  private isSettled(check: Statement): boolean {
    const condition = this.values.get(check);
    if (condition?.kind === "steady") return this.guard.isZero(condition);
    const { index, limit } = this.boundsTest(condition) ?? {};
    const span = index && this.spans.get(keyOf(index, limit!));
    return span !== undefined && span.least <= index!.offset && index!.offset <= span.most;
  }

  private replacementFor(statement: Statement): Statement[] | undefined {
    if (statement.kind === "if") return this.isSettled(statement) ? [] : undefined;
    const value = this.values.get(statement);
    const isWorthHolding = value?.kind === "steady" && value.operand && statement.kind !== "copy";
    return isWorthHolding ? [copyOf(statement.target!, value.operand!, statement)] : undefined;
  }

  private count(
    { operator, index, limit }: NonNullable<Derived["comparison"]>,
    goesOnIf: boolean,
    steps: Map<Local, number>,
  ): void {
    const { guard } = this;
    const { counter } = index;
    const goesOn = goesOnIf && operator in OPPOSITES ? operator : OPPOSITES[operator];
    const step = steps.get(counter)!;
    if (!goesOn || index.scale !== 1 || index.base || index.offset || goesOn.startsWith("L") !== step > 0) return;
    const first = guard.of(counter);
    guard.branchIf(guard.operate(OPPOSITES[goesOn], first, limit), this.passed);
    const isStrict = goesOn.endsWith("tS");
    // A counter that wrapped round would pass the test again.
    if (!isStrict || Math.abs(step) > 1)
      guard.requireZero(guard.operate(step > 0 ? "GtS" : "LtS", limit, Math.sign(step) * LARGEST_COUNTER));
    let last = isStrict ? guard.operate("Sub", limit, Math.sign(step)) : limit;
    if (Math.abs(step) > 1) {
      const distance = step > 0 ? guard.operate("Sub", last, first) : guard.operate("Sub", first, last);
      last = guard.operate(step > 0 ? "Sub" : "Add", last, guard.operate("RemU", distance, Math.abs(step)));
    }
    this.counted =
      step > 0
        ? { counter, low: first, high: last, below: isStrict ? limit : undefined }
        : { counter, low: last, high: first };
  }

  private require({ scale, base, length, least, most }: Span): void {
    const { guard } = this;
    const { low, high, below } = this.counted!;
    const at = (counter: Steady, offset: number): Steady => {
      const scaled = guard.operate("Add", guard.operate("Mul", counter, scale), offset);
      return base ? guard.operate("Add", scaled, base) : scaled;
    };
    const [first, last] = [at(low, least), at(high, most)];
    if (length === below && scale === 1 && !base && least === 0 && most === 0)
      return guard.requireZero(guard.operate("LtS", low, 0));
    if (scale > 1 || most > least)
      guard.requireZero(guard.operate("GtU", guard.operate("Sub", high, low), 4 * LARGEST_FACTOR));
    guard.requireZero(guard.operate("GtU", first, last));
    guard.requireZero(guard.operate("GeU", last, length));
  }

  private read(operand: Operand, variables: Variables): Known | undefined {
    return operand.kind === "local" && this.varying.has(operand) ? variables.get(operand) : this.guard.of(operand);
  }

  /** `isSure` says that every trip gets here. `unsettled` are the steady checks on the way that may be skipped. */
  private walk(body: readonly Statement[], variables: Variables, isSure: boolean, unsettled: Steady[]): void {
    for (const statement of body) {
      const inputs = statement.operands.map((operand) => this.read(operand, variables));
      if (isCheck(statement) || (isSure && isLibraryExit(statement) && this.boundsTest(inputs[0]))) {
        this.values.set(statement, inputs[0]);
        this.check(inputs[0], isSure, unsettled);
        for (const variable of assignedLocals([statement])) variables.delete(variable);
      } else if (childLists(statement).length > 0) {
        if (statement.kind === "if" && inputs[0]) this.maySpeculate = false;
        if (statement.kind === "if" && inputs[0]?.kind === "steady" && isSure && this.counted)
          this.steadyArms.push({ condition: inputs[0], body: statement.whenTrue, variables: new Map(variables) });
        const runsThrough = statement.kind === "block" && !branchesTo(statement.body, statement.label);
        for (const list of childLists(statement)) {
          this.walk(list, runsThrough ? variables : new Map(variables), isSure && statement.kind === "block", [
            ...unsettled,
          ]);
        }
        const comeBack = runsThrough
          ? []
          : childLists(statement).filter((list) => statement.kind === "block" || !terminates(list));
        for (const variable of assignedLocals(comeBack.flat())) variables.delete(variable);
        isSure &&= !leaves(statement);
      } else if (statement.target) {
        const value = this.evaluate(statement, inputs);
        this.values.set(statement, value);
        variables.set(statement.target, value);
      }
    }
  }

  private check(condition: Known | undefined, isSure: boolean, unsettled: Steady[]): void {
    const { guard } = this;
    if (condition?.kind === "steady") return isSure ? guard.requireZero(condition) : void unsettled.push(condition);
    const test = this.boundsTest(condition);
    if (!test) return;
    const { index, limit } = test;
    if (!isSure) {
      // A plain `list[i]` is in range whether or not this trip comes to it. Any other index may well not be.
      if (!this.maySpeculate || index.base || index.offset || index.scale !== 1) return;
      for (const earlier of unsettled) guard.requireZero(earlier, false);
    }
    guard.compute(limit, isSure);
    const key = keyOf(index, limit);
    const { least = index.offset, most = index.offset } = this.spans.get(key) ?? {};
    this.spans.set(key, {
      ...index,
      length: limit,
      least: Math.min(least, index.offset),
      most: Math.max(most, index.offset),
    });
  }

  private boundsTest(condition: Known | undefined): Derived["comparison"] {
    const comparison = condition?.kind === "derived" ? condition.comparison : undefined;
    return comparison?.operator === "GeU" && comparison.index.counter === this.counted?.counter
      ? comparison
      : undefined;
  }

  private evaluate(statement: Statement, inputs: (Known | undefined)[]): Known | undefined {
    if (statement.kind === "copy") return inputs[0];
    const isPure = statement.kind === "operate" && !/^(Div|Rem)/.test(statement.operator);
    if (inputs.every((input) => input?.kind === "steady") && (isPure || this.writes.leavesAlone(statement))) {
      const value = this.guard.computed(statement, inputs);
      const isStart = statement.kind === "load" && statement.access.family === "view#dataStart";
      if (isStart && this.guard.objects.has(inputs[0])) this.guard.compute(value, true);
      return value;
    }
    if (statement.kind !== "operate" || !inputs.some((input) => input && input.kind !== "steady")) return undefined;
    const operator = statement.operator.replace(/Int32$/, "");
    const negated = operator === "EqZ" && inputs[0]?.kind === "derived" ? inputs[0].comparison : undefined;
    if (negated && negated.operator in OPPOSITES)
      return { kind: "derived", comparison: { ...negated, operator: OPPOSITES[negated.operator] } };
    const [index, other] = /^(Add|Mul)$/.test(operator) && inputs[0]?.kind === "steady" ? inputs.toReversed() : inputs;
    if (index?.kind !== "index" || other?.kind !== "steady" || inputs.length !== 2) return { kind: "derived" };
    return this.combine(operator, index, other) ?? { kind: "derived", comparison: { operator, index, limit: other } };
  }

  private combine(operator: string, index: Index, other: Steady): Index | undefined {
    const { guard } = this;
    const { scale, base, offset } = index;
    const constant = other.operand && integerValue(other.operand);
    if (operator === "Add" || operator === "Sub") {
      const moved = offset + (operator === "Add" ? 1 : -1) * (constant ?? Infinity);
      return Math.abs(moved) <= LARGEST_FACTOR
        ? { ...index, offset: moved }
        : { ...index, base: guard.operate(operator, base ?? 0, other) };
    }
    const factor =
      constant === undefined ? 0 : operator === "Mul" ? constant : operator === "Shl" ? 2 ** (constant & 31) : 0;
    if (factor < 1 || Math.max(scale, Math.abs(offset)) * factor > LARGEST_FACTOR) return undefined;
    return {
      ...index,
      scale: scale * factor,
      base: base && guard.operate("Mul", base, factor),
      offset: offset * factor,
    };
  }
}

function keyOf({ scale, base }: Index, length: Steady): string {
  return `${scale} ${base?.id} ${length.id}`;
}
