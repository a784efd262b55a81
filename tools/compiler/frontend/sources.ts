import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import type * as asc from "assemblyscript";
import { parse } from "jsonc-parser";
import type { Location } from "../../diagnostics/diagnostic.ts";
import { packageRoot } from "../../package-root.ts";
import type { Origin, Position, SourceFile } from "../ir/ir.ts";
import { isGenerated, markGenerated } from "../asc/generated-code.ts";
import type { FoundFile, Translation } from "../typescript/translate.ts";
import { standardLibrary } from "./standard-library.ts";

const LIBRARY = "~lib/";
const SDK_FOLDER = path.join(packageRoot, "assembly");
const STANDARD_FOLDER = path.dirname(fileURLToPath(import.meta.resolve("assemblyscript/std/assembly/array.ts")));

/** asc makes globals of the exports of a file directly under `~lib`. */
const RUNTIME = `${LIBRARY}cartwright-runtime`;

/** The ways into the SDK. */
const SDK_ENTRIES = new Map([
  [`${LIBRARY}cartwright`, "./assembly/index"],
  [`${LIBRARY}cartwright/hardware`, "../assembly/hardware/index"],
  [`${LIBRARY}cartwright/test`, "../assembly/test/index"],
]);

/** A game sees more of the SDK than asc can read. */
const GAME_ENTRY = "cartwright/assembly/cartwright";

/** A file as asc's parser wants it. `key` is its path in asc's own terms, without `.ts`. */
export interface SourceText {
  key: string;
  text: string;
  /** If it does nothing but re-export another file, the key to look that up by. */
  target?: string;
}

function isFile(file: string): boolean {
  return existsSync(file) && statSync(file).isFile();
}

function reexport(key: string, from: string): SourceText {
  const target = from.startsWith(".") ? path.posix.join(key, from) : LIBRARY + from;
  return { key: `${key}/index`, text: `export * from ${JSON.stringify(from)};`, target };
}

/** Finds the files of a game, of the SDK, of npm packages and of the standard library. */
export class Sources {
  /** What the game's own files have last become, which is all that asc sees of them. */
  translation!: Translation;

  private readonly root: string;
  private readonly files = new Map<string, SourceFile>();
  private readonly translations = new Map<asc.Source, Translation>();
  private readonly texts = new Map<string, string>();
  private readonly packageFolders = new Map([["cartwright", packageRoot]]);

  constructor(root: string) {
    this.root = root;
  }

  /** The files that were read from disk. */
  get inputs(): string[] {
    return [...this.texts.keys()];
  }

  /** The files whose exports are globals. */
  globalFiles(): SourceText[] {
    const standard = [...standardLibrary.keys()].filter((name) => !name.includes("/"));
    const runtime = this.read(RUNTIME, path.join(SDK_FOLDER, "runtime", "index.ts"), "sdk");
    return [...standard.map((name) => this.find(LIBRARY + name)!), runtime];
  }

  entry(file: string): FoundFile {
    const key = path.relative(this.root, file).replaceAll(path.sep, "/").replace(/\.ts$/, "");
    return { ...this.read(key, file, "game"), path: file, isGame: true };
  }

  /** Resolves an import as it is written. */
  resolve(specifier: string, importer: FoundFile): FoundFile | undefined {
    const name = specifier === "cartwright" && importer.isGame ? GAME_ENTRY : specifier.replace(/\.[jt]s$/, "");
    let found = this.find(
      name.startsWith(".") ? path.posix.join(path.posix.dirname(importer.key), name) : LIBRARY + name,
      importer.key,
    );
    while (found?.target) found = this.find(found.target, importer.key);
    const file = found && this.files.get(found.key);
    return file && file.origin !== "standard"
      ? { ...found!, path: file.path, isGame: file.origin === "game" }
      : undefined;
  }

  /** Resolves an import, which asc has already made relative to the root or to `~lib`. */
  find(key: string, importerKey?: string): SourceText | undefined {
    if (!key.startsWith(LIBRARY)) return this.readModule(key, path.resolve(this.root, key), "game");
    const name = key.slice(LIBRARY.length);
    const standard = standardLibrary.get(name);
    if (standard !== undefined) {
      this.files.set(key, { path: path.join(STANDARD_FOLDER, `${name}.ts`), name: `${key}.ts`, origin: "standard" });
      return { key, text: standard };
    }
    const sdkEntry = SDK_ENTRIES.get(key);
    return sdkEntry ? reexport(key, sdkEntry) : this.findInPackage(key, importerKey);
  }

  addGenerated(source: asc.Source, translation: Translation): void {
    markGenerated(source);
    this.translations.set(source, (this.translation = translation));
  }

  fileOf(key: string): SourceFile | undefined {
    return this.files.get(key);
  }

  /** Who wrote this part of what asc reads. No one did, if the compiler has made it up. */
  fileAt(range: asc.Range): SourceFile | undefined {
    return this.files.get(isGenerated({ range }) ? (this.originOf(range)?.fileKey ?? "") : range.source.internalPath);
  }

  positionAt(range: asc.Range): Position | undefined {
    const origin = this.originOf(range);
    const file = origin ? this.files.get(origin.fileKey) : this.fileAt(range);
    return file && { file, line: origin?.line ?? range.source.lineAt(range.start), inlined: undefined };
  }

  lastLineAt(range: asc.Range): number {
    return this.originOf(range)?.lastLine ?? range.source.lineAt(range.end);
  }

  locationAt(range: asc.Range): Location {
    const { source, start, end } = range;
    const file = this.files.get(source.internalPath)?.path ?? source.normalizedPath;
    if (isGenerated({ range })) return this.originOf(range)?.location() ?? { file };
    const lineStart = source.text.lastIndexOf("\n", start - 1) + 1;
    const lineText = /.*/.exec(source.text.slice(lineStart))![0];
    const column = start - lineStart + 1;
    const length = Math.max(1, Math.min(end - start, lineText.length - column + 1));
    return { file, line: source.lineAt(start), column, length, lineText };
  }

  /** One of asc's names, as the game's author would know it. */
  titleOf(internalName: string): string {
    return this.translation.titleOf(internalName);
  }

  private originOf(range: asc.Range): ReturnType<Translation["originOf"]> {
    if (!isGenerated({ range })) return undefined;
    // A statement's semicolon is outside its marks.
    const end = range.source.text[range.end - 1] === ";" ? range.end - 1 : range.end;
    return this.translations.get(range.source)!.originOf(range.start, end);
  }

  private findInPackage(key: string, importerKey: string | undefined): SourceText | undefined {
    const [, name, inner] = /^~lib\/((?:@[^/]+\/)?[^/]+)(?:\/(.+))?$/.exec(key) ?? [];
    const folder = name && this.packageFolder(name, importerKey);
    if (!folder) return undefined;
    const origin = name === "cartwright" ? "sdk" : "package";
    const direct = inner ? this.readModule(key, path.join(folder, inner), origin) : undefined;
    if (direct || origin === "sdk") return direct;
    const main = this.mainOf(folder);
    if (main === undefined) return undefined;
    // A subpath may also start from the folder of the main file, which is usually `assembly`.
    const target = inner ? path.posix.join(path.posix.dirname(main), inner) : main.replace(/\.ts$/, "");
    if (target === "index") return this.read(`${key}/index`, path.join(folder, main), origin);
    const exists = [`${target}.ts`, `${target}/index.ts`].some((file) => isFile(path.join(folder, file)));
    return exists ? reexport(key, `${name}/${target}`) : undefined;
  }

  /** A package's main AssemblyScript file, from its folder. */
  private mainOf(folder: string): string | undefined {
    const manifest = parse(this.readText(path.join(folder, "package.json"))) as { ascMain?: unknown } | undefined;
    const declared = typeof manifest?.ascMain === "string" ? [path.posix.normalize(manifest.ascMain)] : [];
    return [...declared, "index.ts", "assembly/index.ts"].find((file) => isFile(path.join(folder, file)));
  }

  private packageFolder(name: string, importerKey: string | undefined): string | undefined {
    if (this.packageFolders.has(name)) return this.packageFolders.get(name);
    const importer = importerKey === undefined ? undefined : this.files.get(importerKey);
    let folder = importer?.origin === "package" ? realpathSync(importer.path) : path.resolve(this.root);
    for (; ; folder = path.dirname(folder)) {
      const candidate = path.join(folder, "node_modules", name);
      if (isFile(path.join(candidate, "package.json"))) {
        this.packageFolders.set(name, candidate);
        return candidate;
      }
      if (folder === path.dirname(folder)) return undefined;
    }
  }

  private readModule(key: string, base: string, origin: Origin): SourceText | undefined {
    if (isFile(`${base}.ts`)) return this.read(key, `${base}.ts`, origin);
    const index = path.join(base, "index.ts");
    return isFile(index) ? this.read(`${key}/index`, index, origin) : undefined;
  }

  private read(key: string, file: string, origin: Origin): SourceText {
    if (!this.files.has(key)) this.files.set(key, { path: file, name: `${key.replace(LIBRARY, "")}.ts`, origin });
    return { key, text: this.readText(file) };
  }

  private readText(file: string): string {
    if (!this.texts.has(file)) this.texts.set(file, new TextDecoder().decode(readFileSync(file)));
    return this.texts.get(file)!;
  }
}
