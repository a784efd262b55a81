import binaryen from "assemblyscript/binaryen";
import {
  type Access,
  type Constant,
  type Global,
  HEADER_FAMILY,
  type Label,
  type Local,
  type Operand,
  type Position,
  type Routine,
  type SourceFile,
  type Statement,
  type StaticObject,
  type ValueType,
  addressOf,
  integer,
  integerValue,
  local,
  zero,
} from "../ir/ir.ts";
import { copyOf, uniform } from "../ir/statements.ts";
import { BINARY_OPERATORS, type Getter, UNARY_OPERATORS, binaryenC as wasm, valueType } from "../ir/wasm.ts";
import { PAUSING_LABEL, TRY_LABEL } from "../asc/generated-code.ts";
import { type AccessTraits, rawAccess } from "./accesses.ts";
import { type Import, runtimeCallFor } from "./imports.ts";

/** A function, and the lines that it spans. */
export interface Declared {
  name: string;
  position: Position;
  lastLine: number;
}

export interface ModuleContext {
  readonly hasClosures: boolean;
  /** The text of one of Binaryen's names, or "". */
  nameAt(address: number): string;
  routine(name: string): Routine;
  isWholeDivision(expression: number): boolean;
  importOf(name: string): Import | undefined;
  global(name: string): Global;
  isDeclaredConstant(name: string): boolean;
  literal(address: number): StaticObject | undefined;
  variableOf(routine: string, index: number): Local["variable"];
  positionOf(expression: number): Position | undefined;
  /** The function whose body a block is, if asc has inlined one that is not the standard library's. */
  inlinedAs(blockName: string): Declared | undefined;
  /** The file that spells out a load or store; none for one that asc made up. */
  authorOf(access: number): SourceFile | undefined;
  isPlainStore(access: number): boolean;
  refuse(expression: number, message: string, fix?: string): never;
}

/** Where asc reads an object's class id. The collector borrows the word's upper half. */
const READS_CLASS_ID = /@override$|^~(any)?instanceof\||OBJECT#get:rtId$|\/value\/classIdOf$/;
const MEMORY_BOUNDARY = /^~lib\/memory\/(__heap_base|__data_end|__stack_pointer)$/;
const TAKES_LITERAL = /^~lib\/rt\/__new(Array|Buffer)$/;

/** The value of an expression that has none, or that is never reached. */
const NOTHING = integer(0);

export function constantOf(expression: number): Constant {
  if (wasm._BinaryenExpressionGetType(expression) === binaryen.i32)
    return integer(wasm._BinaryenConstGetValueI32(expression));
  const { type, value } = binaryen.getExpressionInfo(expression) as binaryen.ConstInfo;
  return { kind: "constant", type: valueType(type)!, value: value as number | bigint };
}

function listOf(expression: number, countOf: Getter, itemAt: Getter): number[] {
  const items: number[] = [];
  for (let index = 0, count = countOf(expression); index < count; index++) items.push(itemAt(expression, index));
  return items;
}

/** Flattens one function's expression trees into statements. */
export class RoutineLifter {
  private readonly locals: Map<number, Local>;
  private readonly labels = new Map<string, { label: Label; result?: Local }>();
  private output: Statement[] = [];
  /** The variable of each assignment so far. */
  private readonly assigned: Local[] = [];
  private position?: Position;
  private site?: Position;
  /** The `@inline` functions whose blocks are open. */
  private inlined: readonly Declared[] = [];

  constructor(
    private readonly module: ModuleContext,
    private readonly routine: Routine,
    /** asc's own name for it. */
    private readonly internalName: string,
    private readonly accessorTraits?: AccessTraits,
  ) {
    this.locals = new Map(routine.parameters.entries());
  }

  lift(body: number): void {
    const { routine } = this;
    const value = this.expression(body);
    this.emit({
      kind: "return",
      operands: routine.result ? [value.type === routine.result ? value : zero(routine.result)] : [],
    });
    // WASM's locals start at zero, which must hold when the routine is inlined in a loop too.
    const variables = [...this.locals.values()].slice(routine.parameters.length);
    const cleared = variables.map((target): Statement => copyOf(target, zero(target.type)));
    routine.body = [...cleared, ...this.output];
  }

  private emit(statement: Statement): Operand {
    this.output.push(this.placed(statement));
    return statement.target ?? NOTHING;
  }

  private placed(statement: Statement): Statement {
    const placed = uniform(statement);
    placed.position = this.position;
    placed.site = this.site;
    return placed;
  }

  private variable(index: number, type: ValueType): Local {
    if (!this.locals.has(index)) {
      this.locals.set(index, local(type, this.module.variableOf(this.internalName, index)));
    }
    return this.locals.get(index)!;
  }

  /** Gives the last one's value. */
  private sequence(expressions: readonly number[]): Operand {
    let value: Operand = NOTHING;
    for (const expression of expressions) value = this.expression(expression);
    return value;
  }

  /** Lifts expressions into a list of their own, leaving the last one's value in `result`. */
  private nested(expressions: readonly number[], result: Local | undefined): Statement[] {
    const outer = this.output;
    const list: Statement[] = (this.output = []);
    const value = this.sequence(expressions);
    if (result && value !== NOTHING) this.emit({ kind: "copy", target: result, operands: [value] });
    this.output = outer;
    return list;
  }

  private expression(expression: number): Operand {
    const id = wasm._BinaryenExpressionGetId(expression);
    const type = valueType(wasm._BinaryenExpressionGetType(expression));
    if (id === binaryen.LocalGetId) return this.variable(wasm._BinaryenLocalGetGetIndex(expression), type!);
    if (id === binaryen.ConstId) return constantOf(expression);
    const { position, site } = this;
    const own = this.module.positionOf(expression);
    this.position = own ? this.withInlined(own) : position;
    if (own?.file.origin === "game") this.site = own;
    const value = this.dispatch(expression, id, type && local(type));
    this.position = position;
    this.site = site;
    return value;
  }

  /** A call's arguments lie in the inlined block too, but not on the function's lines. */
  private withInlined(own: Position): Position {
    if (this.inlined.length === 0) return own;
    const depth = this.inlined.findLastIndex(
      ({ position, lastLine }) => position.file === own.file && position.line <= own.line && own.line <= lastLine,
    );
    return depth < 0 ? own : { ...own, inlined: this.inlined.slice(0, depth + 1) };
  }

  /** A variable stands for its value, unless a later operand assigns to it, when it is copied first. */
  private operands(...expressions: number[]): Operand[] {
    const { output, assigned } = this;
    const before = assigned.length;
    const ends: [statements: number, assignments: number][] = [];
    const values = expressions.map((expression) => {
      const value = this.expression(expression);
      ends.push([output.length, assigned.length]);
      return value;
    });
    for (let index = assigned.length > before ? values.length - 1 : -1; index >= 0; index--) {
      const [value, [statements, assignments]] = [values[index], ends[index]];
      if (!assigned.includes(value as Local, assignments)) continue;
      output.splice(statements, 0, this.placed(copyOf((values[index] = local(value.type)), value)));
    }
    return values;
  }

  private dispatch(at: number, id: number, target: Local | undefined): Operand {
    switch (id) {
      case binaryen.NopId:
        return NOTHING;
      case binaryen.UnreachableId:
        return this.emit({ kind: "runtime", name: "failUnreachable", operands: [] });
      case binaryen.DropId:
        this.expression(wasm._BinaryenDropGetValue(at));
        return NOTHING;
      case binaryen.LocalSetId: {
        const operand = this.expression(wasm._BinaryenLocalSetGetValue(at));
        if (operand === NOTHING) return NOTHING;
        const variable = this.variable(wasm._BinaryenLocalSetGetIndex(at), operand.type);
        this.assigned.push(variable);
        this.emit({ kind: "copy", target: variable, operands: [operand] });
        return target ? operand : NOTHING;
      }
      case binaryen.GlobalGetId:
        return this.getGlobal(at, this.module.nameAt(wasm._BinaryenGlobalGetGetName(at)), target!);
      case binaryen.GlobalSetId:
        return this.setGlobal(
          this.module.nameAt(wasm._BinaryenGlobalSetGetName(at)),
          wasm._BinaryenGlobalSetGetValue(at),
        );
      case binaryen.UnaryId: {
        const operand = this.expression(wasm._BinaryenUnaryGetValue(at));
        return this.operate(UNARY_OPERATORS.get(wasm._BinaryenUnaryGetOp(at))!, [operand], target);
      }
      case binaryen.BinaryId: {
        const operands = this.operands(wasm._BinaryenBinaryGetLeft(at), wasm._BinaryenBinaryGetRight(at));
        const operator = BINARY_OPERATORS.get(wasm._BinaryenBinaryGetOp(at))!;
        return this.operate(operator, operands, target, this.module.isWholeDivision(at));
      }
      case binaryen.SelectId: {
        const { ifTrue, ifFalse, condition } = binaryen.getExpressionInfo(at) as binaryen.SelectInfo;
        return this.operate("Select", this.operands(ifTrue, ifFalse, condition), target);
      }
      case binaryen.LoadId: {
        const { ptr, offset, bytes, align, isSigned } = binaryen.getExpressionInfo(at) as binaryen.LoadInfo;
        const operands = this.operands(ptr);
        if (!target) return NOTHING;
        const access: Access = READS_CLASS_ID.test(this.internalName)
          ? { type: "i32", bytes: 2, signed: false, alignment: "natural", family: HEADER_FAMILY }
          : { type: target.type, bytes, signed: isSigned, ...this.traits(at, bytes, align, true) };
        return this.emit({ kind: "load", target, offset, access, operands });
      }
      case binaryen.StoreId: {
        const { ptr, value, offset, bytes, align } = binaryen.getExpressionInfo(at) as binaryen.StoreInfo;
        const operands = this.operands(ptr, value);
        const access = { type: operands[1].type, bytes, signed: false, ...this.traits(at, bytes, align, false) };
        return this.emit({ kind: "store", offset, access, operands });
      }
      case binaryen.MemoryCopyId: {
        const { dest, source, size } = binaryen.getExpressionInfo(at) as binaryen.MemoryCopyInfo;
        return this.emit({ kind: "runtime", name: "copyMemory", operands: this.operands(dest, source, size) });
      }
      case binaryen.MemoryFillId: {
        const { dest, value, size } = binaryen.getExpressionInfo(at) as binaryen.MemoryFillInfo;
        return this.emit({ kind: "runtime", name: "fillMemory", operands: this.operands(dest, value, size) });
      }
      case binaryen.CallId: {
        const operands = listOf(at, wasm._BinaryenCallGetNumOperands, wasm._BinaryenCallGetOperandAt);
        return this.call(this.module.nameAt(wasm._BinaryenCallGetTarget(at)), this.operands(...operands), target);
      }
      case binaryen.CallIndirectId: {
        const { target: code, operands } = binaryen.getExpressionInfo(at) as binaryen.CallIndirectInfo;
        const values = this.operands(...operands, code);
        const address = values.pop()!;
        // The code's address has just been loaded from the function value.
        const closure = this.module.hasClosures ? [this.output.at(-1)!.operands[0]] : [];
        return this.emit({ kind: "callIndirect", target, operands: [address, ...values, ...closure] });
      }
      default:
        return this.control(at, id, target);
    }
  }

  private control(at: number, id: number, result: Local | undefined): Operand {
    const label: Label = { kind: "label", catches: false, pauses: false };
    switch (id) {
      case binaryen.BlockId: {
        const children = listOf(at, wasm._BinaryenBlockGetNumChildren, wasm._BinaryenBlockGetChildAt);
        const name = this.module.nameAt(wasm._BinaryenBlockGetName(at));
        if (!name) return this.sequence(children);
        label.catches = name.startsWith(TRY_LABEL);
        this.labels.set(name, { label, result });
        const outer = this.inlined;
        const inlined = this.module.inlinedAs(name);
        if (inlined) this.inlined = [...outer, inlined];
        this.emit({ kind: "block", label, body: this.nested(children, result), operands: [] });
        this.inlined = outer;
        break;
      }
      case binaryen.LoopId: {
        const { name, body } = binaryen.getExpressionInfo(at) as binaryen.LoopInfo;
        label.pauses = name.startsWith(PAUSING_LABEL);
        this.labels.set(name, { label });
        this.emit({ kind: "loop", label, body: this.nested([body], result), operands: [] });
        break;
      }
      case binaryen.IfId: {
        const operands = [this.expression(wasm._BinaryenIfGetCondition(at))];
        const whenTrue = this.nested([wasm._BinaryenIfGetIfTrue(at)], result);
        const otherwise = wasm._BinaryenIfGetIfFalse(at);
        this.emit({ kind: "if", operands, whenTrue, whenFalse: otherwise ? this.nested([otherwise], result) : [] });
        break;
      }
      case binaryen.BreakId: {
        const name = this.module.nameAt(wasm._BinaryenBreakGetName(at));
        const [condition, value] = [wasm._BinaryenBreakGetCondition(at), wasm._BinaryenBreakGetValue(at)];
        const carried = value ? this.expression(value) : NOTHING;
        const kept = carried === NOTHING ? NOTHING : this.emit(copyOf(local(carried.type), carried));
        if (kept !== NOTHING) this.emit(copyOf(this.labels.get(name)!.result!, kept));
        this.branch(name, condition ? this.expression(condition) : integer(1));
        return kept;
      }
      case binaryen.SwitchId: {
        const { names, defaultName, condition } = binaryen.getExpressionInfo(at) as binaryen.SwitchInfo;
        const index = this.expression(condition);
        names.forEach((name, at) => this.branch(name, this.operate("EqInt32", [index, integer(at)], local("i32"))));
        this.branch(defaultName!, integer(1));
        break;
      }
      case binaryen.ReturnId: {
        const value = wasm._BinaryenReturnGetValue(at);
        const operands = value ? [this.expression(value)] : [];
        this.emit({ kind: "return", operands: this.routine.result ? operands : [] });
        break;
      }
      default:
        this.module.refuse(
          at,
          "The console's memory has a fixed size, and cannot be measured or grown",
          "Allocate with `new`.",
        );
    }
    return result ?? NOTHING;
  }

  private branch(name: string, condition: Operand): void {
    const whenTrue: Statement[] = [uniform({ kind: "branch", label: this.labels.get(name)!.label, operands: [] })];
    this.emit({ kind: "if", operands: [condition], whenTrue, whenFalse: [] });
  }

  private traits(access: number, bytes: number, align: number, isLoad: boolean): AccessTraits {
    const traits = this.accessorTraits ?? rawAccess(this.module.authorOf(access), bytes, isLoad);
    return {
      plain: !isLoad && this.module.isPlainStore(access),
      ...traits,
      alignment: bytes === 1 ? "natural" : align > 0 && align < bytes ? "unknown" : traits.alignment,
    };
  }

  private operate(operator: string, operands: Operand[], target: Local | undefined, isWhole = false): Operand {
    if (!target) return NOTHING;
    const division = /^(?:Div|Rem)([SU])Int(32|64)$/.exec(operator);
    if (division) {
      const [, signedness, bits] = division;
      const isZero = this.operate(`EqZInt${bits}`, [operands[1]], local("i32"));
      // The runtime prints the dividend, which it can do for an integer of 32 bits.
      const form = bits === "64" || !isWhole ? [NOTHING, NOTHING] : [operands[0], integer(signedness === "S" ? 1 : 2)];
      const { position, site } = this;
      const whenTrue: Statement[] = [{ kind: "runtime", name: "failDivision", operands: form, position, site }];
      this.emit({ kind: "if", operands: [isZero], whenTrue, whenFalse: [] });
    }
    return this.emit({ kind: "operate", operator, target, operands });
  }

  private getGlobal(expression: number, name: string, target: Local): Operand {
    const boundary = MEMORY_BOUNDARY.exec(name)?.[1];
    if (boundary) {
      const message = `${boundary} has no meaning on the console, whose memory is not one block`;
      this.module.refuse(expression, message, "Get memory from `new`, `heap.alloc` or `memory.data`.");
    }
    return this.emit({ kind: "getGlobal", target, global: this.module.global(name), operands: [] });
  }

  private setGlobal(name: string, value: number): Operand {
    const global = this.module.global(name);
    if (!this.module.isDeclaredConstant(name))
      return this.emit({ kind: "setGlobal", global, operands: this.operands(value) });
    // A constant's initialiser becomes a routine, so that it can be run at build time.
    const position = this.module.positionOf(value);
    const origin = position?.file.origin ?? this.routine.origin;
    const callee: Routine = {
      name: global.name,
      parameters: [],
      result: global.type,
      body: [],
      position,
      origin,
      initialises: global,
      sources: this.routine.sources && new Set(),
    };
    new RoutineLifter(this.module, callee, name).lift(value);
    const first = this.emit({ kind: "call", callee, target: local(global.type), operands: [] });
    return this.emit({ kind: "setGlobal", global, operands: [first] });
  }

  private call(name: string, operands: Operand[], target: Local | undefined): Operand {
    const imported = this.module.importOf(name);
    if (imported) {
      return this.emit({ kind: "runtime", target, ...runtimeCallFor(imported, operands) });
    }
    const literal = TAKES_LITERAL.test(name) && this.module.literal(integerValue(operands.at(-1)!) ?? 0);
    if (literal) operands[operands.length - 1] = addressOf(literal, 0);
    return this.emit({ kind: "call", callee: this.module.routine(name), target, operands });
  }
}
