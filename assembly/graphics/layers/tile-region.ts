import { stepAt } from "../../assets/sprite";
import { TileAnimation, Tileset } from "../../assets/tileset";
import { copyToVram } from "../../hardware/display";
import { BACKGROUND_VRAM } from "../../hardware/memory";
import { layerSource } from "../compressed-art";
import { usesScanlines } from "../switches";
import { TileCache } from "./tile-cache";

/** A cell of a hardware map can name this many tiles, counted from the start of a block. */
export const REACHABLE_TILES = 1024;
export const TILE_BLOCK_BYTES = 16384;
/** The cells that the screen can touch, and tile 0. */
export const MOST_SLOTS = 31 * 21 + 1;
/** Likewise, for a layer whose lines are shifted. */
export const MOST_SHIFTED_SLOTS = 32 * 21 + 1;

export function bytesPerTile(tileset: Tileset): i32 {
  return <i32>tileset.palette.bitsPerPixel * 8;
}

/** The stretch of video memory that holds a background's tiles: a whole tileset, or only those on screen. */
export class TileRegion {
  /** Null while the whole tileset is loaded. */
  cache: TileCache | null = null;
  /** The number by which a hardware map names the region's first tile. */
  firstTile: i32 = 0;

  private tileset: Tileset | null = null;
  /** Bytes from the start of video memory. */
  private start: i32 = 0;
  private isLoaded: boolean = false;
  private isAnimated: boolean = false;
  private animatedAt: i32 = 0;
  private spareCache: TileCache | null = null;

  /** Whether the region is already what `assign` would make it. */
  matches(tileset: Tileset, start: i32, isStreamed: boolean): boolean {
    return this.tileset === tileset && this.start == start && (this.cache !== null) == isStreamed;
  }

  /** Puts the region at `start`, with `slotCount` tiles streamed into it, or the whole tileset if that is 0. */
  assign(tileset: Tileset, start: i32, slotCount: i32): void {
    this.tileset = tileset;
    this.start = start;
    this.firstTile = (start % TILE_BLOCK_BYTES) / bytesPerTile(tileset);
    this.isLoaded = false;
    this.isAnimated = tileset.animations.length > 0;
    this.cache = null;
    if (slotCount == 0) return;
    let cache = this.spareCache;
    if (cache === null) this.spareCache = cache = new TileCache(usesScanlines ? MOST_SHIFTED_SLOTS : MOST_SLOTS);
    cache.reset(slotCount);
    this.cache = cache;
  }

  /** Notes that the region's memory may now hold something else. */
  abandon(): void {
    this.tileset = null;
  }

  /** Copies the tiles that are missing, and those that animation changes at frame `time`. Call it in VBlank. */
  upload(time: i32): void {
    const tileset = changetype<Tileset>(this.tileset);
    const cache = this.cache;
    let hasNewTiles = false;
    if (cache !== null) {
      hasNewTiles = cache.waitingCount > 0;
      if (hasNewTiles) this.uploadWaiting(tileset, cache);
    } else if (!this.isLoaded) {
      copyToVram(
        BACKGROUND_VRAM + this.start,
        layerSource(tileset.tiles),
        (tileset.tileCount * bytesPerTile(tileset)) / 4,
      );
      this.isLoaded = hasNewTiles = true;
    }
    if (this.isAnimated) this.animate(tileset, time, hasNewTiles);
  }

  private uploadWaiting(tileset: Tileset, cache: TileCache): void {
    const size = bytesPerTile(tileset);
    const destination = BACKGROUND_VRAM + this.start;
    const source = layerSource(tileset.tiles);
    for (let index = cache.waitingCount - 1; index >= 0; index--) {
      const slot = <i32>unchecked(cache.waiting[index]);
      copyToVram(destination + slot * size, source + unchecked(cache.tiles[slot]) * size, size >> 2);
    }
    cache.waitingCount = 0;
  }

  private animate(tileset: Tileset, time: i32, hasNewTiles: boolean): void {
    const size = bytesPerTile(tileset);
    const cache = this.cache;
    for (let index = 0; index < tileset.animations.length; index++) {
      const animation = tileset.animations[index];
      const slot = cache === null ? animation.tile : cache.find(animation.tile);
      if (slot == 0) continue;
      const pixels = pixelsAt(animation, time);
      if (hasNewTiles || pixels != pixelsAt(animation, this.animatedAt)) {
        copyToVram(BACKGROUND_VRAM + this.start + slot * size, pixels, size >> 2);
      }
    }
    this.animatedAt = time;
  }
}

function pixelsAt(animation: TileAnimation, time: i32): usize {
  return stepAt(animation.timeline, <u32>time % <u32>animation.duration);
}
