// Finds the names that a game gives its SaveFiles, so that one file need not be open for the others to leave it alone.
import * as asc from "assemblyscript";
import { crc32 } from "../../system/crc32.ts";

/** A longer text is not taken for a possible name. */
const LONGEST_GUESS = 32;

/** As `hashOfName` in assembly/save/checksum.ts. */
function hashOfName(name: string): number {
  return ~crc32(Buffer.from(name, "utf16le")) >>> 0;
}

export class FileNames {
  readonly known = new Set<string>();
  /** Whether there are others, which are not known until the game runs. */
  areComputed = false;

  constructor(private readonly compiler: asc.Compiler) {}

  note(name: asc.Expression): void {
    const text = this.textOf(name, this.compiler.currentFlow);
    if (text === undefined) this.areComputed = true;
    else this.known.add(text);
  }

  /** A name that reaches its `SaveFile` through a variable is most likely one of the game's texts. */
  hashes(): number[] {
    const texts = this.areComputed ? [...this.compiler.stringSegments.keys()] : [];
    return [...new Set([...this.known, ...texts.filter(({ length }) => length <= LONGEST_GUESS)])].map(hashOfName);
  }

  private textOf(node: asc.Expression, flow: asc.Flow): string | undefined {
    if (node instanceof asc.StringLiteralExpression) return node.value;
    if (node instanceof asc.ParenthesizedExpression || node instanceof asc.AssertionExpression) {
      return this.textOf(node.expression, flow);
    }
    if (node instanceof asc.BinaryExpression && node.operator === asc.Token.Plus) {
      return this.join([node.left, node.right], [], flow);
    }
    if (node instanceof asc.TemplateLiteralExpression && !node.tag)
      return this.join(node.expressions, node.parts, flow);
    if (!(node instanceof asc.IdentifierExpression || node instanceof asc.PropertyAccessExpression)) return undefined;

    const element = this.compiler.resolver.lookupExpression(node, flow, asc.Type.auto, asc.ReportMode.Swallow);
    if (!(element instanceof asc.Global) || !element.isAny(asc.CommonFlags.Const | asc.CommonFlags.Readonly))
      return undefined;
    return element.initializerNode ? this.textOf(element.initializerNode, element.file.startFunction.flow) : undefined;
  }

  private join(nodes: asc.Expression[], between: string[], flow: asc.Flow): string | undefined {
    const texts = nodes.map((node) => this.textOf(node, flow));
    if (texts.includes(undefined)) return undefined;
    return (between[0] ?? "") + texts.map((text, index) => text + (between[index + 1] ?? "")).join("");
  }
}
