import {
  type Local,
  type Operand,
  type Routine,
  type Statement,
  type ValueType,
  integer,
  local,
  sameOperand,
  zero,
} from "../../ir/ir.ts";
import { childLists, copyOf, forEachStatement, placeOf, uniform } from "../../ir/statements.ts";
import { wordFor } from "./float-data.ts";
import { type Formula, type FormulaWriter, formulaAt, writeFormula } from "./formulas.ts";
import { shortcutOf } from "./helpers.ts";
import { type Holder, type Holders, ROUNDS, isHalving } from "./holders.ts";
import type { Surroundings } from "./lookback.ts";
import type { NarrowFamilies } from "./narrow.ts";
import type { Words } from "./trial.ts";

const DIRECT = /^(Add|Sub|Mul|Neg|Abs|Min|Max|Eq|Ne|Lt|Le|Gt|Ge)Float64$/;
/** What takes the place of an operation that could give -0, where 0 will do. */
const SIGNLESS: Record<string, string | undefined> = { NegFloat64: "Sub", MulFloat64: "MulSignless" };
const CUTS = /^Trunc(Sat)?SFloat64ToInt32$/;

/** Rewrites one routine's floats as words. Its locals keep their old types until the end, and each word has a new local. */
export class Rewriter implements Words, FormulaWriter {
  readonly likely = new Set<Operand>();
  readonly choices = new Set<Statement>();
  readonly cuts = new Set<Statement>();

  private readonly words = new Map<Local, Local>();
  private readonly uses = new Map<Operand, number>();
  private readonly usesNearby = new Map<Operand, number>();
  private output: Statement[] = [];
  private near!: Statement;

  constructor(
    private readonly holders: Holders,
    readonly narrow: NarrowFamilies,
    private readonly routine: Routine,
  ) {
    this.countUses();
    this.countUsesNearby(routine.body);
  }

  /** Gives its new parameters. */
  run(): Local[] {
    this.routine.body = this.list(this.routine.body);
    this.countUses();
    return this.routine.parameters.map((parameter) => this.wordIn(parameter) ?? parameter);
  }

  usesOf(operand: Operand): number {
    return this.uses.get(operand) ?? 0;
  }

  seesSign(target: Local): boolean {
    return target.type === "f64" && !this.holders.ignoresSign(target);
  }

  /** Counts the first read of each float that comes after its assignment, with no branch between. Copies of code share locals. */
  private countUsesNearby(body: readonly Statement[]): void {
    const unread = new Set<Operand>();
    for (const statement of body) {
      for (const operand of statement.operands)
        if (unread.delete(operand)) this.usesNearby.set(operand, (this.usesNearby.get(operand) ?? 0) + 1);
      if (statement.target?.type === "f64") unread.add(statement.target);
      for (const inner of childLists(statement)) {
        unread.clear();
        this.countUsesNearby(inner);
      }
    }
  }

  private countUses(): void {
    this.uses.clear();
    forEachStatement(this.routine.body, ({ operands }) =>
      operands.forEach((each) => this.uses.set(each, this.usesOf(each) + 1)),
    );
  }

  private list(statements: readonly Statement[]): Statement[] {
    const formulas = this.formulasIn(statements);
    const putOff = new Set([...formulas.values()].flatMap((formula) => formula.statements));
    return this.apart(() => {
      for (const [index, statement] of statements.entries()) {
        for (const inner of childLists(statement)) inner.splice(0, Infinity, ...this.list(inner));
        this.near = statement;
        if (putOff.has(statement)) continue;
        if (formulas.has(statement)) writeFormula(this, statement, formulas.get(statement)!);
        else if (this.testsTruth(statement, statements.at(index + 1))) {
          const test = statements[index + 1];
          this.assign(test.target!, this.operate("NumberIsTrue", "i32", this.asWord(statement.operands[0])));
          putOff.add(test);
        } else if (![statement.target, ...statement.operands].some((each) => each?.type === "f64"))
          this.output.push(statement);
        else if (!this.quickly(statement)) this.usually(statement);
      }
    });
  }

  /** `if (x)` comes as `abs(x) > 0`. */
  private testsTruth(size: Statement, test: Statement | undefined): boolean {
    if (size.kind !== "operate" || size.operator !== "AbsFloat64" || !this.wordIn(size.operands[0])) return false;
    if (test?.kind !== "operate" || test.operator !== "GtFloat64" || test.operands[0] !== size.target) return false;
    return sameOperand(test.operands[1], zero("f64")) && this.usesNearby.get(size.target) === this.usesOf(size.target);
  }

  private formulasIn(statements: readonly Statement[]): Map<Statement, Formula> {
    const around: Surroundings = {
      isWord: (operand) => !!this.wordIn(operand),
      mayBeUnsigned: (operand) =>
        !!this.wordIn(operand) && this.holders.mayBeUnsigned(this.holders.of(operand as Local)),
      isPrivate: (variable) => this.usesNearby.get(variable) === this.usesOf(variable),
    };
    const formulas = new Map<Statement, Formula>();
    for (const [index, statement] of statements.entries()) {
      const { target, operands } = statement;
      const mayFit = operands[0]?.type === "f64" && (target?.type === "i32" || this.wordIn(target));
      const formula = mayFit && formulaAt(statements, index, around);
      if (formula) formulas.set(statement, formula);
    }
    return formulas;
  }

  private apart(write: () => void): Statement[] {
    const outer = this.output;
    const inner = (this.output = []);
    write();
    this.output = outer;
    return inner;
  }

  operate(operator: string, type: ValueType, ...operands: Operand[]): Local {
    const target = local(type);
    this.output.push(uniform({ kind: "operate", operator, target, operands, ...placeOf(this.near) }));
    return target;
  }

  private wordIn(operand: Operand | undefined): Local | undefined {
    if (operand?.kind !== "local" || operand.type !== "f64" || !this.holders.isWhole(this.holders.of(operand)))
      return undefined;
    if (!this.words.has(operand)) this.words.set(operand, local("i64"));
    if (!this.holders.mayBeUnbounded(this.holders.of(operand))) this.likely.add(this.words.get(operand)!);
    return this.words.get(operand);
  }

  asWord(operand: Operand): Operand {
    if (operand.type !== "f64") return operand;
    return operand.kind === "constant"
      ? wordFor(Number(operand.value))
      : (this.wordIn(operand) ?? this.operate("NumberOf", "i64", operand));
  }

  private asFloat(operand: Operand): Operand {
    const word = this.wordIn(operand);
    return word ? this.operate("FloatOf", "f64", word) : operand;
  }

  /** Whether the operands are words already, or constants that are no fractions. */
  private areWords(operands: Operand[]): boolean {
    const isReady = (each: Operand): boolean =>
      each.kind === "constant" ? !(Number(each.value) % 1) : each.type !== "f64" || !!this.wordIn(each);
    return operands.every(isReady) && operands.some((each) => each.kind === "local");
  }

  /** `value` is a float or a word if the target is an f64. */
  assign(target: Local, value: Local): void {
    const word = this.wordIn(target);
    const isChanged = target.type === "f64" && (value.type === "i64") !== !!word;
    const converted = !isChanged
      ? value
      : word
        ? this.operate("NumberOf", "i64", value)
        : this.operate("FloatOf", "f64", value);
    if (word && this.likely.has(word)) this.likely.add(converted);
    this.output.push(copyOf(word ?? target, converted, this.near));
  }

  /** The statement as it is, with each float held as its other end holds it. */
  usually(statement: Statement): void {
    const { holders } = this;
    const [inputAt, output] = this.endsOf(statement);
    const operands = statement.operands.map((each, index) =>
      each.type === "f64" && holders.isWhole(inputAt(index)) ? this.asWord(each) : this.asFloat(each),
    );
    const made = uniform({ ...statement, operands });
    const givesWord = holders.isWhole(output);
    if ((made.kind === "load" || made.kind === "store") && givesWord) {
      made.access = { ...made.access, type: "i64" };
      // The library's loads with no family may be of its own tables.
      if (made.kind === "store" || made.access.family) this.narrow.add(made.access, holders.narrowBitOf(output));
    }
    this.output.push(made);
    if (statement.target?.type === "f64")
      this.assign(statement.target, (made.target = local(givesWord ? "i64" : "f64")));
  }

  private endsOf(statement: Statement): [inputAt: (index: number) => Holder | undefined, output: Holder | undefined] {
    const { holders } = this;
    const both = (holder: Holder | undefined): ReturnType<Rewriter["endsOf"]> => [() => holder, holder];
    switch (statement.kind) {
      case "call":
      case "callIndirect":
        return [
          (index) => holders.inputOf(statement, index),
          holders.resultOf(statement.kind === "call" ? statement.callee : undefined),
        ];
      case "load":
      case "store":
        return both(holders.memoryOf(statement));
      case "getGlobal":
      case "setGlobal":
        return both(statement.global);
      case "return":
        return both(holders.resultOf(this.routine));
      default:
        return both(
          statement.kind === "copy" || (statement.kind === "operate" && statement.operator === "Select")
            ? holders.of(statement.target)
            : undefined,
        );
    }
  }

  either(question: string, words: Operand[], quick: () => void, slow: () => void): true {
    const test = this.operate(question, "i32", ...words);
    this.output.push(
      uniform({
        kind: "if",
        operands: [test],
        whenTrue: this.apart(quick),
        whenFalse: this.apart(slow),
        ...placeOf(this.near),
      }),
    );
    this.choices.add(this.output.at(-1)!);
    return true;
  }

  /** Writes a statement that has a way for integers, and says whether it has. */
  private quickly(statement: Statement): boolean {
    const { target, operands } = statement;
    if (!target || (target.type === "f64" && !this.wordIn(target))) return false;
    const operator = statement.kind === "operate" ? statement.operator : "";
    if (operator === "ConvertSInt32ToFloat64") {
      this.assign(target, this.operate("ExtendUInt32", "i64", operands[0]));
      return true;
    }
    if (operator === "ConvertUInt32ToFloat64") {
      this.assign(target, this.operate("NumberOfUnsigned", "i64", operands[0]));
      return true;
    }
    if (isHalving(statement) && this.wordIn(operands[0])) {
      this.assign(target, this.operate("NumberHalf", "i64", this.asWord(operands[0])));
      return true;
    }
    if (!this.areWords(operands)) return false;
    const shortcut =
      statement.kind === "call"
        ? shortcutOf(statement.callee)
        : ROUNDS.test(operator)
          ? "same"
          : CUTS.test(operator)
            ? "integer"
            : undefined;
    if (shortcut === "seldom" || (!shortcut && !DIRECT.test(operator))) return false;
    const words = operands.map((each) => this.asWord(each));
    const isSignless = target.type === "f64" && this.holders.ignoresSign(target);
    if (!shortcut) {
      const name = (isSignless && SIGNLESS[operator]) || operator.replace("Float64", "");
      if (isSignless && operator === "NegFloat64") words.unshift(wordFor(0));
      this.assign(target, this.operate(`Number${name}`, target.type === "f64" ? "i64" : "i32", ...words));
      return true;
    }
    if (shortcut === "true")
      return this.either(
        "NumberIsWhole",
        words,
        () => this.output.push(copyOf(target, integer(1), statement)),
        () => this.usually(statement),
      );
    const [test, result] =
      shortcut === "remainder"
        ? isSignless
          ? ["NumberCanDivideAny", "NumberSignedRemainder"]
          : ["NumberCanDivide", "NumberRemainder"]
        : ["NumberIsWhole", shortcut === "integer" && "WrapInt64"];
    const quick = (): void =>
      this.assign(
        target,
        result ? this.operate(result, target.type === "f64" ? "i64" : "i32", ...words) : (words[0] as Local),
      );
    this.either(test, words, quick, () => this.usually(statement));
    if (shortcut === "integer") forEachStatement(this.output.slice(-2), (each) => this.cuts.add(each));
    return true;
  }
}
