import path from "node:path";
import { ImportMemory } from "../assets/cache/import-memory.ts";
import { PackCache } from "../assets/cache/pack-cache.ts";
import type { Outcome } from "../assets/import-assets.ts";
import { cartwrightFingerprint, digest } from "../system/fingerprint.ts";
import type { Project } from "./project.ts";

/** Long enough for the build to have ended, as a rule. */
const SAVE_AFTER_MILLISECONDS = 500;

/** The packers cannot change while they are loaded. */
let packerVersion: string | undefined;

export function openPackCache({ root, buildDirectory }: Project): PackCache {
  // Several projects may share a build directory.
  const file = path.join(buildDirectory, `assets-${digest(root).slice(0, 16)}.cache`);
  return new PackCache({ path: file, version: (packerVersion ??= cartwrightFingerprint()) });
}

/** What a process that builds one project again and again keeps of its assets. */
export class AssetStore {
  private kept: { cache: PackCache; memory: ImportMemory<Outcome> } | undefined;
  private timer: NodeJS.Timeout | undefined;

  open(project: Project): { cache: PackCache; memory?: ImportMemory<Outcome> } {
    if (this.kept) return this.kept;
    const cache = openPackCache(project);
    return (this.kept = { cache, memory: new ImportMemory(cache) });
  }

  /** The file is for later processes, so no build waits for it. */
  saveSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      try {
        this.kept?.cache.save();
      } catch {
        // They will only have more to pack.
      }
    }, SAVE_AFTER_MILLISECONDS).unref();
  }
}
