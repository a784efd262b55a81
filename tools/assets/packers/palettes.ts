import type { Diagnostic, Location } from "../../diagnostics/diagnostic.ts";
import { alphaOf, type Color } from "../models/color.ts";
import { recordOf, type Address, type RomWriter } from "./rom-writer.ts";
import { budgetOf } from "./sdk-source.ts";

/** Red in bits 0-4, green in 5-9, blue in 10-14. */
export type ConsoleColor = number;

/** A transparent pixel among `ConsoleColor`s. */
export const CLEAR = 0x8000;
export const BANK_COUNT: number = budgetOf("PALETTE_BANKS");
export const COLORS_PER_BANK = 15;
export const MAX_COLORS = 255;

export interface Palette {
  address: Address;
  bitsPerPixel: 4 | 8;
  firstBank: number;
  bankCount: number;
  /** The pixel value of each colour: for each bank at 4 bits, or once for the whole palette at 8. */
  values: Map<ConsoleColor, number>[];
}

/** Keeps the top five bits of each channel. A pixel shows if it is at least half opaque. */
export function toConsoleColors(pixels: Uint32Array): Uint16Array {
  const colors = new Uint16Array(pixels.length);
  for (let index = 0; index < pixels.length; index++) {
    const color = pixels[index];
    const reduced = ((color >> 3) & 0x1f) | ((color >> 6) & 0x3e0) | ((color >> 9) & 0x7c00);
    colors[index] = alphaOf(color) < 128 ? CLEAR : reduced;
  }
  return colors;
}

export function isTranslucent(color: Color): boolean {
  return alphaOf(color) !== 0 && alphaOf(color) !== 255;
}

export function translucencyWarning(location: Location): Diagnostic {
  return {
    severity: "warning",
    message:
      "The console cannot show partly transparent pixels: those at least half opaque are drawn solid, others not at all.",
    location,
    fix: "Draw without soft edges.",
  };
}

/** The visible colours, in rising order. */
export function colorSetOf(colors: Iterable<ConsoleColor>): ConsoleColor[] {
  const set = new Set(colors);
  set.delete(CLEAR);
  return [...set].sort((a, b) => a - b);
}

/** `entries` has sixteen colours for each bank. */
function writePalette(
  rom: RomWriter,
  entries: Uint16Array,
  bitsPerPixel: 4 | 8,
  firstBank = 0,
): Omit<Palette, "values"> {
  const shape = { bankCount: entries.length / 16, bitsPerPixel, firstBank };
  return { address: rom.add("palette", [...recordOf("Palette", { ...shape, isOwn: false }), entries]), ...shape };
}

/** Writes a `ColorsUsed`. `entries` count from the palette's own start. */
export function writeColorsUsed(rom: RomWriter, { bankCount }: Palette, entries: Iterable<number>): Address {
  const bits = new Uint16Array(bankCount);
  for (const entry of entries) bits[entry >> 4] |= 1 << (entry & 15);
  return rom.add("colors used", [bits]);
}

/**
 * Writes the palettes of either the sprites or the layers. One of 256 colours is shown as it was packed only at its own
 * banks, so they are placed to overlap as little as possible: up from the first, since 16-colour art takes the last.
 */
export class BankPlanner {
  private nextBank = 0;
  private readonly wide = new Map<string, Palette>();
  private readonly all = new Map<Address, Palette>();

  /** Whether they could not all have banks of their own at once, beside the `spare` that text may take. */
  isCrowded(spare: number): boolean {
    const palettes = [...this.all.values()];
    const fixed = palettes
      .filter(({ bitsPerPixel }) => bitsPerPixel === 8)
      .flatMap(({ firstBank, bankCount }) => Array.from({ length: bankCount }, (_, bank) => firstBank + bank));
    const banks = palettes.reduce((sum, { bankCount }) => sum + bankCount, 0);
    return new Set(fixed).size < fixed.length || banks + spare > BANK_COUNT;
  }

  writeBanks(rom: RomWriter, banks: readonly (readonly ConsoleColor[])[]): Palette {
    const entries = new Uint16Array(Math.max(banks.length, 1) * 16);
    banks.forEach((bank, index) => entries.set(bank, index * 16 + 1));
    const values = banks.map((bank) => new Map(bank.map((color, index) => [color, index + 1])));
    return this.note({ ...writePalette(rom, entries, 4), values });
  }

  writeWide(rom: RomWriter, colors: readonly ConsoleColor[]): Palette {
    const key = colors.join();
    if (this.wide.has(key)) return this.wide.get(key)!;
    if (this.nextBank * 16 + colors.length > BANK_COUNT * 16) this.nextBank = 0;
    const firstBank = this.nextBank;
    // Only value 0 is transparent, so later banks hold sixteen colours.
    const firstEntry = firstBank === 0 ? 1 : 0;
    const entries = new Uint16Array(Math.ceil((firstEntry + colors.length) / 16) * 16);
    entries.set(colors, firstEntry);
    this.nextBank += entries.length / 16;
    const values = [new Map(colors.map((color, index) => [color, firstBank * 16 + firstEntry + index]))];
    this.wide.set(key, this.note({ ...writePalette(rom, entries, 8, firstBank), values }));
    return this.wide.get(key)!;
  }

  /** The first of the palettes that a level swaps between, which start at bank 0. */
  writeZoned(rom: RomWriter, entries: Uint16Array): Palette {
    const palette = { ...writePalette(rom, entries, 8), values: [] };
    // Cameras in two zones need it twice.
    this.all.set(`${palette.address} again`, palette);
    return this.note(palette);
  }

  private note(palette: Palette): Palette {
    this.all.set(palette.address, palette);
    return palette;
  }
}

/** Pixel values for one bank of a palette. */
export function toPixelValues(colors: Uint16Array, palette: Palette, bank: number): Uint8Array {
  const values = new Uint8Array(colors.length);
  for (let index = 0; index < colors.length; index++) {
    if (colors[index] !== CLEAR) values[index] = palette.values[bank].get(colors[index])!;
  }
  return values;
}

/** Pixel values as video memory holds them. */
export function toTileBytes(values: Uint8Array, palette: Palette): Uint8Array {
  if (palette.bitsPerPixel === 8) return values;
  const bytes = new Uint8Array(values.length / 2);
  for (let index = 0; index < bytes.length; index++) bytes[index] = values[2 * index] | (values[2 * index + 1] << 4);
  return bytes;
}
