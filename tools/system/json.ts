// The one reader of users' JSON. It is often written by hand, so comments and a comma after a last item pass.
import {
  type Node,
  type ParseErrorCode,
  getNodeValue,
  parse,
  parseTree,
  printParseErrorCode,
  visit,
} from "jsonc-parser";
import { type Location, fail } from "../diagnostics/diagnostic.ts";

const SYNTAX = { allowTrailingComma: true };
/** Building a tree recurses. */
const DEEPEST = 256;

export interface JsonChecks {
  deepest?: number;
  /** Called for each value before any memory is taken for it. */
  onValue?: () => void;
}

export class JsonText {
  constructor(
    readonly text: string,
    readonly file: string,
  ) {}

  /** The syntax tree, which alone knows where each value is and how it was written. */
  tree(checks: JsonChecks = {}): Node {
    this.checkSyntax(checks);
    const root = parseTree(this.text, [], SYNTAX)!;
    this.checkKeys(root);
    return root;
  }

  /** For what a program wrote, which may be too large for a tree. */
  value(): unknown {
    try {
      return JSON.parse(this.text);
    } catch {
      this.checkSyntax({});
      return parse(this.text, [], SYNTAX);
    }
  }

  locate({ offset, length = 1 }: { offset: number; length?: number }): Location {
    const lines = this.text.slice(0, offset).split(/\r\n?|\n/);
    const before = lines.at(-1)!;
    const lineText = before + /.*/.exec(this.text.slice(offset))![0];
    return { file: this.file, line: lines.length, column: before.length + 1, length, lineText };
  }

  /** Building the tree goes on past mistakes, so this pass comes first. */
  private checkSyntax({ deepest = DEEPEST, onValue }: JsonChecks): void {
    let depth = 0;
    const onBegin = (offset: number): void => {
      onValue?.();
      if (++depth <= deepest) return;
      const message = `The nesting of lists and objects is ${depth}; the limit is ${deepest}.`;
      fail(message, { location: this.locate({ offset }), fix: "Flatten it." });
    };
    const onEnd = (): number => depth--;
    const onError = (code: ParseErrorCode, offset: number, length: number): never => {
      const problem = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
      return fail(`This is not valid JSON: ${problem.toLowerCase()}.`, {
        location: this.locate({ offset, length }),
        fix: "JSON is UTF-8 text, with keys and strings in double quotes and commas between items. Write \\ as \\\\.",
      });
    };
    const containers = { onObjectBegin: onBegin, onArrayBegin: onBegin, onObjectEnd: onEnd, onArrayEnd: onEnd };
    visit(this.text, { ...containers, onLiteralValue: onValue, onError }, SYNTAX);
  }

  /** The first of two values would be dropped in silence. */
  private checkKeys({ type, children = [] }: Node): void {
    const seen = new Set<unknown>();
    for (const child of children) {
      const key = type === "object" ? child.children![0] : undefined;
      if (key && seen.has(key.value)) {
        const fix = "Merge the two, or remove one.";
        fail(`The key ${JSON.stringify(key.value)} appears twice.`, { location: this.locate(key), fix });
      }
      if (key) seen.add(key.value);
      if (child.children) this.checkKeys(child);
    }
  }
}

/** As `JSON.parse` would give it. */
export function valueOf(node: Node): unknown {
  return structuredClone(getNodeValue(node));
}
