// mGBA's GDB stub asks for no password, and most builds open it to the whole network. None has an option against that.

import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { fail } from "../diagnostics/diagnostic.ts";
import { packageRoot } from "../package-root.ts";
import { runProgram } from "../system/processes.ts";
import { withTemporaryFolder } from "../system/temporary-folder.ts";
import { type DesktopMgba, type Launch, launchOf } from "../toolchain/desktop-mgba.ts";
import { type Machine, cacheDirectory, pathsOf } from "../toolchain/machine.ts";
import { hostRecipe, testHostFixes } from "../toolchain/test-host.ts";

/** mGBA's stub has no other. */
export const GDB_PORT = 2345;

const SOURCE = path.join(packageRoot, "tools", "run", "loopback.c");
const LIBRARY = "cartwright-loopback.so";
/** From here on, the SDL build binds to loopback by itself. */
const FIRST_SAFE_VERSION = "0.10.5";

/** Gives `use` a way to start mGBA whose stub only this computer can reach, or fails if there is none. */
export async function withLoopbackStub<Result>(
  mgba: DesktopMgba,
  romFolder: string,
  machine: Machine,
  use: (launch: Launch) => Promise<Result>,
): Promise<Result> {
  if (machine.platform === "win32") return use({ command: [findSafeSdlBuild(mgba, machine)], env: machine.env });

  const prefix = path.join(cacheDirectory(machine), "gdb-");
  return withTemporaryFolder(async (folder) => {
    await compileLibrary(folder, machine);
    const sandbox = { folders: [romFolder, folder], network: true };
    const preload = preloadVariables(folder, machine);
    const probe = launchOf(mgba, machine, { ...sandbox, variables: { ...preload, CARTWRIGHT_LOOPBACK_PROBE: "1" } });
    const [program, ...args] = probe.command;
    const answer = await runProgram(program, [...args, "--version"], { env: probe.env }).catch(() => "");
    if (!/^loopback only: .* \d+\.\d+/m.test(answer)) {
      const other = machine.platform === "darwin" ? "Homebrew's" : "your system's own package of";
      fail(`${mgba.program} does not load the library that keeps its GDB stub off the network`, {
        fix: `Install ${other} mGBA, and set CARTWRIGHT_MGBA to its path.`,
      });
    }
    return use(launchOf(mgba, machine, { ...sandbox, variables: preload }));
  }, prefix);
}

async function compileLibrary(folder: string, machine: Machine): Promise<void> {
  const { compiler } = hostRecipe(machine);
  const architectures = machine.platform === "darwin" ? ["-arch", "x86_64", "-arch", "arm64"] : [];
  const args = [...architectures, "-shared", "-fPIC", `-DGDB_PORT=${GDB_PORT}`, SOURCE, "-o", LIBRARY];
  await runProgram(compiler, args, { cwd: folder, env: machine.env }).catch((error: Error & { stderr?: string }) =>
    fail(`--gdb needs a C compiler to keep mGBA's stub off the network: ${(error.stderr || error.message).trim()}`, {
      fix: testHostFixes(machine).compiler,
    }),
  );
}

function preloadVariables(folder: string, { platform, env }: Machine): Record<string, string> {
  const prepend = (name: string, value: string): Record<string, string> => ({
    [name]: env[name] ? `${value}:${env[name]}` : value,
  });
  if (platform === "darwin") return prepend("DYLD_INSERT_LIBRARIES", path.join(folder, LIBRARY));
  // LD_PRELOAD would split a path at its spaces.
  return { ...prepend("LD_PRELOAD", LIBRARY), ...prepend("LD_LIBRARY_PATH", folder) };
}

function findSafeSdlBuild(mgba: DesktopMgba, machine: Machine): string {
  const paths = pathsOf(machine);
  const folder = paths.dirname(mgba.program);
  const program = paths.join(folder, "mgba-sdl.exe");
  // Some releases print to the console, past our pipe. Their list of changes starts with their version.
  const changes = paths.join(folder, "CHANGES.txt");
  const said = machine.output(program, ["--version"]) || (existsSync(changes) ? readFileSync(changes, "utf8") : "");
  const version = /(?:^|\.exe )(\d+\.\d+[.\d]*)/i.exec(said)?.[1] ?? "0";
  if (machine.isFile(program) && version.localeCompare(FIRST_SAFE_VERSION, "en", { numeric: true }) >= 0)
    return program;
  return fail(`--gdb needs mgba-sdl.exe ${FIRST_SAFE_VERSION} or later in ${folder}`, {
    fix: "Other builds open their GDB stub to the whole network. Install mGBA from https://mgba.io/downloads.html.",
  });
}
