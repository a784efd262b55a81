import type { ChildProcess } from "node:child_process";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { failure } from "../test-result.ts";
import { startProcess } from "../../system/processes.ts";
import type { Reply, Request } from "./protocol.ts";

const WORKER = fileURLToPath(new URL(`worker${path.extname(import.meta.url)}`, import.meta.url));
const STANDARD_ERROR = 2;

/** The project's tsconfig.json is AssemblyScript's, and extends a file that may not be installed yet. */
function typeScriptLoader(): string {
  const source = `import { register } from ${JSON.stringify(import.meta.resolve("tsx/esm/api"))}; register({ tsconfig: false });`;
  return `data:text/javascript,${encodeURIComponent(source)}`;
}

/** A worker.ts, which answers one request at a time. What it prints goes to our standard error. */
export class TestProcess {
  private readonly child: ChildProcess;
  private readonly ended: Promise<Reply>;
  private readonly ready: Promise<Reply>;

  constructor(root: string) {
    this.child = startProcess(process.execPath, ["--import", typeScriptLoader(), WORKER], {
      cwd: root,
      stdio: ["ignore", STANDARD_ERROR, STANDARD_ERROR, "ipc"],
    });
    this.ended = new Promise((resolve, reject) => {
      this.child.on("error", reject).on("close", (status, signal) => {
        resolve({ outcome: failure(`The test's process ended early, with ${signal ?? `status ${status}`}`) });
      });
    });
    this.ready = this.nextReply();
  }

  /** Unless the reply says that the process is sound, close it. */
  async ask(request: Request, seconds: number): Promise<Reply> {
    const started = await this.ready;
    if (!started.outcome.ok) return started;
    // If it has died, `ended` says so.
    this.child.send(request, () => {});
    const what = request.kind === "load" ? "The file's top-level code" : "The test";
    const outcome = failure(`${what} did not finish in ${seconds} s`, { fix: "If it is only slow, raise --timeout." });
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<Reply>((resolve) => (timer = setTimeout(() => resolve({ outcome }), seconds * 1000)));
    return Promise.race([this.nextReply(), late]).finally(() => clearTimeout(timer));
  }

  /** Its emulator ends by itself, once nothing reads from it. */
  async close(): Promise<void> {
    this.child.kill("SIGKILL");
    await this.ended;
  }

  private nextReply(): Promise<Reply> {
    return Promise.race([new Promise<Reply>((resolve) => this.child.once("message", resolve)), this.ended]);
  }
}
