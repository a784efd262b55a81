import type { CompilerArchive } from "../toolchain/pinned-compiler.ts";
import type { Command } from "./command.ts";
import { printFindings } from "./doctor-command.ts";
import { withProgress } from "./terminal.ts";

export const setupCommand: Command = {
  name: "setup",
  summary: "Install the ARM compiler, if there is none",
  details: [
    "Where apt is usable it installs the system's packages, along with those of the strict emulator.",
    "Elsewhere it downloads a pinned compiler into Cartwright's cache, and checks its SHA-256 sum.",
  ].join("\n"),
  options: {},
  async run() {
    const { readConfig } = await import("../project/config.ts");
    const { thisMachine } = await import("../toolchain/machine.ts");
    const { runApt } = await import("../toolchain/apt.ts");
    const { setUp } = await import("../toolchain/setup.ts");
    const installer = { interactive: process.stdin.isTTY, announce: console.log, run: runApt, download };
    await setUp(thisMachine(), installer, readConfig(process.cwd()).compiler);
    return printFindings();
  },
};

async function download(archive: CompilerArchive, destination: string): Promise<void> {
  const { installArchive } = await import("../toolchain/download.ts");
  await withProgress("Connecting", (onStep, status) =>
    installArchive(archive, destination, {
      onProgress: (bytes, total) => (bytes === total ? onStep("Unpacking") : status.showProgress(bytes, total)),
    }),
  );
}
