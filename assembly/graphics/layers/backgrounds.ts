// The layers that the picture shows, and the memory that they and the picture on screen have.

import { usesCompressedLayers } from "../../assets/features";
import { HARDWARE_LAYERS, MAP_BYTES } from "../../assets/video-memory";
import { Background } from "./background";
import { keepOnly, piecesOf, unpackLayer } from "./compressed-layers";
import { mapStartOf, memoryPlan } from "./memory-plan";
import { ALL_PAGES, pagesOf } from "./tile-region";

/** What VBlank has left once the registers, palettes and entries are written, and what a whole map takes of that. */
const VBLANK_CYCLES = 66_000;
const MAP_CYCLES = 3500;
/** Fewer new tiles than this in a layer are never worth writing early. */
const FEW_TILES = 48;

/** From back to front. Each is made when a picture first needs it. */
const all = new StaticArray<Background | null>(HARDWARE_LAYERS);

export class Backgrounds {
  count: i32 = 0;
  /** Whether the picture has so many new tiles that VBlank may not be long enough. */
  hasManyTiles: boolean = false;
  /** Whether tiles are stacked from the high end of memory. A new scene takes the other end if it needs to. */
  private isHigh: boolean = false;
  /** The pages that the picture being drawn is made from, and those that the one on screen is. */
  private pages: u32 = 0;
  private pagesShown: u32 = 0;

  at(depth: i32): Background {
    return changetype<Background>(unchecked(all[depth]));
  }

  /**
   * Takes on the layers of `memoryPlan`.
   * @rom
   */
  follow(): void {
    const count = memoryPlan.count;
    this.count = count;
    if (usesCompressedLayers) unpackLayers(count);
    for (let depth = 0; depth < HARDWARE_LAYERS; depth++) {
      if (depth < count && all[depth] === null) all[depth] = new Background(depth);
      if (depth >= count && all[depth] !== null) this.at(depth).hide();
    }
    this.assign(memoryPlan.arrange(this.isHigh, 0));
    this.hasManyTiles = true;
  }

  private assign(tilePages: u32): void {
    const count = this.count;
    this.pages = count == 0 ? 0 : tilePages | pagesOf(mapStartOf(count - 1), count * MAP_BYTES);
    for (let depth = 0, isForeground = false; depth < count; depth++) {
      if (memoryPlan.at(depth).draw.layer.foreground) isForeground = true;
      this.at(depth).assign(memoryPlan.at(depth), isForeground);
    }
  }

  prepare(): void {
    for (let depth = 0; depth < this.count; depth++) {
      const background = this.at(depth);
      background.prepare();
      const cache = background.region.cache;
      if (cache !== null && cache.waitingCount > FEW_TILES) this.hasManyTiles = true;
    }
  }

  /**
   * Writes the new tiles that can be written while the last picture is still shown. If the rest would be too many for
   * VBlank, of which sprites take `spriteCycles`, the layers first move to the other end of memory. With `isHurried`
   * they are all left to a VBlank that has room for them.
   * @rom
   */
  loadUnseen(spriteCycles: i32, isHurried: boolean): void {
    const shown = this.pagesShown;
    const room = VBLANK_CYCLES - spriteCycles - this.count * MAP_CYCLES;
    const cycles = this.cyclesFor(shown);
    if (cycles > 0 && cycles > room) this.moveAway(cycles);
    if (shown != ALL_PAGES && !(isHurried && this.cyclesFor(ALL_PAGES) <= room))
      for (let depth = 0; depth < this.count; depth++) this.at(depth).loadUnseen(~shown & ~(1 << 31));
    this.pagesShown = this.pages;
    this.hasManyTiles = false;
  }

  private cyclesFor(pages: u32): i32 {
    let cycles = 0;
    for (let depth = 0; depth < this.count; depth++) cycles += this.at(depth).cyclesFor(pages);
    return cycles;
  }

  private moveAway(cyclesToStay: i32): void {
    const pages = memoryPlan.arrange(!this.isHigh, this.pagesShown);
    let cycles = 0;
    for (let depth = 0; depth < this.count; depth++) {
      const placement = memoryPlan.at(depth);
      const overlap = placement.bytes > 0 ? pagesOf(placement.start, placement.bytes) & this.pagesShown : 0;
      cycles += <i32>popcnt(overlap) * MAP_BYTES * this.at(depth).region.cyclesPerByte;
    }
    if (cycles >= cyclesToStay) return;
    this.isHigh = !this.isHigh;
    this.assign(pages);
    this.prepare();
  }

  /** Call it for a picture that is a bitmap, after `loadUnseen`. */
  yieldAllMemory(): void {
    this.pagesShown = ALL_PAGES;
  }
}

function unpackLayers(count: i32): void {
  let wanted = 0;
  for (let depth = 0; depth < count; depth++) wanted |= piecesOf(memoryPlan.at(depth).draw.layer);
  keepOnly(wanted);
  for (let depth = 0; depth < count; depth++) unpackLayer(memoryPlan.at(depth).draw.layer);
}

export const backgrounds = new Backgrounds();
