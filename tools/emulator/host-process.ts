import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { Socket } from "node:net";
import { createInterface } from "node:readline";
import { startProcess } from "../system/processes.ts";
import { hostEnvironment } from "./build-host.ts";
import type { Host, HostListener } from "./host.ts";

interface Waiter {
  resolve(fields: string[]): void;
  reject(error: Error): void;
}

/** The strict host, running. */
export class HostProcess implements Host {
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly waiters: Waiter[] = [];
  private readonly ended: Promise<void>;
  private failure: Error | undefined;

  constructor(executable: string, commandLine: string[], onEvent: HostListener) {
    this.child = startProcess(executable, commandLine, { env: hostEnvironment() });
    let complaints = "";
    this.child.stderr.setEncoding("utf8").on("data", (text: string) => (complaints += text));
    this.child.on("error", (error) => (complaints += error.message));
    // A write to a dead host fails, and "close" says why.
    this.child.stdin.on("error", () => {});

    createInterface({ input: this.child.stdout }).on("line", (line) => {
      const [name, ...fields] = line.split(" ");
      if (name !== "done") return onEvent(name, fields);
      this.waiters.shift()?.resolve(fields);
      if (this.waiters.length === 0 && !this.failure) this.keepNodeAlive("unref");
    });

    this.ended = new Promise((resolve) => {
      this.child.on("close", (status, signal) => {
        this.failure ??= new Error(`The emulator host died (${signal ?? `status ${status}`}). ${complaints}`.trim());
        for (const waiter of this.waiters.splice(0)) waiter.reject(this.failure);
        resolve();
      });
    });
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  send(command: string): Promise<string[]> {
    if (this.failure) return Promise.reject(this.failure);
    this.keepNodeAlive("ref");
    this.child.stdin.write(`${command}\n`);
    return new Promise((resolve, reject) => this.waiters.push({ resolve, reject }));
  }

  async close(): Promise<void> {
    this.failure ??= new Error("The emulator has been closed.");
    this.keepNodeAlive("ref");
    this.child.kill("SIGKILL");
    await this.ended;
  }

  /** An idle host must not stop a script that never closed it from ending. */
  private keepNodeAlive(method: "ref" | "unref"): void {
    this.child[method]();
    for (const pipe of this.child.stdio) if (pipe instanceof Socket) pipe[method]();
  }
}
