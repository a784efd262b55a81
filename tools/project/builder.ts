import type { ChildProcess } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { constants, setPriority, tmpdir } from "node:os";
import path from "node:path";
import { type Diagnostic, DiagnosticError } from "../diagnostics/diagnostic.ts";
import { nodeArgumentsFor } from "../system/own-process.ts";
import { onInterrupt, startProcess } from "../system/processes.ts";
import { removeFolder } from "../system/temporary-folder.ts";
import { askChild } from "./replies.ts";

export interface BuilderOptions {
  /** A project's folder, or a `.ts` file. */
  input: string;
  debug?: boolean;
  /** Patches edits to the code into the last build where it can, which is quicker than building the game whole. */
  patches?: boolean;
  /** Leaves the processor to other work. */
  isBackground?: boolean;
}

export interface Rebuilt {
  rom: Uint8Array;
  /** Lasts until the next build starts. */
  elfPath: string;
  /** The files and folders that decided the result, some of which matter by being absent. */
  inputs: string[];
  /** Warnings and notes. */
  diagnostics: Diagnostic[];
  /** It has patches, and so may be slower than the game built whole, and lack messages about other files. */
  isQuick: boolean;
  /** Why an edit could not be patched in. */
  obstacle?: string;
}

export interface BuilderRequest {
  debug: boolean;
  patches: boolean;
}

const NODE_ARGUMENTS = [
  // Each build has new closures, so V8 optimises much of the compiler again. With inlining that takes a core to itself.
  "--no-turbo-inlining",
  // Most of what a build makes lives until it ends, and a small young generation would copy it again and again.
  "--max-semi-space-size=64",
  "--min-semi-space-size=64",
  ...nodeArgumentsFor("builder-process", import.meta.url),
];
/** A process group lets GCC be ended along with the process that started it. On Windows, Node sees to that. */
const HAS_GROUPS = process.platform !== "win32";

/** Builds one game again and again, in a process that keeps the compiler loaded. It writes no ROM file. */
export class Builder {
  private readonly input: string;
  private readonly request: BuilderRequest;
  private readonly isBackground: boolean;
  private readonly directory = mkdtempSync(path.join(tmpdir(), "cartwright-"));
  private readonly cancelCleanUp = onInterrupt(() => this.cleanUp());
  private child: ChildProcess | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private isClosed = false;

  constructor({ input, debug = false, patches = false, isBackground = false }: BuilderOptions) {
    this.input = path.resolve(input);
    this.request = { debug, patches };
    this.isBackground = isBackground;
  }

  /** Builds the files as they are once earlier calls have ended. A mistake rejects with a `DiagnosticError`. */
  build(onProgress?: (step: string) => void): Promise<Rebuilt> {
    const result = this.queue.then(() => this.ask(this.request, onProgress));
    this.queue = result.catch(() => {});
    return result;
  }

  /** Stops at once. Builds that have not ended reject. */
  async close(): Promise<void> {
    this.isClosed = true;
    const { child } = this;
    const ended = child && new Promise((resolve) => child.once("close", resolve));
    this.stopProcess();
    await ended;
    this.cancelCleanUp();
    this.cleanUp();
  }

  private async ask(request: BuilderRequest, onProgress?: (step: string) => void): Promise<Rebuilt> {
    if (this.isClosed) throw new Error("The builder is closed");
    const child = (this.child ??= this.start());
    try {
      return await askChild<Rebuilt>(child, request, onProgress);
    } catch (error) {
      // There is no telling what a bug has left behind, so the next build starts afresh.
      if (!(error instanceof DiagnosticError)) this.stopProcess();
      throw this.isClosed ? new Error("The builder is closed", { cause: error }) : error;
    }
  }

  private start(): ChildProcess {
    const child = startProcess(process.execPath, [...NODE_ARGUMENTS, this.input, this.directory], {
      stdio: ["ignore", "ignore", "inherit", "ipc"],
      serialization: "advanced",
      detached: HAS_GROUPS,
    });
    if (this.isBackground && child.pid) setPriority(child.pid, constants.priority.PRIORITY_LOW);
    return child.once("exit", () => {
      if (this.child === child) this.child = undefined;
    });
  }

  private stopProcess(): void {
    const pid = this.child?.pid;
    this.child = undefined;
    try {
      if (pid !== undefined) process.kill(HAS_GROUPS ? -pid : pid, "SIGKILL");
    } catch {
      // It has just ended by itself.
    }
  }

  private cleanUp(): void {
    this.stopProcess();
    removeFolder(this.directory);
  }
}
