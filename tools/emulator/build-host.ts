import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { copyFile, mkdir, readFile, readdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fail } from "../diagnostics/diagnostic.ts";
import { packageRoot } from "../package-root.ts";
import { runProgram } from "../system/processes.ts";
import { moveIntoPlace } from "../system/replace-file.ts";
import { withTemporaryFolder } from "../system/temporary-folder.ts";
import { type Machine, cacheDirectory, executableName, pathsOf, thisMachine } from "../toolchain/machine.ts";
import { type HostRecipe, explainUnsupportedLibmgba, hostRecipe, testHostFixes } from "../toolchain/test-host.ts";

const SOURCES = join(packageRoot, "tools", "emulator", "host");
const FLAGS = ["-std=gnu11", "-O2"];
const VERSION_PROGRAM = `#include <mgba/flags.h>
#include <mgba/core/version.h>
#include <stdio.h>
int main(void) { return fputs(projectVersion, stdout) < 0; }
`;

const builds = new Map<string, Promise<string>>();

/** The environment for the host and its compiler, which on Windows find their DLLs through PATH. */
export function hostEnvironment(machine: Machine = thisMachine()): NodeJS.ProcessEnv {
  const { libraryFolder } = hostRecipe(machine);
  if (libraryFolder === undefined) return machine.env;
  const name = Object.keys(machine.env).find((key) => key.toUpperCase() === "PATH") ?? "PATH";
  return { ...machine.env, [name]: libraryFolder + pathsOf(machine).delimiter + (machine.env[name] ?? "") };
}

async function runCompiler(machine: Machine, recipe: HostRecipe, args: string[], cwd: string): Promise<string> {
  const options = { cwd, env: hostEnvironment(machine) };
  try {
    return await runProgram(recipe.compiler, [...FLAGS, ...recipe.compileFlags, ...args], options);
  } catch (error) {
    const { code, stderr } = error as { code: string | number; stderr: string };
    const fixes = testHostFixes(machine);
    // Without its command line tools, macOS has a `cc` that only offers to install them.
    if (typeof code === "string" || stderr.includes("xcode-select")) {
      fail(`The strict emulator needs a C compiler, and \`${recipe.compiler}\` cannot be run (${code}).`, {
        fix: fixes.compiler,
      });
    }
    const isMissing = /mgba\/flags\.h.*(No such file|not found)/.test(stderr);
    const cause = isMissing ? "they are not installed." : `could not be compiled:\n${stderr.trim()}`;
    return fail(`The strict emulator needs libmgba 0.10 and its headers, and ${cause}`, { fix: fixes.libmgba });
  }
}

/** Asks the installed library, as its headers do not say. */
export function readLibmgbaVersion(machine: Machine): Promise<string> {
  const recipe = hostRecipe(machine);
  return withTemporaryFolder(async (folder) => {
    await writeFile(join(folder, "version.c"), VERSION_PROGRAM);
    await runCompiler(machine, recipe, ["version.c", ...recipe.linkFlags, "-o", "version.exe"], folder);
    return runProgram(join(folder, "version.exe"), [], { env: hostEnvironment(machine) }).catch((error: Error) =>
      fail(`libmgba cannot be loaded: ${error.message.trim()}`, { fix: testHostFixes(machine).libmgba }),
    );
  });
}

async function build(machine: Machine, recipe: HostRecipe, cache: string): Promise<string> {
  const files = (await readdir(SOURCES)).sort();
  // The host reaches into mGBA's structures, so other headers need another build.
  const headers = await runCompiler(machine, recipe, ["-E", "-P", "host.h"], SOURCES);
  const hash = createHash("sha256")
    .update(JSON.stringify([FLAGS, recipe.linkFlags]))
    .update(headers);
  for (const file of files) hash.update(await readFile(join(SOURCES, file)));
  const executable = join(cache, "emulator", executableName(machine, `host-${hash.digest("hex").slice(0, 16)}`));
  if (existsSync(executable)) return executable;

  const unsupported = explainUnsupportedLibmgba(await readLibmgbaVersion(machine));
  if (unsupported) fail(unsupported.detail, { fix: unsupported.fix });
  await mkdir(dirname(executable), { recursive: true }).catch((error: Error) =>
    fail(`The cache cannot be written: ${error.message}`, { fix: "Set CARTWRIGHT_CACHE to a writable folder." }),
  );
  // Several processes may build at once, each in a folder of its own.
  await withTemporaryFolder(async (draft) => {
    // On Windows, GCC garbles paths with letters outside the local code page, so it is given bare names.
    for (const file of files) await copyFile(join(SOURCES, file), join(draft, file));
    const sources = files.filter((file) => file.endsWith(".c"));
    const optimise = machine.platform === "win32" ? [] : ["-flto"];
    await runCompiler(machine, recipe, [...optimise, ...sources, ...recipe.linkFlags, "-o", "host.exe"], draft);
    try {
      moveIntoPlace(join(draft, "host.exe"), executable);
    } catch (error) {
      // Windows will not replace a host that another process has built and is running.
      if (!existsSync(executable)) throw error;
    }
  }, `${executable}.`);
  return executable;
}

/** Returns the path of the host program, which is compiled on first use. */
export function buildHost(): Promise<string> {
  const machine = thisMachine();
  const recipe = hostRecipe(machine);
  const cache = cacheDirectory(machine);
  const key = JSON.stringify([recipe, cache]);
  const executable = builds.get(key) ?? build(machine, recipe, cache);
  builds.set(key, executable);
  return executable;
}
