import { emptyPattern, KEY_COUNT, plainInstrument, type Cell, type Module, type Pattern } from "../module.ts";
import { readInstrument, readSample } from "./it-instruments.ts";
import type { ModuleFile } from "./module-file.ts";
import { readOrders } from "./s3m.ts";

const CHANNELS = 64;
const ORDERS = 192;

export function readIt(file: ModuleFile): Module {
  const orders = readOrders(file, ORDERS, file.u16(32));
  let table = ORDERS + orders.length;
  const places = (count: number): number[] => Array.from({ length: count }, () => file.u32((table += 4) - 4));
  const instrumentPlaces = places(file.limit("instruments", file.u16(34)));
  const samples = places(file.limit("samples", file.u16(36))).map((at) => readSample(file, at));
  const patterns = places(file.limit("patterns", file.u16(38))).map((at) => readPattern(file, at));
  const flags = file.u16(44);
  const hasInstruments = !!(flags & 4);
  if (hasInstruments && file.u16(42) < 0x200) file.refuse("its instruments are from before Impulse Tracker 2");
  return {
    format: "IT",
    channels: [...file.block(64, CHANNELS)].map((pan, index) => ({
      // Past 64 is surround, which plays in the middle.
      pan: (pan & 127) <= 64 ? 4 * (pan & 127) : 128,
      volume: Math.min(file.u8(128 + index), 64),
      isMuted: pan >= 128,
    })),
    orders,
    restartOrder: 0,
    patterns,
    instruments: hasInstruments
      ? instrumentPlaces.map((at) => readInstrument(file, at, samples))
      : samples.map((sample) => plainInstrument(sample)),
    rowsPerBeat: file.u8(30) || undefined,
    speed: file.u8(50),
    tempo: file.u8(51),
    globalVolume: Math.min(file.u8(48), 128),
    linearSlides: !!(flags & 8),
    oldEffects: !!(flags & 16),
    compatibleGlide: !!(flags & 32),
  };
}

function readPattern(file: ModuleFile, start: number): Pattern {
  if (start === 0) return emptyPattern();
  const pattern = emptyPattern(file.limit("rows", file.u16(start + 2)) || 64);
  const end = start + 8 + file.u16(start);
  // A cell can repeat its channel's last mask and last fields.
  const latest = Array.from({ length: CHANNELS }, () => ({
    mask: 0,
    key: 0,
    instrument: 0,
    volume: 0,
    effect: 0,
    value: 0,
  }));
  for (let row = 0, at = start + 8; row < pattern.length && at < end;) {
    const head = file.u8(at++);
    if (!head) {
      row++;
      continue;
    }
    file.count("cells", 1);
    const channel = (head - 1) & 63;
    const last = latest[channel];
    if (head & 128) last.mask = file.u8(at++);
    const { mask } = last;
    if (mask & 1) last.key = file.u8(at++);
    if (mask & 2) last.instrument = file.u8(at++);
    if (mask & 4) last.volume = file.u8(at++);
    if (mask & 8) [last.effect, last.value] = [file.u8(at++), file.u8(at++)];
    pattern[row][channel] = {
      note: mask & 0x11 ? noteOf(last.key) : undefined,
      instrument: mask & 0x22 ? last.instrument : 0,
      volume: mask & 0x44 ? last.volume : undefined,
      effect: mask & 0x88 ? last.effect : 0,
      value: mask & 0x88 ? last.value : 0,
    };
  }
  return pattern;
}

function noteOf(key: number): Cell["note"] {
  if (key < KEY_COUNT) return key;
  return key === 255 ? "off" : key === 254 ? "cut" : "fade";
}
