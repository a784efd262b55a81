import { once } from "node:events";
import path from "node:path";
import { fail } from "../diagnostics/diagnostic.ts";
import { onInterrupt, startProcess } from "../system/processes.ts";
import { type DesktopMgba, type Launch, desktopMgbaFix, findDesktopMgba, launchOf } from "../toolchain/desktop-mgba.ts";
import { type Machine, thisMachine } from "../toolchain/machine.ts";
import { withLoopbackStub } from "./gdb-stub.ts";

/** Everything that the game logs, but of mGBA's own messages only errors: its information is one line a DMA. */
const LOG_OPTIONS = ["--log-level", "3", "-C", "logLevel.gba.debug=31", "-C", "logToStdout=1"];
const DISPLAY_VARIABLES = ["DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "QT_QPA_PLATFORM", "CARTWRIGHT_MGBA"];

export function requireDesktopMgba(machine: Machine = thisMachine()): DesktopMgba {
  // mGBA's SDL build would play on, unseen.
  if (machine.platform === "linux" && !DISPLAY_VARIABLES.some((name) => machine.env[name])) {
    fail("There is no display for mGBA's window", { fix: "Use `cartwright run --headless`, or set DISPLAY." });
  }
  return (
    findDesktopMgba(machine) ??
    fail("The desktop mGBA was not found", {
      fix: `${desktopMgbaFix(machine)}\n\`cartwright dev\` plays the game in a browser, with nothing to install.`,
    })
  );
}

export interface DesktopOptions {
  /** Has mGBA wait for a debugger. */
  gdb: boolean;
  onStart: () => void;
}

/** Resolves when mGBA's window is closed. Its log goes to our own output. */
export function playOnDesktop(mgba: DesktopMgba, romPath: string, { gdb, onStart }: DesktopOptions): Promise<void> {
  const machine = thisMachine();
  const romFolder = path.dirname(romPath);
  if (!gdb) return play(launchOf(mgba, machine, { folders: [romFolder] }), [romPath], onStart);
  return withLoopbackStub(mgba, romFolder, machine, (launch) => play(launch, ["--gdb", romPath], onStart));
}

async function play({ command, env }: Launch, operands: string[], onStart: () => void): Promise<void> {
  const [program, ...args] = [...command, ...LOG_OPTIONS, ...operands];
  const child = startProcess(program, args, { env, stdio: ["ignore", "inherit", "inherit"], windowsHide: false });
  child.once("spawn", onStart);
  // mGBA can ignore a gentler signal, and its save is a mapped file, which needs no last write.
  child.once(
    "close",
    onInterrupt(() => child.kill("SIGKILL")),
  );
  const [status, signal] = (await once(child, "close").catch((error: NodeJS.ErrnoException) =>
    fail(`${program} cannot be started (${error.code})`, { fix: "Set CARTWRIGHT_MGBA to the path of mGBA's program." }),
  )) as [number | null, string | null];
  if (status === 0 || signal === "SIGINT" || signal === "SIGTERM") return;
  fail(`mGBA ended with ${signal ?? `status ${status}`}`, {
    fix: "Its own message, if it gave one, is above.",
  });
}
