import { createHash } from "node:crypto";
import { type Stats, existsSync, readFileSync, readdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { packageRoot } from "../package-root.ts";

export function digest(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("hex");
}

/** A file that was written this recently could be written again with no change to its times, on the coarsest disks. */
const SETTLING_MILLISECONDS = 3000;

const settled = new Map<string, { stamp: string; print: string }>();

/** A process reads a file again only if the system says that it has been touched. */
function fileFingerprint(file: string, { ino, size, mtimeMs, ctimeMs }: Stats): string {
  const stamp = `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  const known = settled.get(file);
  if (known?.stamp === stamp) return known.print;
  const isSettled = Date.now() - Math.max(mtimeMs, ctimeMs) > SETTLING_MILLISECONDS;
  const print = digest(readFileSync(file));
  if (isSettled) settled.set(file, { stamp, print });
  return print;
}

/** A hash of a file's content, or of all the names and contents in a folder. Being absent has a fingerprint too. */
export function fingerprint(target: string, ancestors: readonly string[] = []): string {
  if (!existsSync(target)) return "absent";
  const stats = statSync(target);
  if (stats.isFile()) return fileFingerprint(target, stats);
  const real = realpathSync(target);
  // A link may lead back to a folder above it.
  if (!stats.isDirectory() || ancestors.includes(real)) return "other";
  const names = readdirSync(target).toSorted();
  return digest(
    JSON.stringify(names.map((name) => [name, fingerprint(path.join(target, name), [...ancestors, real])])),
  );
}

/** Covers every part of Cartwright that shapes a ROM. package.json stands for the dependencies, which it pins. */
export function cartwrightFingerprint(): string {
  const runningTools = fileURLToPath(new URL("..", import.meta.url));
  const parts = ["assembly", "runtime", "linker.ld", "asconfig.json", "package.json", runningTools];
  return digest(parts.map((part) => fingerprint(path.resolve(packageRoot, part))).join());
}
