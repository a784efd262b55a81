import {
  type Global,
  type Operand,
  type Program,
  type Routine,
  type Statement,
  type StaticObject,
  integer,
  integerValue,
} from "./ir.ts";
import { runtimeEffects } from "./runtime-functions.ts";
import { wordsNear } from "./static-memory.ts";
import { callsOf, summaryOf } from "./summary.ts";

const NONE: readonly Routine[] = [];

function signatureOf(parameters: readonly Operand[], result: string | undefined): string {
  return `${parameters.map((parameter) => parameter.type).join()}>${result ?? ""}`;
}

/** The part of a program that can run or be read, as it stands now. */
export class Reachable {
  /** Callees come before their callers, except round a cycle. */
  readonly routines: Routine[] = [];
  readonly objects = new Set<StaticObject>();
  readonly globals = new Set<Global>();
  /** Routines whose address is taken. */
  readonly indirect = new Set<Routine>();
  /** Classes of which there can be objects. */
  readonly classIds = new Set<number>();
  /** Whether anything is allocated on the console. */
  allocates = false;

  private readonly program: Program;
  private readonly seen = new Set<Routine>();
  private readonly bySignature = new Map<string, Routine[]>();
  private readonly pending: Routine[] = [];

  constructor(program: Program, roots: Iterable<StaticObject> = []) {
    this.program = program;
    this.pending.push(program.start);
    this.visitContents([program.scratch]);
    for (const root of roots) this.visitObject(root);
    for (const global of program.exports?.values() ?? []) {
      this.globals.add(global);
      this.visitOperand(global.initial);
    }
    for (let next = this.pending.pop(); next; next = this.pending.pop()) this.visitRoutine(next);
  }

  /** The routines that a statement may run before it completes, or install as an interrupt handler. */
  calleesOf(statement: Statement): readonly Routine[] {
    if (statement.kind === "call") return [statement.callee];
    if (statement.kind === "callIndirect") {
      const lists = [
        statement.operands.slice(1),
        ...(this.program.hasClosures ? [statement.operands.slice(1, -1)] : []),
      ];
      return lists.flatMap((operands) => this.withSignature(signatureOf(operands, statement.target?.type)));
    }
    const { callback } = runtimeEffects(statement);
    if (!callback) return NONE;
    const code = statement.operands[callback.operand];
    if (code.kind === "local") return this.withSignature(signatureOf([], undefined));
    return code.kind === "code" ? [code.routine] : [];
  }

  /** The routines that make a call passing `test`, and those that call them, through any call passing `through`. */
  routinesReaching(
    test: (call: Statement) => boolean,
    through: (call: Statement) => boolean = () => true,
  ): Set<Routine> {
    const found = new Set<Routine>();
    const callers = new Map<Routine, Routine[]>(this.routines.map((routine) => [routine, []]));
    for (const routine of this.routines) {
      for (const call of callsOf(routine)) {
        if (test(call)) found.add(routine);
        if (through(call)) for (const callee of this.calleesOf(call)) callers.get(callee)?.push(routine);
      }
    }
    for (const routine of found) for (const caller of callers.get(routine) ?? []) found.add(caller);
    return found;
  }

  /** The given routines and all that they call. */
  calledFrom(roots: Iterable<Routine>): Set<Routine> {
    const found = new Set(roots);
    for (const routine of found) {
      for (const call of callsOf(routine)) for (const callee of this.calleesOf(call)) found.add(callee);
    }
    return found;
  }

  private withSignature(signature: string): Routine[] {
    if (!this.bySignature.has(signature)) {
      const matches = ({ parameters, result }: Routine): boolean => signatureOf(parameters, result) === signature;
      this.bySignature.set(signature, [...this.indirect].filter(matches));
    }
    return this.bySignature.get(signature)!;
  }

  private visitRoutine(routine: Routine): void {
    if (this.seen.has(routine)) return;
    this.seen.add(routine);
    for (const statement of summaryOf(routine).references) {
      for (const operand of statement.operands) if (operand.kind !== "local") this.visitOperand(operand);
      if (statement.kind === "call") {
        this.visitRoutine(statement.callee);
      } else if (statement.kind === "getGlobal" || statement.kind === "setGlobal") {
        this.globals.add(statement.global);
        this.visitOperand(statement.global.initial);
      } else if (statement.kind === "runtime" && statement.name === "allocate") {
        this.allocates = true;
        const id = integerValue(statement.operands[1]);
        for (const possible of id === undefined ? this.program.layouts.keys() : [id]) this.visitClass(possible);
      }
    }
    this.routines.push(routine);
  }

  private visitClass(id: number): void {
    this.classIds.add(id);
    const layout = this.program.layouts[id];
    if (layout?.kind === "visitor") this.pending.push(layout.routine);
  }

  private visitOperand(operand: Operand): void {
    if (operand.kind === "address") {
      this.visitObject(operand.object);
    } else if (operand.kind === "code") {
      this.indirect.add(operand.routine);
      this.pending.push(operand.routine);
    } else if (operand.kind === "constant" && operand.type === "i32") {
      // A function value is the absolute address of a word that points to its code.
      const offset = Number(operand.value) - this.program.constantsAddress;
      const code = offset >= 0 && this.program.constants.pointers.get(offset);
      if (code) this.visitOperand(code);
    }
  }

  private visitObject(object: StaticObject): void {
    if (this.objects.has(object)) return;
    this.objects.add(object);
    this.visitContents([object]);
  }

  /** With a work list, because a linked list made at build time is deeper than the call stack. */
  private visitContents(objects: StaticObject[]): void {
    for (const object of objects) {
      if (object.classId !== undefined) this.visitClass(object.classId);
      // Assets, which have no group, hold no function values.
      if (object.group !== undefined) {
        for (const word of wordsNear(object, this.program.constantsAddress)) this.visitOperand(integer(word));
      }
      for (const pointer of object.pointers.values()) {
        if (pointer.kind === "code") this.visitOperand(pointer);
        else if (!this.objects.has(pointer.object)) {
          this.objects.add(pointer.object);
          objects.push(pointer.object);
        }
      }
    }
  }
}
