// Adds to a program that asc has finished compiling. A declaration whose name is known takes the place of that one.
import * as asc from "assemblyscript";
import { requireForPatch } from "../cannot-patch.ts";
import { callPrivate } from "./internals.ts";

function importInto(file: asc.File, { internalPath, declarations }: asc.ImportStatement): void {
  const { filesByName } = file.program;
  const from = filesByName.get(internalPath) ?? filesByName.get(`${internalPath}/index`);
  requireForPatch(from?.is(asc.CommonFlags.Compiled), "another file of a library is needed");
  for (const { name, foreignName } of declarations ?? [])
    file.members!.set(name.text, from!.lookupExport(foreignName.text)!);
}

function addClass(file: asc.File, declaration: asc.ClassDeclaration): asc.ClassPrototype {
  callPrivate(file.program, "initializeClass", declaration, file, [], []);
  return file.getMember(declaration.name.text) as asc.ClassPrototype;
}

/** Callers keep the old instance, and call the new one's code by the name that both have. */
function redefine(compiler: asc.Compiler, old: asc.Function, declaration: asc.FunctionDeclaration): asc.Function {
  const { name, prototype, signature, contextualTypeArguments, internalName } = old;
  prototype.declaration = old.declaration = declaration;
  compiler.program.instancesByName.delete(internalName);
  compiler.module.removeFunction(internalName);
  return new asc.Function(name, prototype, null, signature, contextualTypeArguments);
}

class Amender {
  /** The functions whose code is replaced. */
  readonly replaced: asc.Function[] = [];
  private readonly classes: asc.ClassPrototype[] = [];

  constructor(
    private readonly compiler: asc.Compiler,
    private readonly file: asc.File,
  ) {}

  declare(statement: asc.Statement): void {
    const { file } = this;
    if (statement instanceof asc.ImportStatement) return importInto(file, statement);
    if (statement instanceof asc.VariableStatement) return this.addGlobals(statement);
    const declaration = statement as asc.ClassDeclaration | asc.FunctionDeclaration;
    const known = file.getMember(declaration.name.text) as asc.DeclaredElement | null;
    if (declaration instanceof asc.ClassDeclaration) {
      if (!known) return void this.classes.push(addClass(file, declaration));
      for (const member of declaration.members as asc.MethodDeclaration[]) {
        const access = member.is(asc.CommonFlags.Get) ? "get:" : member.is(asc.CommonFlags.Set) ? "set:" : "";
        requireForPatch(
          this.replace(`${known.internalName}#${access}${member.name.text}`, member),
          "a method is new to asc",
        );
      }
    } else if (!known) {
      callPrivate(file.program, "initializeFunction", declaration, file);
    } else if (!this.replace(known.internalName, declaration)) {
      known.declaration = declaration;
    }
  }

  /** To be called once all is declared. */
  findBases(): void {
    for (const prototype of this.classes) {
      const { extendsNode, instanceMembers } = prototype;
      if (!extendsNode) continue;
      const base = prototype.program.resolver.resolveTypeName(extendsNode.name, null, this.file) as asc.ClassPrototype;
      const hasMethods = [...(instanceMembers?.values() ?? [])].some(
        (each) => !(each as asc.PropertyPrototype).isField,
      );
      requireForPatch(base.file !== this.file && !hasMethods, "a class has a new subclass");
      prototype.basePrototype = base;
    }
  }

  /** They are compiled when they are first used. */
  private addGlobals(statement: asc.VariableStatement): void {
    callPrivate(this.file.program, "initializeVariables", statement, this.file);
    for (const { name } of statement.declarations)
      this.file.getMember(name.text)!.decoratorFlags |= asc.DecoratorFlags.Lazy;
  }

  private replace(internalName: string, declaration: asc.FunctionDeclaration): boolean {
    const old = this.compiler.program.instancesByName.get(internalName);
    if (!(old instanceof asc.Function)) return false;
    requireForPatch(old.is(asc.CommonFlags.Compiled), "a function is named, but not compiled");
    this.replaced.push(redefine(this.compiler, old, declaration));
    return true;
  }
}

/** Does for what is new the work that asc leaves until the end, and makes sure that none of it needs doing for the rest. */
function finishing(compiler: asc.Compiler): () => void {
  const { program, resolver, overrideStubs, pendingInstanceOf, functionTable, lazyFunctions } = compiler;
  const overridesOf = (method: asc.Function): asc.Function[] => resolver.resolveOverrides(method) ?? [];
  const stubs = new Map([...overrideStubs].map((method) => [method, overridesOf(method)]));
  const tested = new Set(pendingInstanceOf.keys());
  const [classCount, valueCount, startCount] = [
    program.managedClasses.size,
    functionTable.length,
    compiler.currentBody.length,
  ];
  return () => {
    for (let size = -1; size !== program.instancesByName.size;) {
      size = program.instancesByName.size;
      for (const instance of lazyFunctions) compiler.compileFunction(instance, true);
      for (const method of overrideStubs)
        for (const override of overridesOf(method)) compiler.compileFunction(override);
    }
    for (const method of overrideStubs) callPrivate(compiler, "finalizeOverrideStub", method);
    for (const [element, name] of pendingInstanceOf) {
      const finalize = element instanceof asc.Class ? "finalizeInstanceOf" : "finalizeAnyInstanceOf";
      if (!tested.has(element)) callPrivate(compiler, finalize, element, name);
    }
    const added = [...program.managedClasses.values()].slice(classCount);
    const toldApart = new Set([
      ...tested,
      ...[...stubs.values()].flat().map((each) => each.getBoundClassOrInterface()),
    ]);
    const isToldApart = (each: asc.Class | null): boolean =>
      !!each && (toldApart.has(each) || toldApart.has(each.prototype) || isToldApart(each.base));
    const hasSameOverrides = [...stubs].every(([method, { length }]) => overridesOf(method).length === length);
    requireForPatch(hasSameOverrides && !added.some(isToldApart), "a class has a new subclass");
    const needsStub = ({ signature }: asc.Function): boolean =>
      signature.requiredParameters < signature.parameterTypes.length;
    requireForPatch(!functionTable.slice(valueCount).some(needsStub), "a function with defaults has become a value");
    requireForPatch(compiler.currentBody.length === startCount, "a library has more to do at the start");
  };
}

/** Compiles `source` as more of `file`, and gives asc's names for the functions whose code it has replaced. */
export function amend(compiler: asc.Compiler, file: asc.File, source: asc.Source): string[] {
  const finish = finishing(compiler);
  const amender = new Amender(compiler, file);
  for (const statement of source.statements) amender.declare(statement);
  amender.findBases();
  for (const instance of amender.replaced) compiler.compileFunction(instance);
  finish();
  return amender.replaced.map(({ internalName }) => internalName);
}
