// A game that saves and erases as a test tells it to, and records made from the manual's description of the format.
import { writeFileSync } from "node:fs";
import path from "node:path";
import { crc32 } from "node:zlib";
import { Emulator, type EmulatorOptions } from "../../tools/emulator/emulator.ts";
import { buildProgram } from "../support/rom.ts";

export const CHIPS = [
  { chip: "sram", size: 32 << 10, block: 512, id: "SRAM_V113" },
  { chip: "flash64k", size: 64 << 10, block: 4096, id: "FLASH512_V131" },
  { chip: "flash128k", size: 128 << 10, block: 4096, id: "FLASH1M_V103" },
  { chip: "eeprom512", size: 512, block: 64, id: "EEPROM_V124" },
  { chip: "eeprom8k", size: 8 << 10, block: 256, id: "EEPROM_V124" },
] as const;
export type Chip = (typeof CHIPS)[number];

export const FILES = ["quest", "options", "ghosts"];
export const SLOTS = 3;

// The test gives its orders through the palette, which the game never draws with.
const ORDERS = 0x0500_0010;
const SOURCE = `
import { Fixed, SaveFile, SaveStatus, waitForFrame } from "cartwright";
import { Voice, startMixer } from "cartwright/assembly/audio/mixer";
declare const tone: usize;
class Progress { level: i32 = 0; name: string = ""; map: Uint8Array = new Uint8Array(0); }
class Updated { map: u8[] = []; added: boolean = true; level: Fixed = 0; name: string | null = null; }
const order = (index: i32): i32 => load<i32>(${ORDERS} + 4 * index);
function open<T>(file: i32, version: i32 = 1): SaveFile<T> {
  if (file == 0) return new SaveFile<T>("${FILES[0]}", version);
  return file == 1 ? new SaveFile<T>("${FILES[1]}", version) : new SaveFile<T>("${FILES[2]}", version);
}
function show(file: i32, slot: i32): string {
  const status = open<Progress>(file).status(slot);
  const word = ["none", "", "recovered ", "damaged", "newer"][status];
  if (status == SaveStatus.None) return word;
  const found = open<Progress>(file).load(slot);
  if (!found) return word;
  let isRight = found.name == "n" + found.level.toString();
  for (let at = 0; at < found.map.length; at++) if (found.map[at] != <u8>(at + found.level)) isRight = false;
  return \`\${word}\${found.level} \${found.map.length}\${isRight ? "" : " wrong"}\`;
}
function save<T>(object: T): string {
  const file = open<T>(order(4), order(7));
  return file.save(object, order(2)) ? "done" : file.full ? "full" : "failed";
}
console.log("ready");
waitForFrame();
if (order(5)) {
  startMixer(608);
  Voice.at(0).setStep(0x10000);
  Voice.at(0).setVolumes(256, 256);
  Voice.at(0).play(tone, 100, 100);
  for (let frame = 0; frame < 3; frame++) waitForFrame();
}
let result = "idle";
for (let time = 0; time < order(0); time++) {
  const level = order(1) + time;
  const bytes = order(3);
  if (bytes < 0) {
    result = open<Progress>(order(4)).erase(order(2)) ? "done" : "failed";
  } else if (order(6)) {
    const updated = new Updated();
    updated.level = level;
    updated.name = "n" + level.toString();
    updated.map = new Array<u8>(bytes);
    for (let at = 0; at < bytes; at++) updated.map[at] = <u8>(at + level);
    result = save<Updated>(updated);
  } else {
    const progress = new Progress();
    progress.level = level;
    progress.name = "n" + level.toString();
    progress.map = new Uint8Array(bytes);
    for (let at = 0; at < bytes; at++) progress.map[at] = at + level;
    result = save<Progress>(progress);
  }
}
for (let index = 0; index < order(8); index++) result += "; " + show(index / ${SLOTS}, index % ${SLOTS});
console.log("end " + result);`;

export const ERASE = -1;

export interface Orders {
  times?: number;
  level?: number;
  slot?: number;
  /** The size of the save's array, or ERASE. */
  bytes?: number;
  file?: number;
  sound?: number;
  /** Saves a later form of the class. */
  updated?: number;
  version?: number;
  /** How many slots to report, from the first file's first. */
  shown?: number;
}

export type Writes = Emulator["saveWrites"];

export function afterWrites(memory: Buffer, writes: Writes): Buffer {
  const after = Buffer.from(memory);
  for (const { bytes, offset } of writes) after.set(bytes, offset);
  return after;
}

export async function buildCartridge({ chip }: Chip) {
  const tone = Uint8Array.from({ length: 800 }, (_, at) => 128 + 100 * Math.sin((at / 50) * Math.PI));
  const built = await buildProgram(SOURCE, { saveChip: chip, symbols: [{ name: "tone", bytes: tone, pointers: [] }] });
  const saveFile = path.join(path.dirname(built.romPath), "game.sav");

  /** Powers on with `memory`, gives the orders, and waits until they are carried out. */
  async function run(memory: Buffer, orders: Orders = {}, options: EmulatorOptions = {}) {
    const {
      times = 1,
      level = 0,
      slot = 0,
      bytes = 3,
      file = 0,
      sound = 0,
      updated = 0,
      version = 1,
      shown = 2,
    } = orders;
    writeFileSync(saveFile, memory);
    const gba = await Emulator.start(built.romPath, { picture: false, saveFile, ...options });
    try {
      await gba.runUntilLog("ready");
      const words = Int32Array.of(times, level, slot, bytes, file, sound, updated, version, shown);
      await gba.write(ORDERS, new Uint8Array(words.buffer));
      const recording = sound ? await gba.recordSound(() => gba.runFrames(60)) : undefined;
      const { text } = gba.log[1] ?? (await gba.runUntilLog("end", 20_000));
      const [result, ...slots] = text.slice("end ".length).split("; ");
      return { result, slots, after: afterWrites(memory, gba.saveWrites), writes: gba.saveWrites, recording };
    } finally {
      await gba.close();
    }
  }
  const load = async (memory: Buffer, shown = 2) => (await run(memory, { times: 0, shown })).slots;
  return { rom: built.rom, run, load };
}

export type Cartridge = Awaited<ReturnType<typeof buildCartridge>>;

/** A record that fills one block or less. */
export function recordOf(name: string, data: number[], { slot = 0, sequence = 1, format = 2 } = {}): Buffer {
  const text = Buffer.from(name, "utf16le");
  const header = Buffer.alloc(16);
  header.set([0x43, format, slot, 0]);
  header.writeUInt32LE(~crc32(text) >>> 0, 8);
  header.writeUInt16LE(sequence, 12);
  header.writeUInt16LE(data.length, 14);
  header.writeUInt32LE(
    crc32(Buffer.concat([text, header.subarray(0, 4), header.subarray(12, 14), Buffer.from(data)])),
    4,
  );
  return Buffer.concat([header, Buffer.from(data)]);
}
