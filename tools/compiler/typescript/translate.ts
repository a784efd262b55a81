// From a game's TypeScript to one file of plain AssemblyScript. docs/internals/architecture.md describes the stages.
import type ts from "typescript";
import { type Diagnostic, DiagnosticError, type Location } from "../../diagnostics/diagnostic.ts";
import { ADVICE } from "./checking/advice.ts";
import type { Checked } from "./checking/checked.ts";
import { findErrors } from "./checking/errors.ts";
import { withinStack } from "./checking/limits.ts";
import { adviseAt, locationOf } from "./checking/locations.ts";
import { type FoundFile, ProgramReader, type Resolve } from "./checking/program.ts";
import { checkUncalled } from "./checking/uncalled.ts";
import { exportsOf, filesInOrder, topLevelOf } from "./modules.ts";
import { GENERATED_NAME } from "./output/definitions.ts";
import { type Borrowed, importPath } from "./output/native-names.ts";
import type { Positions } from "./output/positions.ts";
import { LOWERING } from "./syntax/table.ts";
import { World } from "./world.ts";

export type { FoundFile };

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

function writeProgram(world: World, files: ts.SourceFile[]): string {
  const { checked, flows } = world;
  const topLevels = files.filter((file) => !checked.isNative(file)).map((file) => topLevelOf(checked, file));
  for (const each of topLevels) world.reach(each);
  // Writing goes by constants and layouts that were not known before, and on rare occasions finds more that can flow.
  for (;;) {
    world.solve();
    world.errors.clear();
    world.nativeNames.borrowed.length = 0;
    world.coroutines.clear();
    world.isWriting = true;
    world.layout.start();
    const text = world.definitions.write(
      [...topLevels.map((each) => world.write(each)), "$$finishPendingWork();", ...exportsOf(world)].join("\n"),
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
  const start = (node as ts.HasModifiers).modifiers && (node as ts.NamedDeclaration).name?.getStart();
  return {
    fileKey: keys.get(file)!,
    line: lineAt(start ?? node.getStart()),
    lastLine: lineAt(node.end),
    location: () => locationOf(node),
  };
}

/** These hold neither the world nor the checker, which take much memory in a large game. */
function questionsAbout(
  positions: Positions,
  titles: ReadonlyMap<string, string | undefined>,
  constants: World["constants"],
  keys: ReadonlyMap<ts.SourceFile, string>,
  prefix: string,
): Pick<Translation, "originOf" | "titleOf" | "isFrozen" | "isConstant"> {
  const origins = new Map<ts.Node, Origin>();
  const titled = (part: string): string => {
    const [name] = part.match(GENERATED_NAME) ?? [];
    const title = name && part.startsWith(name) && titles.get(name);
    return title ? title + part.slice(name.length) : prefix + part;
  };
  return {
    originOf: (start, end) => {
      const node = positions.nodeAt(start, end);
      if (node && !origins.has(node)) origins.set(node, originAt(node, keys));
      return node && origins.get(node);
    },
    titleOf: (name) => name.split(prefix).reduce((before, part) => before + titled(part)),
    isFrozen: (name) => constants.get(name) === "frozen",
    isConstant: (name) => constants.has(name),
  };
}

function translateChecked(checked: Checked, isDebug: boolean): Translation {
  const world = new World(checked, LOWERING, isDebug);
  const text = writeProgram(world, [...checked.libraryFiles, ...filesInOrder(checked)]);
  const { definitions, positions, hasClosures } = world;
  const [borrowed, constants] = [[...world.nativeNames.borrowed], new Map(world.constants)];
  const notes = world.floatNotes.repeated(positions.written()).map((node) => adviseAt(node, ADVICE.float, "note"));
  checkUncalled(world);
  if (world.errors.size > 0)
    throw new DiagnosticError([...world.errors].map(([node, advice]) => adviseAt(node, advice)));
  const keys = new Map(checked.program.getSourceFiles().map((file) => [file, checked.keyOf(file)]));
  const questions = questionsAbout(
    positions,
    definitions.titles(),
    constants,
    keys,
    `${checked.keyOf(checked.entry)}/`,
  );
  return { text, borrowed, hasClosures, notes, ...questions };
}

/** Throws the game's errors, all at once. */
export function translate(entry: FoundFile, resolve: Resolve, isDebug: boolean): Translation {
  return withinStack(entry.path, () => {
    const reader = new ProgramReader(entry, resolve);
    const checked = reader.read();
    const errors = findErrors(checked, reader);
    if (errors.length > 0) throw new DiagnosticError(errors);
    return translateChecked(checked, isDebug);
  });
}
