import { type Compiler, DiagnosticMessage, type Node, type Range } from "assemblyscript";
import { DiagnosticCategory, DiagnosticCode } from "./internals.ts";

/** asc's messages have no place for a fix, so `text` has it after the first line. */
export function ownMessage(category: DiagnosticMessage["category"], range: Range, text: string): DiagnosticMessage {
  const diagnostic = DiagnosticMessage.create(DiagnosticCode.User_defined_0, category);
  diagnostic.message = text;
  return diagnostic.withRange(range);
}

/** Reports a problem and its fix, once: loops, generics and our own second looks compile some code several times. */
export function report(compiler: Compiler, severity: "Error" | "Warning", node: Node, what: string, fix: string): void {
  const diagnostic = ownMessage(
    severity === "Error" ? DiagnosticCategory.Error : DiagnosticCategory.Warning,
    node.range,
    `${what}\n${fix}`,
  );
  if (!compiler.diagnostics.some((other) => other.equals(diagnostic))) compiler.diagnostics.push(diagnostic);
}
