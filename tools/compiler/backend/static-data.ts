import type { StaticObject } from "../ir/ir.ts";
import type { Game } from "./c-source.ts";

/** An assembly file, and the binary file `data.bin` that it takes its bytes from. */
export interface StaticData {
  assembly: string;
  binary: Uint8Array;
}

/** For GCC to assemble it with. */
export const DATA_FLAGS: readonly string[] = ["-mcpu=arm7tdmi"];

const wholeWords = (bytes: number): number => (bytes + 3) & ~3;

/** The length of an object without the zeros at its end, which start-up supplies for nothing. */
function usedLength({ bytes, pointers }: StaticObject): number {
  let length = bytes.findLastIndex((byte) => byte !== 0) + 1;
  for (const offset of pointers.keys()) length = Math.max(length, offset + 4);
  return Math.min(wholeWords(length), bytes.length);
}

/** See linker.ld. */
const NEAR_START = 0x0300_000c;
const LARGEST_NEAR_OBJECT = 64;
const MOST_NEAR_OBJECTS = 48;

/** The addresses of the small objects that go first in IWRAM, which ARM code can reach without loading an address. */
export function nearAddresses(inIwram: ReadonlySet<StaticObject>): Map<StaticObject, number> {
  const addresses = new Map<StaticObject, number>();
  let next = NEAR_START;
  for (const object of inIwram) {
    if (!object.writable || object.bytes.length > LARGEST_NEAR_OBJECT || addresses.size === MOST_NEAR_OBJECTS) continue;
    addresses.set(object, next);
    next += wholeWords(object.bytes.length);
  }
  return addresses;
}

/** Lays out assets and the objects made at build time: in RAM if they are written or busy, and otherwise in ROM. */
export function staticData(
  { program, reachable, names, linkedAssets }: Game,
  inIwram: ReadonlySet<StaticObject>,
  near: ReadonlyMap<StaticObject, number> = new Map(),
): StaticData {
  const lines: string[] = [];
  const chunks: Uint8Array[] = [];
  let binaryLength = 0;

  const isSetAtStart = (object: StaticObject): boolean => (object.writable || inIwram.has(object)) && !near.has(object);
  const addBytes = (bytes: Uint8Array): void => {
    if (bytes.length > 0) lines.push(`.incbin "data.bin", ${binaryLength}, ${bytes.length}`);
    chunks.push(bytes);
    binaryLength += bytes.length;
  };
  const addContents = (object: StaticObject, length: number): void => {
    let done = 0;
    for (const [offset, pointer] of [...object.pointers].sort(([a], [b]) => a - b)) {
      addBytes(object.bytes.subarray(done, offset));
      if (pointer.kind === "address") lines.push(`.4byte ${names.of(pointer.object)} + ${pointer.offset}`);
      else lines.push(`.4byte ${reachable.indirect.has(pointer.routine) ? names.of(pointer.routine) : 0}`);
      done = offset + 4;
    }
    addBytes(object.bytes.subarray(done, length));
    lines.push(".balign 4");
  };
  const define = (object: StaticObject, section: string): void => {
    const name = names.of(object);
    const { length } = object.bytes;
    lines.push(`.section ${section}, ${isSetAtStart(object) ? '"aw", %nobits' : '"a"'}`, ".balign 4");
    lines.push(`.global ${name}`, `.type ${name}, %object`, `.size ${name}, ${length}`, `${name}:`);
    if (isSetAtStart(object)) lines.push(`.space ${wholeWords(length)}`);
    else addContents(object, length);
  };

  define(program.constants, ".constants");
  lines.push(`.set ${names.of(program.scratch)}, ${program.scratchAddress}`);
  for (const object of near.keys()) define(object, ".near");
  for (const object of reachable.objects) {
    if (!linkedAssets.has(object) && !near.has(object))
      define(object, !isSetAtStart(object) ? ".rodata" : inIwram.has(object) ? ".bss" : ".ewram");
  }

  lines.push(".section .rodata", ".balign 4", ".global cw_initial_data", "cw_initial_data:");
  for (const object of [program.scratch, ...reachable.objects]) {
    const length = isSetAtStart(object) ? usedLength(object) : 0;
    if (length === 0) continue;
    lines.push(`.4byte ${names.of(object)}, ${wholeWords(length)}`);
    addContents(object, length);
  }
  lines.push(".4byte 0", "");
  return { assembly: lines.join("\n"), binary: Buffer.concat(chunks) };
}
