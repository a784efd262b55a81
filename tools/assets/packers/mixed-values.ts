import type { Location } from "../../diagnostics/diagnostic.ts";
import type { RecordType, Value, ValueType } from "../models/value.ts";
import type { AliasDeclaration } from "../module/declarations.ts";
import { toPropertyName } from "../module/identifiers.ts";
import { declareIds, keysOf } from "./record-keys.ts";
import type { TextTypes } from "./text-types.ts";

const NAMES = { integer: "i32", fixed: "Fixed", boolean: "boolean" };

function isOfType(value: Value, { kind }: ValueType): boolean {
  if (Array.isArray(value)) return kind === "list" || kind === "tuple";
  if (value instanceof Map) return kind === "record";
  return typeof value === "number" ? kind === "integer" || kind === "fixed" : typeof value === kind;
}

/** Writes data that has tuples or unions as TypeScript, since the compiler alone knows how to lay those out. */
export class MixedValues {
  readonly imports = new Set<string>();
  readonly aliases = new Map<string, AliasDeclaration>();
  private readonly texts: TextTypes;
  private readonly keys = new Map<RecordType["fields"], Map<string, string>>();

  constructor(texts: TextTypes) {
    this.texts = texts;
  }

  literal(type: ValueType, value: Value, location: Location): string {
    const list = (typeAt: (index: number) => ValueType): string =>
      `[${(value as Value[]).map((item, index) => this.literal(typeAt(index), item, location)).join(", ")}]`;
    if (value === null) return type.kind === "boolean" ? "false" : type.kind in NAMES ? "0" : "null";
    switch (type.kind) {
      case "union":
        return this.literal(
          type.members.find((member) => isOfType(value, member))!,
          value,
          location,
        );
      case "list":
        return list(() => type.item);
      case "tuple":
        return list((index) => type.items[index]);
      case "record": {
        const keys = this.keysOf(type, location);
        const members = [...type.fields].map(([key, field]) => {
          return `${toPropertyName(keys.get(key)!)}: ${this.literal(field, (value as Map<string, Value>).get(key) ?? null, location)}`;
        });
        return `{ ${members.join(", ")} }`;
      }
      default:
        return JSON.stringify(typeof value === "string" ? this.texts.note(type, value) : value);
    }
  }

  /** How `assets.ts` spells a type, once its values have been written. */
  declare(type: ValueType, location: Location): string {
    return this.spell(type, location) + ("nullable" in type && type.nullable ? " | null" : "");
  }

  private spell(type: ValueType, location: Location): string {
    const all = (types: readonly ValueType[]): string[] => types.map((each) => this.declare(each, location));
    if (type.kind === "fixed") this.imports.add("Fixed");
    switch (type.kind) {
      case "string":
        return this.texts.typeOf(type);
      case "union":
        return all(type.members).join(" | ");
      case "list":
        return `ReadonlyArray<${this.declare(type.item, location)}>`;
      case "tuple":
        return `readonly [${all(type.items).join(", ")}]`;
      case "record":
        if (!this.aliases.has(type.name)) this.declareRecord(type, location);
        return type.name;
      case "enum":
      case "address":
        return type.name;
      default:
        return NAMES[type.kind];
    }
  }

  private declareRecord(type: RecordType, location: Location): void {
    const keys = this.keysOf(type, location);
    const members = [...type.fields].map(
      ([key, field]) => `  readonly ${toPropertyName(keys.get(key)!)}: ${this.declare(field, location)};\n`,
    );
    const own = { name: type.name, exportedAs: type.exportedAs!, type: `{\n${members.join("")}}` };
    for (const alias of [own, ...declareIds(type, keys)]) this.aliases.set(alias.name, alias);
  }

  private keysOf(type: RecordType, location: Location): Map<string, string> {
    if (!this.keys.has(type.fields)) this.keys.set(type.fields, keysOf(type, location));
    return this.keys.get(type.fields)!;
  }
}
