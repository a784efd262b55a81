// CRC-32, four bits at a time, and in both directions.

const POLYNOMIAL: u32 = 0xedb88320;
const FORWARD = makeSteps(false);
const BACKWARD = makeSteps(true);

function makeSteps(isBackward: boolean): StaticArray<u32> {
  const steps = new StaticArray<u32>(16);
  for (let nibble: u32 = 0; nibble < 16; nibble++) {
    let crc = nibble;
    for (let bit = 0; bit < 4; bit++) crc = (crc >>> 1) ^ (crc & 1 ? POLYNOMIAL : 0);
    if (isBackward) steps[crc >>> 28] = (crc << 4) | nibble;
    else steps[nibble] = crc;
  }
  return steps;
}

export function addToCrc(crc: u32, value: u32, bytes: i32): u32 {
  crc ^= value;
  for (let nibble = 0; nibble < 2 * bytes; nibble++) crc = (crc >>> 4) ^ unchecked(FORWARD[crc & 15]);
  return crc;
}

/** Undoes `addToCrc`. */
export function takeFromCrc(crc: u32, value: u32, bytes: i32): u32 {
  for (let nibble = 0; nibble < 2 * bytes; nibble++) crc = (crc << 4) ^ unchecked(BACKWARD[crc >>> 28]);
  return crc ^ value;
}

/** The number that stands for a `SaveFile`'s name on the chip. A record's checksum starts from it. */
export function hashOfName(name: string): u32 {
  let crc: u32 = 0xffffffff;
  for (let index = 0; index < name.length; index++) crc = addToCrc(crc, name.charCodeAt(index), 2);
  return crc;
}
