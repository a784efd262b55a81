// Guesses which whole numbers may be something that no i32 is without having overflowed: -0, which everyday arithmetic
// gives, or what was converted from a wider integer.
import type { Local, Operand, Routine, Statement } from "../../ir/ir.ts";
import type { Reachable } from "../../ir/reachable.ts";
import { forEachStatement } from "../../ir/statements.ts";
import { summaryOf } from "../../ir/summary.ts";
import { shortcutOf } from "./helpers.ts";
import type { Holder, Holders } from "./holders.ts";
import { floatAt } from "./static-floats.ts";

/** What a value may be, as a set of these. */
type Traits = number;
const NEGATIVE = 1;
const NEGATIVE_ZERO = 2;
const WIDE = 4;
const UNKNOWN = NEGATIVE | NEGATIVE_ZERO;

function traitsOfValue(value: number): Traits {
  return Object.is(value, -0) ? NEGATIVE_ZERO : value < 0 ? NEGATIVE : 0;
}

function isNonZero(operand: Operand): boolean {
  return operand.kind === "constant" && operand.value !== 0;
}

/** Zero times a negative number is -0. */
function ofProduct([left, right]: Operand[], a: Traits, b: Traits): Traits {
  if (left === right) return a & WIDE;
  const meetsZero = (a & NEGATIVE && !isNonZero(right)) || (b & NEGATIVE && !isNonZero(left));
  return a | b | (meetsZero ? NEGATIVE_ZERO : 0);
}

export class Oddities {
  private readonly traits = new Map<Holder | undefined, Traits>([[undefined, UNKNOWN]]);
  private hasGrown = false;

  constructor(
    private readonly holders: Holders,
    { routines, globals, objects }: Reachable,
  ) {
    for (const global of globals) if (global.type === "f64") this.add(global, this.of(global.initial));
    for (const object of objects)
      for (const [offset, family] of object.floats ?? [])
        this.add(holders.ofFamily(family), this.of(floatAt(object, offset)));
    const floating = routines.filter((routine) => summaryOf(routine).hasFloat || routine.result === "f64");
    for (const { parameters } of floating)
      for (const parameter of parameters) if (parameter.type !== "f64") this.add(parameter, NEGATIVE);
    do {
      this.hasGrown = false;
      for (const routine of floating) forEachStatement(routine.body, (statement) => this.note(statement, routine));
    } while (this.hasGrown);
  }

  mayBeOdd(holder: Holder): boolean {
    return ((this.traits.get(holder) ?? 0) & (NEGATIVE_ZERO | WIDE)) !== 0;
  }

  private of(operand: Operand): Traits {
    if (operand.kind === "constant") return traitsOfValue(Number(operand.value));
    return operand.kind === "local" ? (this.traits.get(this.holderOf(operand)) ?? 0) : 0;
  }

  private holderOf(variable: Local): Holder {
    return variable.type === "f64" ? this.holders.of(variable) : variable;
  }

  private add(holder: Holder | undefined, traits: Traits): void {
    const before = this.traits.get(holder) ?? 0;
    if (holder === undefined || (before | traits) === before) return;
    this.traits.set(holder, before | traits);
    this.hasGrown = true;
  }

  private note(statement: Statement, routine: Routine): void {
    const { holders } = this;
    const { target, operands } = statement;
    if (target?.type === "f64")
      this.add(holders.of(target), this.ofFloat(statement) & ~(holders.ignoresSign(target) ? NEGATIVE_ZERO : 0));
    else if (target) this.add(target, this.ofOther(statement));
    operands.forEach((operand, index) => {
      if (operand.type !== "f64") return;
      if (statement.kind === "store") this.add(holders.memoryOf(statement), this.of(operand));
      else if (statement.kind === "setGlobal") this.add(statement.global, this.of(operand));
      else if (statement.kind === "return") this.add(holders.resultOf(routine), this.of(operand));
      else if (statement.kind === "call" || statement.kind === "callIndirect")
        this.add(holders.inputOf(statement, index), this.of(operand));
    });
  }

  private ofOther(statement: Statement): Traits {
    const [a, b = 0] = statement.operands.map((each) => this.of(each) & NEGATIVE);
    if (statement.kind === "copy") return a;
    if (statement.kind === "load")
      return statement.access.family === "view#length_" || (statement.access.bytes < 4 && !statement.access.signed)
        ? 0
        : NEGATIVE;
    const operator = statement.kind === "operate" ? statement.operator : "";
    if (/^(ShrU|RemU|Eq|Ne[IF]|Lt|Le|Gt|Ge|IntegerAbs)/.test(operator)) return 0;
    if (/^(ShrS|Shl|RemS)/.test(operator)) return a;
    if (/^(And|IntegerMax)/.test(operator)) return a & b;
    return /^(Add|Mul|Div|Or|Select|IntegerMin)/.test(operator) ? a | b : NEGATIVE;
  }

  private ofFloat(statement: Statement): Traits {
    const { holders } = this;
    const held = (holder: Holder | undefined): Traits => this.traits.get(holder) ?? 0;
    switch (statement.kind) {
      case "copy":
        return this.of(statement.operands[0]);
      case "load":
        return held(holders.memoryOf(statement));
      case "getGlobal":
        return held(statement.global);
      case "callIndirect":
        return held(holders.resultOf(undefined));
      case "call": {
        const shortcut = shortcutOf(statement.callee);
        if (!shortcut) return held(holders.resultOf(statement.callee));
        return this.ofOperation({ remainder: "Rem", same: "Nearest" }[shortcut as string] ?? "", statement.operands);
      }
      case "operate":
        return this.ofOperation(statement.operator.replace(/(To)?Float64$/, ""), statement.operands);
      default:
        return UNKNOWN;
    }
  }

  private ofOperation(operation: string, operands: Operand[]): Traits {
    const [first, second] = operands;
    const [a, b] = operands.map((each) => this.of(each));
    switch (operation) {
      case "ConvertSInt32":
        return a & NEGATIVE;
      case "ConvertUInt32":
      case "ConvertUInt64":
      case "ConvertSInt64":
        return WIDE | (a & NEGATIVE);
      case "Add":
        return ((a | b) & ~NEGATIVE_ZERO) | (a & b);
      case "Sub":
        return NEGATIVE | ((a | b) & WIDE) | (isNonZero(second) ? 0 : a);
      case "Mul":
      case "Div":
        return ofProduct(operands, a, b);
      case "Rem":
        return a & NEGATIVE ? UNKNOWN : a & NEGATIVE_ZERO;
      case "Abs":
        return a & WIDE;
      case "Select":
      case "Min":
        return a | b;
      case "Max":
        return ((a | b) & WIDE) | (a && b ? a | b : 0);
      case "Floor":
      case "Sqrt":
        return a;
      case "Ceil":
      case "Trunc":
      case "Nearest":
        return a & NEGATIVE && first.kind === "local" && !this.holders.isWhole(this.holders.of(first))
          ? a | UNKNOWN
          : a;
      default:
        return UNKNOWN | (a & WIDE);
    }
  }
}
