import path from "node:path";
import type ts from "typescript";
import type { Diagnostic, Location } from "../../../diagnostics/diagnostic.ts";
import { type Advice, explained } from "./advice.ts";

export function locationIn(file: ts.SourceFile, start: number, length: number): Location {
  const { line, character } = file.getLineAndCharacterOfPosition(start);
  const lineText = /.*/.exec(file.text.slice(start - character, file.getLineStarts()[line + 1]))![0];
  const shown = Math.max(1, Math.min(length, lineText.length - character));
  return { file: path.resolve(file.fileName), line: line + 1, column: character + 1, length: shown, lineText };
}

export function locationOf(node: ts.Node): Location {
  return locationIn(node.getSourceFile(), node.getStart(), node.getWidth());
}

export function adviseAt(node: ts.Node, advice: Advice, severity: Diagnostic["severity"] = "error"): Diagnostic {
  return { severity, ...explained(advice), location: locationOf(node) };
}
