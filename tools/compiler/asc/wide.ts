// Works out a formula in 64 bits, with its constant factors gathered into one that is applied last.
import { Type } from "assemblyscript";
import type { Compiler, Node } from "assemblyscript";
import { cast, rawConstant } from "./conversions.ts";
import { FIXED, FRACTION_BITS, ONE, callSupport } from "./fixed-type.ts";
import { isConstant, isScaled, mayOverflow, numberOf, originOf } from "./formulas.ts";
import type { Formula, Operand } from "./formulas.ts";
import { BinaryOp, UnaryOp } from "./internals.ts";
import type { Code } from "./internals.ts";

/** The bits after the point in a product of two Fixed. */
export const PRODUCT_BITS = 2 * FRACTION_BITS;

/** The number `integer / 2 ** bits * factor`. A constant has no integer. */
interface Term {
  integer?: { code: Code; isLong: boolean };
  bits: number;
  factor: number;
}

/** Takes away the error of folding in floats, by which 0.1 * 3 / 0.3 is not 1. */
function snapped(number: number): number {
  const whole = Math.round(number);
  return Math.abs(number - whole) <= Math.abs(number) * 2 ** -48 ? whole : number;
}

/**
 * A positive number as `multiplier / 2 ** shift`. The multiplier is rounded up, since the product is truncated and
 * 100 * 0.01 must be 1.
 */
function binaryFraction(number: number, longestShift: number): { multiplier: number; shift: number } {
  let shift = Math.min(31 - Math.floor(Math.log2(number)), longestShift);
  let multiplier = Math.ceil(snapped(number * 2 ** shift));
  for (; multiplier % 2 === 0 && shift > 0; shift--) multiplier /= 2;
  return { multiplier, shift };
}

export class WideArithmetic {
  private readonly compiler: Compiler;
  private readonly place: Node;
  /** The bits after the point that the terms of a sum keep. */
  private readonly sumBits: number;

  constructor(compiler: Compiler, place: Node, sumBits = FRACTION_BITS) {
    this.compiler = compiler;
    this.place = place;
    this.sumBits = sumBits;
  }

  /** The operand as an i64 with the bits of a sum after the point. */
  long(operand: Operand): Code {
    return this.settle(this.term(operand), this.sumBits);
  }

  /** The result as a Fixed, truncated once. */
  fixed(formula: Formula): Code {
    return this.narrowed(this.evaluate(formula));
  }

  /** The product of two Fixed as they are stored, however they were made. */
  storedProduct(left: Operand, right: Operand): Code {
    return this.narrowed(this.product(this.stored(left), this.stored(right)));
  }

  /** The result as a Fixed that stops at the ends of its range. */
  saturated(formula: Formula): Code {
    return this.call("saturate", this.settle(this.evaluate(formula), FRACTION_BITS));
  }

  private narrowed(term: Term): Code {
    const { module } = this.compiler;
    const factor = snapped(term.factor * 2 ** (FRACTION_BITS - term.bits));
    if (!term.integer || !(Math.abs(factor) < 2 ** 31)) {
      return module.i32(rawConstant(this.compiler, factor / ONE, this.place));
    }
    if (!term.integer.isLong) {
      if (Number.isInteger(factor)) return module.binary(BinaryOp.MulI32, term.integer.code, module.i32(factor));
      const divisor = snapped(1 / factor);
      if (divisor === (divisor | 0)) return module.binary(BinaryOp.DivI32, term.integer.code, module.i32(divisor));
    }
    return module.unary(UnaryOp.WrapI64ToI32, this.settle(term, FRACTION_BITS));
  }

  private term(operand: Operand): Term {
    const origin = originOf(this.compiler, operand);
    const isProduct = origin?.formula.kind === "product";
    if (origin && (isProduct || origin.scaled || mayOverflow(this.compiler, operand)))
      return this.evaluate(origin.formula);
    return this.stored(operand);
  }

  private stored(operand: Operand): Term {
    const number = numberOf(this.compiler, operand);
    if (isConstant(operand) || number !== undefined) return { bits: 0, factor: number! };
    if (operand.type === FIXED)
      return { integer: { code: operand.code, isLong: false }, bits: FRACTION_BITS, factor: 1 };
    const isLong = operand.type.isLongIntegerValue || operand.type === Type.u32;
    const code = cast(this.compiler, operand, isLong ? Type.i64 : Type.i32, this.place);
    return { integer: { code, isLong }, bits: 0, factor: 1 };
  }

  private evaluate(formula: Formula): Term {
    const { module } = this.compiler;
    if (formula.kind === "choice")
      return { integer: { code: formula.count, isLong: false }, bits: 0, factor: formula.unit };
    if (formula.kind === "square") return this.square(this.shortened(this.term(formula.left)));
    if (formula.kind === "product") return this.product(this.term(formula.left), this.term(formula.right));
    if (formula.kind === "quotient") return this.quotient(formula.left, formula.right);
    const operator = formula.kind === "sum" ? BinaryOp.AddI64 : BinaryOp.SubI64;
    return longTerm(module.binary(operator, this.long(formula.left), this.long(formula.right)), this.sumBits);
  }

  private product(left: Term, right: Term): Term {
    const factor = left.factor * right.factor;
    if (!left.integer || !right.integer) return { ...(left.integer ? left : right), factor };
    const [first, second] =
      left.bits + right.bits > PRODUCT_BITS ? [this.shortened(left), this.shortened(right)] : [left, right];
    const code = this.compiler.module.binary(BinaryOp.MulI64, this.widened(first), this.widened(second));
    return longTerm(code, first.bits + second.bits, factor);
  }

  private square(term: Term): Term {
    if (!term.integer) return this.product(term, term);
    const [first, second] = this.twice(this.widened(term));
    return longTerm(this.compiler.module.binary(BinaryOp.MulI64, first, second), 2 * term.bits, term.factor ** 2);
  }

  private quotient(left: Operand, right: Operand): Term {
    const [dividend, divisor] = [this.term(left), this.shortened(this.term(right))];
    const factor = dividend.factor / divisor.factor;
    if (!divisor.integer && divisor.factor !== 0) return { ...dividend, factor };
    if (divisor.factor === 0) return longTerm(this.call("divideLong", this.widened(dividend), this.constant(0)), 0);
    // With no constant to keep precise, the quotient is the one that would be stored.
    const rounded =
      isScaled(this.compiler, left) || isScaled(this.compiler, right) ? dividend : this.shortened(dividend);
    const numerator = this.settle({ ...rounded, factor }, FRACTION_BITS + divisor.bits);
    return longTerm(this.call("divideLong", numerator, this.widened(divisor)), FRACTION_BITS);
  }

  /** Drops a product's extra bits, to make room for another multiplication. */
  private shortened(term: Term): Term {
    if (term.bits <= FRACTION_BITS) return term;
    return longTerm(this.settle({ ...term, factor: 1 }, FRACTION_BITS), FRACTION_BITS, term.factor);
  }

  /** Applies the factor, and truncates to an i64 with `bits` bits after the point. */
  private settle(term: Term, bits: number): Code {
    const { module } = this.compiler;
    const factor = snapped(term.factor * 2 ** (bits - term.bits));
    if (!(Math.abs(factor) < 2 ** 63)) return this.constant(rawConstant(this.compiler, term.factor, this.place));
    if (!term.integer) return this.constant(Math.trunc(factor));
    const times = (number: number): Code =>
      number === 1 ? this.widened(term) : module.binary(BinaryOp.MulI64, this.widened(term), this.constant(number));
    if (Number.isInteger(factor) || Math.abs(factor) >= 2 ** 31) return times(Math.round(factor));
    const { multiplier, shift } = binaryFraction(Math.abs(factor), term.integer.isLong ? 94 : 62);
    if (!term.integer.isLong || (multiplier === 1 && shift <= 62)) {
      return this.truncated(times(Math.sign(factor) * multiplier), shift);
    }
    return this.call("scaleLong", times(Math.sign(factor)), this.constant(multiplier), module.i32(shift));
  }

  /** A shift rounds down, so a negative number is first raised by just under one step. */
  private truncated(code: Code, shift: number): Code {
    const { module } = this.compiler;
    const [first, second] = this.twice(code);
    const sign = module.binary(BinaryOp.ShrI64, second, module.i64(63));
    const raise = module.binary(BinaryOp.AndI64, sign, this.constant(2n ** BigInt(shift) - 1n));
    return module.binary(BinaryOp.ShrI64, module.binary(BinaryOp.AddI64, first, raise), module.i64(shift));
  }

  private widened({ integer }: Term): Code {
    if (!integer) return this.constant(1);
    return integer.isLong ? integer.code : this.compiler.module.unary(UnaryOp.ExtendI32ToI64, integer.code);
  }

  /** Code that works out an i64, and code that gives it again afterward. */
  private twice(code: Code): [Code, Code] {
    const { module, currentFlow } = this.compiler;
    const { index } = currentFlow.getTempLocal(Type.i64);
    return [module.local_tee(index, code, false), module.local_get(index, Type.i64.toRef())];
  }

  private constant(whole: number | bigint): Code {
    const bits = BigInt(whole);
    return this.compiler.module.i64(Number(BigInt.asIntN(32, bits)), Number(BigInt.asIntN(32, bits >> 32n)));
  }

  private call(name: string, ...operands: Code[]): Code {
    return callSupport(this.compiler, name, operands, this.place).code;
  }
}

function longTerm(code: Code, bits: number, factor = 1): Term {
  return { integer: { code, isLong: true }, bits, factor };
}
