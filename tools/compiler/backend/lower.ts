import binaryen from "assemblyscript/binaryen";
import {
  type Label,
  type Local,
  type Operand,
  type Position,
  type Routine,
  type Statement,
  type StatementOf,
  type ValueType,
  integerValue,
} from "../ir/ir.ts";
import { nativeCallee } from "../ir/runtime-functions.ts";
import { forEachStatement } from "../ir/statements.ts";
import { buildOperation, wasmType } from "../ir/wasm.ts";
import { Bursts } from "./bursts.ts";
import { AccessWriter, C_TYPES } from "./c-accesses.ts";
import { GENERATED, tagIn, tagInlining } from "./inlining-tags.ts";
import { type Names, stringLiteral } from "./names.ts";

/** A WASM import that a C macro defines. `$0`, `$1` and so on are its operands. */
export interface Macro {
  name: string;
  parameters: number;
  body: string;
}

/** A WASM module with no memory, globals or table: all those are reached through imports. */
export interface LoweredModule {
  wasm: Uint8Array;
  /** The module's own functions, in order. */
  routines: readonly Routine[];
  macros: Macro[];
  declarations: string[];
  /** The import `line` is called with an index into this. */
  positions: Position[];
}

/** How source lines are marked. The profiler needs tags for inlining in their paths, and a debugger the paths as they are. */
type Lines = "tagged" | "plain" | "none";

/** The operators for which wasm2c writes a plain C operator or cast. */
const PLAIN_OPERATORS =
  /^(Select|(Add|Sub)(?!Float64)|Mul|DivFloat|Neg|And|Or|Xor|Sh|Eq|Ne[IF]|Lt|Le|Gt|Ge|Extend|Wrap|Convert)/;

function isPlumbing({ file }: Position): boolean {
  return file.origin === "standard" || /^cartwright(-runtime\.ts|\/assembly\/language\/runtime\/)/.test(file.name);
}

/** `if (index < length)` round the read of an element that may be missing, and seldom is. */
function testsRange({ operands, whenTrue }: StatementOf<"if">, previous: Statement | undefined): boolean {
  const isBelow = previous?.kind === "operate" && previous.operator === "LtUInt32" && previous.target === operands[0];
  return isBelow && whenTrue.some((inner) => inner.kind === "load" && !!inner.access.family?.endsWith("[]"));
}

function mentionsIn({ parameters, body }: Routine): Map<Operand, number> {
  const mentions = new Map<Operand, number>();
  const count = (operand: Operand | undefined): unknown =>
    operand?.kind === "local" && mentions.set(operand, (mentions.get(operand) ?? 0) + 1);
  parameters.forEach(count);
  forEachStatement(body, ({ target, operands }) => {
    count(target);
    operands.forEach(count);
  });
  return mentions;
}

class Lowering {
  readonly module = new binaryen.Module();
  readonly macros = new Map<string, Macro>();
  readonly positions: Position[] = [];
  readonly accesses = new AccessWriter();
  readonly prototypes = new Set<string>();

  private locals = new Map<Local, number>();
  private labels = new Map<Label, string>();
  /** How often each local is assigned or read. */
  private mentions = new Map<Operand, number>();
  /** The values of the locals that go straight into the next statement, and the one that is being worked out. */
  private readonly pending = new Map<Local, number>();
  private passedOn?: Local;
  private position?: Position;
  private routinePosition = GENERATED;
  private isFast = false;
  private bursts?: Bursts;

  constructor(
    private readonly own: ReadonlySet<Routine>,
    private readonly names: Names,
    private readonly fast: ReadonlySet<Routine>,
    private readonly lines: Lines,
  ) {
    this.module.addFunctionImport("line", "c", "line", binaryen.i32, binaryen.none);
  }

  addRoutine(routine: Routine): void {
    const { parameters, result } = routine;
    this.locals = new Map(parameters.map((parameter, index) => [parameter, index]));
    this.labels = new Map();
    this.mentions = mentionsIn(routine);
    this.pending.clear();
    this.position = undefined;
    this.routinePosition = routine.position ?? GENERATED;
    this.isFast = this.fast.has(routine);
    this.bursts = this.isFast && this.lines !== "plain" ? new Bursts(routine, this.accesses) : undefined;
    const body = this.module.block(null, [this.list(routine.body), this.module.unreachable()]);
    const types = [...this.locals.keys()].map(({ type }) => wasmType(type));
    const parameterTypes = binaryen.createType(types.slice(0, parameters.length));
    this.module.addFunction(
      this.names.of(routine),
      parameterTypes,
      wasmType(result),
      types.slice(parameters.length),
      body,
    );
  }

  private list(body: readonly Statement[], label: string | null = null): number {
    const children: number[] = [];
    for (const [index, statement] of body.entries()) {
      children.push(...this.lineMarker(statement));
      const burst = this.bursts?.ahead.get(statement);
      if (burst) children.push(this.macro(burst, statement.operands, undefined));
      const next = body[index + 1] as Statement | undefined;
      const { target } = statement;
      // GCC's time goes with the number of assignments, of which wasm2c writes two for each local.
      const isPassedOn =
        !!target &&
        this.mentions.get(target) === 2 &&
        !!next?.operands.includes(target) &&
        !this.bursts?.ahead.has(next) &&
        this.markFor(next) === undefined;
      this.passedOn = isPassedOn ? target : undefined;
      const code = this.statement(statement, body[index - 1]);
      if (isPassedOn) this.pending.set(target, code);
      else children.push(code);
    }
    return this.module.block(label, children, binaryen.none);
  }

  /** A statement with no line goes on with the last, unless the profiler would then take it for inlined code. */
  private unplaced(): Position | undefined {
    return tagIn(this.position?.file.path ?? "") ? this.routinePosition : undefined;
  }

  /** A debugger has no use for the standard library's lines where it has been inlined. */
  private markFor({ position = this.unplaced(), site }: Statement): Position | undefined {
    if (!position || this.lines === "none") return undefined;
    const { file, line } = isPlumbing(position) ? (site ?? position) : position;
    const shown = { file: this.lines === "tagged" ? tagInlining(file, position.inlined) : file, line };
    return shown.file.path === this.position?.file.path && shown.line === this.position.line ? undefined : shown;
  }

  private lineMarker(statement: Statement): number[] {
    const shown = this.markFor(statement);
    if (!shown) return [];
    this.position = shown;
    return [this.module.call("line", [this.module.i32.const(this.positions.push(shown) - 1)], binaryen.none)];
  }

  private indexOf(local: Local): number {
    if (!this.locals.has(local)) this.locals.set(local, this.locals.size);
    return this.locals.get(local)!;
  }

  private labelName(label: Label): string {
    if (!this.labels.has(label)) this.labels.set(label, `label${this.labels.size}`);
    return this.labels.get(label)!;
  }

  private operand(operand: Operand): number {
    if (operand.kind === "local")
      return this.pending.get(operand) ?? this.module.local.get(this.indexOf(operand), wasmType(operand.type));
    if (operand.kind === "code") return this.macro(`(u32)${this.names.of(operand.routine)}`, [], "i32");
    if (operand.kind === "address")
      return this.macro(`(u32)(${this.names.of(operand.object)} + ${operand.offset})`, [], "i32");
    if (operand.type === "i32") return this.module.i32.const(Number(operand.value));
    const bits = new DataView(new ArrayBuffer(8));
    if (operand.type === "f32") {
      bits.setFloat32(0, Number(operand.value));
      return this.macro(`cw_ReinterpretInt32(${bits.getUint32(0)}u)`, [], "f32");
    }
    if (operand.type === "f64") bits.setFloat64(0, Number(operand.value));
    else bits.setBigInt64(0, BigInt(operand.value));
    const literal = `${bits.getBigUint64(0)}ull`;
    return this.macro(operand.type === "f64" ? `cw_ReinterpretInt64(${literal})` : literal, [], operand.type);
  }

  private macro(body: string, operands: readonly Operand[], result: ValueType | undefined): number {
    const key = `${operands.map(({ type }) => type).join()} ${result} ${body}`;
    let macro = this.macros.get(key);
    if (!macro) {
      this.macros.set(key, (macro = { name: `m${this.macros.size}`, parameters: operands.length, body }));
      const parameters = binaryen.createType(operands.map(({ type }) => wasmType(type)));
      this.module.addFunctionImport(macro.name, "c", macro.name, parameters, wasmType(result));
    }
    return this.module.call(
      macro.name,
      operands.map((operand) => this.operand(operand)),
      wasmType(result),
    );
  }

  private statement(statement: Statement, previous?: Statement): number {
    const { module } = this;
    const operands = (): number[] => statement.operands.map((operand) => this.operand(operand));
    switch (statement.kind) {
      case "if":
        return module.if(
          testsRange(statement, previous)
            ? this.macro("__builtin_expect_with_probability($0, 1, 0.99)", statement.operands, "i32")
            : operands()[0],
          this.list(statement.whenTrue),
          statement.whenFalse.length > 0 ? this.list(statement.whenFalse) : undefined,
        );
      case "block":
        return this.list(statement.body, this.labelName(statement.label));
      case "loop":
        return module.loop(this.labelName(statement.label), this.list(statement.body));
      case "branch":
        return module.br(this.labelName(statement.label));
      case "return":
        return module.return(operands()[0]);
      case "copy":
        return this.assign(statement, operands()[0]);
      case "call": {
        if (!this.own.has(statement.callee)) {
          const call = `${this.names.of(statement.callee)}(${statement.operands.map((_, index) => `$${index}`).join()})`;
          return this.assign(statement, this.macro(call, statement.operands, statement.target?.type));
        }
        const call = module.call(this.names.of(statement.callee), operands(), wasmType(statement.callee.result));
        return statement.callee.result && !statement.target ? module.drop(call) : this.assign(statement, call);
      }
      default:
        return this.assign(
          statement,
          statement.kind === "operate" && PLAIN_OPERATORS.test(statement.operator)
            ? buildOperation(module, statement.operator, operands())
            : this.macro(this.macroBody(statement), statement.operands, statement.target?.type),
        );
    }
  }

  private assign({ target }: Statement, value: number): number {
    return target && target !== this.passedOn ? this.module.local.set(this.indexOf(target), value) : value;
  }

  private macroBody(
    statement: StatementOf<"operate" | "load" | "store" | "getGlobal" | "setGlobal" | "callIndirect" | "runtime">,
  ): string {
    const placeholders = statement.operands.map((_, index) => `$${index}`);
    const types = statement.operands.map(({ type }) => C_TYPES[type]);
    const result = statement.target ? C_TYPES[statement.target.type] : "void";
    switch (statement.kind) {
      case "operate":
        // A conversion that would trap in WASM saturates instead.
        return `cw_${statement.operator.replace("TruncSat", "Trunc")}(${placeholders.join()})`;
      case "load":
        return this.bursts?.variables.get(statement) ?? this.accesses.load(statement.access, statement.offset);
      case "store":
        return this.accesses.store(statement.access, statement.offset);
      case "getGlobal":
        return this.names.of(statement.global);
      case "setGlobal":
        return `${this.names.of(statement.global)} = $0`;
      case "callIndirect":
        return `((${result} (*)(${types.slice(1).join() || "void"}))$0)(${placeholders.slice(1).join()})`;
      default: {
        if (statement.name === "allocateOnStack")
          return `ON_STACK(${Math.ceil(integerValue(statement.operands[0])! / 4)})`;
        const native = nativeCallee(statement);
        if (native !== undefined) {
          // Under a name of ours, it clashes with nothing in game.h, and each file may declare it in its own way.
          const alias = ["cw_native", result, ...types, native.replaceAll(/\W/g, "_")].join("_");
          this.prototypes.add(`${result} ${alias}(${types.join() || "void"}) __asm__(${stringLiteral(native)});`);
          return `${alias}(${placeholders.join()})`;
        }
        const name = `cw_${statement.name === "allocate" && !this.isFast ? "allocateOutOfLine" : statement.name}`;
        this.prototypes.add(`#ifndef ${name}\n${result} ${name}(${types.join() || "void"});\n#endif`);
        return `${name}(${placeholders.join()})`;
      }
    }
  }
}

/** Writes the optimised routines back as WASM, for wasm2c. `fast` are those that will run from IWRAM. */
export function lower(
  routines: readonly Routine[],
  names: Names,
  fast: ReadonlySet<Routine>,
  lines: Lines,
): LoweredModule {
  const lowering = new Lowering(new Set(routines), names, fast, lines);
  const { module, macros, positions, accesses, prototypes } = lowering;
  try {
    module.setFeatures(binaryen.Features.SignExt);
    for (const routine of routines) lowering.addRoutine(routine);
    const declarations = [...accesses.declarations(), ...prototypes];
    return { wasm: module.emitBinary(), routines, macros: [...macros.values()], declarations, positions };
  } finally {
    module.dispose();
  }
}
