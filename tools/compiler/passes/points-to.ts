import {
  HEADER_BYTES,
  HEADER_FAMILY,
  type Operand,
  type Program,
  type Routine,
  type Statement,
  type StatementOf,
  type StaticObject,
} from "../ir/ir.ts";
import { type Reachable, signatureOf, signaturesOf } from "../ir/reachable.ts";
import { runtimeEffects } from "../ir/runtime-functions.ts";
import { forEachStatement } from "../ir/statements.ts";
import { type Bits, Flow, Solver, indicesOf, keyOf } from "./flows.ts";

/** Static objects that are analysed as one. */
export interface Group {
  objects: StaticObject[];
  /** The families that are stored to; undefined once anything may be. */
  written: Set<string> | undefined;
}

/** A test of texts that are few, and asked about very often. */
function matcher(pattern: RegExp): (text: string) => boolean {
  const answers = new Map<string, boolean>();
  return (text) => answers.get(text) ?? answers.set(text, pattern.test(text)).get(text)!;
}

const keepsPointer = matcher(/^(Select|(Add|Sub|And|Or|Xor)Int|WrapInt64|Extend[SU]Int32)/);
const isComparison = matcher(/^(Eq|Ne[IF]|Lt|Le|Gt|Ge)/);
const readsOnlyNumbers = matcher(/^~lib\/(math|util\/(number|math|hash|casemap|uri))\.ts$/);
/** Outside its saves, the SDK's raw loads read pixels, registers and assets, never a pointer to one of these objects. */
const readsOnlyAssets = matcher(/^cartwright\/assembly\/(?!save\/)/);
const ANY_FAMILY = "any";
const NO_FAMILY = "none";

function mayMovePointer(statement: Statement): boolean {
  const { kind, position } = statement;
  if (kind === "operate") {
    // Only a game might turn a pointer into something else and back.
    const origin = position?.file.origin;
    return (
      keepsPointer(statement.operator) ||
      ((origin === "game" || origin === "package") && !isComparison(statement.operator))
    );
  }
  if (kind !== "load") return kind !== "if" && kind !== "block" && kind !== "loop" && kind !== "branch";
  const file = position?.file.name ?? "";
  return (
    statement.access.bytes >= 4 && !readsOnlyNumbers(file) && (!!statement.access.family || !readsOnlyAssets(file))
  );
}

/** Finds which of the objects made at build time each value may point into, ignoring the order of statements. */
export class PointsTo {
  readonly groups: Group[] = [];

  private readonly bitsByName = new Map<string | undefined, Bits>();
  private readonly solver = new Solver();
  private readonly flows = new Map<unknown, Flow>();
  private readonly escaped = this.flow("escaped");
  private readonly ignored = this.flow("ignored");
  /** The addresses that are stored to, by family. */
  private readonly stores = new Map<string | undefined, Flow[]>([[undefined, [this.escaped]]]);
  private readonly readers = new Map<number | undefined, (groups: Bits) => Bits>();
  private readonly lists = new Map<string, Group[]>();

  constructor(
    private readonly program: Program,
    reachable: Reachable,
  ) {
    const indices = new Map<string, number>();
    for (const object of program.statics) {
      const name = object.group!;
      if (!indices.has(name)) {
        indices.set(name, this.groups.push({ objects: [], written: new Set() }) - 1);
        this.bitsByName.set(name, 1n << BigInt(indices.get(name)!));
      }
      this.groups[indices.get(name)!].objects.push(object);
    }
    this.escaped.through(this.reader(), this.escaped);
    this.add(reachable);
  }

  /**
   * Takes in a patch, some of whose routines replace or stand for those in `ends`. Gives an object that was found to be
   * constant, if the patch may write to one.
   */
  extend(patch: Reachable, ends: ReadonlyMap<Routine, Routine>): StaticObject | undefined {
    for (const [routine, finished] of ends) {
      this.flows.set(routine, this.flow(finished));
      routine.parameters.forEach((parameter, index) => this.flows.set(parameter, this.of(finished.parameters[index])));
    }
    this.add(patch);
    const isBroken = ({ writable, writtenFamilies: known }: StaticObject, written: Group["written"]): boolean =>
      written?.size !== 0 &&
      (!writable || (!!known && (!written || [...written].some((family) => !known.has(family)))));
    return this.groups.flatMap(({ objects, written }) => objects.find((object) => isBroken(object, written)) ?? [])[0];
  }

  /** Operands with the same targets get the same list. */
  targetsOf(operand: Operand): readonly Group[] {
    return this.listOf(this.of(operand).bits);
  }

  private add({ globals, routines, indirect }: Reachable): void {
    for (const global of globals) this.of(global.initial).into(this.flow(global));
    for (const routine of routines) forEachStatement(routine.body, (statement) => this.constrain(routine, statement));
    for (const routine of indirect) {
      const signature = signatureOf(routine.parameters, routine.result);
      routine.parameters.forEach((parameter, index) => this.flow(`${signature} ${index}`).into(this.of(parameter)));
      this.flow(routine).into(this.flow(signature));
    }
    this.solver.solve();
    for (const [family, addresses] of this.stores) {
      for (const group of this.listOf(addresses.reduce((all, { bits }) => all | bits, 0n))) {
        if (family) group.written?.add(family);
        else group.written = undefined;
      }
    }
  }

  private listOf(bits: Bits): Group[] {
    const key = keyOf(bits);
    if (!this.lists.has(key))
      this.lists.set(
        key,
        indicesOf(bits).map((index) => this.groups[index]),
      );
    return this.lists.get(key)!;
  }

  private flow(key: unknown): Flow {
    let flow = this.flows.get(key);
    if (!flow) this.flows.set(key, (flow = new Flow(this.solver)));
    return flow;
  }

  private of(operand: Operand): Flow {
    if (operand.kind === "local") return this.flow(operand);
    const bits = this.bitsOf(operand);
    if (!bits || operand.kind !== "address") return Flow.EMPTY;
    const flow = this.flow(operand.object);
    flow.add(bits);
    return flow;
  }

  private bitsOf(value: Operand | undefined): Bits {
    return (value?.kind === "address" && this.bitsByName.get(value.object.group)) || 0n;
  }

  private noteStore(address: Flow, family: string | undefined): void {
    if (!this.stores.has(family)) this.stores.set(family, []);
    this.stores.get(family)!.push(address);
  }

  /** Gives what the objects of some groups pointed to at first: from one field, or from anywhere in them. */
  private reader(fieldOffset?: number): (groups: Bits) => Bits {
    let read = this.readers.get(fieldOffset);
    if (read) return read;
    const contents = this.groups.map(({ objects }) => {
      const isWhole = fieldOffset === undefined || objects[0].classId === 0;
      const held = objects.flatMap(({ pointers }) =>
        isWhole ? [...pointers.values()] : [pointers.get(HEADER_BYTES + fieldOffset)],
      );
      return held.reduce((all, pointer) => all | this.bitsOf(pointer), 0n);
    });
    const holders = contents.reduce((all, bits, index) => (bits ? all | (1n << BigInt(index)) : all), 0n);
    // Thousands of loads ask about the same few sets.
    const answers = new Map<string, Bits>();
    read = (groups) => {
      const relevant = groups & holders;
      if (!relevant) return 0n;
      const key = keyOf(relevant);
      if (!answers.has(key))
        answers.set(
          key,
          indicesOf(relevant).reduce((all, index) => all | contents[index], 0n),
        );
      return answers.get(key)!;
    };
    this.readers.set(fieldOffset, read);
    return read;
  }

  private constrain(routine: Routine, statement: Statement): void {
    if (!mayMovePointer(statement)) return;
    const operands = statement.operands.map((operand) => this.of(operand));
    const result = statement.target ? this.of(statement.target) : this.ignored;
    switch (statement.kind) {
      case "copy":
        return operands[0].into(result);
      case "operate":
        for (const operand of operands.slice(0, 2))
          operand.into(keepsPointer(statement.operator) ? result : this.escaped);
        return;
      case "load":
        return this.load(statement, operands[0], result);
      case "store": {
        const { family, volatile, bytes } = statement.access;
        this.noteStore(operands[0], family);
        if (bytes < 4) return;
        return volatile
          ? operands[1].into(this.escaped)
          : operands[1].into(this.flow(family ?? NO_FAMILY), this.flow(ANY_FAMILY));
      }
      case "getGlobal":
        return this.flow(statement.global).into(result);
      case "setGlobal":
        return operands[0].into(this.flow(statement.global));
      case "return":
        return operands[0]?.into(this.flow(routine));
      case "call":
        statement.callee.parameters.forEach((parameter, index) => operands[index].into(this.of(parameter)));
        return this.flow(statement.callee).into(result);
      case "callIndirect":
        for (const signature of signaturesOf(this.program, statement)) {
          operands.slice(1).forEach((operand, index) => operand.into(this.flow(`${signature} ${index}`)));
          this.flow(signature).into(result);
        }
        return;
      case "runtime":
        return this.runtime(statement, operands);
      default:
    }
  }

  private load({ access, offset }: StatementOf<"load">, base: Flow, result: Flow): void {
    const { family } = access;
    for (const cell of family ? [family, NO_FAMILY] : [ANY_FAMILY]) this.flow(cell).into(result);
    if (family !== HEADER_FAMILY) base.through(this.reader(family?.includes("#") ? offset : undefined), result);
  }

  private runtime(statement: StatementOf<"runtime">, operands: Flow[]): void {
    if (statement.name === "allocate") return;
    if (statement.name === "fillMemory" || statement.name === "copyMemory") {
      this.noteStore(operands[0], undefined);
      if (statement.name === "fillMemory") return;
      // A pointer that was stored as one family's may now be read as another's.
      const { origin, name } = statement.position?.file ?? {};
      const changesFamily = origin === "game" || origin === "package" || name === "~lib/staticarray.ts";
      if (changesFamily) this.flow(ANY_FAMILY).into(this.flow(NO_FAMILY));
      for (const cell of [NO_FAMILY, ANY_FAMILY]) operands[1].through(this.reader(), this.flow(cell));
      return;
    }
    const { readOnly = [] } = runtimeEffects(statement);
    operands.forEach((operand, index) => readOnly.includes(index) || operand.into(this.escaped));
  }
}

/** Marks the objects that are never written, which then stay in ROM, and the fields that are not in the rest. */
export function findConstantData(program: Program, reachable: Reachable): PointsTo {
  const pointsTo = new PointsTo(program, reachable);
  for (const { objects, written } of pointsTo.groups) {
    const families = written && new Set(written);
    for (const object of objects) {
      object.writable &&= written?.size !== 0;
      object.writtenFamilies = families ?? object.writtenFamilies;
    }
  }
  return pointsTo;
}
