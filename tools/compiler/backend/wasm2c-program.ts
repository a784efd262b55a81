import { constants, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { compileFunction } from "node:vm";

// wabt has wasm2c only as a command: a script that Emscripten made. Starting Node for it takes several times as long as
// its work, so the script runs here instead, as a function that is given a `process` of its own.

const SCRIPT = fileURLToPath(import.meta.resolve("wabt/bin/wasm2c"));
/** Takes the place of the script's one run. Its `callMain` never frees the stack that the arguments take. */
const ENDING = `return createWasm().then(() => {
  Module.noInitialRun = true;
  run();
  return (args) => {
    const top = stackAlloc(0);
    const status = callMain(args);
    stackAlloc(stackAlloc(0) - top);
    return status;
  };
});`;

type Main = (args: string[]) => number | undefined;

/** One instance serves every run, since V8 answers a few new memories with a whole collection. */
let started: Promise<Main> | undefined;

function start(): Promise<Main> {
  const text = readFileSync(SCRIPT, "utf8")
    .replace(/^#!.*/, "")
    .replace(/createWasm\(\);run\(\);\s*$/, ENDING);
  const script = compileFunction(text, ["process", "WebAssembly", "require", "__dirname"], { filename: SCRIPT });
  const ownProcess = {
    argv: [process.execPath, "wasm2c"],
    versions: process.versions,
    platform: process.platform,
    cwd: (): string => process.cwd(),
    binding: (): object => ({ fs: constants }),
  };
  const instantiate = async (binary: BufferSource, imports: WebAssembly.Imports): Promise<object> => ({
    instance: new WebAssembly.Instance(new WebAssembly.Module(binary), imports),
  });
  const webAssembly = { instantiate, RuntimeError: WebAssembly.RuntimeError };
  return script(ownProcess, webAssembly, createRequire(SCRIPT), path.dirname(SCRIPT)) as Promise<Main>;
}

/** Runs wasm2c with a command line, whose paths are absolute. */
export async function runWasm2c(args: readonly string[]): Promise<void> {
  try {
    const status = (await (started ??= start()))([...args]);
    if (status !== 0) throw new Error(`wasm2c ended with status ${status}`);
  } catch (error) {
    // A run that was cut short may have left anything in its memory.
    started = undefined;
    throw error;
  }
}
