import { fold, isTruthy } from "../ir/fold.ts";
import {
  type Address,
  type Global,
  HEADER_BYTES,
  HEADER_FAMILY,
  type Label,
  type Local,
  type Operand,
  type Program,
  type Routine,
  type Source,
  type Statement,
  type StatementOf,
  type StaticObject,
  type Value,
  addressOf,
  integerValue,
  zero,
} from "../ir/ir.ts";
import { addCodeOf, anyWordOf } from "../ir/sources.ts";
import { clearPointers, contains, locate, pointersWithin, readStatic, writeStatic } from "../ir/static-memory.ts";

const DEPTH_LIMIT = 200;
const MEMORY_LIMIT = 4 << 20;

/** The code does something that only the console can. */
export class NeedsConsole extends Error {}

function need<T>(value: T | undefined | false): T {
  if (value === undefined || value === false) throw new NeedsConsole();
  return value;
}

type Frame = Map<Local, Value>;
type Exit = Label | { kind: "returned"; value: Value | undefined } | undefined;

/** Runs code at build time. It changes nothing but the objects that it makes, so a failed run can just be dropped. */
export class Interpreter {
  readonly made = new Set<StaticObject>();
  /** Objects whose contents the source spells out. */
  readonly literals = new Set<StaticObject>();
  readonly assigned = new Map<Global, Value>();
  /** In a program that can be patched: what the result comes from. */
  readonly sources = new Set<Source>();
  /** Whether it has read something that other code could have changed by now. */
  usesFirstValues = false;

  private depth = 0;
  private last?: Routine;
  private allocated = 0;

  /** `nothingHasRun` says that variables and earlier objects still have their first values. */
  constructor(
    private readonly program: Program,
    private readonly nothingHasRun: boolean,
    public stepsLeft: number,
    private readonly codeOf = (callee: Routine): Routine => callee,
  ) {}

  call(routine: Routine, values: readonly Value[]): Value | undefined {
    need(++this.depth < DEPTH_LIMIT);
    if (routine !== this.last) addCodeOf((this.last = routine), this.sources);
    const exit = this.run(
      routine.body,
      new Map(routine.parameters.map((parameter, index) => [parameter, values[index]])),
    );
    this.depth--;
    return exit?.kind === "returned" ? exit.value : undefined;
  }

  private run(body: readonly Statement[], frame: Frame): Exit {
    const valueOf = (operand: Operand): Value =>
      operand.kind === "local" ? (frame.get(operand) ?? zero(operand.type)) : operand;
    for (const statement of body) {
      need(--this.stepsLeft > 0);
      const values = statement.operands.map(valueOf);
      let exit: Exit;
      if (statement.kind === "if") {
        exit = this.run(isTruthy(values[0]) ? statement.whenTrue : statement.whenFalse, frame);
      } else if (statement.kind === "block" || statement.kind === "loop") {
        do exit = this.run(statement.body, frame);
        while (exit === statement.label && statement.kind === "loop");
        if (exit === statement.label) exit = undefined;
      } else if (statement.kind === "branch") {
        exit = statement.label;
      } else if (statement.kind === "return") {
        exit = { kind: "returned", value: values[0] };
      } else {
        const result = this.step(statement, values);
        if (statement.target) frame.set(statement.target, need(result));
      }
      if (exit) return exit;
    }
    return undefined;
  }

  private step(statement: Statement, values: Value[]): Value | undefined {
    switch (statement.kind) {
      case "operate": {
        const { operator } = statement;
        // A string literal is a plain number until it is compared with an object that was made here.
        const compares =
          (operator === "EqInt32" || operator === "NeInt32") && values.some(({ kind }) => kind === "address");
        const operands = compares ? values.map((value) => locate(this.program, value, 0) ?? value) : values;
        return fold(operator, operands, statement.target.type);
      }
      case "load": {
        const at = need(locate(this.program, values[0], statement.offset));
        return readStatic(statement.access.family === HEADER_FAMILY ? at : this.readable(at), statement.access);
      }
      case "store":
        need(writeStatic(this.writable(values[0], statement.offset), statement.access, values[1]));
        return undefined;
      case "getGlobal": {
        const { global } = statement;
        if (this.assigned.has(global)) return this.assigned.get(global);
        this.sources.add(global);
        this.usesFirstValues ||= global.mutable;
        return need((!global.mutable || this.nothingHasRun) && global.initial);
      }
      case "setGlobal":
        this.assigned.set(statement.global, values[0]);
        return undefined;
      case "call":
        return this.call(this.codeOf(statement.callee), values);
      case "callIndirect":
        return this.call(this.codeOf(need(values[0].kind === "code" && values[0].routine)), values.slice(1));
      case "runtime":
        return this.runtime(statement, values);
      default:
        return values[0];
    }
  }

  private runtime({ name }: StatementOf<"runtime">, values: Value[]): Value | undefined {
    const number = (index: number): number => need(integerValue(values[index])) >>> 0;
    if (name === "allocate") return this.allocate(number(0), number(1));
    if (name === "allocatePinned") return this.allocate(number(0), 0);
    if (name === "keepAlive" || name === "show" || name === "freePinned") return undefined;
    need(name === "copyMemory" || name === "fillMemory");
    const length = number(2);
    if (length === 0) return undefined;
    const to = this.writable(values[0], 0);
    need(contains(to, length));
    this.stepsLeft -= length >> 4;
    if (name === "fillMemory") {
      need(clearPointers(to, length));
      to.object.bytes.fill(number(1), to.offset, to.offset + length);
    } else {
      this.copy(to, this.readable(need(locate(this.program, values[1], 0))), length);
    }
    return undefined;
  }

  private copy(to: Address, from: Address, length: number): void {
    need(contains(from, length));
    const moved = pointersWithin(from, length).map((offset) => {
      need(offset >= from.offset && offset + 4 <= from.offset + length && (to.offset - from.offset) % 4 === 0);
      return [offset - from.offset + to.offset, from.object.pointers.get(offset)!] as const;
    });
    const floats = [...(from.object.floats ?? [])].filter(
      ([at]) => at >= from.offset && at + 8 <= from.offset + length,
    );
    need(clearPointers(to, length));
    for (const [at, family] of floats) (to.object.floats ??= new Map()).set(at - from.offset + to.offset, family);
    to.object.bytes.set(from.object.bytes.slice(from.offset, from.offset + length), to.offset);
    for (const [offset, pointer] of moved) to.object.pointers.set(offset, pointer);
    if (from.object.group === "literal") this.literals.add(to.object);
  }

  private allocate(size: number, classId: number): Address {
    need((this.allocated += size) <= MEMORY_LIMIT);
    const bytes = new Uint8Array(HEADER_BYTES + size);
    const header = new DataView(bytes.buffer);
    header.setUint32(0, classId, true);
    header.setUint32(4, size, true);
    const object = { name: "", bytes, pointers: new Map(), writable: true, classId };
    this.made.add(object);
    return addressOf(object, HEADER_BYTES);
  }

  private readable(at: Address): Address {
    if (this.made.has(at.object)) return at;
    for (const source of anyWordOf(at.object)) this.sources.add(source);
    this.usesFirstValues ||= at.object.writable;
    return need((!at.object.writable || this.nothingHasRun) && at);
  }

  private writable(base: Value, offset: number): Address {
    const at = need(locate(this.program, base, offset));
    return need(this.made.has(at.object) && at);
  }
}
