// Recognises a game's saves on a chip that the first release stored. docs/internals/save-format.md has the layout.

const SMALLEST_BLOCK = 64;
const HEADER_BYTES = 16;

function addToCrc(crc: number, bytes: Iterable<number>): number {
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return crc;
}

export function holdsFormat1Save(chip: Uint8Array, file: string): boolean {
  const parts = [];
  for (let at = 0; at + SMALLEST_BLOCK <= chip.length; at += SMALLEST_BLOCK) {
    if (String.fromCharCode(...chip.subarray(at, at + 3)) !== "CW\x01") continue;
    const header = new DataView(chip.buffer, chip.byteOffset + at);
    const data = chip.subarray(at + HEADER_BYTES).subarray(0, header.getUint16(6, true));
    const covered = [chip[at + 3], ...chip.subarray(at + 8, at + 12)];
    parts.push({ number: chip[at + 4], checksum: header.getInt32(12, true), covered, data });
  }
  const name = file.split("").flatMap((unit) => [unit.charCodeAt(0) & 0xff, unit.charCodeAt(0) >> 8]);
  const inOrder = parts.sort((first, second) => first.number - second.number);
  return inOrder.some(({ number, checksum, covered }) => {
    const record = number === 0 ? inOrder.filter((part) => part.checksum === checksum) : [];
    return ~record.reduce((crc, { data }) => addToCrc(crc, data), addToCrc(~0, [...name, ...covered])) === checksum;
  });
}
