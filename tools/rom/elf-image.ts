const LOADABLE = 1;
const ALLOCATED = 2;
const NO_CONTENT = 8;

/** What `objcopy -O binary` makes of a 32-bit little-endian ELF file, without the cost of starting it. */
export function imageOf(elf: Buffer): Uint8Array {
  const word = (at: number): number => elf.readUInt32LE(at);
  const table = (startAt: number, sizeAt: number): number[] =>
    Array.from(
      { length: elf.readUInt16LE(sizeAt + 2) },
      (_, index) => word(startAt) + index * elf.readUInt16LE(sizeAt),
    );
  const segments = table(28, 42)
    .filter((at) => word(at) === LOADABLE)
    .map((at) => ({ offset: word(at + 4), address: word(at + 12), size: word(at + 16) }));
  // A segment may take in the file's own headers, so it only says where its sections are loaded.
  const parts = table(32, 46)
    .filter((at) => word(at + 4) !== NO_CONTENT && word(at + 8) & ALLOCATED && word(at + 20) > 0)
    .map((at) => {
      const [start, size] = [word(at + 16), word(at + 20)];
      const segment = segments.find(({ offset, size: length }) => start >= offset && start < offset + length)!;
      return { address: segment.address + start - segment.offset, bytes: elf.subarray(start, start + size) };
    });
  const base = Math.min(...parts.map(({ address }) => address));
  const image = Buffer.alloc(Math.max(...parts.map(({ address, bytes }) => address + bytes.length)) - base);
  for (const { address, bytes } of parts) image.set(bytes, address - base);
  return image;
}
