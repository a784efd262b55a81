import { fail, type Location } from "../../diagnostics/diagnostic.ts";
import type { RecordType, Value, ValueType } from "../models/value.ts";
import type { AliasDeclaration, ClassDeclaration, Declarations } from "../module/declarations.ts";
import { toIdentifier } from "../module/identifiers.ts";
import { declareIds, keysOf } from "./record-keys.ts";
import type { TextTypes } from "./text-types.ts";
import { bytes, type Field, type RomWriter } from "./rom-writer.ts";

type Fields = RecordType["fields"];

const NUMBERS = {
  integer: { scale: 1, range: "an integer holds -2147483648 to 2147483647" },
  fixed: { scale: 256, range: "Fixed, the type of numbers with fractions, holds -8388608 to 8388607.99" },
};

/** Writes typed values to ROM, and collects the classes and imports that their types need in `assets.ts`. */
export class TypedValues {
  private readonly rom: RomWriter;
  private readonly classes = new Map<string, ClassDeclaration>();
  private readonly imports = new Set<string>();
  private readonly aliases = new Map<string, AliasDeclaration>();
  private readonly texts: TextTypes;

  constructor(rom: RomWriter, texts: TextTypes) {
    this.texts = texts;
    this.rom = rom;
  }

  declarations(): Omit<Declarations, "constants"> {
    return { imports: [...this.imports], classes: [...this.classes.values()], aliases: [...this.aliases.values()] };
  }

  /** How `assets.ts` spells a type. The records in it are declared. Its values must have been written. */
  declare(type: ValueType, location: Location): string {
    const orNull = "nullable" in type && type.nullable ? " | null" : "";
    switch (type.kind) {
      case "integer":
        return "i32";
      case "boolean":
        return "boolean";
      case "fixed":
        this.imports.add("Fixed");
        return "Fixed";
      case "string":
        return `${this.texts.typeOf(type)}${orNull}`;
      case "enum":
      case "address":
        return `${type.name}${orNull}`;
      case "list":
        this.imports.add("List");
        return `List<${this.declare(type.item, location)}>${orNull}`;
      case "tuple":
      case "union":
        throw new Error(`A ${type.kind} has no layout in ROM`);
      case "record":
        if (!this.classes.has(type.name)) this.declareRecord(type, location);
        // TypeScript takes only a mapped type for a `Record`, and so for what `Object.values` can type.
        return (type.isKeyed ? `Readonly<${type.name}>` : type.name) + orNull;
    }
  }

  /** An id that is no identifier is a field as it is written, and a getter in camel case. */
  private declareRecord(type: RecordType, location: Location): void {
    const { name, exportedAs, fields, isKeyed } = type;
    if (!isKeyed)
      return void this.classes.set(name, { name, exportedAs, fields: this.declareFields(fields, location) });
    const keys = keysOf(type, location);
    const own = [...fields].map(([key, field]) => ({ name: keys.get(key)!, type: this.declare(field, location) }));
    const taken = new Set(keys.values());
    const synonyms = own.flatMap((field) => {
      const identifier = toIdentifier(field.name);
      return taken.size < taken.add(identifier).size ? [{ name: identifier, type: field.type, field: field.name }] : [];
    });
    this.classes.set(name, { name, exportedAs, fields: own, synonyms });
    for (const alias of declareIds(type, keys)) this.aliases.set(alias.name, alias);
  }

  /** The fields of a class that the caller declares. `taken` are the members of its base. */
  declareFields(fields: Fields, location: Location, taken: readonly string[] = []): ClassDeclaration["fields"] {
    const keys = keysOf({ fields }, location, taken);
    return [...fields].map(([key, type]) => ({ name: keys.get(key)!, type: this.declare(type, location) }));
  }

  /** A record's fields, laid out as the compiler does from a word boundary. They may end between two boundaries. */
  recordFields(fields: Fields, values: ReadonlyMap<string, Value> | null, location: Location): Field[] {
    const laid: Field[] = [];
    let flags = 0;
    for (const [key, type] of fields) {
      if (type.kind !== "boolean" && flags % 4 !== 0) laid.push(new Uint8Array(4 - (flags % 4)));
      flags = type.kind === "boolean" ? flags + 1 : 0;
      laid.push(this.field(type, values?.get(key) ?? null, location));
    }
    return laid;
  }

  /** A `List`: its length, then its items. */
  listFields(item: ValueType, values: readonly Value[], location: Location): Field[] {
    return [values.length, ...values.map((value) => this.field(item, value, location))];
  }

  /** A value as a field or list item holds it: one byte for a boolean, otherwise a word. */
  field(type: ValueType, value: Value, location: Location): Field {
    if (value === null && "nullable" in type && type.nullable) return 0;
    switch (type.kind) {
      case "integer":
      case "fixed":
        return toWord(type.kind, (value ?? 0) as number, location);
      case "enum":
        return value as number;
      case "boolean":
        return bytes(Number(value));
      case "string":
        return this.rom.string(this.texts.note(type, (value ?? "") as string));
      case "address":
        return value as string;
      case "tuple":
      case "union":
        throw new Error(`A ${type.kind} has no layout in ROM`);
      case "list":
        return this.rom.add("list", this.listFields(type.item, (value ?? []) as Value[], location));
      case "record":
        return this.rom.record("record", this.recordFields(type.fields, value as Map<string, Value> | null, location));
    }
  }
}

/** Fractions are cut toward zero, so that a number in a file equals the same literal in code. */
function toWord(kind: keyof typeof NUMBERS, value: number, location: Location): number {
  const word = Math.trunc(value * NUMBERS[kind].scale);
  if (!(word >= -(2 ** 31) && word < 2 ** 31)) {
    fail(`The number ${value} does not fit: ${NUMBERS[kind].range}.`, {
      location,
      fix: "Scale it down, or write it as text.",
    });
  }
  return word;
}
