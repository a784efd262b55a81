import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { type Diagnostic, DiagnosticError, fail } from "../../diagnostics/diagnostic.ts";
import { digest } from "../../system/fingerprint.ts";
import { replaceFile } from "../../system/replace-file.ts";
import { withTemporaryFolder } from "../../system/temporary-folder.ts";
import type { Toolchain } from "../../toolchain/arm-compiler.ts";
import { ToolError, captureTool, runTool } from "../run-tool.ts";
import { readCallGraph } from "./call-graph.ts";
import { compilerDiagnostics } from "./gcc-messages.ts";
import type { NativeCode, NativeFunction } from "./native-code.ts";

export interface NativeJob {
  folder: string;
  /** All that the folder holds, by path from it, with forward slashes. */
  files: ReadonlyMap<string, Uint8Array>;
  toolchain: Toolchain;
  /** For this folder's objects alone. */
  cacheFolder: string;
}

/** One source or library, as the cache holds it. */
interface Part {
  /** In Base64. */
  object: string;
  messages: string;
  callGraph: string;
  symbols: string;
}

const SOURCE = /\.[csS]$/;
const LIBRARY = /\.[ao]$/;
const INCLUDES_SOURCE = /include\s*["<][^">\n]*\.[csS][">]/;
const FLAGS = ["-mcpu=arm7tdmi", "-g", "-fno-diagnostics-show-caret", "-fdiagnostics-column-unit=byte"];
const C_FLAGS = [
  "-std=gnu17",
  "-O2",
  "-ffunction-sections",
  "-fdata-sections",
  "-fno-strict-aliasing",
  "-fcallgraph-info=su",
  "-Werror=implicit-function-declaration",
];

/** The names `*.iwram.c` and `*.arm.c`, and preprocessing every assembly file, are devkitARM's conventions. */
function flagsFor(name: string, includes: readonly string[]): string[] {
  const mode = /\.(iwram|arm)\.c$/.test(name) ? "-marm" : "-mthumb";
  return [...FLAGS, ...includes, ...(name.endsWith(".c") ? [mode, ...C_FLAGS] : ["-marm", "-x", "assembler-with-cpp"])];
}

/** `copy` holds the sources. On Windows, GCC garbles a path with letters outside the local code page. */
async function compilePart(
  { folder, toolchain }: NativeJob,
  name: string,
  flags: string[],
  copy: string,
): Promise<Part> {
  const stem = `.${digest(name).slice(0, 12)}`;
  const output = LIBRARY.test(name) ? `./${name}` : `${stem}.o`;
  try {
    const args = [...flags, `-fdebug-prefix-map=${copy}=${folder}`, "-c", `./${name}`, "-o", output];
    const messages = SOURCE.test(name) ? (await captureTool(toolchain.gcc, args, copy)).stderr : "";
    const symbols = await runTool(
      toolchain.tool("nm"),
      ["--format=sysv", "--defined-only", "--extern-only", output],
      copy,
    );
    const graph = path.join(copy, `${stem}.ci`);
    const callGraph = existsSync(graph) ? readFileSync(graph, "utf8") : "";
    return { object: readFileSync(path.join(copy, output), "base64"), messages, callGraph, symbols };
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    const diagnostics = compilerDiagnostics(error.output, folder, name);
    if (diagnostics.some(({ severity }) => severity === "error")) throw new DiagnosticError(diagnostics);
    return fail(error.message.trim(), { location: { file: path.join(folder, name) } });
  }
}

/** Compiles the files that the cache lacks, side by side, and reports the mistakes in all of them. */
async function compileParts(job: NativeJob, names: readonly string[]): Promise<Part[]> {
  const { files, toolchain, cacheFolder } = job;
  const includeFolders = [...files.keys()].flatMap((name) => /^(.*\/)?include(?=\/)/.exec(name)?.[0] ?? []);
  const includes = [".", ...new Set(includeFolders)].map((folder) => `-I./${folder}`);
  const sharesSources = [...files.values()].some((bytes) =>
    INCLUDES_SOURCE.test(Buffer.from(bytes).toString("latin1")),
  );
  const shared = [...files].flatMap(([name, bytes]) =>
    sharesSources || !names.includes(name) ? [name, digest(bytes)] : [],
  );
  const parts = names.map((name) => {
    const flags = flagsFor(name, includes);
    const key = digest(JSON.stringify([toolchain, job.folder, shared, flags, name, digest(files.get(name)!)]));
    const file = path.join(cacheFolder, `${key.slice(0, 24)}.json`);
    return { name, flags, file, part: existsSync(file) ? (JSON.parse(readFileSync(file, "utf8")) as Part) : undefined };
  });

  const missing = parts.filter(({ part }) => !part);
  const mistakes = new Map<string, readonly Diagnostic[]>();
  const work = async (copy: string): Promise<void> => {
    for (let next = missing.shift(); next; next = missing.shift()) {
      try {
        next.part = await compilePart(job, next.name, next.flags, copy);
        replaceFile(next.file, JSON.stringify(next.part));
      } catch (error) {
        if (!(error instanceof DiagnosticError)) throw error;
        mistakes.set(next.name, error.diagnostics);
      }
    }
  };
  if (missing.length > 0) {
    await withTemporaryFolder(async (copy) => {
      for (const [name, bytes] of files) {
        mkdirSync(path.dirname(path.join(copy, name)), { recursive: true });
        writeFileSync(path.join(copy, name), bytes);
      }
      await Promise.all(Array.from({ length: availableParallelism() }, () => work(copy)));
    });
    if (mistakes.size > 0) throw new DiagnosticError(distinct(names.flatMap((name) => mistakes.get(name) ?? [])));
    const stale = readdirSync(cacheFolder).filter((name) => name.endsWith(".json"));
    for (const file of stale.map((name) => path.join(cacheFolder, name))) {
      if (!parts.some((each) => each.file === file)) rmSync(file, { force: true });
    }
  }
  return parts.map(({ part }) => part!);
}

/** A mistake in a header is reported for each file that includes it. */
function distinct(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return [...new Map(diagnostics.map((diagnostic) => [JSON.stringify(diagnostic), diagnostic])).values()];
}

/** Compiles a game's own C and assembly, and gives GCC's warnings. */
export async function compileNative(job: NativeJob): Promise<{ code: NativeCode; diagnostics: Diagnostic[] }> {
  const { folder, files } = job;
  const foreign = [...files.keys()].find((name) => /\.(cpp|cc|cxx|rs)$/.test(name));
  if (foreign) {
    fail("Only C and assembly are compiled", {
      location: { file: path.join(folder, foreign) },
      fix: "Build it into a .a library that has C functions, and put that here.",
    });
  }
  const names = [...files.keys()].filter((name) => SOURCE.test(name) || LIBRARY.test(name));
  const parts = await compileParts(job, names);

  const stackUseOf = readCallGraph(parts.map(({ callGraph }) => callGraph).join(""));
  const functions = new Map<string, NativeFunction>();
  for (const { symbols } of parts) {
    for (const [, name, type] of symbols.matchAll(/^(\S+?) *\|\w+\| *\w *\| *(FUNC|NOTYPE)\|/gm)) {
      functions.set(name, { isTyped: type === "FUNC", ...stackUseOf(name) });
    }
  }
  const objects = names.map((name, index): [string, Uint8Array] => [
    `native-${index}${/\.iwram\.[csS]$/.test(name) ? "-iwram" : ""}${name.endsWith(".a") ? ".a" : ".o"}`,
    Buffer.from(parts[index].object, "base64"),
  ]);
  const diagnostics = distinct(
    parts.flatMap(({ messages }, index) => compilerDiagnostics(messages, folder, names[index])),
  );
  return { code: { folder, objects: new Map(objects), functions }, diagnostics };
}
