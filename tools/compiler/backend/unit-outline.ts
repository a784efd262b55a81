import type { Label, Local, Operand, Routine, Statement } from "../ir/ir.ts";
import { childLists } from "../ir/statements.ts";
import type { Names } from "./names.ts";

/** Writes one routine as text that changes whenever its C would, leaving out the source lines that a unit has none of. */
class Outline {
  text = "";
  private readonly numbers = new Map<Local | Label, number>();

  constructor(private readonly names: Names) {}

  addOperands(operands: readonly Operand[]): void {
    for (const operand of operands) this.text += ` ${this.operand(operand)}`;
  }

  addList(body: readonly Statement[]): void {
    for (const statement of body) {
      this.text += `\n${statement.target ? this.operand(statement.target) : ""} ${statement.kind} ${this.detail(statement)}`;
      this.addOperands(statement.operands);
      if (!statement.target) for (const list of childLists(statement)) this.addList(list);
    }
    this.text += "\nend";
  }

  private detail(statement: Statement): string | number {
    switch (statement.kind) {
      case "operate":
        return statement.operator;
      case "load":
      case "store": {
        const { type, bytes, signed, alignment, volatile, family } = statement.access;
        return `${statement.offset} ${type} ${bytes} ${signed} ${alignment} ${!!volatile} ${family}`;
      }
      case "getGlobal":
      case "setGlobal":
        return this.names.of(statement.global);
      case "call":
        return this.names.of(statement.callee);
      case "runtime":
        return JSON.stringify(statement.name);
      case "block":
      case "loop":
      case "branch":
        return this.numberOf(statement.label);
      case "copy":
      case "callIndirect":
      case "if":
      case "return":
        return "";
    }
  }

  private operand(operand: Operand): string {
    if (operand.kind === "local") return `${operand.type}$${this.numberOf(operand)}`;
    if (operand.kind === "code") return this.names.of(operand.routine);
    if (operand.kind === "address") return `${this.names.of(operand.object)}+${operand.offset}`;
    const { type, value } = operand;
    // Text loses the sign of a zero and the bits of a NaN.
    return `${type}:${type[0] === "f" ? new BigUint64Array(Float64Array.of(Number(value)).buffer)[0] : value}`;
  }

  private numberOf(thing: Local | Label): number {
    let number = this.numbers.get(thing);
    if (number === undefined) this.numbers.set(thing, (number = this.numbers.size));
    return number;
  }
}

/** All that `lower` reads of these routines, at a fraction of its cost. It asks `names` for all that `lower` would. */
export function outlineOf(routines: readonly Routine[], names: Names): string {
  const outlines = routines.map((routine) => {
    const outline = new Outline(names);
    outline.addOperands(routine.parameters);
    outline.addList(routine.body);
    return `${names.of(routine)} ${routine.result}${outline.text}`;
  });
  return outlines.join("\n");
}
