// A record is one write to one slot, laid over blocks of the chip. docs/internals/save-format.md has the layouts.
import { Bytes } from "../bytes";
import { addToCrc, takeFromCrc } from "../checksum";
import { readBlock, saveChip, writeBlock } from "./chip";

export const FORMAT = 2;
const MARK = 0x43;
/** The second byte of a block, where it is not the format. */
const LATER_PART = 0;
const FORMAT_1 = 0x57;

const HEADER_BYTES = 16;
const LATER_HEADER_BYTES = 8;

/** The bytes of data that so many blocks hold. */
export function capacityOf(blocks: i32): i32 {
  return blocks * (saveChip().blockBytes - LATER_HEADER_BYTES) - (HEADER_BYTES - LATER_HEADER_BYTES);
}

export function blocksFor(length: i32): i32 {
  let blocks = 1;
  while (capacityOf(blocks) < length) blocks++;
  return blocks;
}

/** The start of every block, as it was when this was made. */
export class Headers {
  private readonly bytes: Bytes = new Bytes(saveChip().blocks * HEADER_BYTES);

  constructor() {
    for (let block = 0; block < saveChip().blocks; block++) {
      readBlock(block, this.bytes.address(block * HEADER_BYTES), HEADER_BYTES);
    }
  }

  field(block: i32, offset: i32, count: i32): u32 {
    return this.bytes.peek(block * HEADER_BYTES + offset, count);
  }

  /** The first block with these values in its first word and in the word at `offset`, or -1. */
  find(start: u32, offset: i32, word: u32, from: i32 = 0): i32 {
    for (let block = from; block < saveChip().blocks; block++) {
      if (this.field(block, 0, 4) == start && this.field(block, offset, 4) == word) return block;
    }
    return -1;
  }

  hasChecksum(checksum: u32): boolean {
    for (let block = 0; block < saveChip().blocks; block++) if (this.field(block, 4, 4) == checksum) return true;
    return false;
  }
}

export class Record {
  format: i32 = FORMAT;
  slot: i32 = 0;
  /** The hash of its file's name. Format 1 does not store it, so there it is known only after `check`. */
  name: u32 = 0;
  /** Which game wrote it, if the name does not tell; otherwise 0. */
  owner: u32 = 0;
  sequence: u32 = 0;
  checksum: u32 = 0;
  length: i32 = 0;
  /** Those that were found, in order. */
  readonly blocks: i32[] = [];

  private readonly lengths: i32[] = [];
  private isComplete: boolean = false;
  private isChecked: boolean = false;
  /** The name that the checksum fits. */
  private provenName: u32 = 0;

  /** The record whose first part is in a block, if there is one. */
  static at(block: i32, headers: Headers): Record | null {
    const format = headers.field(block, 1, 1);
    if (headers.field(block, 0, 1) != MARK || format == LATER_PART) return null;
    const record = new Record();
    if (format == FORMAT_1) return record.findFormat1(block, headers) ? record : null;
    record.format = format;
    record.slot = headers.field(block, 2, 1);
    record.owner = headers.field(block, 3, 1);
    record.checksum = headers.field(block, 4, 4);
    record.name = headers.field(block, 8, 4);
    record.sequence = headers.field(block, 12, 2);
    record.length = headers.field(block, 14, 2);
    let rest = record.length;
    for (; block >= 0; block = headers.find(record.startOf(record.blocks.length), 4, record.checksum)) {
      rest -= record.add(block, rest);
      record.isComplete = rest == 0;
      if (record.isComplete) break;
    }
    return record;
  }

  get isWhole(): boolean {
    this.check();
    return this.isComplete && this.provenName == this.name;
  }

  /** Damage to the stored name leaves the checksum to tell. */
  belongsTo(name: u32): boolean {
    if (this.name == name) return true;
    this.check();
    return this.isComplete && this.provenName == name;
  }

  sharesSlotWith(other: Record): boolean {
    if (this.format == 1) this.check();
    if (other.format == 1) other.check();
    return this.slot == other.slot && this.name == other.name;
  }

  /** For two records of one slot. An old one is written over long before the sequence has gone half way round. */
  isNewerThan(other: Record): boolean {
    if (this.format == 1 && other.format == 1) return this.sequence > other.sequence;
    if (this.format == 1 || other.format == 1) return other.format == 1;
    return <i16>(this.sequence - other.sequence) > 0;
  }

  /** All of its data, or only what its first `parts` hold. */
  read(parts: i32 = this.blocks.length): Bytes {
    const data = new Bytes(parts == this.blocks.length ? this.length : 0);
    const buffer = new Bytes(saveChip().blockBytes);
    for (let part = 0; part < parts; part++) {
      data.writeBytes(buffer.address(this.readPart(part, buffer)), this.lengths[part]);
    }
    return data;
  }

  /** Gives it a checksum that nothing on the chip has, lest parts of an interrupted write be taken for its own. */
  seal(data: Bytes, headers: Headers): void {
    this.length = data.length;
    do {
      this.sequence = (this.sequence + 1) & 0xffff;
      let crc = addToCrc(addToCrc(this.name, this.startOf(0), 4), this.sequence, 2);
      for (let at = 0; at < data.length; at++) crc = addToCrc(crc, load<u8>(data.address(at)), 1);
      this.checksum = ~crc;
    } while (headers.hasChecksum(this.checksum));
  }

  /** Uses `blocks` in order. The first part goes last, and the record does not exist until it has. */
  write(data: Bytes, blocks: i32[]): void {
    const buffer = new Bytes(saveChip().blockBytes);
    for (let part = blocks.length - 1; part >= 0; part--) {
      buffer.length = 0;
      buffer.write(this.startOf(part), 4);
      buffer.write(this.checksum, 4);
      if (part == 0) {
        buffer.write(this.name, 4);
        buffer.write(this.sequence | (this.length << 16), 4);
      }
      const start = part == 0 ? 0 : capacityOf(part);
      buffer.writeBytes(data.address(start), min(capacityOf(part + 1), data.length) - start);
      writeBlock(blocks[blocks.length - 1 - part], buffer.address(0), buffer.length);
    }
  }

  destroy(): void {
    writeBlock(this.blocks[0], new Bytes(8).address(0), 8);
  }

  /** The first word of a part. */
  private startOf(part: i32): u32 {
    if (part > 0) return MARK | (LATER_PART << 8) | (this.slot << 16) | (part << 24);
    return MARK | (this.format << 8) | (this.slot << 16) | (this.owner << 24);
  }

  private headerBytes(part: i32): i32 {
    return part == 0 || this.format == 1 ? HEADER_BYTES : LATER_HEADER_BYTES;
  }

  /** Returns how much of `length` the part holds. */
  private add(block: i32, length: i32): i32 {
    length = min(length, saveChip().blockBytes - this.headerBytes(this.blocks.length));
    this.blocks.push(block);
    this.lengths.push(length);
    return length;
  }

  private findFormat1(first: i32, headers: Headers): boolean {
    const parts = <i32>headers.field(first, 5, 1);
    if (headers.field(first, 2, 1) != 1 || headers.field(first, 4, 1) != 0 || parts == 0) return false;
    this.format = 1;
    this.slot = headers.field(first, 3, 1);
    this.sequence = headers.field(first, 8, 4);
    this.checksum = headers.field(first, 12, 4);
    for (let part = 0; part < parts; part++) {
      let block = part == 0 ? first : -1;
      while (block < 0 || headers.field(block, 4, 1) != <u32>part) {
        block = headers.find(headers.field(first, 0, 4), 12, this.checksum, block + 1);
        if (block < 0) return false;
      }
      this.length += this.add(block, headers.field(block, 6, 2));
    }
    return (this.isComplete = true);
  }

  /** Returns where in `buffer` the part's data starts. */
  private readPart(part: i32, buffer: Bytes): i32 {
    readBlock(this.blocks[part], buffer.address(0), this.headerBytes(part) + this.lengths[part]);
    return this.headerBytes(part);
  }

  /** Works the checksum back to the name that it started from. */
  private check(): void {
    if (this.isChecked || !this.isComplete) return;
    this.isChecked = true;
    const buffer = new Bytes(this.blocks.length > 1 ? saveChip().blockBytes : HEADER_BYTES + this.length + 7);
    let crc = ~this.checksum;
    for (let part = this.blocks.length - 1; part >= 0; part--) {
      const start = this.readPart(part, buffer);
      for (let at = start + this.lengths[part] - 1; at >= start; at--) {
        crc = takeFromCrc(crc, load<u8>(buffer.address(at)), 1);
      }
    }
    if (this.format == 1) this.name = this.provenName = takeFromCrc(takeFromCrc(crc, this.sequence, 4), this.slot, 1);
    else this.provenName = takeFromCrc(takeFromCrc(crc, this.sequence, 2), this.startOf(0), 4);
  }
}
