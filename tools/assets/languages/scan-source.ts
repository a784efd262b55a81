import { existsSync } from "node:fs";
import path from "node:path";
import ts from "../../system/typescript.cts";
import { MessageFinder } from "./message-finder.ts";
import { NO_WORDS, type SourceWords } from "./source-words.ts";

/** Stands for `assets.ts`, which is written only once this scan is done. */
const ASSET_MODULE = "export declare const t: 0, plural: 0, translatable: 0, language: 0;";
const LANGUAGE_NAMES = new Set(["t", "plural", "translatable", "language"]);

/** A file is parsed and bound once for as long as its text stays the same. */
let parsed = new Map<string, ts.SourceFile>();

function normal(file: string): string {
  return path.resolve(file).replaceAll(path.sep, "/");
}

/** The program has no library and no SDK: it serves only to find what the game's own names refer to. */
function programOf(files: readonly string[], assetModule: string, read: (file: string) => string): ts.Program {
  const options = { noLib: true, types: [], target: ts.ScriptTarget.ES2023, module: ts.ModuleKind.ESNext };
  const earlier = parsed;
  parsed = new Map();
  const resolve = (specifier: string, importer: string): ts.ResolvedModuleFull | undefined => {
    const base = normal(path.join(path.dirname(importer), specifier.replace(/\.[jt]s$/, "")));
    const found = [`${base}.ts`, `${base}/index.ts`].find((file) => file === assetModule || existsSync(file));
    return found && specifier.startsWith(".") ? { resolvedFileName: found, extension: ts.Extension.Ts } : undefined;
  };
  return ts.createProgram([...files, assetModule], options, {
    ...ts.createCompilerHost(options),
    getSourceFile(name, version) {
      const text = name === assetModule ? ASSET_MODULE : read(name);
      const known = earlier.get(name);
      return parsed.set(name, known?.text === text ? known : ts.createSourceFile(name, text, version, true)).get(name);
    },
    resolveModuleNameLiterals: (literals, importer) =>
      literals.map(({ text }) => ({ resolvedModule: resolve(text, importer) })),
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
  });
}

export function scanSource(files: readonly string[], assetModule: string, read: (file: string) => string): SourceWords {
  try {
    return scan(programOf(files.map(normal), normal(assetModule), read), normal(assetModule));
  } catch (error) {
    // The compiler says which file is nested too deeply for the stack.
    if (error instanceof RangeError) return NO_WORDS;
    throw error;
  }
}

function isLookedInto(name: ts.Identifier): boolean {
  const { parent } = name;
  if (ts.isImportSpecifier(parent)) return /^[A-Z_].*(Name|Id)$/.test(name.text);
  const isLast =
    (ts.isPropertyAccessExpression(parent) && parent.name === name) ||
    (ts.isQualifiedName(parent) && parent.right === name);
  const whole = isLast ? parent : name;
  return (
    ts.isTypeQueryNode(whole.parent) ||
    (ts.isElementAccessExpression(whole.parent) && whole.parent.expression === whole)
  );
}

function scan(program: ts.Program, assetModule: string): SourceWords {
  const module = program.getSourceFile(assetModule)!;
  const characters = new Set<string>();
  const lookedInto = new Set<string>();
  const calls: (ts.CallExpression | ts.NewExpression)[] = [];
  const mentions: ts.Identifier[] = [];
  let fontNames: Set<string> | undefined = new Set();

  const pending: ts.Node[] = program
    .getSourceFiles()
    .filter((file) => file !== module)
    .toReversed();
  for (let node = pending.pop(); node; node = pending.pop()) {
    const { parent } = node;
    if (ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node)) {
      for (const character of node.text) if (character > "\x7f") characters.add(character);
    } else if (ts.isCallExpression(node) || ts.isNewExpression(node)) calls.push(node);
    else if (ts.isIdentifier(node) && LANGUAGE_NAMES.has(node.text)) {
      if (ts.isImportOrExportSpecifier(parent) || ts.isPropertyAccessExpression(parent)) mentions.push(node);
    } else if (
      ts.isIdentifier(node) &&
      node.text === "fonts" &&
      !(ts.isImportSpecifier(parent) && !parent.propertyName)
    ) {
      if (ts.isPropertyAccessExpression(parent) && parent.expression === node) fontNames?.add(parent.name.text);
      else fontNames = undefined;
    }
    if (ts.isIdentifier(node) && isLookedInto(node)) lookedInto.add(node.text);
    const children: ts.Node[] = [];
    node.forEachChild((child) => void children.push(child));
    for (const child of children.toReversed()) pending.push(child);
  }

  const words = {
    ...NO_WORDS,
    characters: [...characters].sort().join(""),
    lookedInto: [...lookedInto].sort(),
    fontNames: fontNames && [...fontNames].sort(),
  };
  if (mentions.length === 0) return words;
  const finder = new MessageFinder(program.getTypeChecker(), calls);
  if (!mentions.some((name) => finder.declarationOf(name)?.getSourceFile() === module)) return words;
  return { ...words, usesLanguages: true, ...finder.find(module) };
}
