// Shares a palette out colour by colour, for a picture whose art cannot all have banks of its own.

import { ColorsUsed, Palette } from "../../assets/palette";
import { PALETTE_BANKS } from "../../assets/video-memory";
import { copyWords } from "../../hardware/runtime";
import { ANYWHERE, ColorEntries } from "./color-entries";
import { ColorMap } from "./color-map";

/** The ways to fit a picture's colours, in the order in which they are tried. Each costs more than the one before. */
export enum Sharing {
  /** Each palette has banks of its own. */
  None,
  /** Art stays as it was packed where it can, and the rest is translated to fit round it. */
  Gaps,
  /** Equal colours share entries. A tile of 16 colours that finds no bank is widened to 256. */
  Colors,
  /** All tiles are widened, so any 255 colours fit. */
  Wide,
  /** Likewise, and colours past 255 take the nearest. */
  NearestWide,
  /** No tile is widened, for want of memory, and colours take the nearest in the bank that suits them best. */
  Nearest,
}

/** More than one picture can draw. */
const MOST_MAPS = 200;
export const MOST_COLORS = PALETTE_BANKS * 16 - 1;

export class SharedPalette {
  readonly maps: ColorMap[] = [];
  way: Sharing = Sharing.None;
  /** Whether any map is not exact. */
  approximates: boolean = false;
  private readonly entries: ColorEntries = new ColorEntries();
  private hasChanged: boolean = false;
  /** For each bank, how many of some tile's colours it has. */
  private readonly matches: StaticArray<u8> = new StaticArray<u8>(PALETTE_BANKS);

  start(way: Sharing): void {
    this.way = way;
    this.approximates = false;
    this.maps.length = 0;
    this.entries.clear();
  }

  /** The index in `maps` of the one for some art, which is made if there is none; -1 if there is no room. */
  place(palette: Palette, used: ColorsUsed, mayTranslate: boolean): i32 {
    const maps = this.maps;
    for (let index = maps.length - 1; index >= 0; index--) {
      if (unchecked(maps[index].palette === palette && maps[index].used === used)) return index;
    }
    if (maps.length == MOST_MAPS) return -1;
    const map = new ColorMap(palette, used);
    map.isPrivate = palette.isOwn && (this.way == Sharing.Gaps || !mayTranslate);
    this.hasChanged = true;
    const isKept = (this.way == Sharing.Gaps || !mayTranslate) && this.keepAsPacked(map);
    if (!isKept && !(mayTranslate && this.translate(map))) return -1;
    if (!map.isExact) this.approximates = true;
    return maps.push(map) - 1;
  }

  holds(palette: Palette): boolean {
    for (let index = 0; index < this.maps.length; index++) if (this.maps[index].palette === palette) return true;
    return false;
  }

  /** Takes on a palette's new colours. It is false if that would change other art, or they need more entries. */
  follow(palette: Palette): boolean {
    for (let index = 0; index < this.maps.length; index++) {
      const map = unchecked(this.maps[index]);
      if (map.palette !== palette) continue;
      const first = <i32>palette.firstBank * 16;
      for (let value = 0; value < <i32>palette.bankCount * 16; value++) {
        if (((map.used.inBank(value >> 4) >> (value & 15)) & 1) == 0) continue;
        const entry = <i32>unchecked(map.entries[first + value]);
        const color = <u16>palette.colorAt(value);
        if (entry == 0 || (!map.isPrivate && unchecked(this.entries.colors[entry]) != color)) return false;
        unchecked((this.entries.colors[entry] = color));
      }
      this.hasChanged = true;
    }
    return true;
  }

  /** Call it in VBlank. */
  upload(destination: usize): void {
    if (this.hasChanged) copyWords(destination, changetype<usize>(this.entries.colors), PALETTE_BANKS * 8);
    this.hasChanged = false;
  }

  /** Looks for banks in which the entries that the art names are free. */
  private keepAsPacked(map: ColorMap): boolean {
    const palette = map.palette;
    const count = <i32>palette.bankCount;
    const lowest = <i32>palette.firstBank;
    for (let bank = map.isWide ? lowest : PALETTE_BANKS - count; bank >= lowest; bank--) {
      let offset = 0;
      while (offset < count && (this.entries.takenIn(bank + offset) & map.used.inBank(offset)) == 0) offset++;
      if (offset < count) continue;
      for (let value = 0, rest: u32 = 0; value < count * 16; value++, rest >>= 1) {
        if ((value & 15) == 0) rest = map.used.inBank(value >> 4);
        if ((rest & 1) == 0) continue;
        this.entries.take(bank * 16 + value, palette.colorAt(value), map.isPrivate);
        unchecked((map.entries[lowest * 16 + value] = <u8>(bank * 16 + value)));
      }
      map.bank = bank - lowest;
      return true;
    }
    return false;
  }

  private translate(map: ColorMap): boolean {
    const count = <i32>map.palette.bankCount;
    if (this.way == Sharing.Wide || this.way == Sharing.NearestWide) map.isWide = true;
    // If one bank finds no home, the colours of those before it serve as they lie.
    for (let bank = 0; bank < count; bank++) {
      const home = map.isWide ? ANYWHERE : this.chooseBank(map, bank);
      if (home == ANYWHERE) map.isWide = true;
      else unchecked((map.entries[bank * 16] = <u8>(home * 16)));
      if (!this.placeColors(map, bank, home)) return false;
    }
    if (map.isWide && !map.hasWideSource) for (let bank = 0; bank < count; bank++) map.entries[bank * 16] = 0;
    return true;
  }

  /** The bank that lacks the fewest of one source bank's colours, and has room for those. */
  private chooseBank(map: ColorMap, sourceBank: i32): i32 {
    const matches = this.matches;
    matches.fill(0);
    let wanted = 0;
    const used = map.used.inBank(sourceBank);
    for (let value = 1; value < 16; value++) {
      if (((used >> value) & 1) == 0 || (!map.isPrivate && repeatsEarlier(map, sourceBank, value))) continue;
      wanted++;
      let banks = map.isPrivate ? 0 : this.entries.banksWith(map.palette.colorAt(sourceBank * 16 + value));
      for (let bank = 0; banks != 0; bank++, banks >>= 1) if (banks & 1) unchecked(matches[bank]++);
    }
    let best = ANYWHERE;
    let least = i32.MAX_VALUE;
    for (let bank = PALETTE_BANKS - 1; bank >= 0; bank--) {
      const missing = wanted - <i32>unchecked(matches[bank]);
      const homeless = max(missing - this.entries.roomIn(bank), 0);
      if (homeless > 0 && this.way != Sharing.Nearest) continue;
      const cost = homeless > 0 ? 16 + this.errorIn(map, sourceBank, bank, homeless) : missing;
      if (cost >= least) continue;
      least = cost;
      best = bank;
    }
    return best;
  }

  /** Judges a full bank by how far its colours are from two of those wanted, since all would take too long. */
  private errorIn(map: ColorMap, sourceBank: i32, bank: i32, homeless: i32): i32 {
    if (this.entries.roomIn(bank) > 0) return homeless;
    const used = map.used.inBank(sourceBank);
    const first = map.palette.colorAt(sourceBank * 16 + ctz(used));
    const last = map.palette.colorAt(sourceBank * 16 + 31 - clz(used));
    return homeless * (1 + this.entries.distanceTo(first, bank) + this.entries.distanceTo(last, bank));
  }

  private placeColors(map: ColorMap, sourceBank: i32, home: i32): boolean {
    const entries = this.entries;
    const first = (<i32>map.palette.firstBank + sourceBank) * 16;
    for (let value = 0, rest = map.used.inBank(sourceBank); rest != 0; value++, rest >>= 1) {
      if ((rest & 1) == 0) continue;
      const color = map.palette.colorAt(sourceBank * 16 + value);
      let entry = map.isPrivate ? 0 : entries.find(color, home);
      if (entry == 0) {
        entry = entries.free(home);
        if (entry != 0) entries.take(entry, color, map.isPrivate);
      }
      if (entry == 0) {
        if (this.way < Sharing.NearestWide) return false;
        entry = entries.nearest(color, home);
        map.isExact = false;
      }
      unchecked((map.entries[first + value] = <u8>entry));
    }
    return true;
  }
}

/** A recolouring may give several pixel values one colour. */
function repeatsEarlier(map: ColorMap, bank: i32, value: i32): boolean {
  const palette = map.palette;
  if (!palette.isOwn) return false;
  const color = palette.colorAt(bank * 16 + value);
  for (let earlier = 1; earlier < value; earlier++) {
    if ((map.used.inBank(bank) >> earlier) & 1 && palette.colorAt(bank * 16 + earlier) == color) return true;
  }
  return false;
}
