import type { NativeCode } from "../../rom/native/native-code.ts";
import { DebugSource } from "../debug/debug-source.ts";
import { isRare } from "../ir/frequency.ts";
import type { Global, Layout, Program, Routine, StaticObject, Value } from "../ir/ir.ts";
import type { Reachable } from "../ir/reachable.ts";
import { someStatement } from "../ir/statements.ts";
import type { Place } from "../passes/crash-sites.ts";
import { C_TYPES } from "./c-accesses.ts";
import type { LoweredModule, Macro } from "./lower.ts";
import { type Names, stringLiteral } from "./names.ts";
import { reflectionTable } from "./reflection-table.ts";

export interface Game {
  program: Program;
  reachable: Reachable;
  roots: readonly StaticObject[];
  places: readonly Place[];
  names: Names;
  stackKiB?: number;
  native?: NativeCode;
  /** The classes that `resume.keep` is given, in a build for the dev page. */
  keptClassIds: ReadonlySet<number>;
  /** Empty stand-ins for assets that another object file defines. */
  linkedAssets: ReadonlySet<StaticObject>;
}

/** The runtime makes objects of this class by itself. */
const BUFFER_CLASS_ID = 1;

export function macroDefinition({ name, parameters, body }: Macro): string {
  const list = Array.from({ length: parameters }, (_, index) => `operand${index}`);
  return `#define w2c_c_${name}(${list.join()}) ${body.replaceAll("$", "operand")}`;
}

export function initialiser(value: Value, names: Names): string {
  if (value.kind === "code") return `(u32)${names.of(value.routine)}`;
  if (value.kind === "address") return `(u32)(${names.of(value.object)} + ${value.offset})`;
  if (typeof value.value === "bigint") return `${BigInt.asUintN(64, value.value)}ull`;
  if (value.type === "i32") return `${value.value >>> 0}u`;
  if (Number.isFinite(value.value)) return Object.is(value.value, -0) ? "-0.0" : value.value.toExponential();
  return Number.isNaN(value.value) ? '__builtin_nan("")' : `${Math.sign(value.value)} * __builtin_inf()`;
}

/** An entry of `cw_layouts`, as runtime/marker.c reads it. */
function layoutEntry(layout: Layout, names: Names): string {
  if (layout.kind === "visitor") return `(u32)${names.of(layout.routine)}`;
  if (layout.kind !== "fields") return layout.kind === "array" ? "1" : "2";
  const mask = layout.offsets.reduce((bits, offset) => bits | (1 << (offset / 4)), 0);
  return mask ? `${(mask | 0x8000_0000) >>> 0}u` : "0";
}

export function objectDeclaration(object: StaticObject, names: Names): string {
  return `extern char ${names.of(object)}[] __attribute__((aligned(4)));`;
}

export function variable(global: Global, names: Names): string {
  return `${global.volatile ? "volatile " : ""}${C_TYPES[global.type]} ${names.of(global)}`;
}

/** A game's own code takes fewer branches in GCC's simple order of blocks, and the SDK's takes more. */
function blockOrder({ body }: Routine): string {
  const hasSdkCode = someStatement(body, ({ position }) =>
    /^cartwright\/assembly\/(?!language\/|math\/|runtime\/)/.test(position?.file.name ?? ""),
  );
  return hasSdkCode ? "" : ', optimize("reorder-blocks-algorithm=simple")';
}

/** `isFast` routines are ARM code in IWRAM, and others Thumb code in ROM. */
export function prototype(routine: Routine, names: Names, isFast: boolean, debug?: DebugSource): string {
  const types = debug?.parameterTypes(routine) ?? routine.parameters.map(({ type }) => C_TYPES[type]);
  const parameters = types.join() || "void";
  const signature = `${routine.result ? C_TYPES[routine.result] : "void"} ${names.of(routine)}(${parameters})`;
  const where = isFast ? `section(".iwram.game.${names.of(routine)}")${blockOrder(routine)}` : 'target("thumb")';
  return `${signature} __attribute__((noinline, noclone, ${isRare(routine) ? "cold, " : ""}${where}));`;
}

/** What runtime/runtime.h says that the compiler generates for each game. */
export function runtimeTables(game: Game): string[] {
  const { program, reachable, roots, places, names, native } = game;
  const layouts = program.layouts
    .slice(0, Math.max(BUFFER_CLASS_ID, ...reachable.classIds) + 1)
    .map((layout, id) => (reachable.classIds.has(id) ? layoutEntry(layout, names) : "0"));
  const placeEntries = places.map(
    (place) => `{${stringLiteral(place.file)}, ${place.function ? stringLiteral(place.function) : 0}}`,
  );
  const references = [...reachable.globals].filter(({ managed }) => managed);
  const marks = references.map((global) => `cw_mark(${names.of(global)});`);
  const moves = references.map((global) => `${names.of(global)} = cw_relocate(${names.of(global)});`);
  if (game.keptClassIds.size > 0) marks.push("void cw_markKept(void); cw_markKept();");
  const inSection = (name: string): string => `__attribute__((section(".rodata.${name}"))) ${name}`;
  return [
    `const u32 ${inSection("cw_layouts")}[] = {${layouts.join()}};`,
    `const u32 ${inSection("cw_static_roots")}[] = {${roots.map((root) => `(u32)(${names.of(root)} + 8), `).join("")}0};`,
    `const struct cw_place cw_places[] = {${placeEntries.join()}};`,
    `__attribute__((target("thumb"))) void cw_mark_globals(void) { ${marks.join(" ")} }`,
    `__attribute__((target("thumb"))) void cw_relocate_globals(void) { ${moves.join(" ")} }`,
    ...reflectionTable(game),
    "void cw_startNative(void);",
    `__attribute__((target("thumb"))) void cw_main(void) { ${native ? "cw_startNative(); " : ""}${names.of(program.start)}(); }`,
  ];
}

/** The whole game as one C file, in which GCC can see that nothing else touches its globals. */
export function gameSource(
  game: Game,
  module: LoweredModule,
  functions: readonly string[],
  fast: ReadonlySet<Routine>,
  near: ReadonlyMap<StaticObject, number>,
): string {
  const { program, reachable, names } = game;
  const debug = program.shownGlobals && new DebugSource(game);
  return [
    '#include "game.h"',
    ...module.declarations,
    ...[...reachable.objects].map((object) =>
      near.has(object) ? `#define ${names.of(object)} ((char *)${near.get(object)})` : objectDeclaration(object, names),
    ),
    ...(debug?.typeDeclarations() ?? []),
    // Data may point to a function whose address is taken.
    ...reachable.routines.map(
      (routine) =>
        `${reachable.indirect.has(routine) ? "" : "static "}${prototype(routine, names, fast.has(routine), debug)}`,
    ),
    ...(debug?.declarations((value) => initialiser(value, names)) ?? []),
    ...[...reachable.globals]
      .filter((global) => !program.shownGlobals?.includes(global))
      .map((global) => `static ${variable(global, names)} = ${initialiser(global.initial, names)};`),
    ...module.macros.map(macroDefinition),
    ...runtimeTables(game),
    ...(debug ? functions.map((text, index) => debug.definition(module.routines[index], text)) : functions),
    "",
  ].join("\n");
}
