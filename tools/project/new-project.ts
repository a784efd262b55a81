import { randomUUID } from "node:crypto";
import {
  closeSync,
  existsSync,
  lstatSync,
  mkdirSync,
  openSync,
  rmSync,
  rmdirSync,
  statSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { applyEdits, modify } from "jsonc-parser";
import { fail } from "../diagnostics/diagnostic.ts";
import { packageRoot } from "../package-root.ts";
import { CONFIG_FILE } from "./config.ts";
import { pinCartwright } from "./pin.ts";
import { titleFromName } from "./project.ts";
import { type Files, readTemplate } from "./templates.ts";

export interface NewProject {
  root: string;
  /** The name in package.json, which is also the ROM's. */
  name: string;
  /** How package.json depends on Cartwright. */
  specifier: string;
  /** A person's own files, which stand in for the template's. */
  kept: string[];
}

/** Files that a new repository often has already, and that a game builds without. */
const REPLACEABLE = /^(README\.md$|\.git|\.vscode\/)/;

/** Makes a playable project in a folder, which may exist. It never overwrites a file. */
export async function createProject(directory: string, template = "platformer"): Promise<NewProject> {
  const root = path.resolve(directory);
  if (existsSync(root) && !statSync(root).isDirectory()) {
    fail(`${root} is a file`, { fix: "Name a new or empty folder." });
  }
  const name = packageName(path.basename(root));
  const game = await readTemplate(template, name);
  const pin = await pinCartwright(packageRoot);
  const files: Files = new Map([...game, ...pin.files]);
  setKey(files, CONFIG_FILE, ["title"], titleFromName(name));
  setKey(files, CONFIG_FILE, ["id"], randomUUID());
  setKey(files, "package.json", ["name"], name);
  setKey(files, "package.json", ["devDependencies", "cartwright"], pin.specifier);
  // A git dependency compiles itself as it is installed, which npm 11 wants a project to allow.
  if (pin.specifier.startsWith("git+")) setKey(files, "package.json", ["allowScripts", pin.specifier], true);

  const taken = [...files.keys()].filter((file) => lstatSync(path.join(root, file), { throwIfNoEntry: false }));
  const clashes = taken.filter((file) => !REPLACEABLE.test(file));
  if (clashes.length > 0) {
    fail(`${root} already has ${clashes.join(", ")}`, { fix: "Nothing was written. Name a new or empty folder." });
  }
  for (const file of taken) files.delete(file);
  writeAllOrNothing(root, files);
  return { root, name, specifier: pin.specifier, kept: taken };
}

/** It never waits, so Ctrl-C takes effect before it or after it. */
function writeAllOrNothing(root: string, files: Files): void {
  const undo: (() => void)[] = [];
  const makeFolder = (folder: string): void => {
    if (existsSync(folder) || folder === path.dirname(folder)) return;
    makeFolder(path.dirname(folder));
    mkdirSync(folder);
    undo.push(() => rmdirSync(folder));
  };
  try {
    for (const [name, content] of files) {
      const file = path.join(root, name);
      makeFolder(path.dirname(file));
      closeSync(openSync(file, "wx"));
      undo.push(() => rmSync(file));
      writeFileSync(file, content);
    }
  } catch (error) {
    for (const step of undo.reverse()) step();
    throw error;
  }
}

/** npm takes only lower-case names that are safe in a URL. */
function packageName(folder: string): string {
  const words = folder
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  const name = words?.join("-").slice(0, 100) ?? "game";
  return name === "cartwright" ? "cartwright-game" : name;
}

/** Edits a JSON file in place, so that the rest of it keeps its layout. */
function setKey(files: Files, file: string, key: string[], value: string | boolean): void {
  const text = Buffer.from(files.get(file) ?? "{}\n").toString();
  const getInsertionIndex = (keys: string[]): number => (["name", "title"].includes(key[0]) ? 0 : keys.length);
  const options = { formattingOptions: { insertSpaces: true, tabSize: 2 }, getInsertionIndex };
  files.set(file, applyEdits(text, modify(text, key, value, options)));
}
