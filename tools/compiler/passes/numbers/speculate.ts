// Each operation on words has a slow way that comes back, so after it nothing is known, and few values stay in
// registers. A stretch of busy code that changes nothing but locals can be run again from its start. So it is first
// tried on plain integers, and the code with words runs, from ROM, only if a value turns out to be no integer.
import {
  type Label,
  type Local,
  type Operand,
  type Program,
  type Routine,
  type Statement,
  type StatementOf,
  type ValueType,
  integer,
  local,
} from "../../ir/ir.ts";
import { liveBefore, rewriteBackwards } from "../../ir/liveness.ts";
import { runtimeEffects } from "../../ir/runtime-functions.ts";
import {
  assignedLocals,
  childLists,
  cloneInPlace,
  copyOf,
  crashes,
  placeOf,
  someStatement,
  uniform,
} from "../../ir/statements.ts";
import { setAside } from "../loops/set-aside.ts";
import { simplify } from "../simplify.ts";

/** runtime/numbers.h has each of these for integers, with a test of whether its result is one. */
const ARITHMETIC = /^Number(Add|Sub|Mul|Neg)$/;
/** The operations on words that give an integer for any integers. */
const SAFE: Record<string, string> = {
  NumberEq: "EqInt32",
  NumberNe: "NeInt32",
  NumberLt: "LtSInt32",
  NumberLe: "LeSInt32",
  NumberGt: "GtSInt32",
  NumberGe: "GeSInt32",
  NumberMin: "IntegerMin",
  NumberMax: "IntegerMax",
  NumberQuotient: "DivUInt32",
  NumberRemainder: "RemUInt32",
};

/** What the rewriting of floats into words has left to know of a routine. */
export interface Words {
  /** The words that are seldom anything but integers. */
  likely: ReadonlySet<Operand>;
  /** The `if`s whose first arm is for integers, and whose second only works out the same with floats. */
  choices: ReadonlySet<Statement>;
}

function isRepeatable(statement: Statement, words: Words): boolean {
  const all = (list: Statement[]): boolean => crashes(list) || list.every((each) => isRepeatable(each, words));
  switch (statement.kind) {
    case "if":
      return all(statement.whenTrue) && (words.choices.has(statement) || all(statement.whenFalse));
    case "block":
    case "loop":
      return all(statement.body);
    case "load":
      return !statement.access.volatile;
    case "getGlobal":
      return !statement.global.volatile;
    case "operate":
      // A float's arithmetic would outweigh all that is saved.
      return statement.target.type !== "f64";
    default:
      return /^(copy|branch|return)$/.test(statement.kind) || !!runtimeEffects(statement).noReturn;
  }
}

/** Writes one stretch with an integer beside each likely word. GCC drops the words that nothing reads. */
class Trial {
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
  /** The conditions that ask whether a likely word is an integer. */
  private readonly settled = new Set<Operand>();

  constructor(
    private readonly words: Words,
    liveIn: Iterable<Local>,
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
    if (
      statement.kind === "operate" &&
      statement.operator === "NumberIsWhole" &&
      this.integerIn(statement.operands[0])
    ) {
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
      this.addDoubt(this.operate("ShrUInt32", "i32", value, integer(31)));
    } else if (ARITHMETIC.test(operator)) {
      const name = operator.replace("Number", "Integer");
      this.addDoubt(this.operate(`${name}Fails`, "i32", ...operands));
      value = this.operate(name, "i32", ...operands);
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
    const whenTrue: Statement[] = [uniform({ kind: "branch", label: this.failed, operands: [] })];
    const operands = [this.operate("Seldom", "i32", condition)];
    this.output.push(uniform({ kind: "if", operands, whenTrue, whenFalse: [], ...placeOf(this.near) }));
  }

  private operate(operator: string, type: ValueType, ...operands: Operand[]): Local {
    const target = local(type);
    this.output.push(uniform({ kind: "operate", operator, target, operands, ...placeOf(this.near) }));
    return target;
  }
}

/** Adds the block that is left for floats to `fallbacks`. */
function withTrial(stretch: Statement[], words: Words, fallbacks: Set<Statement>): Statement[] {
  const isWordWork = (each: Statement): boolean => each.kind === "operate" && each.operator.startsWith("Number");
  if (!someStatement(stretch, isWordWork)) return stretch;
  const inputs = liveBefore(stretch);
  const trial = new Trial(words, inputs, stretch[0]);
  const tried = cloneInPlace(trial.list(stretch));
  if (trial.savings < 2) return stretch;
  // The second run assigns again all that the trial has, but must start from the same values.
  const saved = [...assignedLocals(stretch)]
    .filter((variable) => inputs.has(variable))
    .map((variable) => [variable, local(variable.type)]);
  const done: Label = { kind: "label" };
  const block = (label: Label, body: Statement[]): StatementOf<"block"> =>
    uniform({ kind: "block", label, body, operands: [], ...placeOf(stretch[0]) });
  const fallback = block({ kind: "label" }, stretch);
  fallbacks.add(fallback);
  return [
    ...saved.map(([variable, copy]) => copyOf(copy, variable)),
    block(done, [
      block(trial.failed, [...trial.entry, ...tried, uniform({ kind: "branch", label: done, operands: [] })]),
      ...saved.map(([variable, copy]) => copyOf(variable, copy)),
      fallback,
    ]),
  ];
}

function speculateIn(
  body: readonly Statement[],
  words: Words,
  isBusy: boolean,
  fallbacks: Set<Statement>,
): Statement[] {
  const output: Statement[] = [];
  let stretch: Statement[] = [];
  const end = (): void => {
    output.push(...withTrial(stretch, words, fallbacks));
    stretch = [];
  };
  for (const statement of body) {
    const hasLoop = (): boolean => someStatement([statement], ({ kind }) => kind === "loop");
    if ((isBusy || hasLoop()) && isRepeatable(statement, words)) {
      stretch.push(statement);
      continue;
    }
    end();
    if (!words.choices.has(statement)) {
      for (const inner of childLists(statement))
        inner.splice(0, Infinity, ...speculateIn(inner, words, isBusy || statement.kind === "loop", fallbacks));
    }
    output.push(statement);
  }
  end();
  return output;
}

/** `isBusy` says that the routine is called often. If it is not, only its loops count. */
export function speculate(program: Program, routine: Routine, words: Words, isBusy: boolean): void {
  const fallbacks = new Set<Statement>();
  routine.body = speculateIn(routine.body, words, isBusy, fallbacks);
  if (fallbacks.size === 0) return;
  rewriteBackwards(routine, (statement, ...live) =>
    fallbacks.has(statement) ? setAside(routine, statement, ...live) : undefined,
  );
  simplify(program, routine);
}
