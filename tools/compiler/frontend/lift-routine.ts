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
import { BINARY_OPERATORS, UNARY_OPERATORS, valueType } from "../ir/wasm.ts";
import { TRY_LABEL } from "../asc/generated-code.ts";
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

export function constantOf({ type, value }: binaryen.ConstInfo): Constant {
  return { kind: "constant", type: valueType(type)!, value: value as number | bigint };
}

/** Flattens one function's expression trees into statements. */
export class RoutineLifter {
  private readonly locals: Map<number, Local>;
  private readonly labels = new Map<string, { label: Label; result?: Local }>();
  private output: Statement[] = [];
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
    const placed = uniform(statement);
    placed.position = this.position;
    placed.site = this.site;
    this.output.push(placed);
    return statement.target ?? NOTHING;
  }

  private variable(index: number, type: ValueType): Local {
    if (!this.locals.has(index)) {
      this.locals.set(index, { ...local(type), variable: this.module.variableOf(this.internalName, index) });
    }
    return this.locals.get(index)!;
  }

  /** Lifts expressions into a list of their own, leaving the last one's value in `result`. */
  private nested(expressions: readonly number[], result: Local | undefined): Statement[] {
    const outer = this.output;
    const list: Statement[] = (this.output = []);
    const value = expressions.map((expression) => this.expression(expression)).at(-1);
    if (result && value && value !== NOTHING) this.emit({ kind: "copy", target: result, operands: [value] });
    this.output = outer;
    return list;
  }

  private expression(expression: number): Operand {
    const { position, site } = this;
    const own = this.module.positionOf(expression);
    this.position = own ? this.withInlined(own) : position;
    if (own?.file.origin === "game") this.site = own;
    const value = this.dispatch(expression);
    this.position = position;
    this.site = site;
    return value;
  }

  /** A call's arguments lie in the inlined block too, but not on the function's lines. */
  private withInlined(own: Position): Position {
    const depth = this.inlined.findLastIndex(
      ({ position, lastLine }) => position.file === own.file && position.line <= own.line && own.line <= lastLine,
    );
    return depth < 0 ? own : { ...own, inlined: this.inlined.slice(0, depth + 1) };
  }

  private operands(...expressions: number[]): Operand[] {
    return expressions.map((expression) => this.expression(expression));
  }

  private dispatch(expression: number): Operand {
    // Binaryen has no description of these two.
    const id = binaryen.getExpressionId(expression);
    if (id === binaryen.NopId) return NOTHING;
    if (id === binaryen.UnreachableId) return this.emit({ kind: "runtime", name: "failUnreachable", operands: [] });
    const info = binaryen.getExpressionInfo(expression);
    const type = valueType(info.type);
    const target = type && local(type);
    switch (info.id) {
      case binaryen.ConstId:
        return constantOf(info as binaryen.ConstInfo);
      case binaryen.DropId:
        this.expression((info as binaryen.DropInfo).value);
        return NOTHING;
      case binaryen.LocalGetId:
        // A copy, because a later operand may assign to the variable.
        return this.emit({
          kind: "copy",
          target: target!,
          operands: [this.variable((info as binaryen.LocalGetInfo).index, type!)],
        });
      case binaryen.LocalSetId: {
        const { index, value } = info as binaryen.LocalSetInfo;
        const operand = this.expression(value);
        if (operand !== NOTHING)
          this.emit({ kind: "copy", target: this.variable(index, operand.type), operands: [operand] });
        return target ? operand : NOTHING;
      }
      case binaryen.GlobalGetId:
        return this.getGlobal(expression, info as binaryen.GlobalGetInfo, target!);
      case binaryen.GlobalSetId:
        return this.setGlobal(info as binaryen.GlobalSetInfo);
      case binaryen.UnaryId: {
        const { op, value } = info as binaryen.UnaryInfo;
        return this.operate(UNARY_OPERATORS.get(op)!, this.operands(value), target);
      }
      case binaryen.BinaryId: {
        const { op, left, right } = info as binaryen.BinaryInfo;
        return this.operate(
          BINARY_OPERATORS.get(op)!,
          this.operands(left, right),
          target,
          this.module.isWholeDivision(expression),
        );
      }
      case binaryen.SelectId: {
        const { ifTrue, ifFalse, condition } = info as binaryen.SelectInfo;
        return this.operate("Select", this.operands(ifTrue, ifFalse, condition), target);
      }
      case binaryen.LoadId: {
        const { ptr, offset, bytes, align, isSigned } = info as binaryen.LoadInfo;
        const operands = this.operands(ptr);
        if (!target) return NOTHING;
        const access: Access = READS_CLASS_ID.test(this.internalName)
          ? { type: "i32", bytes: 2, signed: false, alignment: "natural", family: HEADER_FAMILY }
          : { type: target.type, bytes, signed: isSigned, ...this.traits(expression, bytes, align, true) };
        return this.emit({ kind: "load", target, offset, access, operands });
      }
      case binaryen.StoreId: {
        const { ptr, value, offset, bytes, align } = info as binaryen.StoreInfo;
        const operands = this.operands(ptr, value);
        const access = {
          type: operands[1].type,
          bytes,
          signed: false,
          ...this.traits(expression, bytes, align, false),
        };
        return this.emit({ kind: "store", offset, access, operands });
      }
      case binaryen.MemoryCopyId: {
        const { dest, source, size } = info as binaryen.MemoryCopyInfo;
        return this.emit({ kind: "runtime", name: "copyMemory", operands: this.operands(dest, source, size) });
      }
      case binaryen.MemoryFillId: {
        const { dest, value, size } = info as binaryen.MemoryFillInfo;
        return this.emit({ kind: "runtime", name: "fillMemory", operands: this.operands(dest, value, size) });
      }
      case binaryen.CallId:
        return this.call(info as binaryen.CallInfo, target);
      case binaryen.CallIndirectId: {
        const { target: code, operands } = info as binaryen.CallIndirectInfo;
        const values = this.operands(...operands);
        const address = this.expression(code);
        // The code's address has just been loaded from the function value.
        const closure = this.module.hasClosures ? [this.output.at(-1)!.operands[0]] : [];
        return this.emit({ kind: "callIndirect", target, operands: [address, ...values, ...closure] });
      }
      default:
        return this.control(expression, info, target);
    }
  }

  private control(expression: number, info: binaryen.ExpressionInfo, result: Local | undefined): Operand {
    const label: Label = { kind: "label" };
    switch (info.id) {
      case binaryen.BlockId: {
        const { name, children } = info as binaryen.BlockInfo;
        if (!name) return this.operands(...children).at(-1) ?? NOTHING;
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
        const { name, body } = info as binaryen.LoopInfo;
        this.labels.set(name, { label });
        this.emit({ kind: "loop", label, body: this.nested([body], result), operands: [] });
        break;
      }
      case binaryen.IfId: {
        const { condition, ifTrue, ifFalse } = info as binaryen.IfInfo;
        const operands = this.operands(condition);
        const whenTrue = this.nested([ifTrue], result);
        this.emit({ kind: "if", operands, whenTrue, whenFalse: this.nested(ifFalse ? [ifFalse] : [], result) });
        break;
      }
      case binaryen.BreakId: {
        const { name, condition, value } = info as binaryen.BreakInfo;
        const carried = value ? this.expression(value) : NOTHING;
        if (carried !== NOTHING)
          this.emit({ kind: "copy", target: this.labels.get(name)!.result!, operands: [carried] });
        this.branch(name, condition ? this.expression(condition) : integer(1));
        return carried;
      }
      case binaryen.SwitchId: {
        const { names, defaultName, condition } = info as binaryen.SwitchInfo;
        const index = this.expression(condition);
        names.forEach((name, at) => this.branch(name, this.operate("EqInt32", [index, integer(at)], local("i32"))));
        this.branch(defaultName!, integer(1));
        break;
      }
      case binaryen.ReturnId: {
        const { value } = info as binaryen.ReturnInfo;
        const operands = value ? this.operands(value) : [];
        this.emit({ kind: "return", operands: this.routine.result ? operands : [] });
        break;
      }
      default:
        this.module.refuse(
          expression,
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
    const [, operation, signedness, bits] = /^(Div|Rem)([SU])Int(32|64)$/.exec(operator) ?? [];
    if (operation) {
      const isZero = this.operate(`EqZInt${bits}`, [operands[1]], local("i32"));
      // The runtime prints the dividend, which it can do for an integer of 32 bits.
      const form = bits === "64" || !isWhole ? [NOTHING, NOTHING] : [operands[0], integer(signedness === "S" ? 1 : 2)];
      const { position, site } = this;
      const whenTrue: Statement[] = [{ kind: "runtime", name: "failDivision", operands: form, position, site }];
      this.emit({ kind: "if", operands: [isZero], whenTrue, whenFalse: [] });
    }
    return this.emit({ kind: "operate", operator, target, operands });
  }

  private getGlobal(expression: number, { name }: binaryen.GlobalGetInfo, target: Local): Operand {
    const boundary = MEMORY_BOUNDARY.exec(name)?.[1];
    if (boundary) {
      const message = `${boundary} has no meaning on the console, whose memory is not one block`;
      this.module.refuse(expression, message, "Get memory from `new`, `heap.alloc` or `memory.data`.");
    }
    return this.emit({ kind: "getGlobal", target, global: this.module.global(name), operands: [] });
  }

  private setGlobal({ name, value }: binaryen.GlobalSetInfo): Operand {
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
    };
    new RoutineLifter(this.module, callee, name).lift(value);
    const first = this.emit({ kind: "call", callee, target: local(global.type), operands: [] });
    return this.emit({ kind: "setGlobal", global, operands: [first] });
  }

  private call(info: binaryen.CallInfo, target: Local | undefined): Operand {
    const operands = this.operands(...info.operands);
    const imported = this.module.importOf(info.target);
    if (imported) {
      return this.emit({ kind: "runtime", target, ...runtimeCallFor(imported, operands) });
    }
    const literal = TAKES_LITERAL.test(info.target) && this.module.literal(integerValue(operands.at(-1)!) ?? 0);
    if (literal) operands[operands.length - 1] = addressOf(literal, 0);
    return this.emit({ kind: "call", callee: this.module.routine(info.target), target, operands });
  }
}
