// The layout of each ROM record and the budget of video memory have one source: the SDK's, in assembly/assets/.
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { packageRoot } from "../../package-root.ts";

export interface RecordField {
  name: string;
  bytes: number;
}

const FOLDER = path.join(packageRoot, "assembly", "assets");
/** Any other type is a word: a number or an address. */
const NARROW_TYPES: Record<string, number> = { boolean: 1, u8: 1, i8: 1, u16: 2, i16: 2 };

const RECORD = /^@unmanaged\r?\nexport class (\w+)(?: extends (\w+))? \{$(.*?)^\}/gms;
const FIELD = /^ {2}(?:private )?readonly _?(\w+)!: (\w+)/gm;

let records: Map<string, { base?: string; fields: RecordField[] }> | undefined;

function readRecords(): NonNullable<typeof records> {
  const text = readdirSync(FOLDER)
    .map((name) => readFileSync(path.join(FOLDER, name), "utf8"))
    .join("\n");
  return new Map(
    [...text.matchAll(RECORD)].map(([, name, base, body]) => {
      const fields = [...body.matchAll(FIELD)].map(([, field, type]) => ({
        name: field,
        bytes: NARROW_TYPES[type] ?? 4,
      }));
      return [name, { base, fields }];
    }),
  );
}

/** The fields of one of the SDK's records in order, those of its base first, and without any leading underscore. */
export function fieldsOf(className: string): RecordField[] {
  const record = (records ??= readRecords()).get(className);
  if (!record) throw new Error(`The SDK has no record called ${className}`);
  return [...(record.base ? fieldsOf(record.base) : []), ...record.fields];
}

const budgetText = readFileSync(path.join(FOLDER, "video-memory.ts"), "utf8");

/** One of the constants of assembly/assets/video-memory.ts. */
export function budgetOf(name: string): number {
  const found = new RegExp(`^export const ${name} = (\\d+);`, "m").exec(budgetText);
  if (!found) throw new Error(`The SDK has no budget called ${name}`);
  return Number(found[1]);
}
