// Keeps asc's work on a game, so that an edit compiles only the functions that it changes.
import * as asc from "assemblyscript";
import { amend } from "../asc/amend.ts";
import { requireForPatch } from "../cannot-patch.ts";
import type { Routine } from "../ir/ir.ts";
import type { Revision } from "../typescript/translate.ts";
import type { ConsoleCompiler } from "./console-compiler.ts";
import type { ModuleLifter } from "./lift-module.ts";
import type { Sources } from "./sources.ts";

export class Amendments {
  constructor(
    private readonly compiler: ConsoleCompiler,
    private readonly lifter: ModuleLifter,
    private readonly sources: Sources,
    private readonly entryKey: string,
  ) {}

  /** Gives the originals of the routines whose code has changed. */
  apply(revision: Revision): Routine[] {
    const { compiler, lifter, entryKey } = this;
    const { program } = compiler;
    const parser = new asc.Parser(program.diagnostics);
    const reported = program.diagnostics.length;
    parser.parseFile(revision.text, `${entryKey}.ts`, true);
    this.sources.addGenerated(parser.sources[0], revision);
    borrow(program, entryKey, revision.borrowed);
    const assumptions = compiler.assumptions();
    const replaced = amend(compiler, program.filesByName.get(entryKey)!, parser.sources[0]);
    const error = program.diagnostics.slice(reported).find(({ category }) => category === asc.DiagnosticCategory.Error);
    requireForPatch(!error, `asc says: ${error?.message}`);
    requireForPatch(compiler.assumptions() === assumptions, "memory or saves are used in a new way");
    lifter.catchUp();
    return replaced.map((name) => lifter.routine(name));
  }

  /** The routine as asc has it now, calling the originals of others. */
  lift(original: Routine): Routine {
    return this.lifter.liftAgain(original);
  }

  dispose(): void {
    this.compiler.module.dispose();
  }
}

export function borrow({ filesByName }: asc.Program, entryKey: string, borrowed: Revision["borrowed"]): void {
  for (const { name, fileKey, ownName } of borrowed) {
    const [from, to] = [fileKey, entryKey].map((key) => filesByName.get(key)!);
    (to.members ??= new Map()).set(name, from.getMember(ownName)!);
  }
}
