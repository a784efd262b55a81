// Several operations on floats that are worked out as one on integers, with a way back to the floats.
import type { Local, Operand, Statement } from "../../ir/ir.ts";
import { wordFor } from "./float-data.ts";
import type { Surroundings } from "./lookback.ts";
import { type Ratio, type Term, comparedRatio, divisionFor, roundedRatio, roundingOf, signFor } from "./ratios.ts";
import { type WideSum, type Writer, wideSumAt, wordsOf, workOut } from "./wide.ts";

export type Formula = Ratio | WideSum;

export interface FormulaWriter extends Writer {
  likely: Set<Operand>;
  assign(target: Local, value: Local): void;
  either(question: string, words: Operand[], quick: () => void, slow: () => void): void;
  usually(statement: Statement): void;
  /** Whether the game could tell -0 from 0 in it. */
  seesSign(target: Local): boolean;
}

/** The one that ends at an index of a list. */
export function formulaAt(list: readonly Statement[], index: number, around: Surroundings): Formula | undefined {
  return roundedRatio(list, index, around) ?? comparedRatio(list, index, around) ?? wideSumAt(list, index, around);
}

function wordOfTerm(writer: FormulaWriter, term: Term): Operand {
  if (typeof term === "number") return wordFor(term);
  if ("kind" in term) return writer.asWord(term);
  const word = writer.operate(term.operator, "i64", ...term.terms.map((each) => wordOfTerm(writer, each)));
  writer.likely.add(word);
  return word;
}

/** Writes a statement, and those that lead up to it. */
export function writeFormula(writer: FormulaWriter, statement: Statement, formula: Formula): void {
  const slow = (): void => [...formula.statements, statement].forEach((each) => writer.usually(each));
  if ("sum" in formula) withWideSum(writer, statement.target!, formula, slow);
  else withRatio(writer, statement, formula, slow);
}

function withWideSum(writer: FormulaWriter, target: Local, found: WideSum, slow: () => void): void {
  const quick = (): void => {
    const [amiss, bits] = workOut(found, writer, writer.seesSign(target));
    const operator = found.modulus && found.modulus.size > 2 ** 31 ? "NumberOfUnsigned" : "ExtendUInt32";
    const finish = (): void => writer.assign(target, found.modulus ? writer.operate(operator, "i64", bits()) : bits());
    if (amiss.kind === "constant") finish();
    else writer.either("NumberUnless", [amiss], finish, slow);
  };
  writer.either("NumberAreWhole", wordsOf(found, writer), quick, slow);
}

function withRatio(writer: FormulaWriter, statement: Statement, ratio: Ratio, slow: () => void): void {
  const target = statement.target!;
  const rounding = roundingOf(statement);
  const seesSign = writer.seesSign(target);
  const terms = rounding ? divisionFor(ratio, rounding, seesSign, (term) => wordOfTerm(writer, term)) : signFor(ratio);
  const words = terms.map((term) => wordOfTerm(writer, term));
  const quick = (): void => {
    if (statement.kind === "operate" && !rounding)
      return writer.assign(
        target,
        writer.operate(`Number${statement.operator.slice(0, 2)}`, "i32", words[0], wordFor(0)),
      );
    const quotient = writer.operate(rounding === "Trunc" ? "NumberQuotient" : "NumberFloorQuotient", "i64", ...words);
    writer.assign(target, target.type === "i32" ? writer.operate("WrapInt64", "i32", quotient) : quotient);
  };
  writer.either("NumberCanDivideAny", words, quick, slow);
}
