import { type Label, type Local, type Operand, type Statement, type ValueType, integer, local } from "../../ir/ir.ts";
import { branch, copyOf, placeOf, uniform } from "../../ir/statements.ts";
import type { NarrowFamilies } from "./narrow.ts";

/** runtime/numbers.h has each of these for integers, with a test of whether its result is one. */
const ARITHMETIC = /^Number(?:Whole)?(Add|Sub|Mul|Neg)(?:Signless)?$/;
/** The operations on words that give an integer for any integers. */
const SAFE: Record<string, string> = {
  NumberEq: "EqInt32",
  NumberNe: "NeInt32",
  NumberLt: "LtSInt32",
  NumberLe: "LeSInt32",
  NumberGt: "GtSInt32",
  NumberGe: "GeSInt32",
  NumberIsTrue: "IntegerIsTrue",
  NumberMin: "IntegerMin",
  NumberMax: "IntegerMax",
  NumberQuotient: "IntegerQuotient",
  NumberFloorQuotient: "IntegerFloorQuotient",
  NumberRoot: "IntegerRoot",
  NumberRemainder: "RemUInt32",
  NumberSignedRemainder: "IntegerRemainder",
};
/** These give their first operand, unless the other test holds. */
const CONDITIONS: Record<string, string> = {
  NumberIfPositive: "IntegerIsNotPositive",
  NumberIfNotZero: "EqZInt32",
  NumberIfUneven: "IntegerIsMultiple",
};
/** What makes a choice take its second arm, though its words are integers. */
const FAILURES: Record<string, string | undefined> = {
  NumberIsWhole: undefined,
  NumberAreWhole: undefined,
  NumberUnless: "IntegerIsTrue",
  NumberCanDivide: "IntegerCannotDivide",
  NumberCanDivideAny: "IntegerCannotDivideAny",
};

/** What the rewriting of floats into words has left to know of a routine. */
export interface Words {
  /** The words that are seldom anything but integers. */
  likely: ReadonlySet<Operand>;
  /** The `if`s whose first arm is for integers, and whose second only works out the same with floats. */
  choices: ReadonlySet<Statement>;
  /** The statements that turn a word into an i32. */
  cuts: ReadonlySet<Statement>;
  narrow: NarrowFamilies;
  usesOf(operand: Operand): number;
}

/** Writes one stretch with an integer beside each likely word. GCC drops the words that nothing reads. */
export class Trial {
  readonly failed: Label = { kind: "label" };
  /** Tests the words that the stretch starts with. */
  readonly entry: Statement[] = [];
  /** The tests of words that it saves, roughly, each time that it runs. */
  savings = 0;

  private readonly integers = new Map<Operand, Local>();
  private output = this.entry;
  private near!: Statement;
  private depth = 0;
  /** Not zero if the trial has failed. Garbage does no harm until it steers, so several tests wait to be made as one. */
  private doubt: Operand | undefined;
  /** The conditions of the choices that take their first arm, or else the trial has failed. */
  private readonly settled = new Set<Operand>();

  constructor(
    private readonly words: Words,
    liveIn: Iterable<Local>,
    private readonly signless: ReadonlySet<Operand>,
    first: Statement,
  ) {
    this.near = first;
    const inputs = [...liveIn].filter((word) => words.likely.has(word));
    for (const word of inputs) this.addDoubt(this.operate("NumberIsFloat", "i32", word));
    this.settleDoubt();
    for (const word of inputs) this.narrow(word);
  }

  list(statements: readonly Statement[]): Statement[] {
    const outer = this.output;
    const inner = (this.output = []);
    for (const statement of statements) this.statement((this.near = statement));
    this.settleDoubt();
    this.output = outer;
    return inner;
  }

  private statement(statement: Statement): void {
    const { target } = statement;
    if (!target) this.settleDoubt();
    const integers = statement.operands.flatMap((each) => this.integerIn(each) ?? []);
    if (
      statement.kind === "operate" &&
      statement.operator in FAILURES &&
      integers.length === statement.operands.length
    ) {
      const failure = FAILURES[statement.operator];
      if (failure) this.failIf(this.operate(failure, "i32", ...integers));
      this.settled.add(statement.target);
      this.savings++;
    } else if (statement.kind === "if" && this.settled.has(statement.operands[0])) {
      this.output.push(...this.list(statement.whenTrue));
    } else if (statement.kind === "if") {
      const [whenTrue, whenFalse] = [statement.whenTrue, statement.whenFalse].map((arm) => this.list(arm));
      this.output.push(uniform({ ...statement, whenTrue, whenFalse }));
    } else if (statement.kind === "block" || statement.kind === "loop") {
      const loops = Number(statement.kind === "loop");
      this.depth += loops;
      this.output.push(uniform({ ...statement, body: this.list(statement.body) }));
      this.depth -= loops;
    } else if (!target || !this.onIntegers(statement, target)) {
      this.output.push(statement);
      if (!target || !this.words.likely.has(target)) return;
      this.addDoubt(this.operate("NumberIsFloat", "i32", target));
      this.narrow(target);
    }
  }

  /** Writes a statement for integers, and says whether it can be. */
  private onIntegers(statement: Statement, target: Local): boolean {
    if (statement.kind !== "copy" && statement.kind !== "operate") return false;
    const operator = statement.kind === "copy" ? "copy" : statement.operator;
    const operands = statement.operands.map((each) => this.integerIn(each));
    if (!operands.every((each) => each !== undefined)) return false;
    const isWord = this.words.likely.has(target);
    let value: Operand;
    if (isWord && (operator === "copy" || operator === "ExtendUInt32")) value = operands[0];
    else if (isWord && operator === "Select") value = this.operate(operator, "i32", ...operands);
    else if (operator in SAFE) value = this.operate(SAFE[operator], "i32", ...operands);
    else if (operator === "NumberAbs") {
      value = this.operate("IntegerAbs", "i32", ...operands);
      this.failIf(this.operate("LtSInt32", "i32", value, integer(0)));
    } else if (operator in CONDITIONS) {
      this.failIf(this.operate(CONDITIONS[operator], "i32", ...operands));
      value = operands[0];
    } else if (ARITHMETIC.test(operator)) {
      const name = `Integer${ARITHMETIC.exec(operator)![1]}`;
      // A branch on the flags costs less than gathering them.
      this.failIf(this.operate(`${name}Overflows`, "i32", ...operands));
      value = this.operate(name, "i32", ...operands);
      const mayLoseSign =
        /^Number(Mul|Neg)$/.test(operator) && operands[0] !== operands[1] && !this.signless.has(target);
      if (mayLoseSign) this.failIf(this.operate(`${name}LosesSign`, "i32", value, ...operands));
    } else return false;

    if (operator.startsWith("Number")) this.savings += this.depth > 0 ? 4 : 1;
    if (target.type === "i32") this.output.push(copyOf(target, value, statement));
    else {
      if (isWord) this.output.push(copyOf(this.integerOf(target), value, statement));
      this.output.push(copyOf(target, this.operate("ExtendUInt32", "i64", value), statement));
    }
    return true;
  }

  private integerOf(word: Local): Local {
    if (!this.integers.has(word)) this.integers.set(word, local("i32"));
    return this.integers.get(word)!;
  }

  private integerIn(operand: Operand): Operand | undefined {
    if (operand.type === "i32") return operand;
    if (operand.kind === "local") return this.words.likely.has(operand) ? this.integerOf(operand) : undefined;
    const isWhole = operand.type === "i64" && BigInt(operand.value) >> 32n === 0n;
    return isWhole ? integer(Number(operand.value)) : undefined;
  }

  /** Takes a word for an integer, which frees the register of its upper half. */
  private narrow(word: Local): void {
    this.output.push(copyOf(this.integerOf(word), this.operate("WrapInt64", "i32", word), this.near));
    this.output.push(copyOf(word, this.operate("ExtendUInt32", "i64", this.integerOf(word)), this.near));
  }

  private addDoubt(doubt: Operand): void {
    this.doubt = this.doubt ? this.operate("OrInt32", "i32", this.doubt, doubt) : doubt;
  }

  private settleDoubt(): void {
    if (this.doubt) this.failIf(this.doubt);
    this.doubt = undefined;
  }

  private failIf(condition: Operand): void {
    const whenTrue: Statement[] = [branch(this.failed)];
    const operands = [this.operate("Seldom", "i32", condition)];
    this.output.push(uniform({ kind: "if", operands, whenTrue, whenFalse: [], ...placeOf(this.near) }));
  }

  private operate(operator: string, type: ValueType, ...operands: Operand[]): Local {
    const target = local(type);
    this.output.push(uniform({ kind: "operate", operator, target, operands, ...placeOf(this.near) }));
    return target;
  }
}
