import * as asc from "assemblyscript";
import binaryen from "assemblyscript/binaryen";
import { fail } from "../../diagnostics/diagnostic.ts";
import type { RomSymbol } from "../../rom/rom-symbol.ts";
import { isGenerated } from "../asc/generated-code.ts";
import { requireForPatch } from "../cannot-patch.ts";
import { describeClass, describeGlobal, describeLocal } from "../debug/describe-variables.ts";
import type { Variable } from "../debug/variable.ts";
import {
  type Global,
  HEADER_BYTES,
  type Position,
  type Program,
  type Routine,
  type SourceFile,
  type StaticObject,
  type Value,
  addressOf,
  local,
} from "../ir/ir.ts";
import { binaryenC, valueType } from "../ir/wasm.ts";
import { Accessors } from "./accesses.ts";
import type { ConsoleCompiler } from "./console-compiler.ts";
import { layoutOf } from "./layouts.ts";
import type { Import } from "./imports.ts";
import { type Declared, type ModuleContext, RoutineLifter, constantOf } from "./lift-routine.ts";
import type { Sources } from "./sources.ts";

const TINY_FLOAT = /\de-[123]\d\d|(F|f)64\.MIN_VALUE/;

function assetObjects(symbols: readonly RomSymbol[]): Map<string, StaticObject> {
  const objects = new Map<string, StaticObject>(
    symbols.map(({ name, bytes }) => [name, { name, bytes, pointers: new Map(), writable: false }]),
  );
  for (const { name, pointers } of symbols) {
    for (const { offset, target, addend = 0 } of pointers) {
      const object = objects.get(target);
      if (!object) throw new Error(`The asset symbol ${name} points to ${target}, which does not exist`);
      objects.get(name)!.pointers.set(offset, addressOf(object, addend));
    }
  }
  return objects;
}

/** The block comment that stands just before a declaration, or "". */
function docComment({ range }: asc.Node): string {
  const before = range.source.text.slice(Math.max(0, range.start - 2000), range.start).trimEnd();
  return before.endsWith("*/") ? before.slice(before.lastIndexOf("/*")) : "";
}

/** `@iwram` or `@rom`, in the function's doc comment or as a decorator. */
function placementOf(declaration: asc.DeclarationStatement): Routine["placement"] {
  const decorators = (declaration.decorators ?? []).map((decorator) => decorator.range.toString());
  const tags = [docComment(declaration), ...decorators].join(" ");
  return /(?<![\w`])@(iwram|rom)\b/.exec(tags)?.[1] as Routine["placement"];
}

/** Reads asc's unoptimised WASM module. */
export class ModuleLifter implements ModuleContext {
  private readonly routines = new Map<string, Routine>();
  private readonly names = new Map<Routine, string>();
  private readonly globals = new Map<string, Global>();
  private readonly literals = new Map<number, StaticObject>();
  private readonly assets: Map<string, StaticObject>;
  private readonly accessors: Accessors;
  private program!: Program;

  constructor(
    private readonly module: binaryen.Module,
    private readonly compiler: ConsoleCompiler,
    private readonly sources: Sources,
    symbols: readonly RomSymbol[],
    private readonly isPatchable: boolean,
  ) {
    this.assets = assetObjects(symbols);
    this.accessors = new Accessors(compiler, sources);
  }

  get hasClosures(): boolean {
    return this.sources.translation.hasClosures;
  }

  lift(): Program {
    const { compiler } = this;
    const hasStart = this.module.getFunction("~start") !== 0;
    const start = hasStart
      ? this.routine("~start")
      : { name: "~start", parameters: [], body: [], origin: "game" as const };
    const constants = { name: "constants", bytes: new Uint8Array(), pointers: new Map(), writable: false };
    const scratch = {
      name: "scratch",
      bytes: compiler.scratch.bytes(),
      pointers: new Map(),
      writable: true,
      group: "scratch",
    };
    this.program = {
      start,
      layouts: [],
      constants,
      scratch,
      constantsAddress: compiler.constants.start,
      scratchAddress: compiler.scratch.start,
      statics: [],
      classes: [],
      hasClosures: this.hasClosures,
      hasTinyFloats: TINY_FLOAT.test(this.sources.translation.text),
      isPatchable: this.isPatchable,
    };
    this.catchUp();
    this.program.exports = this.exportedVariables();
    for (const [name, routine] of this.routines) this.liftBody(routine, name);
    return this.program;
  }

  /** Gives the program the constants, function values and classes that asc has and it lacks. */
  catchUp(): void {
    const { compiler } = this;
    const { constants, layouts, classes, hasTinyFloats } = this.program;
    requireForPatch(hasTinyFloats || !TINY_FLOAT.test(this.sources.translation.text), "there is a first tiny float");
    constants.bytes = compiler.constants.bytes();
    for (const [index, address] of [...compiler.functionValues].slice(constants.pointers.size)) {
      const routine = this.routine(compiler.functionTable[index].internalName);
      constants.pointers.set(address - compiler.constants.start, { kind: "code", type: "i32", routine });
    }
    for (const instance of [...compiler.program.managedClasses.values()].slice(layouts.length)) {
      const visitorOf = (name: string): Routine => {
        requireForPatch(this.module.getFunction(name), "a new class needs code for the collector");
        return this.routine(name);
      };
      layouts.push(layoutOf(instance, visitorOf));
      classes.push(describeClass(instance));
    }
  }

  liftAgain(original: Routine): Routine {
    const name = this.names.get(original)!;
    const routine = Object.assign(this.declare(name), { original, sources: new Set([original]) });
    this.liftBody(routine, name);
    return routine;
  }

  nameAt(address: number): string {
    return this.compiler.module.readStringCached(address) ?? "";
  }

  positionOf(expression: number): Position | undefined {
    const range = this.compiler.ranges.get(expression);
    return range && this.sources.positionAt(range);
  }

  inlinedAs(blockName: string): Declared | undefined {
    const name = /^(.*)\|inlined\.\d+$/.exec(blockName)?.[1];
    const range = name === undefined ? undefined : this.instanceOf(name)?.declaration.range;
    const position = range && this.sources.positionAt(range);
    if (!position || position.file.origin === "standard") return undefined;
    return { name: this.sources.titleOf(name!), position, lastLine: this.sources.lastLineAt(range) };
  }

  authorOf(access: number): SourceFile | undefined {
    const range = this.compiler.builtinRanges.get(access);
    return range && this.sources.fileAt(range);
  }

  isPlainStore(access: number): boolean {
    return this.compiler.plainStores.has(access);
  }

  isWholeDivision(expression: number): boolean {
    return this.compiler.wholeDivisions.has(expression);
  }

  importOf(name: string): Import | undefined {
    if (this.routines.has(name)) return undefined;
    const { base } = binaryen.getFunctionInfo(this.module.getFunction(name));
    return base
      ? { name: base, origin: this.sources.positionAt(this.instanceOf(name)!.declaration.range)?.file.origin }
      : undefined;
  }

  routine(name: string): Routine {
    const known = this.routines.get(name);
    if (known) return known;
    const routine = this.declare(name);
    this.routines.set(name, routine);
    if (!this.isPatchable) return routine;
    this.names.set(routine, name);
    const instance = this.declarationOf(name);
    const isEditable = !!instance && isGenerated(instance.declaration);
    const [sources, liftedResult] = [new Set([routine]), routine.result];
    // A patch works on copies.
    return Object.assign(routine, { original: routine, sources, isEditable, liftedResult, isFinished: true });
  }

  private liftBody(routine: Routine, name: string): void {
    const instance = this.declarationOf(name);
    const traits = instance && this.accessors.traitsOf(instance, routine.origin);
    new RoutineLifter(this, routine, name, traits).lift(
      binaryenC._BinaryenFunctionGetBody(this.module.getFunction(name)),
    );
  }

  /** Stubs and visitors have no declaration of their own. */
  private declarationOf(name: string): asc.Function | undefined {
    return /@(override|varargs)$/.test(name) ? undefined : this.instanceOf(name);
  }

  private declare(name: string): Routine {
    const info = binaryen.getFunctionInfo(this.module.getFunction(name));
    const instance = this.declarationOf(name);
    const startedFile = name.startsWith("start:") ? this.sources.fileOf(name.slice("start:".length)) : undefined;
    const position =
      (instance && this.sources.positionAt(instance.declaration.range)) ??
      (startedFile && { file: startedFile, line: 1 });
    if (info.base) {
      fail(`${info.base} is only declared, so it can be called but not used as a value`, {
        location: instance && this.sources.locationAt(instance.identifierNode.range),
        fix: "Declare it at the top level of a file, and pass a function that calls it.",
      });
    }
    const origin = position?.file.origin ?? "standard";
    const traits = instance && this.accessors.traitsOf(instance, origin);
    const hasSdkTag = (tag: string): boolean =>
      !!instance && origin === "sdk" && docComment(instance.declaration).includes(`* @${tag}`);
    return {
      name: this.sources.titleOf(name),
      parameters: binaryen
        .expandType(info.params)
        .map((type, index) => local(valueType(type)!, this.variableOf(name, index))),
      result: valueType(info.results),
      body: [],
      summary: undefined,
      hasRareName: undefined,
      position,
      origin,
      placement: instance && origin !== "standard" ? placementOf(instance.declaration) : undefined,
      isUsual: hasSdkTag("usual"),
      accessor: traits !== undefined || hasSdkTag("inline"),
    };
  }

  global(name: string): Global {
    let global = this.globals.get(name);
    if (!global) {
      const info = binaryen.getGlobalInfo(this.module.getGlobal(name));
      const element = this.compiler.program.elementsByName.get(name);
      const managed = element instanceof asc.Global && element.type.isManaged;
      const initial = info.base ? this.asset(info.base, element!) : this.initialValue(info.init);
      const variable = describeGlobal(element, this.sources);
      global = {
        name: this.sources.titleOf(name),
        type: valueType(info.type)!,
        initial,
        mutable: info.mutable,
        managed,
        isFrozen: !!element && this.sources.translation.isFrozen(element.name),
        variable,
      };
      this.globals.set(name, global);
    }
    return global;
  }

  variableOf(routine: string, index: number): Variable | undefined {
    return describeLocal(this.compiler, this.sources, routine, index);
  }

  isDeclaredConstant(name: string): boolean {
    const element = this.compiler.program.elementsByName.get(name);
    const staticReadonly = asc.CommonFlags.Static | asc.CommonFlags.Readonly;
    if (!(element instanceof asc.Global)) return false;
    return (
      element.is(asc.CommonFlags.Const) ||
      element.is(staticReadonly) ||
      this.sources.translation.isConstant(element.name)
    );
  }

  literal(address: number): StaticObject | undefined {
    const bytes = this.compiler.literals.get(address);
    if (bytes && !this.literals.has(address)) {
      const count = this.compiler.floatLiterals.has(address) ? bytes.length / 8 : 0;
      const floats = new Map(Array.from({ length: count }, (_, index) => [8 * index, "Array<f64>[]"]));
      this.literals.set(address, {
        name: "literal",
        bytes,
        pointers: new Map(),
        floats,
        writable: false,
        group: "literal",
      });
    }
    return this.literals.get(address);
  }

  refuse(expression: number, message: string, fix?: string): never {
    const range = this.compiler.ranges.get(expression);
    return fail(message, { location: range && this.sources.locationAt(range), fix });
  }

  private exportedVariables(): Map<string, Global> {
    const { module } = this;
    const exports = Array.from({ length: module.getNumExports() }, (_, index) =>
      binaryen.getExportInfo(module.getExportByIndex(index)),
    );
    const variables = exports
      .filter(({ kind, name }) => kind === binaryen.ExternalGlobal && !name.includes("."))
      .map(({ name, value }): [string, Global] => [name, this.global(value)]);
    return new Map(variables.filter(([, { variable }]) => variable));
  }

  private initialValue(expression: number): Value {
    const info = binaryen.getExpressionInfo(expression);
    return info.id === binaryen.GlobalGetId
      ? this.global((info as binaryen.GlobalGetInfo).name).initial
      : constantOf(expression);
  }

  private asset(name: string, element: asc.Element): Value {
    const bytes = this.compiler.messages.get(name);
    if (bytes) return addressOf({ name: "message", bytes, pointers: new Map(), writable: false }, HEADER_BYTES);
    const object = this.assets.get(name);
    if (object) return addressOf(object, 0);
    return fail(`"${name}" is declared, but nothing on the console defines it`, {
      location: this.sources.locationAt((element as asc.DeclaredElement).identifierNode.range),
      fix: "Give it a value. If it is an asset, build the project's folder rather than one file.",
    });
  }

  private instanceOf(name: string): asc.Function | undefined {
    const instance = this.compiler.program.instancesByName.get(name);
    return instance instanceof asc.Function ? instance : undefined;
  }
}
