// What must be refused before the checker reads a file, since it would give nonsense or run out of stack.
import ts from "../../../system/typescript.cts";
import { type Diagnostic, fail } from "../../../diagnostics/diagnostic.ts";
import { ADVICE, type Advice, explained } from "./advice.ts";
import { locationIn } from "./locations.ts";

/** Levels of brackets, blocks, calls and operators within one another. */
export const MOST_NESTING = 256;
/** Links in a chain of `else if`, or of operators such as `a + b + c`. */
export const LONGEST_CHAIN = 1024;

export const TOO_DEEP: Advice = {
  message: `This is nested too deeply to compile: the limit is ${MOST_NESTING} levels, or a chain of ${LONGEST_CHAIN} operators or else-ifs`,
  fix: "Split it into several statements or functions, or look the value up in a table.",
};

function isLink(node: ts.Node, parent: ts.Node): boolean {
  if (ts.isIfStatement(parent)) return parent.elseStatement === node && ts.isIfStatement(node);
  return ts.isBinaryExpression(parent) && parent.left === node && ts.isBinaryExpression(node);
}

function tooDeep(file: ts.SourceFile): ts.Node | undefined {
  const pending: [node: ts.Node, depth: number, links: number][] = [[file, 0, 0]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [parent, depth, links] = next;
    if (depth > MOST_NESTING || links > LONGEST_CHAIN) return parent;
    ts.forEachChild(parent, (node) => {
      const isFree = ts.isParenthesizedExpression(parent) && ts.isBinaryExpression(node);
      pending.push(isLink(node, parent) ? [node, depth, links + 1] : [node, depth + (isFree ? 0 : 1), links]);
    });
  }
  return undefined;
}

export function unreadable(file: ts.SourceFile): Diagnostic | undefined {
  const refusal = (advice: Advice, start: number): Diagnostic => ({
    severity: "error",
    ...explained(advice),
    location: locationIn(file, start, 1),
  });
  // oxlint-disable-next-line no-control-regex -- every other byte of UTF-16 text is zero
  if (/^(\ufffd\ufffd)?(\0[^\0]\0|[^\0]\0[^\0]\0)/.test(file.text)) return refusal(ADVICE.utf16, 0);
  if (file.text.includes("\0")) return refusal(ADVICE.binary, 0);
  const deep = tooDeep(file);
  return deep && refusal(TOO_DEEP, deep.end - 1);
}

/** The limits are what always works. Past them, or with several near theirs at once, the stack may run out first. */
export function withinStack<T>(file: string, run: () => T): T {
  try {
    return run();
  } catch (error) {
    if (!(error instanceof RangeError && error.message.includes("call stack"))) throw error;
    return fail(TOO_DEEP.message, { fix: TOO_DEEP.fix, location: { file } });
  }
}
