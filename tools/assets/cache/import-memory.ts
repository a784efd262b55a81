import type { AssetFolder, FolderUse } from "../files/asset-folder.ts";
import type { PackCache } from "./pack-cache.ts";

interface Held<Result> {
  settings: string;
  result: Result;
  use: FolderUse;
  /** Of what it took from the cache, or put there. */
  keys: readonly string[];
}

/** The imports of the last build, for a process that builds again. Their models are shared, so none may be changed. */
export class ImportMemory<Result extends { failed: boolean }> {
  private readonly held = new Map<string, Held<Result>>();
  private listing = "";

  constructor(private readonly cache: PackCache) {}

  /** Forgets everything if files have come or gone, since that can change what any reference means. */
  startBuild(files: readonly string[], companions: readonly string[]): void {
    const listing = JSON.stringify([files, companions]);
    if (listing !== this.listing) this.held.clear();
    this.listing = listing;
  }

  /** What `read` gives, which must depend only on `settings` and on what it asks of `folder`. One runs at a time. */
  async recall(folder: AssetFolder, file: string, settings: unknown, read: () => Promise<Result>): Promise<Result> {
    const written = JSON.stringify(settings);
    const held = this.held.get(file);
    if (held?.settings === written && folder.repeat(held.use)) {
      this.cache.retain(held.keys);
      return held.result;
    }
    const [[result, use], keys] = await this.cache.track(() => folder.track(read));
    if (result.failed) this.held.delete(file);
    else this.held.set(file, { settings: written, result, use, keys });
    return result;
  }
}
