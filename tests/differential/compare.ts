import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect } from "vitest";
import { type ProgramOptions, runProgram } from "../support/rom.ts";
import { scratchFolders } from "../support/scratch.ts";

const ASC = fileURLToPath(import.meta.resolve("assemblyscript/bin/asc.js"));
const MAX_FRAMES = 60_000;

const folderWith = scratchFolders();

/** What a program logs when asc's own command compiles it, in a process that has none of Cartwright's hooks. */
export async function runUnderNode(source: string, files: Record<string, string> = {}) {
  const cwd = folderWith({ ...files, "main.ts": source });
  // With asc's collector, what the string encoders give can depend on the layout of the heap. The stub frees nothing.
  const flags = ["--outFile", "main.wasm", "--exportStart", "start", "--debug", "--runtime", "stub"];
  // Without the first flag, asc starts a second process to set it.
  await promisify(execFile)(process.execPath, ["--enable-source-maps", ASC, "main.ts", ...flags], { cwd });

  const lines: string[] = [];
  const string = (address: number) => {
    const bytes = Buffer.from((instance.exports.memory as WebAssembly.Memory).buffer);
    return address ? bytes.toString("utf16le", address, address + bytes.readUInt32LE(address - 4)) : "";
  };
  const env = {
    "console.log": (text: number) => lines.push(string(text)),
    seed: () => 1,
    abort: (message: number, file: number, line: number) => {
      throw new Error(`Under Node, ${string(file)}:${line} aborted after "${lines.at(-1)}": ${string(message)}`);
    },
  };
  const { instance } = await WebAssembly.instantiate(readFileSync(path.join(cwd, "main.wasm")), { env });
  (instance.exports.start as () => void)();
  return lines;
}

/** Holds the console's log to Node's, in each of the given kinds of build. Only a package keeps asc's meaning whole. */
export async function expectSameLog(source: string, files: Record<string, string>, builds: ProgramOptions[]) {
  const expected = await runUnderNode(source, files);
  expect(expected.length).toBeGreaterThan(0);
  const contents = Object.entries({ ...files, "index.ts": source, "package.json": "{}" });
  const installed = Object.fromEntries(contents.map(([name, text]) => [`node_modules/program/${name}`, text]));
  for (const build of builds) {
    const actual = await runProgram('import "program";', { ...build, files: installed, maxFrames: MAX_FRAMES });
    expect(actual, `built with ${JSON.stringify(build)}`).toEqual(expected);
  }
}

/** A file in programs/. */
export function programText(name: string) {
  return readFileSync(path.join(import.meta.dirname, "programs", name), "utf8");
}
