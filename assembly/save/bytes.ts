/** A row of bytes that grows as it is written, and is read from a position. Numbers are little-endian. */
export class Bytes {
  length: i32 = 0;
  /** Where the next read starts. */
  at: i32 = 0;
  private buffer: StaticArray<u8>;

  constructor(capacity: i32) {
    this.buffer = new StaticArray<u8>(capacity);
  }

  /** Good until the next write. */
  address(offset: i32): usize {
    return changetype<usize>(this.buffer) + offset;
  }

  @inline
  peek(offset: i32, count: i32): u32 {
    const at = this.address(offset);
    let value: u32 = load<u8>(at);
    if (count > 1) value |= (<u32>load<u8>(at, 1)) << 8;
    if (count > 2) value |= (<u32>load<u8>(at, 2)) << 16;
    if (count > 3) value |= (<u32>load<u8>(at, 3)) << 24;
    return value;
  }

  @inline
  read(count: i32): u32 {
    this.at += count;
    return this.peek(this.at - count, count);
  }

  /** Unsigned LEB128. */
  readNumber(): u64 {
    let value: u64 = this.buffer[this.at++];
    if (value < 128) return value;
    value &= 127;
    for (let shift: u64 = 7, byte: u8 = 128; byte >= 128; shift += 7) {
      byte = this.buffer[this.at++];
      value |= (<u64>(byte & 127)) << shift;
    }
    return value;
  }

  write(value: u32, count: i32): void {
    this.reserve(count);
    for (; count--; value >>>= 8) this.buffer[this.length++] = <u8>value;
  }

  writeNumber(value: u64): void {
    for (; value > 127; value >>= 7) this.write((<u32>value) | 128, 1);
    this.write(<u32>value, 1);
  }

  writeBytes(source: usize, count: i32): void {
    this.reserve(count);
    memory.copy(this.address(this.length), source, count);
    this.length += count;
  }

  private reserve(count: i32): void {
    const needed = this.length + count;
    if (needed <= this.buffer.length) return;
    const larger = new StaticArray<u8>(max(needed + 64, this.length + (this.length >> 1)));
    memory.copy(changetype<usize>(larger), this.address(0), this.length);
    this.buffer = larger;
  }
}
