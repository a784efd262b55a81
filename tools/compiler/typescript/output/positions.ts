// Generated code carries its place in the source between marks, until the whole text is put together.
import type ts from "typescript";

const OPEN = "\u0001";
const NUMBERED = "\u0002";
const CLOSE = "\u0003";
/** Stands before each of a class's functions, and before its end. */
export const MEMBER = "\u0004";
// oxlint-disable-next-line no-control-regex -- no source text has these, since strings are escaped
const MARK = /\u0001(\d+)\u0002|[\u0003\u0004]/g;

interface Span {
  start: number;
  end: number;
  node: ts.Node;
  outer?: Span;
}

export function withoutMarks(code: string): string {
  return code.replaceAll(MARK, "");
}

/** A finished text, which knows the source that each range of it came from. */
export class PlacedText {
  readonly text: string;
  private readonly spans: Span[] = [];

  constructor(marked: string, nodes: readonly ts.Node[]) {
    let open: Span | undefined;
    let removed = 0;
    this.text = marked.replaceAll(MARK, (mark: string, number: string | undefined, offset: number) => {
      const at = offset - removed;
      removed += mark.length;
      if (number !== undefined) {
        this.spans.push((open = { start: at, end: at, node: nodes[Number(number)], outer: open }));
      } else if (mark === CLOSE) {
        open!.end = at;
        open = open!.outer;
      }
      return "";
    });
  }

  /** The nodes that have code of their own. */
  written(): Set<ts.Node> {
    return new Set(this.spans.map(({ node }) => node));
  }

  /** The innermost node whose code holds the whole range. */
  nodeAt(start: number, end: number): ts.Node | undefined {
    let [low, high] = [0, this.spans.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.spans[middle].start <= start) low = middle + 1;
      else high = middle;
    }
    let span: Span | undefined = this.spans[low - 1];
    while (span && span.end < end) span = span.outer;
    return span?.node;
  }
}

export class Positions {
  private readonly nodes: ts.Node[] = [];
  private readonly numbers = new Map<ts.Node, number>();

  mark(code: string, node: ts.Node): string {
    if (!this.numbers.has(node)) this.numbers.set(node, this.nodes.push(node) - 1);
    return `${OPEN}${this.numbers.get(node)}${NUMBERED}${code}${CLOSE}`;
  }

  strip(text: string): PlacedText {
    return new PlacedText(text, this.nodes);
  }
}
