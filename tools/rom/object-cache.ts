import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { runTool } from "./run-tool.ts";

/** The files that GCC is to read, by name. The first is the one to compile. */
export type SourceFiles = Record<string, string | Uint8Array>;

/** Objects from this many builds are kept, so that undoing an edit is as quick as can be. */
const BUILDS_KEPT = 4;

/** Compiles files side by side, and keeps the objects for the builds that follow. It serves one build at a time. */
export class ObjectCache {
  private readonly directory: string;
  /** The last build to use each object, by key. */
  private readonly lastUses = new Map<string, number>();
  private readonly running = new Set<Promise<unknown>>();
  private readonly failures: unknown[] = [];
  private build = 0;

  constructor(directory: string) {
    this.directory = directory;
  }

  /** Deletes the objects that recent builds have had no use for. */
  startBuild(): void {
    this.build++;
    for (const [key, lastUse] of this.lastUses) if (this.build - lastUse > BUILDS_KEPT) this.remove(key);
  }

  /**
   * Starts GCC, unless `key` has been compiled before, and gives the folder that will hold its output by `finish`.
   * `key` is a digest of all that decides the result. `following` is the number of requests that are still to come.
   */
  async request(
    key: string,
    gcc: string,
    flags: readonly string[],
    sources: () => Promise<SourceFiles>,
    following = 0,
  ): Promise<string> {
    const folder = path.join(this.directory, key);
    if (!this.lastUses.has(key)) {
      const files = await sources();
      mkdirSync(folder, { recursive: true });
      for (const [name, contents] of Object.entries(files)) writeFileSync(path.join(folder, name), contents);
      // The last few share the processors, and so end together, where in turns one would be left to run alone.
      const processors = availableParallelism();
      while (following >= processors && this.running.size >= processors) await Promise.race(this.running);
      const job = runTool(gcc, [...flags, "-c", Object.keys(files)[0]], folder)
        .catch((error: unknown) => {
          this.failures.push(error);
          this.lastUses.delete(key);
        })
        .finally(() => this.running.delete(job));
      this.running.add(job);
    }
    this.lastUses.set(key, this.build);
    return folder;
  }

  /** Waits for all that has been requested. */
  async finish(): Promise<void> {
    await Promise.all(this.running);
    const [first] = this.failures.splice(0);
    if (first) throw first;
  }

  private remove(key: string): void {
    this.lastUses.delete(key);
    rmSync(path.join(this.directory, key), { recursive: true, force: true });
  }
}
