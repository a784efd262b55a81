import { readFileSync } from "node:fs";
import path from "node:path";
import ts from "../../../system/typescript.cts";
import { DiagnosticError } from "../../../diagnostics/diagnostic.ts";
import { requireForPatch } from "../../cannot-patch.ts";
import { Checked, type FileInfo } from "./checked.ts";
import { unreadable, withinStack } from "./limits.ts";
import { GAME_TYPINGS, LENIENT_TYPINGS, builtInTypings, standardTypings } from "./typings.ts";

/** A file of the game, the SDK or a package. */
export interface FoundFile {
  key: string;
  path: string;
  text: string;
  isGame: boolean;
}

/** Finds what an import names, as asc would. */
export type Resolve = (specifier: string, importer: FoundFile) => FoundFile | undefined;

type ParseOptions = ts.ScriptTarget | ts.CreateSourceFileOptions;

const LIBRARY = "cartwright/assembly/language/library/";
/** The parts of the SDK that are TypeScript. */
const TRANSLATED = /^~lib\/cartwright\/assembly\/(language\/library\/|story\/|cartwright$)/;
const BUILT_INS = "/assemblyscript-built-ins.d.ts";
const STANDARD = "/assemblyscript-library.d.ts";
const LENIENT = "/assemblyscript-leniency.d.ts";
const MADE_UP = new Map([
  [BUILT_INS, builtInTypings],
  [STANDARD, standardTypings],
  [LENIENT, (): string => LENIENT_TYPINGS],
]);

/** As in assembly/tsconfig.json, which a game's editor uses. */
const OPTIONS: ts.CompilerOptions = {
  strict: true,
  target: ts.ScriptTarget.ES2023,
  lib: ["lib.es2023.d.ts"],
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  moduleDetection: ts.ModuleDetectionKind.Force,
  allowImportingTsExtensions: true,
  experimentalDecorators: true,
  useDefineForClassFields: false,
  noEmit: true,
  skipLibCheck: true,
  types: [],
};

/** A file is parsed and bound once for as long as its text stays the same. Only the latest game's files are kept. */
const parsed = new Map<string, { file: ts.SourceFile; isGame: boolean }>();

export function forgetParsedFiles(): void {
  parsed.clear();
}

function normal(file: string): string {
  return path.resolve(file).replaceAll(path.sep, "/");
}

function infoOf({ key, isGame }: FoundFile): FileInfo {
  return { key, role: isGame ? "game" : TRANSLATED.test(key) ? "library" : "native" };
}

function parseText(name: string, text: string, options: ParseOptions, isGame: boolean): ts.SourceFile {
  const file = withinStack(name, () => ts.createSourceFile(name, text, options));
  const refusal = isGame ? unreadable(file) : undefined;
  if (refusal) throw new DiagnosticError([refusal]);
  return file;
}

function remembered<T>(known: Map<string, T>, key: string, make: () => T): T {
  return known.get(key) ?? known.set(key, make()).get(key)!;
}

/** Reads a game and all that it imports. */
export class ProgramReader {
  private readonly found = new Map<string, FoundFile>();
  private readonly files = new Map<string, ts.SourceFile>();
  private readonly resolved = new Map<string, ts.ResolvedModuleWithFailedLookupLocations>();
  private readonly roots: string[];
  private readonly host: ts.CompilerHost;

  constructor(
    entry: FoundFile,
    private readonly resolve: Resolve,
  ) {
    const library = resolve(`${LIBRARY}index`, entry)!;
    this.roots = [this.add(entry), this.add(library), BUILT_INS, STANDARD, normal(GAME_TYPINGS)];
    this.host = {
      ...ts.createCompilerHost(OPTIONS),
      getSourceFile: (name, options) => remembered(this.files, name, () => this.parse(name, options)),
      resolveModuleNameLiterals: (literals, importer) =>
        literals.map(({ text }) =>
          remembered(this.resolved, `${importer}\n${text}`, () => this.resolveModule(text, importer)),
        ),
      jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
    };
  }

  read(isLenient = false): Checked {
    const program = this.createProgram(isLenient);
    for (const [name, { isGame }] of parsed) if (isGame && !this.found.has(name)) parsed.delete(name);
    const files = new Map([...this.found].map(([name, file]) => [name, infoOf(file)]));
    return new Checked(program, program.getSourceFile(this.roots[0])!, files, program.getSourceFile(STANDARD)!);
  }

  createProgram(isLenient = false): ts.Program {
    return ts.createProgram([...this.roots, ...(isLenient ? [LENIENT] : [])], OPTIONS, this.host);
  }

  /** Parses the new text of one of the game's files, in a program of its own. */
  parseEdit(filePath: string, text: string): { file: ts.SourceFile; next: ts.SourceFile; alone: ts.Program } {
    const name = normal(filePath);
    requireForPatch(this.found.get(name)?.isGame, "a library has changed");
    // The tree is about to change under any other build that might use it.
    parsed.delete(name);
    const host: ts.CompilerHost = { ...this.host, getSourceFile: (_, options) => parseText(name, text, options, true) };
    const alone = ts.createProgram([name], { ...OPTIONS, lib: undefined, noLib: true, noResolve: true }, host);
    return { file: this.files.get(name)!, next: alone.getSourceFile(name)!, alone };
  }

  private add(file: FoundFile): string {
    if (!this.found.has(normal(file.path))) this.found.set(normal(file.path), file);
    return normal(file.path);
  }

  private resolveModule(specifier: string, importerName: string): ts.ResolvedModuleWithFailedLookupLocations {
    // A file that adds to the SDK's typings is brought in by a reference, and names its neighbours.
    const importer = this.found.get(importerName);
    const beside = normal(path.join(path.dirname(importerName), `${specifier}.ts`));
    const file = importer && this.resolve(specifier, importer);
    const resolvedFileName = file ? this.add(file) : importer ? undefined : beside;
    return {
      resolvedModule: resolvedFileName
        ? { resolvedFileName, extension: ts.Extension.Ts, resolvedUsingTsExtension: specifier.endsWith(".ts") }
        : undefined,
    };
  }

  private parse(name: string, options: ParseOptions): ts.SourceFile {
    const found = this.found.get(name);
    const known = parsed.get(name)?.file;
    if (known && (!found || found.text === known.text)) return known;
    const text = found?.text ?? MADE_UP.get(name)?.() ?? readFileSync(name, "utf8");
    const file = parseText(name, text, options, found?.isGame ?? false);
    parsed.set(name, { file, isGame: found?.isGame ?? false });
    return file;
  }
}
