import type { Node } from "jsonc-parser";
import { fail } from "../../diagnostics/diagnostic.ts";
import { JsonText } from "../../system/json.ts";
import { checkLimit, limits } from "../limits.ts";
import type { Data, Value, ValueType } from "../models/value.ts";
import type { Importer, Source } from "./importer.ts";

const NOUNS: Partial<Record<Node["type"], string>> = {
  object: "an object",
  array: "a list",
  string: "text",
  number: "a number",
  boolean: "true or false",
};

export const binaryImporter: Importer<"data"> = {
  kind: "data",
  extensions: [".bin", ".dat"],
  read({ file, folder }) {
    const bytes = folder.bytes(file);
    checkLimit("The file's size in bytes", bytes.length, limits.cartridgeBytes, { file }, "No cartridge holds more.");
    return [{ model: bytes }];
  },
};

export const jsonImporter: Importer<"data"> = {
  kind: "data",
  extensions: [".json"],
  read: (source) => [{ model: new JsonFile(source).read() }],
};

/** Works from the syntax tree, which alone knows lines, and that `1.0` was written with a fraction. */
class JsonFile {
  private readonly source: Source;
  private readonly json: JsonText;
  /** What ROM will hold, which counts every key that an object lacks but its neighbours have. */
  private slots = 0;

  constructor(source: Source) {
    const { file, folder } = source;
    const bytes = folder.bytes(file);
    checkLimit("The file's size in bytes", bytes.length, limits.jsonBytes, { file }, "Split it, or use a binary file.");
    this.source = source;
    try {
      this.json = new JsonText(new TextDecoder("utf-8", { fatal: true }).decode(bytes), file);
    } catch {
      fail("This file is not UTF-8 text.", { location: { file }, fix: "Save it with the encoding UTF-8." });
    }
  }

  read(): Data {
    let count = 0;
    const root = this.json.tree({ deepest: limits.nesting, onValue: () => this.checkCount(++count) });
    return { type: this.typeOf([root], "The file's value"), value: valueOf(root) };
  }

  private checkCount(count: number): void {
    const { file } = this.source;
    checkLimit("The number of values so far", count, limits.jsonValues, { file }, "Split it, or use a binary file.");
  }

  /** The one type of all the values that stand in one place, such as the `speed` of each item of a list. */
  private typeOf(all: readonly (Node | undefined)[], place: string): ValueType {
    this.checkCount((this.slots += all.length));
    const nodes = all.filter((node): node is Node => node !== undefined && node.type !== "null");
    const nullable = nodes.length < all.length;
    const [first] = nodes;
    const odd = nodes.find((node) => node.type !== first.type);
    if (odd) {
      fail(`${place} is ${NOUNS[odd.type]} here, but ${NOUNS[first.type]} on line ${this.json.locate(first).line}.`, {
        location: this.json.locate(odd),
        fix: "The items of a list must have one type. Make them alike, or use an object with a key for each.",
      });
    }
    switch (first?.type) {
      case "number":
        return { kind: this.numberKind(nodes) };
      case "boolean":
        return { kind: "boolean" };
      case "array": {
        const items = nodes.flatMap((node) => node.children!);
        return { kind: "list", item: this.typeOf(items, "An item of the list"), nullable };
      }
      case "object": {
        const objects = nodes.map(membersOf);
        const keys = new Set(objects.flatMap((members) => [...members.keys()]));
        checkLimit(
          "The number of keys",
          keys.size,
          limits.jsonKeys,
          { file: this.source.file },
          "Use a list of objects.",
        );
        const typeAt = (key: string): ValueType =>
          this.typeOf(
            objects.map((members) => members.get(key)),
            `The key ${JSON.stringify(key)}`,
          );
        // The packer names the classes, as only it knows what the asset is called.
        return { kind: "record", name: "", fields: new Map([...keys].map((key) => [key, typeAt(key)])), nullable };
      }
      default:
        return { kind: "string", nullable };
    }
  }

  private numberKind(nodes: readonly Node[]): "integer" | "fixed" {
    const written = ({ offset, length }: Node): string => this.json.text.slice(offset, offset + length);
    const isFixed = nodes.some((node) => !Number.isInteger(node.value) || written(node).includes("."));
    const bound = isFixed ? 2 ** 23 : 2 ** 31;
    const large = nodes.find(({ value }) => value < -bound || value >= bound);
    if (large) {
      const holder = isFixed ? "Fixed, the type of numbers with fractions," : "an integer";
      fail(`${written(large)} does not fit: ${holder} holds from ${-bound} to just under ${bound}.`, {
        location: this.json.locate(large),
        fix: "Scale it down, or write it as text.",
      });
    }
    const tiny = nodes.find(({ value }) => value !== 0 && Math.abs(value) < 1 / 256);
    if (tiny) {
      const message = `${written(tiny)} becomes 0, as Fixed counts in steps of 1/256.`;
      this.source.report({ severity: "warning", message, location: this.json.locate(tiny), fix: "Scale it up." });
    }
    return isFixed ? "fixed" : "integer";
  }
}

function membersOf({ children }: Node): Map<string, Node> {
  return new Map(children!.map((property) => [property.children![0].value as string, property.children![1]]));
}

function valueOf({ type, value, children = [] }: Node): Value {
  if (type === "array") return children.map(valueOf);
  if (type !== "object") return value as Value;
  return new Map(children.map((property) => [property.children![0].value as string, valueOf(property.children![1])]));
}
