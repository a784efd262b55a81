/** The start of `struct save_chip` in runtime/save.h. */
@unmanaged
export class Chip {
  readonly blockBytes!: i32;
  readonly blocks!: i32;
}

export declare function saveChip(): Chip;
declare function readSave(chip: Chip, offset: i32, bytes: usize, length: i32): void;
declare function writeSave(chip: Chip, offset: i32, bytes: usize, length: i32): void;

/** Reads the start of a block, in whole words of 8 bytes. */
export function readBlock(block: i32, bytes: usize, length: i32): void {
  readSave(saveChip(), block * saveChip().blockBytes, bytes, (length + 7) & ~7);
}

/** Replaces a block, in whole words of 8 bytes. Its first byte is spoilt first and written last. */
export function writeBlock(block: i32, bytes: usize, length: i32): void {
  writeSave(saveChip(), block * saveChip().blockBytes, bytes, (length + 7) & ~7);
}
