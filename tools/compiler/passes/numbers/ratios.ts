// `Math.floor(damage * 1.5)` and `Math.round((hp / most) * 40)` pass through a fraction, but for whole operands they come to
// one division of integers. `x + width / 2 < edge` and `Math.sqrt(squares) < reach` come to the sign of one integer.
import type { Operand, Statement } from "../../ir/ir.ts";
import { isHypotenuse, shortcutOf } from "./helpers.ts";
import { Lookback, type Surroundings } from "./lookback.ts";

export type Rounding = "Floor" | "Ceil" | "Trunc" | "Round";

/** Arithmetic on whole numbers, by the operations of runtime/numbers.h that give up if anything is amiss. */
export type Term = Operand | number | { operator: string; terms: Term[] };

export interface Ratio {
  numerator: Term;
  denominator: Term;
  /** Whether floats are sure to give a whole number or a half exactly. Anything else is too far from those to be rounded wrongly. */
  isExact: boolean;
  /** The statements that it stands for, in their order. */
  statements: Statement[];
}

const DENOMINATORS = [2, 4, 8, 16, 32, 64, 128, 256, 5, 10, 20, 25, 50, 100, 1000];
const ROUNDING_OPERATOR = /^(Floor|Ceil|Trunc)Float64$|^(Trunc)(Sat)?SFloat64ToInt32$/;

export function roundingOf(statement: Statement): Rounding | undefined {
  if (statement.kind === "operate")
    return ROUNDING_OPERATOR.exec(statement.operator)?.slice(1).find(Boolean) as Rounding;
  if (statement.kind !== "call") return undefined;
  return statement.callee.name.endsWith("/toInt32")
    ? "Trunc"
    : shortcutOf(statement.callee) === "same"
      ? "Round"
      : undefined;
}

function combined(operator: "Add" | "Sub" | "Mul", first: Term, second: Term): Term {
  if (operator === "Mul" && (first === 1 || second === 1)) return first === 1 ? second : first;
  if (typeof first !== "number" || typeof second !== "number")
    return { operator: `NumberWhole${operator}`, terms: [first, second] };
  return operator === "Mul" ? first * second : operator === "Add" ? first + second : first - second;
}

/** A product with 0.9 rounds to whatever whole number nine tenths give, since it is out by less than a quarter of a last place. */
function isNearEnough(value: number, numerator: number, denominator: number): boolean {
  const scale = 2n ** 80n;
  const error = BigInt(value * 2 ** 80) * BigInt(denominator) - BigInt(numerator) * scale;
  return (error < 0n ? -error : error) * 2n ** 54n < BigInt(Math.abs(numerator)) * scale;
}

function ofConstant(value: number): Ratio | undefined {
  const denominator = [1, ...DENOMINATORS].find((each) => Math.round(value * each) / each === value);
  if (!denominator || !(Math.abs(value) < 2 ** 20)) return undefined;
  const numerator = Math.round(value * denominator);
  return {
    numerator,
    denominator,
    isExact: isPowerOfTwo(denominator) || isNearEnough(value, numerator, denominator),
    statements: [],
  };
}

function isPowerOfTwo(term: Term): boolean {
  return typeof term === "number" && Number.isInteger(Math.log2(term));
}

/** A float holds such a fraction with no error at all. */
function isBinary({ denominator, isExact }: Ratio): boolean {
  return isExact && isPowerOfTwo(denominator);
}

function isRoughSum(ratio: Ratio): boolean {
  const last = ratio.statements.at(-1);
  return last?.kind === "operate" && /^(Add|Sub)/.test(last.operator) && !isBinary(ratio);
}

function ofOperation(operation: string, left: Ratio, right: Ratio): Omit<Ratio, "statements"> | undefined {
  const times = (first: Term, second: Term): Term => combined("Mul", first, second);
  // A sum may have lost most of its precision, which a large factor or denominator would magnify.
  const isMild = ({ denominator }: Ratio): boolean =>
    /Add|Sub/.test(operation) && typeof denominator === "number" && denominator <= 10;
  if ((isRoughSum(left) && !isMild(right)) || (isRoughSum(right) && !isMild(left))) return undefined;
  const areBinary = isBinary(left) && isBinary(right);
  const hasWhole = left.denominator === 1 || right.denominator === 1;
  const areExact = left.isExact && right.isExact;
  if (operation === "Div")
    return {
      numerator: times(left.numerator, right.denominator),
      denominator: times(left.denominator, right.numerator),
      isExact: areBinary,
    };
  const denominator = times(left.denominator, right.denominator);
  if (operation === "Mul") {
    const isByConstant = [left, right].every((each) => each.denominator === 1 || each.statements.length === 0);
    return {
      numerator: times(left.numerator, right.numerator),
      denominator,
      isExact: areBinary || (hasWhole && areExact && isByConstant),
    };
  }
  if (operation !== "Add" && operation !== "Sub") return undefined;
  const numerator = combined(
    operation,
    times(left.numerator, right.denominator),
    times(right.numerator, left.denominator),
  );
  return { numerator, denominator, isExact: areBinary || (hasWhole && areExact) };
}

function ifPositive(term: Term): Term {
  return typeof term === "number" && term > 0 ? term : { operator: "NumberIfPositive", terms: [term] };
}

function squared(term: Term): Term {
  return combined("Mul", term, term);
}

class Reader extends Lookback {
  ratioOf(operand: Operand, index: number): Ratio | undefined {
    if (operand.kind === "constant") return ofConstant(Number(operand.value));
    const worked = this.workedOut(operand, index);
    // A word may have come of a half, which is then best not taken.
    if (!this.around.isWord(operand) || (worked && worked.denominator !== 1)) return worked;
    return this.isKept(operand, index)
      ? { numerator: operand, denominator: 1, isExact: true, statements: [] }
      : undefined;
  }

  private workedOut(operand: Operand, index: number): Ratio | undefined {
    const at = this.definitionOf(operand, index);
    const statement = this.list[at];
    if (statement?.kind !== "operate" || statement.operands.length !== 2) return undefined;
    const [left, right] = statement.operands.map((each) => this.ratioOf(each, at));
    const ratio = left && right && ofOperation(statement.operator.replace("Float64", ""), left, right);
    return ratio && { ...ratio, statements: [...left.statements, ...right.statements, statement] };
  }

  /** The whole number whose square root an operand is. */
  squareOf(operand: Operand, index: number): Ratio | undefined {
    const at = this.definitionOf(operand, index);
    const statement = this.list[at];
    const isRoot = statement?.kind === "operate" && statement.operator === "SqrtFloat64";
    if (!isRoot && !(statement?.kind === "call" && isHypotenuse(statement.callee))) return undefined;
    const [first, second] = statement.operands.map((each) => this.wholeOf(each, at));
    if (first === undefined || (!isRoot && second === undefined)) return undefined;
    const numerator = isRoot
      ? combined("Sub", ifPositive(combined("Add", first, 1)), 1)
      : combined("Add", squared(first), squared(second!));
    return { numerator, denominator: 1, isExact: isRoot, statements: [statement] };
  }

  wholeOf(operand: Operand, index: number): Term | undefined {
    const ratio = this.ratioOf(operand, index);
    return ratio?.denominator === 1 && ratio.statements.length === 0 ? ratio.numerator : undefined;
  }
}

/** The fraction that the statement at an index rounds, if it is made of whole numbers and constants. */
export function roundedRatio(list: readonly Statement[], index: number, around: Surroundings): Ratio | undefined {
  const rounding = roundingOf(list[index]);
  if (!rounding) return undefined;
  const [reader, [operand]] = [new Reader(list, index, around), list[index].operands];
  const square = rounding === "Floor" || rounding === "Trunc" ? reader.squareOf(operand, index) : undefined;
  if (square?.isExact) return { ...square, numerator: { operator: "NumberRoot", terms: [square.numerator] } };
  const ratio = reader.ratioOf(operand, index);
  return ratio?.statements.length ? ratio : undefined;
}

/** Something with the sign of the difference between what the statement at an index compares. */
export function comparedRatio(list: readonly Statement[], index: number, around: Surroundings): Ratio | undefined {
  const statement = list[index];
  if (statement.kind !== "operate" || !/^(Eq|Ne|Lt|Le|Gt|Ge)Float64$/.test(statement.operator)) return undefined;
  const reader = new Reader(list, index, around);
  const squares = statement.operands.map((each) => reader.squareOf(each, index));
  const [left, right] = statement.operands.map((each, side): Ratio | undefined => {
    const ratio = squares[side] ?? reader.ratioOf(each, index);
    if (!ratio || squares[side] || !squares[1 - side]) return ratio;
    if (!isBinary(ratio)) return undefined;
    return { ...ratio, numerator: squared(ifPositive(ratio.numerator)), denominator: squared(ratio.denominator) };
  });
  if (!left || !right || left.statements.length + right.statements.length === 0) return undefined;
  const isHalves = ({ denominator }: Ratio): boolean => denominator === 1 || denominator === 2;
  const difference = ofOperation("Sub", left, right);
  return (
    difference && {
      ...difference,
      isExact: difference.isExact || (left.isExact && right.isExact && (isHalves(left) || isHalves(right))),
      statements: [...left.statements, ...right.statements],
    }
  );
}

/** The operands of the one division that rounds a ratio. `settle` works out a term that is needed twice. */
export function divisionFor(ratio: Ratio, rounding: Rounding, seesSign: boolean, settle: (term: Term) => Term): Term[] {
  let { numerator, denominator } = ratio;
  if (typeof denominator !== "number") denominator = settle(denominator);
  // A numerator that has been worked out may have lost the sign of a zero.
  const isSignSafe = rounding === "Floor" && typeof numerator === "object" && "kind" in numerator;
  if (seesSign && !isSignSafe) numerator = ifPositive(numerator);
  if (rounding === "Round")
    [numerator, denominator] = [
      combined("Add", combined("Mul", numerator, 2), denominator),
      combined("Mul", denominator, 2),
    ];
  if (!ratio.isExact) numerator = { operator: "NumberIfUneven", terms: [numerator, denominator] };
  return [rounding === "Ceil" ? combined("Add", numerator, combined("Sub", denominator, 1)) : numerator, denominator];
}

/** The number to compare with zero, and one that must be positive. */
export function signFor({ numerator, denominator, isExact }: Ratio): Term[] {
  return [isExact ? numerator : { operator: "NumberIfNotZero", terms: [numerator] }, denominator];
}
