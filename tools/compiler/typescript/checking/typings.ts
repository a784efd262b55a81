// What the checker knows before it reads a game: JavaScript's library from TypeScript, and AssemblyScript's built-ins.
import { readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import ts from "../../../system/typescript.cts";
import { packageRoot } from "../../../package-root.ts";

const ASSEMBLYSCRIPT_TYPINGS = fileURLToPath(import.meta.resolve("assemblyscript/std/assembly/index.d.ts"));

/** What AssemblyScript's typings declare that JavaScript's, or assembly/editor/game.d.ts, declare too. */
const DECLARED_ELSEWHERE = new Set(
  `Array ArrayBuffer ArrayBufferView ArrayLike Atomics Boolean CallableFunction DataView Date Error Float32Array
  Float64Array Function IArguments Infinity Int16Array Int32Array Int8Array Map Math NaN NewableFunction NonNullable
  Number Object OmitThisParameter RangeError RegExp ReturnType Set StaticArray String Symbol SymbolConstructor
  SyntaxError TemplateStringsArray ThisParameterType TypeError TypedPropertyDescriptor URIError Uint16Array Uint32Array
  Uint8Array Uint8ClampedArray Int64Array Uint64Array TypedArray bool console decodeURI decodeURIComponent encodeURI
  encodeURIComponent isFinite isNaN parseFloat parseInt process crypto`.split(/\s+/),
);

/** AssemblyScript's typings leave these out. They are in assembly/runtime/index.ts. */
const RUNTIME_TYPINGS = `
/** Keeps an object alive, and where it is, until it is unpinned. */
declare function __pin(object: usize): usize;
declare function __unpin(object: usize): void;
declare function __new(size: usize, id: u32): usize;
declare function __collect(): void;
`;

function nameOf(statement: ts.Statement): string | undefined {
  const named = ts.isVariableStatement(statement) ? statement.declarationList.declarations[0] : statement;
  return (named as { name?: ts.Identifier }).name?.text;
}

function assemblyScriptTypings(): string {
  return readFileSync(ASSEMBLYSCRIPT_TYPINGS, "utf8").replace(/^\/\/\/ <reference .*/m, "") + RUNTIME_TYPINGS;
}

/** AssemblyScript's globals, less those that JavaScript has. A game's editor gets the same text. */
export function builtInTypings(): string {
  const text = assemblyScriptTypings();
  const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  const { statements } = ts.createSourceFile("typings.d.ts", text, options);
  return statements
    .filter((each) => !DECLARED_ELSEWHERE.has(nameOf(each) ?? ""))
    .map(({ pos, end }) => text.slice(pos, end))
    .join("");
}

/** The same typings whole, as a module: they say which kinds of number asc's own library takes and gives. */
export function standardTypings(): string {
  return `${assemblyScriptTypings()}\nexport {};\n`;
}

export const GAME_TYPINGS = path.join(packageRoot, "assembly", "editor", "game.d.ts");

/** What AssemblyScript allows and TypeScript does not. An error counts only if it stands with these as well. */
export const LENIENT_TYPINGS = `
interface Array<T> { at(index: number): T; pop(): T; shift(): T }
interface Map<K, V> { get(key: K): V; keys(): K[]; values(): V[]; [key: number]: V }
interface Set<T> { values(): T[] }
interface String { at(index: number): string; codePointAt(index: number): number; repeat(): string; split(): string[] }
${["Int8", "Uint8", "Uint8Clamped", "Int16", "Uint16", "Int32", "Uint32", "Float32", "Float64"]
  .map(
    (kind) =>
      `interface ${kind}Array<TArrayBuffer extends ArrayBufferLike> { at(index: number): number; set<U>(source: U, offset?: number): void }`,
  )
  .join("\n")}
declare function isNaN<T>(value: T): boolean;
declare function isFinite<T>(value: T): boolean;
interface Boolean { toString(radix?: number): string }
interface NumberConstructor { parseInt(text: string, radix?: number): number }
`;
