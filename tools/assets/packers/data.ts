import { attemptEach } from "../attempt.ts";
import { compress, MAX_UNPACKED_BYTES } from "../compression/compress.ts";
import { checkLimit } from "../limits.ts";
import type { RecordType, Value, ValueType } from "../models/value.ts";
import { classNameOf } from "../module/declarations.ts";
import { toIdentifier } from "../module/identifiers.ts";
import { typeStemOf } from "../module/lookups.ts";
import { MixedValues } from "./mixed-values.ts";
import type { Packer } from "./packer.ts";
import { recordOf } from "./rom-writer.ts";
import { TypedValues } from "./typed-values.ts";

export const packData: Packer<"data"> = (assets, { rom, report, cache, textTypes }) => {
  const values = new TypedValues(rom, textTypes);
  const mixed = new MixedValues(textTypes);
  const constants = attemptEach(assets, report, ({ path, file, source, options, model }) => {
    if (model instanceof Uint8Array && options.compression && options.compression !== "none") {
      const fix = 'Split it, or set "compression": "none" for it, so that it is read from ROM.';
      checkLimit(
        "The size in bytes of a file that is unpacked into RAM",
        model.length,
        MAX_UNPACKED_BYTES,
        { file },
        fix,
      );
      rom.define(path, [
        ...recordOf("CompressedBytes", { length: model.length }),
        compress(model, options.compression, cache),
      ]);
      return { path, type: "CompressedBytes", comment: `${source}: ${model.length} bytes once unpacked.` };
    }
    if (model instanceof Uint8Array) {
      rom.define(path, [model.length, model]);
      return { path, type: "List<u8>", comment: `${source}: ${model.length} bytes.` };
    }
    const location = { file };
    const type = named(model.type, classNameOf("Data", path), path, "Data");
    if (model.isMixed) {
      const value = mixed.literal(type, model.value, location);
      return { path, type: mixed.declare(type, location), value, comment: source };
    }
    if (type.kind === "list") {
      rom.define(path, values.listFields(type.item, model.value as Value[], location));
      return { path, type: values.declare(type, location), comment: source };
    }
    // A constant in assets.ts is an address, so a lone number or text becomes a record's `value`.
    const [record, value] =
      type.kind === "record"
        ? [type, model.value as Map<string, Value>]
        : [
            { kind: "record" as const, name: classNameOf("Data", path), fields: new Map([["value", type]]) },
            new Map([["value", model.value]]),
          ];
    const fields = values.recordFields(record.fields, value, location);
    rom.define(path, fields.length > 0 ? fields : [0]);
    return { path, type: values.declare(record, location), comment: source };
  });
  const { imports, classes, aliases = [] } = values.declarations();
  const binary = ["CompressedBytes", "List"].filter((name) => constants.some(({ type }) => type.startsWith(name)));
  return {
    imports: [...imports, ...mixed.imports, ...binary],
    classes,
    aliases: [...aliases, ...mixed.aliases.values()],
    constants,
  };
};

/**
 * Names each class by the file and the keys that lead to it, and exports it so that a game's functions can take one.
 * The name ends in `Item` for an item of a list or an entry of a table, and otherwise in `Data`.
 */
function named(type: ValueType, name: string, path: readonly string[], ending: "Data" | "Item"): ValueType {
  if (type.kind === "list") return { ...type, item: named(type.item, name, path, "Item") };
  const parts = (types: readonly ValueType[], end: typeof ending): ValueType[] =>
    types.map((part, index) => named(part, `${name}$${index}`, path, end));
  if (type.kind === "tuple") return { ...type, items: parts(type.items, "Item") };
  if (type.kind === "union") return { ...type, members: parts(type.members, ending) };
  if (type.kind !== "record") return type;
  const entry = type.entry && named(type.entry, `${name}$`, path, "Item");
  const fields = [...type.fields].map(([key, field], index): [string, ValueType] => {
    if (entry) return [key, { ...entry, nullable: (field as RecordType).nullable } as ValueType];
    return [
      key,
      named(field, `${name}$${type.isKeyed ? index : toIdentifier(key)}`, [...path, toIdentifier(key)], "Data"),
    ];
  });
  const idsExportedAs = type.isKeyed && ending === "Data" ? `${typeStemOf(path)}Id` : undefined;
  return { ...type, name, exportedAs: typeStemOf(path) + ending, idsExportedAs, fields: new Map(fields) };
}
