import { readFileSync } from "node:fs";
import path from "node:path";
import asc from "assemblyscript/asc";
import type { Transform } from "assemblyscript/asc";
import FixedTransform from "../../tools/compiler/asc/transform.ts";

const ROOT = path.resolve(import.meta.dirname, "../..");
const ENTRY = "program.ts";

/** asc's type for a transform lists helpers that ours do not use. */
export const asTransform = (transform: FixedTransform) => transform as Transform;

export interface Compiled {
  binary?: Uint8Array<ArrayBuffer>;
  /** The module in the text format, unoptimised. */
  text: string;
  diagnostics: { severity: "error" | "warning"; message: string; line: number }[];
}

/** Compiles AssemblyScript as if it were a file at the top of the repository: it imports `./assembly/math/fixed`. */
export async function compileWasm(source: string, options: { transform?: boolean } = {}): Promise<Compiled> {
  const compiled: Compiled = { text: "", diagnostics: [] };
  const flags = ["--outFile", "out.wasm", "--textFile", "out.wat", "--runtime", "stub", "--debug"];
  const { error } = await asc.main([ENTRY, ...flags, "--exportStart", "start"], {
    transforms: options.transform === false ? [] : [asTransform(new FixedTransform())],
    readFile(name) {
      if (name === ENTRY) return source;
      try {
        return name.endsWith(".ts") ? readFileSync(path.join(ROOT, name), "utf8") : null;
      } catch {
        return null;
      }
    },
    writeFile(_name, contents) {
      if (typeof contents === "string") compiled.text = contents;
      else compiled.binary = new Uint8Array(contents);
    },
    reportDiagnostic({ category, message, range }) {
      if (category < 2) return;
      const line = source.slice(0, range?.start).split("\n").length;
      const file = range && range.source.normalizedPath !== ENTRY ? `${range.source.normalizedPath}: ` : "";
      compiled.diagnostics.push({ severity: category === 2 ? "warning" : "error", message: file + message, line });
    },
  });
  if (error && !compiled.diagnostics.some(({ severity }) => severity === "error")) throw error;
  return compiled;
}

export interface Program {
  /** The exported functions. A Fixed crosses in either direction as its raw number of 256ths. */
  exports: Record<string, (...values: number[]) => number>;
  /** Reads a string that a function returned. */
  string(address: number): string;
  text: string;
}

/** Compiles AssemblyScript, which must draw no warning, and starts it under Node. */
export async function runWasm(source: string): Promise<Program> {
  const { binary, text, diagnostics } = await compileWasm(source);
  if (!binary || diagnostics.length > 0) {
    throw new Error(diagnostics.map(({ line, message }) => `line ${line}: ${message}`).join("\n"));
  }
  const abort = (message: number): never => {
    throw new Error(message ? string(message) : "abort");
  };
  const { instance } = await WebAssembly.instantiate(binary, { env: { abort }, exceptions: { failAt: abort } });
  const string = (address: number): string => {
    const bytes = Buffer.from((instance.exports.memory as WebAssembly.Memory).buffer);
    return bytes.toString("utf16le", address, address + bytes.readUInt32LE(address - 4));
  };
  const exports = instance.exports as Program["exports"];
  exports.start();
  return { exports, string, text };
}

/** A seeded source of whole numbers from `low` to `high` inclusive. */
export function seededIntegers(seed: number): (low: number, high: number) => number {
  let state = BigInt(seed);
  return (low, high) => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return low + Math.floor((Number(state >> 11n) / 2 ** 53) * (high - low + 1));
  };
}
