// Brings the checker up to date with edited files, and makes sure that no other file can tell.
import ts from "../../../system/typescript.cts";
import { DiagnosticError } from "../../../diagnostics/diagnostic.ts";
import { requireForPatch } from "../../cannot-patch.ts";
import type { Checked } from "../checking/checked.ts";
import { findErrors, syntaxErrors } from "../checking/errors.ts";
import type { ProgramReader } from "../checking/program.ts";
import { filesInOrder } from "../modules.ts";
import { forgetScopes } from "../source/scopes.ts";
import { planGraft } from "./graft.ts";

/** Where the lines of a file have moved to. */
export interface LineMoves {
  fileKey: string;
  lines: ReadonlyMap<number, number>;
}

export interface Edited {
  files: Set<ts.SourceFile>;
  methods: ts.ClassElement[];
  /** In order. */
  moves: LineMoves[];
}

/** The declaration round a node whose type other files may get by inference from it. */
function inferredFrom(node: ts.Node): ts.Declaration | undefined {
  const isOutermost = (at: ts.Node): boolean =>
    ts.isClassElement(at) ||
    ts.isExportAssignment(at) ||
    ((ts.isVariableDeclaration(at) || ts.isFunctionDeclaration(at)) && !ts.findAncestor(at.parent, ts.isBlock));
  const found = ts.findAncestor(node, isOutermost) as (ts.Declaration & { type?: ts.Node }) | undefined;
  return found?.type || (found && ts.isConstructorDeclaration(found)) ? undefined : found;
}

/** The edits that have been made since the last one that could be played. */
export class Edits {
  private edited: Edited = { files: new Set(), methods: [], moves: [] };
  private readonly types = new Map<ts.Declaration, string>();
  private readonly order: ts.SourceFile[];

  constructor(
    private readonly checked: Checked,
    private readonly reader: ProgramReader,
  ) {
    this.order = filesInOrder(checked);
  }

  /** Takes the texts of files by path. If the game then has errors, it throws those, and can be given more edits. */
  take(texts: ReadonlyMap<string, string>): Edited {
    const { checked, reader, edited, types } = this;
    const pairs = [...texts].map(([path, text]) => reader.parseEdit(path, text));
    const unparsable = pairs.flatMap(({ alone, next }) => syntaxErrors(alone, [next], checked));
    if (unparsable.length > 0) throw new DiagnosticError(unparsable);

    const grafts = pairs.map(({ file, next }) => ({ file, ...planGraft(file, next) }));
    for (const declaration of grafts.flatMap(({ changed }) => changed.flatMap((node) => inferredFrom(node) ?? [])))
      if (!types.has(declaration)) types.set(declaration, this.typeOf(declaration));
    for (const graft of grafts) {
      graft.apply();
      for (const node of graft.removed) checked.removed.add(node);
      forgetScopes(graft.file);
      edited.files.add(graft.file);
      edited.methods.push(...graft.methods);
      edited.moves.push({ fileKey: checked.keyOf(graft.file), lines: graft.lines });
    }
    const known = new Set(checked.program.getSourceFiles());
    checked.replaceProgram(reader.createProgram());
    requireForPatch(
      checked.program.getSourceFiles().every((file) => known.has(file)),
      "other files are imported",
    );
    const errors = findErrors(checked, reader, [...edited.files]);
    if (errors.length > 0) throw new DiagnosticError(errors);

    for (const [declaration, type] of types)
      requireForPatch(
        checked.removed.has(declaration) || this.typeOf(declaration) === type,
        "an inferred type has changed",
      );
    const order = filesInOrder(checked);
    const isSameOrder = order.length === this.order.length && order.every((file, index) => file === this.order[index]);
    requireForPatch(isSameOrder, "the files run in another order");
    types.clear();
    this.edited = { files: new Set(), methods: [], moves: [] };
    return edited;
  }

  /** Without the values of constants, which the translator follows by itself. */
  private typeOf(declaration: ts.Declaration): string {
    const { checker } = this.checked;
    const node = ts.isExportAssignment(declaration) ? declaration.expression : declaration;
    const type = checker.getBaseTypeOfLiteralType(checker.getTypeAtLocation(node));
    const text = checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation);
    return text.replaceAll(/(?<=[ [])-?\d[\d.]*(?=[,;\]])/g, "number");
  }
}
