import * as asc from "assemblyscript";
import { HEADER_BYTES } from "../ir/ir.ts";
import { holdsNoGameData } from "../ir/game-data.ts";
import { writeOpeners } from "./opened-objects.ts";
import type { Region, Regions } from "./regions.ts";
import { FIXED } from "../asc/fixed-type.ts";
import { isGenerated } from "../asc/generated-code.ts";
import { withoutParentheses } from "../asc/internals.ts";
import { observe } from "../asc/observers.ts";
import { SaveSupport } from "../saves/save-support.ts";
import type { Sources } from "./sources.ts";

/** asc's 64-bit integers, which it makes through globals. */
declare function i64_new(low: number, high?: number): asc.MemorySegment["offset"];

/** Stand-in addresses for the data of array literals, which the lifter turns into symbols. */
const FIRST_LITERAL = 0x7000_0000;

const VISIT_MEMBERS = 1 << 5;

/** The second argument that `abort` is given in place of a file name. */
export const ABORT_REASONS = ["failCheck", "failAssertion", "failThrow"] as const;

export function sharesBuffers({ instancesByName }: asc.Program): boolean {
  return [...instancesByName.keys()].some((name) => name.endsWith(".wrap") && name.startsWith("~lib/typedarray/"));
}

/** asc's compiler, laying its data out in the console's address space and noting what the lowering will need. */
export class ConsoleCompiler extends asc.Compiler {
  readonly constants: Region;
  readonly scratch: Region;
  /** The contents of array literals, by stand-in address. */
  readonly literals = new Map<number, Uint8Array>();
  /** The stand-in addresses of those that hold `f64`s. */
  readonly floatLiterals = new Set<number>();
  /** The address of each function value, by its index in the table. */
  readonly functionValues = new Map<number, number>();
  /** String objects, by the name of the imported global that points to each. */
  readonly messages = new Map<string, Uint8Array>();
  /** Divisions whose operands are the numbers that the source has, as those of `Fixed` are not. */
  readonly wholeDivisions = new Set<number>();
  readonly ranges = new Map<number, asc.Range>();
  /** Who wrote each call to a built-in such as `load`. `ranges` loses this to conversions and to inlining. */
  readonly builtinRanges = new Map<number, asc.Range>();
  /** The calls to `store` whose type is no reference. */
  readonly plainStores = new Set<number>();
  /** Classes that a game or a package casts raw memory to, and the collected ones that the SDK does. */
  readonly punnedClasses = new Set<asc.Class>();
  /** The locals that `@inline` functions have brought into their callers. */
  readonly inlinedLocals = new Set<asc.Local>();

  private readonly sources: Sources;
  private readonly enclosing: asc.Expression[] = [];
  private readonly saves: SaveSupport;
  private inLiteral = false;

  constructor(program: asc.Program, sources: Sources, { constants, scratch }: Regions) {
    super(program);
    this.constants = constants;
    this.scratch = scratch;
    this.sources = sources;
    this.runtimeFeatures |= VISIT_MEMBERS;
    this.saves = new SaveSupport(this, constants, (node) => this.originOf(node));
    observe(this, {
      builtinCalled: (name, call, result) => this.noteBuiltin(name, call, result),
      programCompiled: () => {
        writeOpeners(this);
        this.saves.finish();
      },
    });
  }

  /** A text that changes if code is compiled that the lowering of the rest could not have allowed for. */
  assumptions(): string {
    return JSON.stringify([
      this.punnedClasses.size,
      sharesBuffers(this.program),
      this.scratch.bytes().length,
      this.saves.assumptions(),
    ]);
  }

  override compileExpression(node: asc.Expression, type: asc.Type, constraints = asc.Constraints.None): number {
    const inner = withoutParentheses(node);
    if (inner instanceof asc.TemplateLiteralExpression && !inner.tag && needsArray(inner)) {
      return this.compileExpression(this.joinTemplate(inner), type, constraints);
    }
    const parent = this.enclosing.at(-1);
    const isListed = parent instanceof asc.CallExpression || parent instanceof asc.ArrayLiteralExpression;
    if (
      inner instanceof asc.StringLiteralExpression &&
      isListed &&
      !isGenerated(inner) &&
      this.originOf(inner) === "sdk"
    ) {
      return this.compileExpression(this.importMessage(inner), type, constraints);
    }
    const reported = this.diagnostics.length;
    // A literal that asc made static would be writable data at an absolute address. Start-up evaluation does better.
    const isArray = inner.isLiteralKind(asc.LiteralKind.Array);
    this.enclosing.push(node);
    const result = super.compileExpression(
      node,
      type,
      isArray ? constraints & ~asc.Constraints.PreferStatic : constraints,
    );
    this.enclosing.pop();
    // An error inside a generic library function is the fault of the game's line that used it.
    if (this.diagnostics.length > reported && this.originOf(node) === "game") {
      for (const message of this.diagnostics.slice(reported)) message.relatedRange ??= node.range;
    }
    return result;
  }

  override compileCallDirect(...call: Parameters<asc.Compiler["compileCallDirect"]>): number {
    return this.saves.compileCall(call[0], call[1], call[2]) ?? super.compileCallDirect(...call);
  }

  override makeCallDirect(...call: Parameters<asc.Compiler["makeCallDirect"]>): number {
    this.saves.noteCall(call[0]);
    return super.makeCallDirect(...call);
  }

  override makeCallInline(...call: Parameters<asc.Compiler["makeCallInline"]>): number {
    const locals = this.currentFlow.targetFunction.localsByIndex;
    const first = locals.length;
    const result = super.makeCallInline(...call);
    for (const local of locals.slice(first)) this.inlinedLocals.add(local);
    return result;
  }

  override makeDiv(left: number, right: number, type: asc.Type): number {
    return this.noteDivision(super.makeDiv(left, right, type), type);
  }

  override makeRem(left: number, right: number, type: asc.Type, node: asc.Node): number {
    return this.noteDivision(super.makeRem(left, right, type, node), type);
  }

  override addDebugLocation(expression: number, range: asc.Range): void {
    this.ranges.set(expression, range);
  }

  /** `memory.data`. The standard library's tables are constant; anyone else's may be written. */
  override addAlignedMemorySegment(buffer: Uint8Array, alignment = 16): asc.MemorySegment {
    const node = this.enclosing.at(-1);
    const isTable = !node || (this.originOf(node) === "standard" && buffer.some((byte) => byte !== 0));
    const address = (isTable ? this.constants : this.scratch).add(buffer, Math.max(alignment, 4));
    return new asc.MemorySegment(buffer, i64_new(address));
  }

  override addRuntimeMemorySegment(buffer: Uint8Array): asc.MemorySegment {
    const overhead = this.program.totalOverhead;
    const size = new DataView(buffer.buffer).getUint32(overhead - 4, true);
    let address = FIRST_LITERAL + this.literals.size;
    if (this.inLiteral) this.literals.set(address, buffer.slice(overhead, overhead + size));
    else address = this.constants.add(buffer.subarray(overhead - HEADER_BYTES, overhead + size), 4) + HEADER_BYTES;
    return new asc.MemorySegment(buffer, i64_new(address - overhead));
  }

  override addStaticBuffer(elementType: asc.Type, values: number[], id?: number): asc.MemorySegment {
    this.inLiteral =
      this.enclosing.length > 0 && withoutParentheses(this.enclosing.at(-1)!).isLiteralKind(asc.LiteralKind.Array);
    const segment = super.addStaticBuffer(elementType, values, id);
    if (this.inLiteral && elementType === asc.Type.f64) this.floatLiterals.add(FIRST_LITERAL + this.literals.size - 1);
    this.inLiteral = false;
    return segment;
  }

  override ensureRuntimeFunction(instance: asc.Function): asc.MemorySegment["offset"] {
    const known = this.functionTable.length;
    const address = super.ensureRuntimeFunction(instance);
    if (this.functionTable.length > known) this.functionValues.set(known, Number(address));
    return address;
  }

  /** The lowering supplies the position, so file names stay out of the strings. */
  override makeStaticAbort(message: number, node: asc.Node): number {
    const { module, program } = this;
    const abort = program.abortInstance;
    if (!abort || !this.compileFunction(abort)) return module.unreachable();
    const reason =
      node.kind === asc.NodeKind.Throw ? "failThrow" : isCallTo(node, "assert") ? "failAssertion" : "failCheck";
    const operands = [message, module.i32(ABORT_REASONS.indexOf(reason)), module.i32(0), module.i32(0)];
    const call = module.call(abort.internalName, operands, asc.TypeRef.None);
    // asc dissolves the block into the one around it, and the block's range with it.
    this.ranges.set(call, node.range);
    return module.block(null, [call, module.unreachable()]);
  }

  /** asc would gather a template's values in a static array, which here is in ROM. They go in a new one instead. */
  private joinTemplate({ parts, expressions, range }: asc.TemplateLiteralExpression): asc.Expression {
    const { Node } = asc;
    const pieces = parts.flatMap((part, index) => [
      ...(part ? [Node.createStringLiteralExpression(part, range)] : []),
      ...expressions
        .slice(index, index + 1)
        .map((value) => Node.createTemplateLiteralExpression(null, ["", ""], ["", ""], [value], value.range)),
    ]);
    const text = this.program.stringInstance.type;
    const arrayClass = this.resolver.resolveClass(this.program.staticArrayPrototype, [text])!;
    const array = this.compileExpression(Node.createArrayLiteralExpression(pieces, range), arrayClass.type);
    const node = Node.createIdentifierExpression("", range);
    const joined = this.makeCallDirect(arrayClass.getMethod("join")!, [array, this.ensureStaticString("")], node);
    return Node.createCompiledExpression(joined, text, range);
  }

  private noteBuiltin(name: string, call: asc.CallExpression, result: number): void {
    // Some built-ins, such as `unchecked`, hand back their operand.
    if (!this.builtinRanges.has(result)) this.builtinRanges.set(result, call.range);
    if (name === "store" && this.storesPlainValue(call)) this.plainStores.add(result);
    const castTo = this.currentType.getClass();
    const origin = this.originOf(call);
    // The SDK casts a pointer to a collected class only if that is the object's own.
    if (!castTo || origin === "standard" || origin === "sdk" || isCallTo(call, "$as")) return;
    const isPun = castTo.type.isManaged ? name === "changetype" : /^(changetype|load)$/.test(name);
    if (isPun) this.punnedClasses.add(castTo);
  }

  /** The library passes references round as `usize`, and the SDK may do so as any word, except to devices. */
  private storesPlainValue(call: asc.CallExpression): boolean {
    const { currentFlow: flow, resolver } = this;
    const [node] = call.typeArguments ?? [];
    const type =
      node &&
      resolver.resolveType(node, flow, flow.sourceFunction, flow.contextualTypeArguments, asc.ReportMode.Swallow);
    if (!type || type.isManaged) return false;
    const file = this.sources.fileOf(call.range.source.internalPath);
    return file?.origin === "sdk" ? holdsNoGameData(file) : type.kind !== asc.TypeKind.Usize;
  }

  /** A string at an absolute address is in the ROM for good. The SDK's messages go when the code that shows them does. */
  private importMessage({ value, range }: asc.StringLiteralExpression): asc.Expression {
    const name = `~message|${value}`;
    if (!this.messages.has(name)) {
      const { stringInstance, totalOverhead } = this.program;
      const text = Buffer.from(value, "utf16le");
      const header = stringInstance.createBuffer(text.length).subarray(totalOverhead - HEADER_BYTES, totalOverhead);
      this.messages.set(name, new Uint8Array(Buffer.concat([header, text])));
      this.module.addGlobalImport(name, "cartwright", name, asc.TypeRef.I32, false);
    }
    const address = this.module.global_get(name, asc.TypeRef.I32);
    return asc.Node.createCompiledExpression(address, this.program.stringInstance.type, range);
  }

  private noteDivision(expression: number, type: asc.Type): number {
    if (type !== FIXED) this.wholeDivisions.add(expression);
    return expression;
  }

  private originOf(node: asc.Node): string | undefined {
    return this.sources.fileAt(node.range)?.origin;
  }
}

function isCallTo(node: asc.Node, name: string): boolean {
  return (
    node instanceof asc.CallExpression &&
    node.expression instanceof asc.IdentifierExpression &&
    node.expression.text === name
  );
}

/** asc concatenates a template of up to two pieces, and gathers any other in an array. */
function needsArray({ parts, expressions }: asc.TemplateLiteralExpression): boolean {
  return parts.filter(Boolean).length + expressions.length > 2;
}
