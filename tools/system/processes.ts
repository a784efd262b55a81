import { type ChildProcess, type ExecFileOptions, type SpawnOptions, execFile, spawn } from "node:child_process";
import { constants } from "node:os";
import { promisify } from "node:util";

const cleanUps = new Set<() => void>();
let signals: readonly NodeJS.Signals[] = [];
let isListening = false;

/** For a program of our own: has Ctrl-C and its like run the clean-ups. A library leaves signals to its host. */
export function cleanUpOnSignals(): void {
  signals = ["SIGINT", "SIGTERM", "SIGHUP"];
}

/** Has `cleanUp` run if the process ends first, as on Ctrl-C. It must be synchronous. Returns the way to cancel it. */
export function onInterrupt(cleanUp: () => void): () => void {
  cleanUps.add(cleanUp);
  listenIfNeeded();
  return () => {
    cleanUps.delete(cleanUp);
    // A signal that has come in the meantime is still to be delivered.
    setImmediate(listenIfNeeded);
  };
}

/** A handler has to wait for the compiler, which holds the thread for seconds. Without one, a signal acts at once. */
function listenIfNeeded(): void {
  if (isListening === cleanUps.size > 0) return;
  isListening = !isListening;
  const change = isListening ? "on" : "off";
  process[change]("exit", runCleanUps);
  for (const signal of signals) process[change](signal, exitFor);
}

function exitFor(signal: NodeJS.Signals): void {
  process.exit(128 + constants.signals[signal]);
}

function runCleanUps(): void {
  for (const cleanUp of [...cleanUps].reverse()) {
    try {
      cleanUp();
    } catch {
      // A file that Windows still holds must not keep the other clean-ups from ending their processes.
    }
  }
}

function endWithParent(child: ChildProcess): ChildProcess {
  const cancel = onInterrupt(() => child.kill());
  return child.once("close", cancel);
}

/** `spawn`, for a child that must not outlive this process. */
export const startProcess = ((command: string, args: readonly string[], options: SpawnOptions = {}): ChildProcess =>
  endWithParent(spawn(command, args, { windowsHide: true, ...options }))) as typeof spawn;

type RunOptions = Pick<ExecFileOptions, "cwd" | "env"> & { input?: string };

/** Runs a program on `input`, and gives what it prints. A failure rejects with its `code` and `stderr`. */
export function captureProgram(
  program: string,
  args: readonly string[],
  { input = "", ...options }: RunOptions,
): Promise<{ stdout: string; stderr: string }> {
  const running = promisify(execFile)(program, args, { ...options, maxBuffer: Infinity, windowsHide: true });
  // If it ends without reading, its status says why.
  endWithParent(running.child)
    .stdin!.on("error", () => {})
    .end(input);
  return running;
}

/** `captureProgram`, for standard output alone. */
export async function runProgram(program: string, args: readonly string[], options: RunOptions): Promise<string> {
  return (await captureProgram(program, args, options)).stdout;
}
