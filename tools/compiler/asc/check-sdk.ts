import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { Class, ClassPrototype, Compiler, FunctionPrototype, Namespace, PropertyPrototype } from "assemblyscript";
import type { Element, File, Parser, Program } from "assemblyscript";
import { CommonFlags, hook } from "./internals.ts";
import FixedTransform from "./transform.ts";

const SDK_FOLDER = "assembly";
const checkedPrograms = new WeakSet<Program>();

/** Compiles an element and all inside it. Generics are checked where the SDK or a test gives them types. */
function compileElement(compiler: Compiler, element: Element | null): void {
  const { resolver } = compiler;
  if (element instanceof FunctionPrototype) {
    if (element.typeParameterNodes?.length || !element.bodyNode) return;
    const owner = element.getBoundClassOrInterface();
    const isConstructor = owner && element.is(CommonFlags.Constructor);
    const instance = isConstructor
      ? compiler.ensureConstructor(owner, element.identifierNode)
      : resolver.resolveFunction(element, null);
    if (instance) compiler.compileFunction(instance);
  } else if (element instanceof PropertyPrototype && !element.isField) {
    const property = resolver.resolveProperty(element);
    for (const accessor of [property?.getterInstance, property?.setterInstance]) {
      if (accessor?.prototype.bodyNode) compiler.compileFunction(accessor);
    }
  } else if (element instanceof ClassPrototype || element instanceof Class || element instanceof Namespace) {
    if (element instanceof ClassPrototype && !element.typeParameterNodes?.length) {
      compileElement(compiler, resolver.resolveClass(element, null));
    }
    for (const member of element.members?.values() ?? []) compileElement(compiler, member);
  }
}

hook<Compiler, [File], void>(Compiler.prototype, "compileModuleExports", (compiler, original, entry) => {
  if (!checkedPrograms.has(compiler.program)) return original(entry);
  for (const [name, file] of compiler.program.filesByName) {
    if (!name.startsWith(`${SDK_FOLDER}/`)) continue;
    compiler.compileFile(file);
    for (const member of file.members?.values() ?? []) compileElement(compiler, member);
  }
});

/** For `asc --noEmit`, which by itself checks only the code that exported functions reach: compiles the whole SDK. */
export default class CheckSdkTransform extends FixedTransform {
  /** Set by asc. */
  declare readonly baseDir: string;

  afterParse(parser: Parser): void {
    const folder = path.join(this.baseDir, SDK_FOLDER);
    for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
      const isForEditors = name.endsWith(".d.ts") || /(^iteration|narrowing)\.ts$/.test(name);
      if (!name.endsWith(".ts") || isForEditors) continue;
      // These are TypeScript, as a game is, which only Cartwright's own compiler can read.
      if (/^(preview|language.library|story|cartwright)\b/.test(name)) continue;
      const sourcePath = [SDK_FOLDER, ...name.split(path.sep)].join("/");
      parser.parseFile(readFileSync(path.join(folder, name), "utf8"), sourcePath, false);
    }
  }

  override afterInitialize(program: Program): void {
    super.afterInitialize(program);
    checkedPrograms.add(program);
  }
}
