import { readFileSync } from "node:fs";
import { VRAM_BYTES } from "../assets/packers/video-memory.ts";
import { readProgramMap } from "../compiler/backend/program-map.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { packProjectAssets } from "../project/compile-project.ts";
import { withBuild } from "../build.ts";
import type { Project } from "../project/project.ts";
import { LARGEST_ROM, ROM_START } from "../rom/header.ts";
import type { VideoNeed } from "../rom/rom-symbol.ts";
import { type ElfSymbol, extentAt, extentsOf, readSymbols } from "../rom/symbols.ts";
import { type Owner, findOwners } from "./owners.ts";

type Memory = "rom" | "iwram" | "ewram";

/** Bytes in each memory. Code in IWRAM is in ROM too, from where it is copied. */
export type Item = Owner & Record<Memory, number>;

/** `used` is the sum of the items. In RAM, it makes up the capacity with the stack and the heap. */
export interface Sizes {
  rom: { capacity: number; used: number };
  iwram: { capacity: number; used: number; stack: number; heap: number };
  ewram: { capacity: number; used: number; heap: number };
  /** Video memory holds only what is on screen, so this is the most that any one asset takes. */
  vram: Record<VideoNeed["memory"], { capacity: number; largest: number }>;
  /** The largest first. */
  items: Item[];
}

const START = { rom: ROM_START, iwram: 0x0300_0000, ewram: 0x0200_0000 };
const CAPACITY = { rom: LARGEST_ROM, iwram: 32 << 10, ewram: 256 << 10 };

/** Labels that mark where something starts or ends, and own nothing. */
const MARK = /^cw_((iwram|ewram)_\w+|stack_\w+|constructors_\w+|image_end|initial_data)$/;

const REST: Owner = { name: "(alignment and unnamed constants)", origin: "runtime" };
const BIOS: Owner = { name: "(BIOS and interrupt stack)", origin: "runtime" };
const SCRATCH: Owner = { name: "(memory.data)", origin: "game" };

function measure(
  rom: Buffer,
  { symbols, values }: { symbols: ElfSymbol[]; values: ReadonlyMap<string, number> },
  ownerOf: (symbol: string) => Owner,
): Sizes {
  const at = (name: string): number => values.get(`cw_${name}`)!;
  const used = {
    rom: rom.length,
    iwram: CAPACITY.iwram - (at("stack_top") - at("iwram_heap_start")),
    ewram: at("ewram_heap_start") - START.ewram,
  };
  const items = new Map<Owner, Item>();
  const left = { ...used };
  const add = (owner: Owner, memory: Memory, bytes: number): void => {
    if (bytes <= 0) return;
    if (!items.has(owner)) items.set(owner, { ...owner, rom: 0, iwram: 0, ewram: 0 });
    items.get(owner)![memory] += bytes;
    left[memory] -= bytes;
  };

  const extents = extentsOf(symbols).filter(({ name }) => !MARK.test(name));
  const addRange = (memory: Memory, from: number, to: number): void => {
    for (const { name, start, end } of extents) add(ownerOf(name), memory, Math.min(end, to) - Math.max(start, from));
  };
  addRange("rom", START.rom, at("iwram_image"));
  addRange("rom", START.iwram, at("iwram_end"));
  addRange("rom", at("iwram_image") + at("iwram_end") - START.iwram, START.rom + rom.length);
  addRange("iwram", START.iwram, at("iwram_heap_start"));
  addRange("ewram", START.ewram, at("ewram_heap_start"));
  add(SCRATCH, "ewram", at("scratch_bytes"));
  add(BIOS, "iwram", START.iwram + CAPACITY.iwram - at("stack_top"));

  // The first values of arrays in RAM are records of an address, a length and the bytes.
  for (let record = at("initial_data") - START.rom; rom.readUInt32LE(record) !== 0;) {
    const extent = extentAt(extents, rom.readUInt32LE(record));
    const length = 8 + rom.readUInt32LE(record + 4);
    add(extent ? ownerOf(extent.name) : SCRATCH, "rom", length);
    record += length;
  }
  for (const memory of ["rom", "iwram", "ewram"] as const) add(REST, memory, left[memory]);

  const weight = (item: Item): number => Math.max(item.rom, item.iwram, item.ewram);
  const video = (memory: VideoNeed["memory"]): Sizes["vram"]["sprite"] => ({
    capacity: VRAM_BYTES[memory],
    largest: Math.max(0, ...[...items.keys()].flatMap(({ vram }) => (vram?.memory === memory ? [vram.bytes] : []))),
  });
  return {
    rom: { capacity: CAPACITY.rom, used: used.rom },
    iwram: {
      capacity: CAPACITY.iwram,
      used: used.iwram,
      stack: at("stack_size"),
      heap: at("iwram_heap_end") - at("iwram_heap_start"),
    },
    ewram: { capacity: CAPACITY.ewram, used: used.ewram, heap: at("ewram_heap_end") - at("ewram_heap_start") },
    vram: { background: video("background"), sprite: video("sprite") },
    items: [...items.values()].sort((a, b) => weight(b) - weight(a)),
  };
}

/** Builds a game as `build` does, and says what takes its memory. */
export function sizeGame(
  project: Project,
  onProgress?: (step: string) => void,
): Promise<Sizes & { diagnostics: Diagnostic[] }> {
  return withBuild(project, { onProgress }, async ({ romPath, elfPath, diagnostics }, toolchain) => {
    const assets = await packProjectAssets(project, onProgress);
    const ownerOf = findOwners(await readProgramMap(elfPath), assets.symbols);
    return { ...measure(readFileSync(romPath), await readSymbols(elfPath, toolchain), ownerOf), diagnostics };
  });
}
