import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { fail, type Diagnostic } from "../../diagnostics/diagnostic.ts";
import { digest, fingerprint } from "../../system/fingerprint.ts";
import { checkLimit, limits } from "../limits.ts";
import { accessing, listFiles } from "./list-files.ts";

/** What a step has asked of a folder, and has told it. */
export interface FolderUse {
  /** Whether each question would have the same answer now. */
  checks: (() => boolean)[];
  inputs: string[];
  referenced: string[];
  notes: Diagnostic[];
}

function namesIn(folder: string): string[] {
  return accessing(() => readdirSync(folder))
    .filter((name) => !name.startsWith("."))
    .sort();
}

// Outside the class, so that the check holds on to no file's content.
function staysEqual<Answer>(ask: (file: string) => Answer, file: string, answer: Answer): () => boolean {
  return () => isDeepStrictEqual(ask(file), answer);
}

/** A project's `assets/` folder. Importers reach files only through it, so it knows what a build depends on. */
export class AssetFolder {
  readonly directory: string;
  /** Absolute paths. */
  readonly files: readonly string[];
  /** Every file that was read. */
  readonly inputs = new Set<string>();
  private readonly referenced = new Set<string>();
  private readonly report: (diagnostic: Diagnostic) => void;
  private use: FolderUse | undefined;

  constructor(directory: string, report: (diagnostic: Diagnostic) => void, files?: readonly string[]) {
    this.directory = path.resolve(directory);
    this.files = files ?? listFiles(this.directory);
    this.report = report;
  }

  /** Runs a step, and gives its use of the folder too. */
  async track<T>(step: () => Promise<T>): Promise<[T, FolderUse]> {
    const use: FolderUse = (this.use = { checks: [], inputs: [], referenced: [], notes: [] });
    try {
      return [await step(), use];
    } finally {
      this.use = undefined;
    }
  }

  /** If a step of an earlier build would find all that it found then, takes it to have run again. */
  repeat({ checks, inputs, referenced, notes }: FolderUse): boolean {
    try {
      if (!checks.every((check) => check())) return false;
    } catch {
      // The step itself is to say what cannot be read.
      return false;
    }
    for (const file of inputs) this.inputs.add(file);
    for (const name of referenced) this.referenced.add(name);
    for (const note of notes) this.report(note);
    return true;
  }

  /** A file's path from this folder, spelt the same on every system. */
  nameOf(file: string): string {
    return path.relative(this.directory, file).split(path.sep).join("/").normalize();
  }

  /** The files in the game's own folder, where editors keep their projects. */
  filesBeside(): string[] {
    const root = path.dirname(this.directory);
    const names = namesIn(root);
    this.use?.checks.push(staysEqual(namesIn, root, names));
    return names.map((name) => path.join(root, name));
  }

  bytes(file: string, limit: number = limits.fileBytes): Buffer {
    this.inputs.add(file);
    const status = accessing(() => statSync(file));
    if (!status.isFile()) fail("This is not an ordinary file.", { location: { file } });
    checkLimit("The file's size in bytes", status.size, limit, { file }, "Split it into several.");
    const content = accessing(() => readFileSync(file));
    this.use?.inputs.push(file);
    this.use?.checks.push(staysEqual(fingerprint, file, digest(content)));
    return content;
  }

  /** UTF-8, without any byte-order mark. */
  text(file: string): string {
    return new TextDecoder().decode(this.bytes(file));
  }

  /**
   * Finds the file that `from` calls `reference`. Files that were dropped into a project seldom keep their places, so
   * when the path leads nowhere, the one asset whose path ends most like it will do.
   */
  resolve(reference: string, from: string, base = path.dirname(from)): string {
    const candidates = this.claim(reference, from, base);
    const written = reference.replaceAll("\\", "/");
    if (candidates[0] === path.resolve(base, written)) return candidates[0];

    const location = { file: from };
    const missing = `${JSON.stringify(written)} does not exist`;
    if (candidates.length === 0) {
      fail(`${missing}.`, { location, fix: "Copy that file into the assets folder, or correct the path." });
    }
    const found = candidates.map((file) => `assets/${this.nameOf(file)}`).join(" or ");
    if (candidates.length > 1) fail(`${missing}, and could mean ${found}.`, { location, fix: "Correct the path." });
    const note: Diagnostic = { severity: "note", message: `${missing}, so ${found} is used.`, location };
    this.report(note);
    this.use?.notes.push(note);
    return candidates[0];
  }

  /** Notes that `from` refers to a file, whether or not that is ever read, and returns the files that it may mean. */
  claim(reference: string, from: string, base = path.dirname(from)): readonly string[] {
    const written = reference.replaceAll("\\", "/");
    const exact = path.resolve(base, written);
    const exists = existsSync(exact);
    const candidates = exists ? [exact] : this.endingMostLike(written);
    const names = candidates.filter((file) => file !== from).map((file) => this.nameOf(file).toLowerCase());
    for (const name of names) this.referenced.add(name);
    this.use?.checks.push(staysEqual(existsSync, exact, exists));
    this.use?.referenced.push(...names);
    return candidates;
  }

  /** Whether another file refers to this one. */
  isClaimed(file: string): boolean {
    return this.referenced.has(this.nameOf(file).toLowerCase());
  }

  private endingMostLike(written: string): readonly string[] {
    const parts = written.normalize().toLowerCase().split("/");
    let candidates: readonly string[] = [];
    for (let count = 1; count <= parts.length; count++) {
      const ending = `/${parts.slice(-count).join("/")}`;
      const matches = this.files.filter((file) => `/${this.nameOf(file).toLowerCase()}`.endsWith(ending));
      if (matches.length === 0) break;
      candidates = matches;
    }
    return candidates;
  }
}
