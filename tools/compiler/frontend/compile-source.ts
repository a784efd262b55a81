import { readFileSync } from "node:fs";
import path from "node:path";
import * as asc from "assemblyscript";
import { version } from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";
import { type Diagnostic, DiagnosticError } from "../../diagnostics/diagnostic.ts";
import { packageRoot } from "../../package-root.ts";
import type { RomSymbol } from "../../rom/rom-symbol.ts";
import type { Program } from "../ir/ir.ts";
import { markGenerated } from "../asc/generated-code.ts";
import LanguageTransform from "../asc/transform.ts";
import { withinStack } from "../typescript/checking/limits.ts";
import { translate } from "../typescript/translate.ts";
import { ConsoleCompiler } from "./console-compiler.ts";
import { liftModule } from "./lift-module.ts";
import { diagnosticsOf } from "./messages.ts";
import { forgetParsedLibrary, parseLibraryFile } from "./parsed-library.ts";
import { createRegions } from "./regions.ts";
import { type SourceText, Sources } from "./sources.ts";

export interface SourceOptions {
  entry: string;
  root: string;
  symbols: readonly RomSymbol[];
  multiboot?: boolean;
  debug?: boolean;
}

export interface CompiledSource {
  program: Program;
  inputs: string[];
  diagnostics: Diagnostic[];
}

interface Transform {
  afterParse?(parser: asc.Parser): void | Promise<void>;
  afterInitialize?(program: asc.Program): void | Promise<void>;
}

function compilerOptions(): asc.Options {
  const config = JSON.parse(readFileSync(path.join(packageRoot, "asconfig.json"), "utf8")) as {
    options: { optimizeLevel?: number; shrinkLevel?: number };
  };
  const options = new asc.Options();
  options.optimizeLevelHint = config.options.optimizeLevel ?? 0;
  options.shrinkLevelHint = config.options.shrinkLevel ?? 0;
  // The library then relies on new objects being zeroed. With no stack size there is no shadow stack.
  options.runtime = asc.Runtime.Incremental;
  options.sourceMap = true;
  [options.bundleMajorVersion, options.bundleMinorVersion, options.bundlePatchVersion] = version.split(".").map(Number);
  options.globalAliases = new Map([
    ["seed", "__seed"],
    ["trace", "__trace"],
  ]);
  return options;
}

/** Compiles AssemblyScript to WASM with asc, and lifts that into the form that the passes work on. */
export async function compileSource({
  entry,
  root,
  symbols,
  multiboot = false,
  debug = false,
}: SourceOptions): Promise<CompiledSource> {
  const sources = new Sources(root);
  const main = sources.entry(entry);
  const translation = translate(main, (specifier, importer) => sources.resolve(specifier, importer), debug);
  sources.translation = translation;
  const program = new asc.Program(compilerOptions());
  const { parser } = program;
  const transform: Transform = Object.assign(new LanguageTransform(), { program });

  const parse = (file: SourceText, isEntry = false): void => {
    const origin = sources.fileOf(file.key)?.origin;
    if (origin === "standard" || origin === "sdk") parseLibraryFile(parser, file);
    else parser.parseFile(file.text, `${file.key}.ts`, isEntry);
  };
  const parseImports = (): void => {
    for (let key = parser.nextFile(); key !== null; key = parser.nextFile()) {
      if (parser.donelog.has(key)) continue;
      const found = sources.find(key, parser.getDependee(key) ?? undefined);
      if (found) parse(found);
      else parser.parseFile(null, `${key}.ts`, false);
    }
  };
  const check = (): Diagnostic[] => {
    const diagnostics = diagnosticsOf(program.diagnostics, sources);
    if (diagnostics.some(({ severity }) => severity === "error")) throw new DiagnosticError(diagnostics);
    return diagnostics;
  };

  try {
    for (const file of sources.globalFiles()) parse(file);
    parse({ key: main.key, text: translation.text }, true);
    markGenerated(parser.sources.at(-1)!);
    parseImports();
    await transform.afterParse?.(parser);
    parseImports();
    check();
    program.initialize();
    for (const { name, fileKey, ownName } of translation.borrowed) {
      const [from, to] = [fileKey, main.key].map((key) => program.filesByName.get(key)!);
      (to.members ??= new Map()).set(name, from.getMember(ownName)!);
    }
    check();
    await transform.afterInitialize?.(program);
    const compiler = new ConsoleCompiler(program, sources, createRegions(multiboot));
    try {
      withinStack(entry, () => compiler.compile());
    } catch (error) {
      forgetParsedLibrary();
      throw error;
    } finally {
      // asc can trip over its own assertions once a program has errors, and the errors are what matters.
      check();
    }
    const module = binaryen.wrapModule(program.module.ref);
    return {
      program: liftModule(module, compiler, sources, symbols),
      inputs: sources.inputs,
      diagnostics: [...check(), ...translation.notes],
    };
  } finally {
    program.module.dispose();
  }
}
