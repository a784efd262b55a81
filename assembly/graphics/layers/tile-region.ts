import { stepAt } from "../../assets/sprite";
import { TileAnimation, Tileset } from "../../assets/tileset";
import { MAP_BYTES, TILE_BLOCK_BYTES, WINDOW_COLUMNS, WINDOW_ROWS } from "../../assets/video-memory";
import { copyToVram, copyUnseen, guardVideoWrite } from "../../hardware/display";
import { BACKGROUND_VRAM } from "../../hardware/memory";
import { uses } from "../features";
import { ColorMap } from "../palettes/color-map";
import { maySharePalettes } from "../palettes/palette-memory";
import { layerSource } from "./compressed-layers";
import { KEY_BANK_SHIFT, TileCache } from "./tile-cache";

/** The cells that the screen can touch, and tile 0. */
export const MOST_SLOTS = WINDOW_COLUMNS * WINDOW_ROWS + 1;
/** Likewise, for a layer whose lines are shifted. */
export const MOST_SHIFTED_SLOTS = 32 * WINDOW_ROWS + 1;

/** Background memory is marked in a word, by pages of the size of a map. This stands for all of them, and for VBlank. */
export const ALL_PAGES: u32 = u32.MAX_VALUE;

/** What a copy costs in VBlank, from the slowest cartridge. */
const CYCLES_PER_BYTE = 2;
const CYCLES_PER_TRANSLATED_PIXEL = 20;
const CYCLES_PER_STREAMED_TILE = 110;

/** A bit for each page that some bytes touch. */
export function pagesOf(start: i32, bytes: i32): u32 {
  return (2 << ((start + bytes - 1) / MAP_BYTES)) - (1 << (start / MAP_BYTES));
}

/** In video memory. */
export function bytesPerTile(tileset: Tileset, map: ColorMap | null): i32 {
  return maySharePalettes() && map !== null && map.isWide ? 64 : <i32>tileset.palette.bitsPerPixel * 8;
}

/** The stretch of video memory that holds a background's tiles: a whole tileset, or only those on screen. */
export class TileRegion {
  /** Null while the whole tileset is loaded. */
  cache: TileCache | null = null;
  /** What its tiles are translated by, if they are. */
  map: ColorMap | null = null;
  /** Bytes from the start of video memory. */
  start: i32 = 0;
  /** The pages that a whole tileset has still to be written to. */
  pagesWaiting: u32 = 0;

  private tileset: Tileset = changetype<Tileset>(0);
  private slotCount: i32 = 0;
  /** Of one tile, in video memory and as packed. */
  private size: i32 = 0;
  private packedSize: i32 = 0;
  private hasNewTiles: boolean = false;
  private isAnimated: boolean = false;
  /** The time that its animated tiles show, and for how many frames from then none changes. */
  private animatedAt: i32 = 0;
  private stillFor: u32 = 0;
  private spareCache: TileCache | null = null;

  /** The number by which a hardware map names the region's first tile. */
  get firstTile(): i32 {
    return (this.start % TILE_BLOCK_BYTES) >> (this.size == 64 ? 6 : 5);
  }

  /** Whether the region has the tiles that `assign` would give it. It may have fewer slots. */
  serves(tileset: Tileset, start: i32, slotCount: i32, map: ColorMap | null): boolean {
    if (this.tileset !== tileset || this.start != start) return false;
    if (slotCount < this.slotCount || (slotCount == 0) != (this.slotCount == 0)) return false;
    const own = this.map;
    return maySharePalettes() && own !== null && map !== null ? own.translatesLike(map) : own === map;
  }

  /** Puts the region at `start`, with `slotCount` tiles streamed into it, or the whole tileset if that is 0. */
  assign(tileset: Tileset, start: i32, slotCount: i32, map: ColorMap | null): void {
    this.tileset = tileset;
    this.start = start;
    this.slotCount = slotCount;
    if (maySharePalettes()) this.map = map;
    this.size = bytesPerTile(tileset, map);
    this.packedSize = bytesPerTile(tileset, null);
    this.isAnimated = tileset.animations.length > 0;
    this.pagesWaiting = slotCount == 0 ? pagesOf(start, tileset.tileCount * this.size) : 0;
    this.cache = null;
    if (slotCount == 0) return;
    let cache = this.spareCache;
    if (cache === null) this.spareCache = cache = new TileCache(uses.scanlines ? MOST_SHIFTED_SLOTS : MOST_SLOTS);
    cache.reset(slotCount);
    this.cache = cache;
  }

  /** Takes more slots if there are. It is true if so, and the window must then be filled again. */
  growTo(slotCount: i32): boolean {
    this.slotCount = slotCount;
    const cache = this.cache;
    return cache !== null && cache.growTo(slotCount);
  }

  /** Notes that the region's memory may now hold something else. */
  abandon(): void {
    this.tileset = changetype<Tileset>(0);
  }

  /** Whether VBlank has anything to do for it. */
  get needsUpload(): boolean {
    return this.cache !== null || this.pagesWaiting != 0 || this.isAnimated;
  }

  get cyclesPerByte(): i32 {
    return this.map === null
      ? CYCLES_PER_BYTE
      : this.size == 64
        ? CYCLES_PER_TRANSLATED_PIXEL
        : 2 * CYCLES_PER_TRANSLATED_PIXEL;
  }

  /** Roughly how long VBlank would take to write the missing tiles that lie in `pages`. */
  cyclesFor(pages: u32): i32 {
    const perByte = this.cyclesPerByte;
    const cache = this.cache;
    if (cache === null) return <i32>popcnt(this.pagesWaiting & pages) * MAP_BYTES * perByte;
    const own = pagesOf(this.start, this.slotCount * this.size);
    const count = min(cache.waitingCount, (<i32>popcnt(own & pages) * MAP_BYTES) / this.size);
    return count * (this.size * perByte + CYCLES_PER_STREAMED_TILE);
  }

  /** Writes the missing tiles that lie in `pages`, which are not on screen unless they are `ALL_PAGES`. */
  load(pages: u32): void {
    const cache = this.cache;
    if (cache !== null && cache.waitingCount > 0) this.loadSlots(cache, pages);
    if (this.pagesWaiting & pages) this.loadPages(pages);
  }

  /** Copies the tiles that are missing, and those that animation changes at frame `time`. Call it in VBlank. */
  upload(time: i32): void {
    if (this.cache !== null || this.pagesWaiting != 0) this.load(ALL_PAGES);
    if (this.isAnimated && (this.hasNewTiles || <u32>(time - this.animatedAt) >= this.stillFor)) this.animate(time);
    this.hasNewTiles = false;
  }

  /** Copies some tiles of a whole tileset again. Call it in VBlank. */
  rewrite(first: i32, count: i32): void {
    this.write(first, layerSource(this.tileset.tiles) + first * this.packedSize, count, 0, true);
  }

  /** @rom */
  private loadPages(pages: u32): void {
    const shift = this.size == 64 ? 6 : 5;
    for (let page = 0, rest = this.pagesWaiting & pages; rest != 0; page++, rest >>= 1) {
      if ((rest & 1) == 0) continue;
      const first = max((page * MAP_BYTES - this.start) >> shift, 0);
      const end = min(((page + 1) * MAP_BYTES - this.start) >> shift, this.tileset.tileCount);
      this.write(first, layerSource(this.tileset.tiles) + first * this.packedSize, end - first, 0, pages == ALL_PAGES);
    }
    this.pagesWaiting &= ~pages;
    this.hasNewTiles = true;
  }

  private loadSlots(cache: TileCache, pages: u32): void {
    const source = layerSource(this.tileset.tiles);
    const waiting = cache.waiting;
    const count = cache.waitingCount;
    const inVBlank = pages == ALL_PAGES;
    let kept = 0;
    for (let index = 0; index < count;) {
      const slot = <i32>unchecked(waiting[index++]);
      if (!inVBlank && !this.liesIn(slot, pages)) {
        unchecked((waiting[kept++] = <u16>slot));
        continue;
      }
      const key = unchecked(cache.tiles[slot]);
      let run = 1;
      for (; index < count && <i32>unchecked(waiting[index]) == slot + run; index++, run++) {
        if (unchecked(cache.tiles[slot + run]) != key + run || !(inVBlank || this.liesIn(slot + run, pages))) break;
      }
      const tile = maySharePalettes() ? key & ((1 << KEY_BANK_SHIFT) - 1) : key;
      this.write(slot, source + tile * this.packedSize, run, key >> KEY_BANK_SHIFT, inVBlank);
    }
    cache.waitingCount = kept;
    this.hasNewTiles = true;
  }

  @inline private liesIn(slot: i32, pages: u32): boolean {
    return ((pages >> (<u32>(this.start + slot * this.size) / MAP_BYTES)) & 1) != 0;
  }

  @inline private write(slot: i32, source: usize, count: i32, bank: i32, inVBlank: boolean): void {
    const destination = BACKGROUND_VRAM + this.start + slot * this.size;
    if (maySharePalettes() && this.map !== null) this.translate(destination, source, count, bank, inVBlank);
    else if (inVBlank) copyToVram(destination, source, (count * this.size) >> 2);
    else copyUnseen(destination, source, (count * this.size) >> 2);
  }

  /** @rom */
  private translate(destination: usize, source: usize, count: i32, bank: i32, inVBlank: boolean): void {
    // Two tiles take less than the two lines that the guard vouches for.
    for (const step = inVBlank ? 2 : count; count > 0; count -= step) {
      if (inVBlank) guardVideoWrite();
      changetype<ColorMap>(this.map).translate(destination, source, (min(step, count) * this.packedSize) >> 2, bank);
      destination += step * this.size;
      source += step * this.packedSize;
    }
  }

  /** @rom */
  private animate(time: i32): void {
    const animations = this.tileset.animations;
    const cache = this.cache;
    const banks = this.map !== null && this.packedSize == 32 ? <i32>this.tileset.palette.bankCount : 1;
    let stillFor = i32.MAX_VALUE;
    for (let index = 0; index < animations.length; index++) {
      const animation = animations[index];
      const moment = <i32>(<u32>time % <u32>animation.duration);
      let step = animation.timeline;
      while (load<i32>(step) <= moment) step += 8;
      stillFor = min(stillFor, load<i32>(step) - moment);
      const pixels = load<usize>(step, 4);
      if (!this.hasNewTiles && pixels == pixelsAt(animation, this.animatedAt)) continue;
      for (let bank = 0; bank < banks; bank++) {
        const slot = cache === null ? animation.tile : cache.find(animation.tile | (bank << KEY_BANK_SHIFT));
        if (slot != 0) this.write(slot, pixels, 1, bank, true);
      }
    }
    this.animatedAt = time;
    this.stillFor = stillFor;
  }
}

function pixelsAt(animation: TileAnimation, time: i32): usize {
  return stepAt(animation.timeline, <u32>time % <u32>animation.duration);
}
