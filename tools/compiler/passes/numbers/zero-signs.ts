// A product or a negation may be -0, which no integer is. Mostly 0 will do in its place, and a trial need not test.
import type { Operand, Statement } from "../../ir/ir.ts";
import { childLists } from "../../ir/statements.ts";
import type { Words } from "./trial.ts";

const IGNORES_SIGN = /^Number(Eq|Ne|Lt|Le|Gt|Ge|Abs|IsTrue)$/;
/** The sign of a zero that goes in can change only the sign of a zero that comes out. */
const PASSES_SIGN_ON = /^(Number(Add|Sub|Mul|MulSignless|Neg|Min|Max)|Select)$/;

/** The words that only a stretch reads, and for which it gives the same results with 0 as with -0. */
export function signlessWords(stretch: readonly Statement[], words: Words, inputs: ReadonlySet<Operand>): Set<Operand> {
  const signless = new Set<Operand>();
  const forgiven = new Map<Operand, number>();
  const isInteger = (operand: Operand): boolean =>
    operand.kind === "constant" ? BigInt(operand.value) >> 32n === 0n : words.likely.has(operand);

  const indifferentTo = (statement: Statement): Operand[] => {
    const { operands, target } = statement;
    const operator = statement.kind === "operate" ? statement.operator : "";
    if (IGNORES_SIGN.test(operator) || words.cuts.has(statement)) return operands;
    if (signless.has(target!) && (statement.kind === "copy" || PASSES_SIGN_ON.test(operator))) return operands;
    if (!/^Number(Add|Sub)$/.test(operator) || !operands.every(isInteger)) return [];
    // It takes two to give -0, so one of them may be let off if the other is not.
    const [left, right] = operands;
    return right.kind === "local"
      ? [right]
      : operator === "NumberAdd" || (right.kind === "constant" && right.value !== 0n)
        ? [left]
        : [];
  };
  const walk = (body: readonly Statement[]): void => {
    for (const statement of body.toReversed()) {
      childLists(statement).forEach(walk);
      for (const operand of indifferentTo(statement)) {
        if (operand.kind !== "local" || operand.type !== "i64" || inputs.has(operand)) continue;
        forgiven.set(operand, (forgiven.get(operand) ?? 0) + 1);
        if (forgiven.get(operand) === words.usesOf(operand)) signless.add(operand);
      }
    }
  };
  walk(stretch);
  return signless;
}
