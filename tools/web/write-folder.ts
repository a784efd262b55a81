import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  rmdirSync,
  statSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { z } from "zod";
import { fail } from "../diagnostics/diagnostic.ts";
import { digest } from "../system/fingerprint.ts";
import { readJsonFile } from "../system/json-file.ts";
import { moveIntoPlace } from "../system/replace-file.ts";
import type { Files } from "./page-files.ts";

/** The digest of each file that an export wrote, by which the next knows what it may replace. */
const RECORD = "player/exported-files.json";
const recordSchema = z.record(z.string().regex(/^([\w-]+\/)*[\w.-]+\.\w+$/), z.string());

const ELSEWHERE = "or choose another folder with --out.";

/**
 * Writes `files` over an earlier export, and leaves every other file alone. It is synchronous, so Ctrl-C takes effect
 * before it or after it.
 */
export function writeFolder(folder: string, files: Files): void {
  const at = (name: string): string => path.join(folder, name);
  for (const parent of new Set([folder, ...[...files.keys()].map((name) => path.dirname(at(name)))])) {
    if (existsSync(parent) && !statSync(parent).isDirectory()) {
      fail(`Cannot export to ${folder}: ${parent} is a file, not a folder`, { fix: `Move it away, ${ELSEWHERE}` });
    }
  }

  const earlier = readJsonFile(at(RECORD), recordSchema) ?? {};
  const record = Object.fromEntries([...files].map(([name, content]) => [name, digestOf(content)]));
  const isOurs = (name: string): boolean =>
    statSync(at(name)).isFile() && [earlier[name], record[name]].includes(digestOf(readFileSync(at(name))));
  const obstacle = [...files.keys()].find((name) => existsSync(at(name)) && !isOurs(name));
  if (obstacle) {
    const reason = obstacle in earlier ? "has been changed since it was exported" : "is not from an earlier export";
    fail(`Cannot export to ${folder}: its ${obstacle} ${reason}`, { fix: `Move that file away, ${ELSEWHERE}` });
  }

  const stale = Object.keys(earlier).filter((name) => !files.has(name) && existsSync(at(name)) && isOurs(name));
  writeTogether(folder, new Map([...files, [RECORD, Buffer.from(`${JSON.stringify(record, undefined, 2)}\n`)]]));
  for (const name of stale) removeWithEmptyFolders(folder, name);
}

function removeWithEmptyFolders(folder: string, name: string): void {
  rmSync(path.join(folder, name));
  for (let parent = path.dirname(name); parent !== "."; parent = path.dirname(parent)) {
    if (readdirSync(path.join(folder, parent)).length === 0) rmdirSync(path.join(folder, parent));
  }
}

/** Git may change a published folder's line endings, which is no one's edit. */
function digestOf(content: Uint8Array): string {
  return digest(Buffer.from(content).toString("latin1").replaceAll("\r\n", "\n"));
}

/** Moves nothing into place until everything is written, so that a full disk leaves the earlier export whole. */
function writeTogether(folder: string, files: Files): void {
  mkdirSync(folder, { recursive: true });
  const staging = mkdtempSync(path.join(folder, ".export-"));
  try {
    const moves = [...files].map(([name, content], index) => {
      const [from, to] = [path.join(staging, String(index)), path.join(folder, name)];
      writeFileSync(from, content);
      mkdirSync(path.dirname(to), { recursive: true });
      return { from, to };
    });
    for (const { from, to } of moves) moveIntoPlace(from, to);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
