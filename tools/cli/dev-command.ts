import type { Outcome } from "../dev/build-loop.ts";
import { type Command, GAME_OPERAND } from "./command.ts";
import { readNumberOption } from "./options.ts";
import { StatusLine, formatPath, formatSize, printDiagnostics } from "./terminal.ts";

const DEFAULT_PORT = 2401;
const LAST_PORT = 65535;

export const devCommand: Command = {
  name: "dev",
  operand: GAME_OPERAND,
  summary: "Play a game in the browser, rebuilt whenever you save",
  details: [
    "Watches the code, the assets and cartwright.json. The page shows errors, the log, and video memory.",
    "Only this computer can reach it. It writes no ROM: use `cartwright build` for that.",
  ].join("\n"),
  options: {
    port: { description: `Listen on this port (default: the first that is free from ${DEFAULT_PORT})`, value: "N" },
    open: { description: "Open the page in your browser" },
    debug: { description: "Make debug builds, whose crashes have backtraces" },
  },
  async run({ operands: [input = "."], values, switches }) {
    const port = readNumberOption(values, "port", { least: 0, most: LAST_PORT, fix: "0 takes any port that is free." });
    const listenOn = { port: port ?? DEFAULT_PORT, mayMove: port === undefined };
    const status = new StatusLine();
    const { startDev } = await import("../dev/dev.ts");
    await startDev({
      input,
      debug: switches.has("debug"),
      listenOn,
      onListening(url) {
        console.log(`Play at ${url}  (Ctrl-C stops)`);
        if (listenOn.mayMove && new URL(url).port !== String(DEFAULT_PORT))
          console.log(`Port ${DEFAULT_PORT} is in use.`);
        if (switches.has("open")) void openBrowser(url);
      },
      onProgress: (step) => status.showStep(step),
      onBuilt(outcome, isNew) {
        status.clear();
        printDiagnostics(outcome.diagnostics);
        console.log(summarise(outcome, isNew));
      },
      onOptimised({ rom, diagnostics, seconds }) {
        printDiagnostics(diagnostics);
        console.log(
          `${timeNow()}  ${rom ? `Optimised in ${seconds.toFixed(1)} s (${formatSize(rom.length)})` : "The build failed"}`,
        );
      },
      onWarning(diagnostic) {
        status.clear();
        printDiagnostics([diagnostic]);
      },
    });
    // The server keeps the process alive until it is interrupted.
    return 0;
  },
};

function timeNow(): string {
  return new Date().toTimeString().slice(0, 8);
}

function summarise({ rom, isQuick, changed, seconds }: Outcome, isNew: boolean): string {
  const time = timeNow();
  const result = rom
    ? `Built in ${seconds.toFixed(1)} s (${isNew ? `${formatSize(rom.length)}${isQuick ? ", quick" : ""}` : "the same ROM"})`
    : "The build failed";
  if (changed.length === 0) return `${time}  ${result}`;
  const first = formatPath(changed[0]);
  return `${time}  ${result}  ${first}${changed.length > 1 ? ` and ${changed.length - 1} more` : ""}`;
}

async function openBrowser(url: string): Promise<void> {
  const { default: open } = await import("open");
  await open(url).catch(() =>
    printDiagnostics([{ severity: "warning", message: "Cannot start a browser", fix: `Open ${url} yourself.` }]),
  );
}
