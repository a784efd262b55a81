// Hashes and random generators leave 32 bits on purpose, as in `(hash * 31 + code) | 0` or `(seed * 16807) % 2147483647`.
// Such a sum is worked out in 64 bits, and rounded wherever a float would be.
import { type Constant, type Local, type Operand, type Statement, type ValueType, integer } from "../../ir/ir.ts";
import { shortcutOf, wraps } from "./helpers.ts";
import { Lookback, type Surroundings } from "./lookback.ts";

/** `size` is the most that its value can be, either side of zero. */
type Part = { size: number } & (
  | { kind: "constant"; value: number }
  | { kind: "signed" | "unsigned" | "word" | "unsigned word"; operand: Operand }
  | { kind: "Add" | "Sub" | "Mul"; parts: Part[] }
);

export interface WideSum {
  sum: Part;
  /** Undefined if only the low 32 bits are wanted. */
  modulus?: Part;
  /** The statements that it stands for, in their order. */
  statements: Statement[];
}

export interface Writer {
  operate(operator: string, type: ValueType, ...operands: Operand[]): Local;
  asWord(operand: Operand): Operand;
}

const LARGEST_EXACT = 2 ** 53;
const LARGEST_SUM = 1.5 * 2 ** 62;
/** What is divided by less is unlikely to have left 32 bits. */
const LEAST_WIDE_MODULUS = 2 ** 16;
const MOST_WORDS = 4;

function partsOf(part: Part | undefined): Part[] {
  return !part ? [] : "parts" in part ? [part, ...part.parts.flatMap(partsOf)] : [part];
}

function operandsOf({ sum, modulus }: WideSum, kind: Part["kind"]): Operand[] {
  return [sum, modulus]
    .flatMap(partsOf)
    .flatMap((part) => (part.kind === kind && "operand" in part ? part.operand : []));
}

class Reader extends Lookback {
  readonly statements: Statement[] = [];

  partOf(operand: Operand, index: number): Part | undefined {
    if (operand.kind === "constant") {
      const value = Number(operand.value);
      return Number.isSafeInteger(value) ? { kind: "constant", value, size: Math.abs(value) } : undefined;
    }
    const at = this.definitionOf(operand, index);
    const count = this.statements.length;
    const worked = at < 0 ? undefined : this.workedOut(this.list[at], at);
    if (worked) {
      this.statements.push(this.list[at]);
      return worked;
    }
    this.statements.length = count;
    if (!this.isKept(operand, index)) return undefined;
    if (this.around.mayBeUnsigned(operand)) return { kind: "unsigned word", operand, size: 2 ** 32 };
    return this.around.isWord(operand) ? { kind: "word", operand, size: 2 ** 31 } : undefined;
  }

  private workedOut(statement: Statement, at: number): Part | undefined {
    const [operand] = statement.operands;
    const operator = statement.kind === "operate" ? statement.operator : "";
    if (/^Convert[SU]Int32ToFloat64$/.test(operator) && this.isKept(operand, at))
      return operator.includes("SInt")
        ? { kind: "signed", operand, size: 2 ** 31 }
        : { kind: "unsigned", operand, size: 2 ** 32 };
    const kind = /^(Add|Sub|Mul)Float64$/.exec(operator)?.[1] as "Add" | "Sub" | "Mul" | undefined;
    const [left, right] = kind ? statement.operands.map((each) => this.partOf(each, at)) : [];
    if (!kind || !left || !right) return undefined;
    const size = kind === "Mul" ? left.size * right.size : left.size + right.size;
    return size <= LARGEST_SUM ? { kind, parts: [left, right], size } : undefined;
  }
}

/** The sum whose low bits or remainder the statement at an index takes, if that may well be no i32. */
export function wideSumAt(list: readonly Statement[], index: number, around: Surroundings): WideSum | undefined {
  const statement = list[index];
  if (statement.kind !== "call") return undefined;
  const isRemainder = shortcutOf(statement.callee) === "remainder";
  if (!isRemainder && !wraps(statement.callee)) return undefined;
  const reader = new Reader(list, index, around);
  const parts = statement.operands.map((each) => reader.partOf(each, index));
  const [sum, modulus] = parts;
  if (!sum || parts.includes(undefined) || (modulus && ("parts" in modulus || modulus.size > 2 ** 32)))
    return undefined;
  const found = { sum, modulus, statements: reader.statements };
  const kinds = partsOf(sum).map(({ kind }) => kind);
  const isWide =
    kinds.some((kind) => kind.startsWith("unsigned")) ||
    (modulus
      ? modulus.kind === "constant" && modulus.value >= LEAST_WIDE_MODULUS && kinds.includes("Mul")
      : "parts" in sum);
  return isWide && operandsOf(found, "word").length <= MOST_WORDS ? found : undefined;
}

function long(value: number): Constant {
  return { kind: "constant", type: "i64", value: BigInt(value) };
}

/** The words that must be integers, as `NumberAreWhole` takes them. */
export function wordsOf(found: WideSum, writer: Writer): Operand[] {
  const words = operandsOf(found, "word").map((each) => writer.asWord(each));
  return Array.from({ length: MOST_WORDS }, (_, index) => words[index] ?? long(0));
}

function valueOf(part: Part, writer: Writer): Operand {
  if (part.kind === "constant") return long(part.value);
  if ("parts" in part) {
    const exact = writer.operate(`${part.kind}Int64`, "i64", ...part.parts.map((each) => valueOf(each, writer)));
    return part.size > LARGEST_EXACT ? writer.operate("WideRounded", "i64", exact) : exact;
  }
  if (part.kind === "unsigned word") return writer.operate("WideOfNumber", "i64", writer.asWord(part.operand));
  const low = part.kind === "word" ? writer.operate("WrapInt64", "i32", writer.asWord(part.operand)) : part.operand;
  return writer.operate(part.kind === "unsigned" ? "WideOfUnsigned" : "ExtendSInt32", "i64", low);
}

/** Given that its words are integers, writes an i32 that is not zero if it will not do, and gives the way to its bits. */
export function workOut(found: WideSum, writer: Writer, seesSign: boolean): [amiss: Operand, bits: () => Local] {
  const [sum, modulus] = [found.sum, found.modulus].map((part) => part && valueOf(part, writer));
  const tests = operandsOf(found, "unsigned word").map((each) =>
    writer.operate("WideIsNone", "i32", writer.asWord(each)),
  );
  // A sum of zero may be -0.
  if (modulus) tests.push(writer.operate("WideCannotDivide", "i32", sum!, modulus, integer(Number(seesSign))));
  return [
    tests.reduce<Operand>((all, test) => writer.operate("OrInt32", "i32", all, test), integer(0)),
    () => (modulus ? writer.operate("WideRemainder", "i32", sum!, modulus) : writer.operate("WrapInt64", "i32", sum!)),
  ];
}
