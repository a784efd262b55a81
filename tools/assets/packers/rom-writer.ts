import { createHash } from "node:crypto";
import type { RomSymbol, VideoNeed } from "../../rom/rom-symbol.ts";
import { fieldsOf, sizeOfRecord } from "./sdk-source.ts";

/** The name of the symbol whose address a word holds. */
export type Address = string;

/** A word, an address, or bytes laid in place. */
export type Field = number | Address | Uint8Array | Uint16Array | Uint32Array;

export function halfwords(...values: number[]): Uint16Array {
  return Uint16Array.from(values);
}

export function bytes(...values: number[]): Uint8Array {
  return Uint8Array.from(values);
}

type FieldValues = Readonly<Record<string, number | boolean | Address>>;

/** Lays out one of the SDK's records as its class declares it, in whole words. Every field must be given. */
export function recordOf(className: string, values: FieldValues): Field[] {
  return padTo(tightRecordOf(className, values), sizeOfRecord(className));
}

/** Likewise, with nothing after its last field. */
export function tightRecordOf(className: string, values: FieldValues): Field[] {
  const declared = fieldsOf(className);
  const [wanted, given] = [declared.map(({ name }) => name), Object.keys(values)];
  if (wanted.toSorted().join() !== given.toSorted().join()) {
    throw new Error(`A ${className} has the fields ${wanted.join(", ")}, and was given ${given.join(", ")}`);
  }
  const fields: Field[] = [];
  for (const { name, offset, bytes: size } of declared) {
    const value = typeof values[name] === "string" ? values[name] : Number(values[name]);
    padTo(fields, offset);
    fields.push(size === 4 ? value : size === 2 ? halfwords(Number(value)) : bytes(Number(value)));
  }
  return fields;
}

function padTo(fields: Field[], offset: number): Field[] {
  const gap = offset - sizeOfFields(fields);
  if (gap > 0) fields.push(new Uint8Array(gap));
  return fields;
}

/** The bytes that some fields take. */
export function sizeOfFields(fields: readonly Field[]): number {
  return fields.reduce<number>((sum, field) => sum + sizeOf(field), 0);
}

function sizeOf(field: Field): number {
  return typeof field === "object" ? field.byteLength : 4;
}

/** Fields that hold no address, as bytes. */
export function bytesOfFields(fields: readonly Field[]): Uint8Array {
  return encode(fields).bytes;
}

/** A string is laid out as on the heap, where its address is that of the characters after the header. */
const STRING = { label: "string", classId: 2, headerBytes: 8 };

/** The SDK knows compressed tiles and cells by their odd address. */
const COMPRESSED = "compressed";

/** Collects ROM records. Equal records are stored once, whichever assets they belong to. */
export class RomWriter {
  readonly symbols: RomSymbol[] = [];
  private readonly nameByDigest = new Map<string, Address>();

  /** Writes the record that a game reaches through `path`. */
  define(path: readonly string[], fields: readonly Field[], vram?: VideoNeed): void {
    this.symbols.push({ name: path.join("."), ...encode(fields), ...(vram && { vram }) });
  }

  /** Writes a record for others to point to. `label` says what it is, for anyone who reads the link map. */
  add(label: string, fields: readonly Field[]): Address {
    const record = encode(fields);
    const digest = createHash("sha256").update(JSON.stringify(record.pointers)).update(record.bytes).digest("hex");
    let name = this.nameByDigest.get(digest);
    if (name === undefined) {
      name = `${label}:${digest.slice(0, 16)}`;
      this.nameByDigest.set(digest, name);
      this.symbols.push({ name, ...record });
    }
    return name;
  }

  /** Like `add`, for a class that may have no fields, and so would have no address of its own. */
  record(label: string, fields: readonly Field[]): Address {
    return this.add(label, fields.length > 0 ? fields : [0]);
  }

  /** An ordinary AssemblyScript `string`. */
  string(text: string): Address {
    return this.add(STRING.label, [STRING.classId, text.length * 2, Buffer.from(text, "utf16le")]);
  }

  /** A stream for the BIOS, in place of tiles or cells. */
  compressed(stream: Uint8Array): Address {
    return this.add(COMPRESSED, [stream]);
  }

  /** A `List` of records. */
  list(items: readonly Address[]): Address {
    return this.add("list", [items.length, ...items]);
  }

  /** The steps of an `Animation` or a `TileAnimation`, and their total duration. */
  timeline(steps: readonly { target: Address; duration: number }[]): { address: Address; duration: number } {
    let duration = 0;
    const fields = steps.flatMap((step) => [(duration += step.duration), step.target]);
    return { address: this.add("timeline", fields), duration };
  }
}

// Typed arrays are copied as they are: the console is little-endian, as is every machine that has its compiler.
function encode(fields: readonly Field[]): Omit<RomSymbol, "name"> {
  const record = new Uint8Array(Math.ceil(sizeOfFields(fields) / 4) * 4);
  const view = new DataView(record.buffer);
  const pointers: RomSymbol["pointers"][number][] = [];
  let offset = 0;
  for (const field of fields) {
    if (typeof field === "number") view.setUint32(offset, field, true);
    else if (typeof field === "string") pointers.push({ offset, ...targetOf(field) });
    else record.set(new Uint8Array(field.buffer, field.byteOffset, field.byteLength), offset);
    offset += sizeOf(field);
  }
  return { bytes: record, pointers };
}

function targetOf(target: Address): { target: string; addend?: number } {
  if (target.startsWith(`${COMPRESSED}:`)) return { target, addend: 1 };
  return target.startsWith(`${STRING.label}:`) ? { target, addend: STRING.headerBytes } : { target };
}
