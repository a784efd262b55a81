// From a game's TypeScript to one file of plain AssemblyScript. docs/internals/architecture.md describes the stages.
import ts from "../../system/typescript.cts";
import { type Diagnostic, DiagnosticError, type Location } from "../../diagnostics/diagnostic.ts";
import { ADVICE } from "./checking/advice.ts";
import type { Checked } from "./checking/checked.ts";
import { findErrors } from "./checking/errors.ts";
import { withinStack } from "./checking/limits.ts";
import { adviseAt, locationOf } from "./checking/locations.ts";
import { type FoundFile, ProgramReader, type Resolve } from "./checking/program.ts";
import { checkUncalled } from "./checking/uncalled.ts";
import { exportsOf, filesInOrder, reachTopLevel } from "./modules.ts";
import { GENERATED_NAME } from "./output/definitions.ts";
import { type Borrowed, importPath } from "./output/native-names.ts";
import type { PlacedText } from "./output/positions.ts";
import { type LineMoves, Reviser } from "./revision/reviser.ts";
import { LOWERING } from "./syntax/table.ts";
import { World } from "./world.ts";

export type { FoundFile, LineMoves };

/** Where a piece of the generated text comes from. */
export interface Origin {
  fileKey: string;
  line: number;
  lastLine: number;
  location(): Location;
}

export interface Translation {
  text: string;
  /** Nothing, for code that the compiler has made up. */
  originOf(start: number, end: number): Origin | undefined;
  /** One of asc's names, with each generated name in it put back as its author would know it. */
  titleOf(internalName: string): string;
  /** Whether a global gets its one value from the assignment to it in top-level code. */
  isConstant(name: string): boolean;
  /** Whether what it holds is declared read-only too. */
  isFrozen(name: string): boolean;
  borrowed: readonly Borrowed[];
  /** Whether any function takes its closure as a last parameter. */
  hasClosures: boolean;
  notes: Diagnostic[];
  /** Takes the new texts of some of the game's files, by path. It throws their errors, and can then be called again. */
  revise?: (texts: ReadonlyMap<string, string>) => Revision;
}

/** Its text has only what is new or changed. Its names include all earlier ones. */
export interface Revision extends Translation {
  moves: LineMoves[];
}

export interface TranslateOptions {
  isDebug: boolean;
  /** Writes code that could be revised. */
  isRevisable: boolean;
  /** Gives the way to revise it, too. */
  keepsWork: boolean;
}

const SDK = "cartwright/assembly";

/** `$$name` is `name` from the language's runtime. `$as` changes a type and nothing else. */
function heading(text: string, natives: string[]): string {
  const helpers = [...new Set(text.match(/\$\$\w+/g))].map((name) => `${name.slice(2)} as ${name}`);
  return [
    ...natives.map((key) => `import ${importPath(key)};`),
    'import { changetype as $as } from "builtins";',
    `import { Fixed } from "${SDK}/math/fixed";`,
    `import { ${helpers.join(", ")} } from "${SDK}/language/runtime/index";`,
  ].join("\n");
}

function writeProgram(world: World): PlacedText {
  const { checked, flows } = world;
  const files = (world.filesInOrder = [...checked.libraryFiles, ...filesInOrder(checked)]);
  const topLevels = files.filter((file) => !checked.isNative(file)).map((file) => reachTopLevel(world, file));
  // Writing goes by constants and layouts that were not known before, and on rare occasions finds more that can flow.
  for (;;) {
    world.solve();
    world.startWriting();
    const text = world.definitions.write(
      [...topLevels.map((write) => write()), "$$finishPendingWork();", ...exportsOf(world)].join("\n"),
    );
    if (flows.stale.size > 0) continue;
    const natives = files.filter((file) => checked.isNative(file)).map((file) => checked.keyOf(file));
    return world.positions.strip(`${heading(text, natives)}\n${text}`);
  }
}

function originAt(node: ts.Node, keys: ReadonlyMap<ts.SourceFile, string>): Origin {
  const file = node.getSourceFile();
  const lineAt = (position: number): number => file.getLineAndCharacterOfPosition(position).line + 1;
  // A declaration's decorators may stand on earlier lines.
  const named = (node as ts.HasModifiers).modifiers && (node as ts.NamedDeclaration).name?.getStart();
  // A function's block has code of its own only for running off its end.
  const start = ts.isBlock(node) && ts.isFunctionLike(node.parent) ? node.end : named;
  return {
    fileKey: keys.get(file)!,
    line: lineAt(start ?? node.getStart()),
    lastLine: lineAt(node.end),
    location: () => locationOf(node),
  };
}

/** These hold neither the world nor the checker, which take much memory in a large game. */
function questionsAbout(
  placed: PlacedText,
  titles: ReadonlyMap<string, string | undefined>,
  constants: World["constants"],
  keys: ReadonlyMap<ts.SourceFile, string>,
  prefix: string,
): Pick<Translation, "originOf" | "titleOf" | "isFrozen" | "isConstant"> {
  const origins = new Map<ts.Node, [text: string, origin: Origin]>();
  const titled = (part: string): string => {
    const [name] = part.match(GENERATED_NAME) ?? [];
    const title = name && part.startsWith(name) && titles.get(name);
    return title ? title + part.slice(name.length) : prefix + part;
  };
  return {
    originOf: (start, end) => {
      const node = placed.nodeAt(start, end);
      if (!node) return undefined;
      // An edit moves a file's nodes.
      const { text } = node.getSourceFile();
      if (origins.get(node)?.[0] !== text) origins.set(node, [text, originAt(node, keys)]);
      return origins.get(node)![1];
    },
    titleOf: (name) => name.split(prefix).reduce((before, part) => before + titled(part)),
    isFrozen: (name) => constants.get(name) === "frozen",
    isConstant: (name) => constants.has(name),
  };
}

function translationOf(world: World, placed: PlacedText): Translation {
  const { checked, definitions, hasClosures } = world;
  const keys = new Map(checked.program.getSourceFiles().map((file) => [file, checked.keyOf(file)]));
  const prefix = `${checked.keyOf(checked.entry)}/`;
  return {
    text: placed.text,
    borrowed: [...world.nativeNames.borrowed],
    hasClosures,
    notes: world.floatNotes.repeated(placed.written()).map((node) => adviseAt(node, ADVICE.float, "note")),
    ...questionsAbout(placed, definitions.titles(), new Map(world.constants), keys, prefix),
  };
}

function revising(world: World, reader: ProgramReader): Translation["revise"] {
  const reviser = new Reviser(world, reader);
  return (texts) => {
    const { text, moves } = reviser.revise(texts);
    return { ...translationOf(world, world.positions.strip(`${heading(text, [])}\n${text}`)), moves };
  };
}

function translateChecked(checked: Checked, reader: ProgramReader, options: TranslateOptions): Translation {
  const newWorld = (): World => new World(checked, LOWERING, options.isDebug, options.isRevisable);
  const world = newWorld();
  const translation = translationOf(world, writeProgram(world));
  const isSpoilt = checkUncalled(world);
  if (world.errors.size > 0)
    throw new DiagnosticError([...world.errors].map(([node, advice]) => adviseAt(node, advice)));
  if (!options.isRevisable || !options.keepsWork) return translation;
  if (!isSpoilt) return { ...translation, revise: revising(world, reader) };
  const clean = newWorld();
  return { ...translationOf(clean, writeProgram(clean)), revise: revising(clean, reader) };
}

/** Throws the game's errors, all at once. */
export function translate(entry: FoundFile, resolve: Resolve, options: TranslateOptions): Translation {
  return withinStack(entry.path, () => {
    const reader = new ProgramReader(entry, resolve);
    const checked = reader.read();
    const errors = findErrors(checked, reader);
    if (errors.length > 0) throw new DiagnosticError(errors);
    return translateChecked(checked, reader, options);
  });
}
