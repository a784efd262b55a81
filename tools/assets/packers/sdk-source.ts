// The layout of each ROM record and the budget of video memory have one source: the SDK's.
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { packageRoot } from "../../package-root.ts";

export interface RecordField {
  name: string;
  /** As the SDK spells it. */
  type: string;
  offset: number;
  bytes: number;
}

const SDK = path.join(packageRoot, "assembly");
const FOLDER = path.join(SDK, "assets");
/** The files outside that folder that declare records. */
const OTHER_FILES = ["math/point.ts", "physics/tile-box.ts", "preview/player.ts", "preview/viewer.ts"];
/** Any other type is a word: a number or an address. */
const NARROW_TYPES: Record<string, number> = { boolean: 1, u8: 1, i8: 1, u16: 2, i16: 2 };

const RECORD = /^@unmanaged\r?\n(?:export )?class (\w+)(?: extends (\w+))? \{$(.*?)^\}/gms;
const FIELD = /^ {2}(?:private )?readonly _?(\w+)!: (\w+)/gm;

let records: Map<string, { base?: string; fields: Pick<RecordField, "name" | "type">[] }> | undefined;

function readRecords(): NonNullable<typeof records> {
  const text = [...readdirSync(FOLDER).map((name) => `assets/${name}`), ...OTHER_FILES]
    .map((file) => readFileSync(path.join(SDK, file), "utf8"))
    .join("\n");
  return new Map(
    [...text.matchAll(RECORD)].map(([, name, base, body]) => {
      const fields = [...body.matchAll(FIELD)].map(([, field, type]) => ({ name: field, type }));
      return [name, { base, fields }];
    }),
  );
}

const laidOut = new Map<string, RecordField[]>();

/** The fields of one of the SDK's records in order, those of its base first, and without any leading underscore. */
export function fieldsOf(className: string): readonly RecordField[] {
  const known = laidOut.get(className);
  if (known) return known;
  const record = (records ??= readRecords()).get(className);
  if (!record) throw new Error(`The SDK has no record called ${className}`);
  const fields = record.base ? [...fieldsOf(record.base)] : [];
  for (const field of record.fields) {
    const bytes = NARROW_TYPES[field.type] ?? 4;
    fields.push({ ...field, bytes, offset: Math.ceil(endOf(fields) / bytes) * bytes });
  }
  laidOut.set(className, fields);
  return fields;
}

function endOf(fields: readonly RecordField[]): number {
  const last = fields.at(-1);
  return last ? last.offset + last.bytes : 0;
}

/** The bytes of a record's fields, in whole words. Any data of its own length comes after them. */
export function sizeOfRecord(className: string): number {
  return Math.ceil(endOf(fieldsOf(className)) / 4) * 4;
}

const budgetText = readFileSync(path.join(FOLDER, "video-memory.ts"), "utf8");

/** One of the constants of assembly/assets/video-memory.ts. */
export function budgetOf(name: string): number {
  const found = new RegExp(`^export const ${name} = (\\d+);`, "m").exec(budgetText);
  if (!found) throw new Error(`The SDK has no budget called ${name}`);
  return Number(found[1]);
}
