import type { Node } from "jsonc-parser";
import { fail } from "../../diagnostics/diagnostic.ts";
import { JsonText } from "../../system/json.ts";
import { checkLimit, limits } from "../limits.ts";
import type { Data, RecordType, Value, ValueType } from "../models/value.ts";
import type { Importer, Source } from "./importer.ts";

/** A longer list that mixes types is a list of a union. */
const LONGEST_TUPLE = 8;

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
  /** The first value that makes a tuple or a union. */
  private mixture: Node | undefined;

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
    const type = this.typeOf([root]);
    if (this.mixture) {
      const what = "The number of values in a file that mixes types, as it does here,";
      checkLimit(
        what,
        count,
        limits.mixedJsonValues,
        this.json.locate(this.mixture),
        "Split the file, or give the values in each place one type.",
      );
    }
    return { type, value: valueOf(root), isMixed: this.mixture !== undefined };
  }

  private checkCount(count: number): void {
    const { file } = this.source;
    checkLimit("The number of values so far", count, limits.jsonValues, { file }, "Split it, or use a binary file.");
  }

  /** The one type of all the values that stand in one place, such as the `speed` of each item of a list. */
  private typeOf(all: readonly (Node | undefined)[]): ValueType {
    this.checkCount((this.slots += all.length));
    const nodes = all.filter(isPresent);
    const nullable = nodes.length < all.length;
    const kinds = [...kindsOf(nodes)];
    if (kinds.length > 1) {
      this.mixture ??= nodes.find((node) => node.type !== kinds[0]);
      return {
        kind: "union",
        members: kinds.map((kind) => this.typeOf(nodes.filter(({ type }) => type === kind))),
        nullable,
      };
    }
    switch (kinds.at(0)) {
      case "number":
        return { kind: this.numberKind(nodes) };
      case "boolean":
        return { kind: "boolean" };
      case "array":
        return { ...this.typeOfLists(nodes), nullable };
      case "object":
        return { ...this.typeOfObjects(nodes), nullable };
      default:
        return { kind: "string", nullable };
    }
  }

  /** Short lists of one length that mix types, with one type at each position, are tuples. */
  private typeOfLists(nodes: readonly Node[]): ValueType & { kind: "list" | "tuple" } {
    const lists = nodes.map(({ children }) => children!);
    const [first] = lists;
    if (
      first.length <= LONGEST_TUPLE &&
      lists.every(({ length }) => length === first.length) &&
      kindsOf(lists.flat()).size > 1
    ) {
      const positions = first.map((_, index) => lists.map((list) => list[index]));
      if (positions.every((position) => kindsOf(position).size <= 1)) {
        this.mixture ??= nodes[0];
        return { kind: "tuple", items: positions.map((position) => this.typeOf(position)) };
      }
    }
    return { kind: "list", item: this.typeOf(lists.flat()) };
  }

  private typeOfObjects(nodes: readonly Node[]): RecordType {
    const objects = nodes.map(membersOf);
    const keys = [...new Set(objects.flatMap((members) => [...members.keys()]))];
    checkLimit(
      "The number of keys",
      keys.length,
      limits.jsonKeys,
      { file: this.source.file },
      "Use a list of objects.",
    );
    const valuesAt = (key: string): (Node | undefined)[] => objects.map((members) => members.get(key));
    const values = objects.flatMap((members) => [...members.values()]).filter(isPresent);
    // The items of a list of points have fields, though those are alike.
    const hasFields = objects.length > 1 && !values[0]?.children && objects.every(({ size }) => size === keys.length);
    const isKeyed = !hasFields && kindsOf(values).size === 1 && areAlike(values);
    // Numbers under different keys keep their own kinds.
    const shared = isKeyed && keys.length > 1 && values[0].children ? this.typeOf(values) : undefined;
    const typeAt = (key: string): ValueType => {
      if (!shared) return this.typeOf(valuesAt(key));
      this.checkCount((this.slots += objects.length));
      return { ...shared, nullable: !valuesAt(key).every(isPresent) } as ValueType;
    };
    // The packer names the classes, as only it knows what the asset is called.
    return { kind: "record", name: "", fields: new Map(keys.map((key) => [key, typeAt(key)])), isKeyed, entry: shared };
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

function isPresent(node: Node | undefined): node is Node {
  return node !== undefined && node.type !== "null";
}

function kindsOf(nodes: readonly (Node | undefined)[]): Set<Node["type"]> {
  return new Set(nodes.filter(isPresent).map(({ type }) => type));
}

/** Whether values of one kind are better given one type than a type each, as the entries of a table are. */
function areAlike(nodes: readonly Node[]): boolean {
  if (nodes[0].type === "array") {
    return areListsAlike(nodes.map(({ children }) => children!.filter(isPresent)).filter(({ length }) => length > 0));
  }
  if (nodes[0].type !== "object") return true;
  const columns = new Map<string, Node[]>();
  for (const [key, value] of nodes.flatMap((node) => [...membersOf(node)])) {
    if (!columns.has(key)) columns.set(key, []);
    columns.get(key)!.push(value);
  }
  const all = [...columns.values()];
  const fitsLimits = columns.size <= limits.jsonKeys && columns.size * nodes.length <= limits.jsonValues / 2;
  return (
    fitsLimits && all.some(({ length }) => length === nodes.length) && all.every((column) => kindsOf(column).size <= 1)
  );
}

/** Lists under different keys are more often different things, so they must agree more closely than objects. */
function areListsAlike(lists: readonly Node[][]): boolean {
  const items = lists.flat();
  const agreeOn = (trait: (list: Node[]) => unknown): boolean => new Set(lists.map(trait)).size <= 1;
  const tupleOf = (list: readonly Node[]): string =>
    list.length <= LONGEST_TUPLE && kindsOf(list).size > 1 ? list.map(({ type }) => type).join() : "";
  if (!agreeOn((list) => [...kindsOf(list)].sort().join()) || !agreeOn(tupleOf)) return false;
  if (items.length === 0 || kindsOf(items).size > 1) return true;
  if (items[0].type === "array") return agreeOn(([first]) => tupleOf(first.children!)) && areAlike(items);
  if (items[0].type !== "object")
    return agreeOn((list) => list.some(({ value }) => typeof value === "number" && value % 1 !== 0));
  // The keys that all the items of some one list have, every item of the others has too.
  const sharedKeyCount = (list: readonly Node[]): number => {
    const objects = list.map(membersOf);
    return [...objects[0].keys()].filter((key) => objects.every((members) => members.has(key))).length;
  };
  const shared = sharedKeyCount(items);
  return lists.some((list) => sharedKeyCount(list) === shared) && areAlike(items);
}

function membersOf({ children }: Node): Map<string, Node> {
  return new Map(children!.map((property) => [property.children![0].value as string, property.children![1]]));
}

function valueOf({ type, value, children = [] }: Node): Value {
  if (type === "array") return children.map(valueOf);
  if (type !== "object") return value as Value;
  return new Map(children.map((property) => [property.children![0].value as string, valueOf(property.children![1])]));
}
