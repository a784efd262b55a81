import { setImmediate } from "node:timers/promises";
import { inspect } from "node:util";
import { runInNewContext } from "node:vm";
import ts from "typescript";

const COMPILER_OPTIONS = {
  module: ts.ModuleKind.CommonJS,
  target: ts.ScriptTarget.ES2022,
  useDefineForClassFields: false,
};

/** What a file logs when TypeScript's own compiler and Node run it. Whatever it imports is `imported`. */
export async function logOfNode(source: string, imported = "") {
  const lines: string[] = [];
  const show = (value: unknown) =>
    typeof value === "string" ? value : inspect(value, { breakLength: Infinity, compact: true });
  const log = (...values: unknown[]) => lines.push(...values.map(show).join(" ").split("\n"));
  // A context of its own, since asc changes the built-in prototypes of this one.
  const run = (text: string) => {
    const exports = {};
    const { outputText } = ts.transpileModule(`${text}\nexport {};`, { compilerOptions: COMPILER_OPTIONS });
    runInNewContext(outputText, { exports, console: { log }, queueMicrotask, require: () => run(imported) });
    return exports;
  };
  run(source);
  await setImmediate();
  return lines;
}
