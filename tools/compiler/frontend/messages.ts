import * as asc from "assemblyscript";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { Sources } from "./sources.ts";

function explain(error: asc.DiagnosticMessage): Pick<Diagnostic, "message" | "fix"> {
  // Our own advice follows the message, on further lines.
  const [first, ...advice] = error.message.replaceAll(/\$g?\d+/g, "").split("\n");
  // asc puts the file or function before the name of a type or variable.
  const prefixes = first.startsWith("Module") ? /~lib\//g : /[^'<>(), ]*[\w$][/~](?=[\w${])/g;
  return {
    message: first.replaceAll(/'[^']*'/g, (name) => name.replaceAll(prefixes, "")),
    fix: advice.join("\n") || undefined,
  };
}

/** Turns asc's messages into diagnostics, each cause once, and at the game's own line wherever one is to blame. */
export function diagnosticsOf(messages: readonly asc.DiagnosticMessage[], sources: Sources): Diagnostic[] {
  const inGame = (range: asc.Range | null): boolean => !!range && sources.fileAt(range)?.origin === "game";
  const shown = new Map<string, Diagnostic>();
  for (const message of messages) {
    const isError = message.category === asc.DiagnosticCategory.Error;
    const range = [message.range, message.relatedRange].find(inGame) ?? message.range;
    // asc's own advice is about generated code or a library, and so of no use to a game's author.
    if (!isError && !(inGame(range) && message.code === asc.DiagnosticCode.User_defined_0)) continue;
    if (isError && !inGame(range) && [...shown.values()].some(({ severity }) => severity === "error")) continue;
    const location = range ? sources.locationAt(range) : undefined;
    const severity = isError ? "error" : message.category === asc.DiagnosticCategory.Warning ? "warning" : "note";
    const diagnostic: Diagnostic = { severity, ...explain(message), location };
    shown.set(JSON.stringify([location?.file, location?.line, diagnostic.message]), diagnostic);
  }
  return [...shown.values()];
}
