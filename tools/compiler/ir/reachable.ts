import {
  type CodeAddress,
  type Global,
  type Layout,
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

/** What holds a routine's address: a function value, or the collector's entry for a class. */
type Holder = CodeAddress | Extract<Layout, { kind: "visitor" }>;

export function signatureOf(parameters: readonly Operand[], result: string | undefined): string {
  return `${parameters.map((parameter) => parameter.type).join()}>${result ?? ""}`;
}

/** Those of the routines that a call through a pointer may reach. One that is no closure leaves out the last operand. */
export function signaturesOf({ hasClosures }: Program, { operands, target }: Statement): string[] {
  return [operands.slice(1), ...(hasClosures ? [operands.slice(1, -1)] : [])].map((list) =>
    signatureOf(list, target?.type),
  );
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
  /** In a patch: where it points to finished routines. */
  readonly outside = new Set<Holder>();

  private readonly program: Program;
  private allocatesAnyClass = false;
  private readonly seen = new Set<Routine>();
  private readonly bySignature = new Map<string, Routine[]>();
  private readonly pending: Routine[] = [];

  constructor(program: Program, roots: Iterable<StaticObject> = []) {
    this.program = program;
    this.pending.push(...(program.stranger ? [program.stranger] : []), program.start);
    this.visitContents([program.scratch]);
    for (const root of roots) this.visitObject(root);
    for (const global of program.exports?.values() ?? []) {
      this.globals.add(global);
      this.visitOperand(global.initial);
    }
    this.visitPending();
  }

  /** Takes in routines and objects that are new or have changed. Nothing is dropped. */
  extend(routines: readonly Routine[], objects: Iterable<StaticObject>): void {
    for (const routine of routines) if (this.seen.has(routine)) this.visitReferences(routine);
    for (const routine of routines) this.visitRoutine(routine);
    if (this.allocatesAnyClass) for (const id of this.program.layouts.keys()) this.visitClass(id);
    this.visitContents([...objects].filter((object) => this.objects.has(object)));
    this.visitPending();
    this.bySignature.clear();
  }

  has(routine: Routine): boolean {
    return this.seen.has(routine);
  }

  /** The routines whose address is taken, and that have this one's signature. */
  indirectLike({ parameters, result }: Routine): readonly Routine[] {
    return this.withSignature(signatureOf(parameters, result));
  }

  /** The routines that a statement may run before it completes, or install as an interrupt handler. */
  calleesOf(statement: Statement): readonly Routine[] {
    if (statement.kind === "call") return [statement.callee];
    const { program } = this;
    if (statement.kind === "callIndirect") {
      const known = signaturesOf(program, statement).flatMap((signature) => this.withSignature(signature));
      return program.stranger ? [...known, program.stranger] : known;
    }
    const { callback } = runtimeEffects(statement);
    if (!callback) return NONE;
    const code = statement.operands[callback.operand];
    if (code.kind === "local") return this.withSignature(signatureOf([], undefined));
    return code.kind === "code" && this.seen.has(code.routine) ? [code.routine] : NONE;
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

  private visitPending(): void {
    for (let next = this.pending.pop(); next; next = this.pending.pop()) this.visitRoutine(next);
  }

  private visitRoutine(routine: Routine): void {
    if (this.seen.has(routine)) return;
    this.seen.add(routine);
    this.visitReferences(routine);
    this.routines.push(routine);
  }

  /** Says whether the routine is a part of this. */
  private visitHeld(holder: Holder): boolean {
    const isOutside = !!this.program.isPatch && !!holder.routine.isFinished;
    if (isOutside) this.outside.add(holder);
    else this.pending.push(holder.routine);
    return !isOutside;
  }

  private visitReferences(routine: Routine): void {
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
        this.allocatesAnyClass ||= id === undefined;
        for (const possible of id === undefined ? this.program.layouts.keys() : [id]) this.visitClass(possible);
      }
    }
  }

  private visitClass(id: number): void {
    this.classIds.add(id);
    const layout = this.program.layouts[id];
    if (layout?.kind === "visitor") this.visitHeld(layout);
  }

  private visitOperand(operand: Operand): void {
    if (operand.kind === "address") {
      this.visitObject(operand.object);
    } else if (operand.kind === "code") {
      if (this.visitHeld(operand)) this.indirect.add(operand.routine);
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
