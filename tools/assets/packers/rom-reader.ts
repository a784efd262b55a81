import type { RomSymbol } from "../../rom/rom-symbol.ts";
import type { Address } from "./rom-writer.ts";
import { fieldsOf, sizeOfRecord, type RecordField } from "./sdk-source.ts";

/** Reads a packed record by the names that its class in the SDK gives the fields. */
export class RecordReader {
  /** All of the symbol that it lies in. */
  readonly bytes: Buffer;
  /** Where in those its fields end. */
  readonly end: number;
  private readonly symbol: RomSymbol;
  private readonly className: string;
  private readonly start: number;

  constructor(className: string, symbol: RomSymbol, start = 0) {
    this.bytes = Buffer.from(symbol.bytes.buffer, symbol.bytes.byteOffset, symbol.bytes.byteLength);
    this.end = start + sizeOfRecord(className);
    this.symbol = symbol;
    this.className = className;
    this.start = start;
  }

  number(name: string): number {
    const { type, offset, bytes } = this.field(name);
    const at = this.start + offset;
    return /^(i\d+|Fixed)$/.test(type) ? this.bytes.readIntLE(at, bytes) : this.bytes.readUIntLE(at, bytes);
  }

  /** Undefined for null. */
  address(name: string): Address | undefined {
    const at = this.start + this.field(name).offset;
    return this.symbol.pointers.find(({ offset }) => offset === at)?.target;
  }

  private field(name: string): RecordField {
    const field = fieldsOf(this.className).find((declared) => declared.name === name);
    if (!field) throw new Error(`A ${this.className} has no field called ${name}`);
    return field;
  }
}
