import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { startProcess } from "../../tools/system/processes.ts";
import type { Edit } from "./edits.ts";

/** No one saves again the moment that the game appears. */
const PAUSE_MILLISECONDS = 1000;
const REPORT_MEMORY = 'data:text/javascript,process.on("exit", () => console.log(process.resourceUsage().maxRSS))';

const secondsSince = (start: number): number => (performance.now() - start) / 1000;

/** A release build with no intermediate files. The memory is Node's most, without GCC's. */
export function timeColdBuild(cli: string, input: string): { seconds: number; mebibytes: number } {
  const folder = mkdtempSync(path.join(tmpdir(), "cartwright-cold-"));
  const args = ["--import", REPORT_MEMORY, cli, "build", input, "--out", path.join(folder, "game.gba")];
  const env = { ...process.env, CARTWRIGHT_BUILD_DIR: folder };
  const start = performance.now();
  try {
    const output = execFileSync(process.execPath, args, { env, encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] });
    return { seconds: secondsSince(start), mebibytes: Number(output.trim().split("\n").at(-1)) / 1024 };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A running `cartwright dev`. */
export class DevRun {
  private readonly server;
  private readonly lines: AsyncIterator<string>;

  constructor(
    cli: string,
    input: string,
    private readonly root: string,
  ) {
    this.server = startProcess(process.execPath, [cli, "dev", input, "--port", "0"], {
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.lines = createInterface(this.server.stdout)[Symbol.asyncIterator]();
  }

  /** Gives the next line that tells of a build. */
  async built(): Promise<string> {
    for (let line = await this.lines.next(); !line.done; line = await this.lines.next()) {
      if (/The build failed|the same ROM/.test(line.value)) throw new Error(`${this.root}: ${line.value}`);
      if (/Built in|Optimised in/.test(line.value)) return line.value;
    }
    throw new Error("The server stopped");
  }

  /** Seconds from saving until the new ROM can be played. */
  async time(edit: Edit, round: number): Promise<number> {
    const file = path.join(this.root, edit.file);
    const content = edit.apply(readFileSync(file), round);
    await sleep(PAUSE_MILLISECONDS);
    const start = performance.now();
    writeFileSync(file, content);
    const line = await this.built();
    const seconds = secondsSince(start);
    // The whole build that follows must not slow the other side.
    if (line.includes("quick")) await this.built();
    return seconds;
  }

  async close(): Promise<void> {
    this.server.kill();
    await once(this.server, "close");
  }
}
