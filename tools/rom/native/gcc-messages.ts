import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Diagnostic, Location } from "../../diagnostics/diagnostic.ts";

/** GCC's `a.c:3:7: error: text`, and the assembler's `a.s:3: Error: text`. */
const MESSAGE = /^(.+?):(\d+):(?:(\d+):)? (?:fatal )?(error|warning|note): (.*)$/gim;
const LINKER_MESSAGE =
  /^(?:.*: )?(.+?):(\d+|\(.*?\))(?::\(.*?\))?: (undefined reference to|multiple definition of) `(.+?)'/gm;

/** GCC counts columns in bytes. */
function locate(folder: string, name: string, line: number, byteColumn?: number): Location | undefined {
  const file = path.resolve(folder, name);
  if (!existsSync(file)) return undefined;
  const lineText = new TextDecoder().decode(readFileSync(file)).split(/\r\n?|\n/)[line - 1] ?? "";
  const column = byteColumn && Buffer.from(lineText).toString("utf8", 0, byteColumn - 1).length + 1;
  return { file, line, ...(column && { column }), lineText };
}

/** What GCC said of `source`. Its paths start from `folder`. */
export function compilerDiagnostics(output: string, folder: string, source: string): Diagnostic[] {
  return [...output.matchAll(MESSAGE)].map(([, name, line, column, severity, message]) => ({
    severity: severity.toLowerCase() as Diagnostic["severity"],
    message,
    // Inline assembly is blamed on a file that GCC made.
    location: locate(folder, name, Number(line), Number(column) || undefined) ?? { file: path.join(folder, source) },
  }));
}

/** Why a game that has native code did not link. */
export function linkerDiagnostics(output: string, folder: string): Diagnostic[] {
  const bySymbol = new Map<string, Diagnostic>();
  for (const [, name, line, problem, symbol] of output.matchAll(LINKER_MESSAGE)) {
    const location = (/^\d+$/.test(line) && locate(folder, name, Number(line))) || { file: folder };
    const [message, fix] = problem.startsWith("undefined")
      ? [`Nothing defines "${symbol}"`, undefinedFix(symbol)]
      : [`"${symbol}" is defined twice`, "Remove or rename one, or make it `static`."];
    if (!bySymbol.has(symbol)) bySymbol.set(symbol, { severity: "error", message, location, fix });
  }
  const unknown: Diagnostic = {
    severity: "error",
    message: `The linker failed:\n${output.trim()}`,
    location: { file: folder },
  };
  return bySymbol.size > 0 ? [...bySymbol.values()] : [unknown];
}

function undefinedFix(symbol: string): string {
  return /^_(sbrk|write|read|close|fstat|isatty|lseek|open|exit|kill|getpid)$/.test(symbol)
    ? "The C library asks this of an operating system. Do without `malloc`, `printf` and the like, or define it."
    : "Add the source or the library that has it to this folder.";
}
