// The code in front of a loop, which works out what the loop never changes, and leaves if a check might fail.
import { fold } from "../../ir/fold.ts";
import { type Label, type Operand, type Statement, type Value, integer, local } from "../../ir/ir.ts";
import { placeOf, uniform } from "../../ir/statements.ts";

/** A value that is the same on every trip. Equal ones are one object. */
export interface Steady {
  kind: "steady";
  id: number;
  /** Set once the guard has it. */
  operand?: Operand;
  /** How it is computed from `inputs`. */
  statement?: Statement;
  inputs: Steady[];
}

const FIRST_ADDRESS = 0x0200_0000;
const ADDRESS_WORDS = 0x0200_0000;

export class Guard {
  readonly statements: Statement[] = [];
  /** Where it goes if the checks must stay. */
  readonly failed: Label = { kind: "label" };
  /** The addresses that it has read from, which are therefore objects. */
  readonly objects = new Set<Steady>();
  /** The arrays whose buffers it has read. */
  readonly containers = new Set<Operand>();

  private readonly values = new Map<unknown, Steady>();
  private readonly knownZero = new Set<Steady>();

  constructor(private readonly near: Statement) {}

  /** A constant, or the value that a variable has before the loop. */
  of(operand: Operand): Steady {
    const isWord = operand.kind === "constant" && operand.type === "i32";
    const key = isWord
      ? operand.value
      : operand.kind === "address"
        ? `${this.idOf(operand.object)}+${operand.offset}`
        : operand;
    return this.intern(key, { operand, inputs: [] });
  }

  computed(statement: Statement, inputs: Steady[]): Steady {
    const constants = inputs.flatMap(({ operand }): Value[] => (operand?.kind === "constant" ? [operand] : []));
    const isConstant = statement.kind === "operate" && constants.length === inputs.length && inputs.length < 3;
    const folded = isConstant && fold(statement.operator, constants, statement.target.type);
    if (folded) return this.of(folded);
    const what =
      statement.kind === "load"
        ? [statement.access.family, statement.access.bytes, statement.access.signed, statement.offset]
        : [
            statement.kind === "getGlobal"
              ? this.idOf(statement.global)
              : statement.kind === "operate" && statement.operator,
          ];
    const key = [statement.kind, statement.target!.type, ...what, ...inputs.map(({ id }) => id)].join();
    return this.intern(key, { statement, inputs });
  }

  operate(operator: string, ...inputs: (Steady | number)[]): Steady {
    const statement: Statement = { kind: "operate", operator: `${operator}Int32`, target: local("i32"), operands: [] };
    const steady = inputs.map((input) => (typeof input === "number" ? this.of(integer(input)) : input));
    return this.computed({ ...statement, ...placeOf(this.near) }, steady);
  }

  /** `isSure` says that the loop would have computed it, so that what it reads is there. */
  compute(value: Steady, isSure: boolean): Operand {
    if (value.operand) return value.operand;
    const operands = value.inputs.map((input) => this.compute(input, isSure));
    const statement = uniform(value.statement!);
    if (statement.kind === "load") {
      if (!isSure) this.requireAddress(value.inputs[0]);
      this.objects.add(value.inputs[0]);
      if (statement.access.family === "view#dataStart") this.containers.add(operands[0]);
    }
    statement.operands = operands;
    statement.target = value.operand = local(statement.target!.type);
    this.statements.push(statement);
    return value.operand;
  }

  /** Reads a field that the loop may never come to. If its object is none, it gives whatever is at the start of RAM. */
  readAhead(field: Steady): Operand {
    if (field.operand) return field.operand;
    const [base] = field.inputs;
    const object = this.readAhead(base);
    if (object.kind !== "address") {
      const target = local("i32");
      const choice: Statement = { kind: "operate", operator: "Select", target, operands: [], ...placeOf(this.near) };
      field.inputs = [this.computed(choice, [this.of(integer(FIRST_ADDRESS)), base, this.isNoAddress(base)])];
    }
    return this.compute(field, true);
  }

  branchIf(condition: Steady, label: Label, isSure = true): void {
    const operands = [this.compute(condition, isSure)];
    const whenTrue: Statement[] = [{ kind: "branch", label, operands: [] }];
    this.statements.push({ kind: "if", operands, whenTrue, whenFalse: [], ...placeOf(this.near) });
  }

  requireZero(condition: Steady, isSure = true): void {
    if (!this.knownZero.has(condition)) this.branchIf(condition, this.failed, isSure);
    this.knownZero.add(condition);
  }

  /** What `add` puts in the guard runs only if the condition holds, and so is not known afterwards. */
  onlyIf(condition: Steady, add: () => void): void {
    const operands = [this.compute(condition, true)];
    const first = this.statements.length;
    const known = new Set([...this.values.values()].filter(({ operand }) => operand));
    const sets = [this.objects, this.knownZero].map((set) => ({ set, before: new Set(set) }));
    add();
    const whenTrue = this.statements.splice(first);
    this.statements.push({ kind: "if", operands, whenTrue, whenFalse: [], ...placeOf(this.near) });
    for (const value of this.values.values()) if (value.statement && !known.has(value)) value.operand = undefined;
    for (const { set, before } of sets) for (const value of set) if (!before.has(value)) set.delete(value);
  }

  isZero(condition: Steady): boolean {
    return this.knownZero.has(condition);
  }

  /** Neither null nor a tagged number: aligned, and in RAM or ROM. */
  private requireAddress(base: Steady): void {
    if (this.objects.has(base) || base.operand?.kind === "address") return;
    this.requireZero(this.isNoAddress(base));
  }

  private isNoAddress(base: Steady): Steady {
    return this.operate("GeU", this.operate("RotR", this.operate("Sub", base, FIRST_ADDRESS), 2), ADDRESS_WORDS);
  }

  private idOf(thing: object): number {
    return this.intern(thing, { inputs: [] }).id;
  }

  private intern(key: unknown, parts: Omit<Steady, "kind" | "id">): Steady {
    if (!this.values.has(key)) this.values.set(key, { kind: "steady", id: this.values.size, ...parts });
    return this.values.get(key)!;
  }
}
