import { readFileSync } from "node:fs";
import path from "node:path";
import * as asc from "assemblyscript";
import { version } from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";
import { type Diagnostic, DiagnosticError } from "../../diagnostics/diagnostic.ts";
import { packageRoot } from "../../package-root.ts";
import type { RomSymbol } from "../../rom/rom-symbol.ts";
import type { Program } from "../ir/ir.ts";
import LanguageTransform from "../asc/transform.ts";
import { withinStack } from "../typescript/checking/limits.ts";
import { ProgramReader, forgetParsedFiles } from "../typescript/checking/program.ts";
import { type Translation, translate } from "../typescript/translate.ts";
import { Amendments, borrow } from "./amendments.ts";
import { ConsoleCompiler } from "./console-compiler.ts";
import { ModuleLifter } from "./lift-module.ts";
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
  /** Compiles the game so that it could be patched. */
  isPatchable?: boolean;
  /** Keeps what that needs, too. */
  keepsWork?: boolean;
}

export interface CompiledSource {
  program: Program;
  inputs: string[];
  diagnostics: Diagnostic[];
  /** If it can be patched. The amendments must then be disposed of. */
  editing?: { revise: NonNullable<Translation["revise"]>; amendments: Amendments };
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

/** Parses a game's files ahead of its build, which is left to report what is wrong with them. */
export function readAhead({ entry, root }: Pick<SourceOptions, "entry" | "root">): void {
  const sources = new Sources(root);
  try {
    new ProgramReader(sources.entry(entry), (specifier, importer) => sources.resolve(specifier, importer)).read();
  } catch {
    // The build meets the same.
  }
}

/** Drops the syntax trees that are kept for the next build. */
export function forgetSources(): void {
  forgetParsedFiles();
  forgetParsedLibrary();
}

/** Compiles AssemblyScript to WASM with asc, and lifts that into the form that the passes work on. */
export async function compileSource({
  entry,
  root,
  symbols,
  multiboot = false,
  debug = false,
  isPatchable = false,
  keepsWork = false,
}: SourceOptions): Promise<CompiledSource> {
  const sources = new Sources(root);
  const main = sources.entry(entry);
  const translation = translate(main, (specifier, importer) => sources.resolve(specifier, importer), {
    isDebug: debug,
    isRevisable: isPatchable,
    keepsWork,
  });
  let editing: CompiledSource["editing"];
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
    sources.addGenerated(parser.sources.at(-1)!, translation);
    parseImports();
    await transform.afterParse?.(parser);
    parseImports();
    check();
    program.initialize();
    borrow(program, main.key, translation.borrowed);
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
    const lifter = new ModuleLifter(binaryen.wrapModule(program.module.ref), compiler, sources, symbols, isPatchable);
    const lifted = lifter.lift();
    const diagnostics = [...check(), ...translation.notes];
    const { revise } = translation;
    editing = revise && { revise, amendments: new Amendments(compiler, lifter, sources, main.key) };
    return { program: lifted, inputs: sources.inputs, diagnostics, editing };
  } finally {
    if (!editing) program.module.dispose();
  }
}
