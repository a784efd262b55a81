import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { replaceFile } from "../../system/replace-file.ts";

const DIGEST_BYTES = 32;
/** Decoded recordings are large, and Node reads no file past 2 GiB. */
const MAX_BYTES = 2 ** 30;

const origins = new WeakMap<object, string>();

export interface CacheFile {
  path: string;
  /** Stands for the code that made the results. A file of another version is not believed. */
  version: string;
}

/**
 * The results of slow steps by the content of their inputs, for one build after another. Without a file it remembers
 * nothing.
 */
export class PackCache {
  private readonly file: CacheFile | undefined;
  private earlier: ReadonlyMap<string, Uint8Array>;
  private used = new Map<string, Uint8Array>();
  private usedBytes = 0;
  private tracked: string[] | undefined;
  private isSaved = true;

  constructor(file?: CacheFile) {
    this.file = file;
    this.earlier = file ? read(file) : new Map();
  }

  /** What `compute` gives, which must depend on `inputs` alone. Both are plain objects, arrays and typed arrays. */
  remember<T>(inputs: readonly unknown[], compute: () => T): T {
    if (!this.file) return compute();
    const key = keyOf(inputs);
    const stored = this.used.get(key) ?? this.earlier.get(key);
    const result = stored ? (deserialize(stored) as T) : compute();
    this.keep(key, stored ?? serialize(result));
    return result;
  }

  /** The same, for a step that has to wait. */
  async rememberAsync<T>(inputs: readonly unknown[], compute: () => Promise<T>): Promise<T> {
    if (!this.file) return compute();
    const key = keyOf(inputs);
    const stored = this.used.get(key) ?? this.earlier.get(key);
    const result = stored ? (deserialize(stored) as T) : await compute();
    this.keep(key, stored ?? serialize(result));
    return result;
  }

  /** Lets a large model that is never changed be known, as an input, by the few that it was made from. */
  noteOrigin(model: unknown, inputs: readonly unknown[]): void {
    if (typeof model === "object" && model !== null) origins.set(model, keyOf(inputs));
  }

  /** Runs a step, and gives the keys of the results that it used too. */
  async track<T>(step: () => Promise<T>): Promise<[T, string[]]> {
    const keys: string[] = (this.tracked = []);
    try {
      return [await step(), keys];
    } finally {
      this.tracked = undefined;
    }
  }

  /** Counts results as used by this build, for a step that did not have to run. */
  retain(keys: readonly string[]): void {
    for (const key of keys) if (this.earlier.has(key)) this.keep(key, this.earlier.get(key)!);
  }

  /** Keeps what this build used. One that failed may not have come to every asset, so it drops nothing. */
  endBuild(succeeded: boolean): void {
    const entries = succeeded ? this.used : new Map([...this.earlier, ...this.used]);
    this.isSaved &&= entries.size === this.earlier.size && [...entries.keys()].every((key) => this.earlier.has(key));
    [this.earlier, this.used, this.usedBytes] = [entries, new Map(), 0];
  }

  /** Writes what the builds that have ended have kept. */
  save(): void {
    if (!this.file || this.isSaved) return;
    const body = serialize(this.earlier);
    replaceFile(this.file.path, Buffer.concat([checksum(this.file.version, body), body]));
    this.isSaved = true;
  }

  private keep(key: string, entry: Uint8Array): void {
    this.tracked?.push(key);
    if (this.used.has(key) || this.usedBytes + entry.length > MAX_BYTES) return;
    this.used.set(key, entry);
    this.usedBytes += entry.length;
  }
}

function keyOf(inputs: readonly unknown[]): string {
  const hash = createHash("sha256");
  const outline = JSON.stringify(inputs, (_, value: unknown) => {
    if (!ArrayBuffer.isView(value)) return origins.get(value as object) ?? value;
    hash.update(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    return `${value.constructor.name} ${value.byteLength}`;
  });
  return hash.update(outline).digest("base64");
}

function checksum(version: string, body: Uint8Array): Buffer {
  return createHash("sha256").update(version).update(body).digest();
}

function read({ path, version }: CacheFile): Map<string, Uint8Array> {
  try {
    const content = readFileSync(path);
    const body = content.subarray(DIGEST_BYTES);
    if (checksum(version, body).equals(content.subarray(0, DIGEST_BYTES))) return deserialize(body);
  } catch {
    // A file that is missing, or from a newer Node, only costs packing everything.
  }
  return new Map();
}
