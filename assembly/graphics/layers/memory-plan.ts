// Works out where the tiles and colours of some layers go. Starting afresh each time leaves no fragments, and going from
// back to front leaves a level where it is when something comes or goes in front of it.

import {
  BACKGROUND_BYTES,
  HARDWARE_LAYERS,
  MAP_BYTES,
  REACHABLE_TILES,
  TILE_BLOCK_BYTES,
} from "../../assets/video-memory";
import { ColorCensus } from "../palettes/color-census";
import { ColorMap } from "../palettes/color-map";
import { layerPalettes, maySharePalettes } from "../palettes/palette-memory";
import { Sharing } from "../palettes/shared-palette";
import { affineBytes } from "./affine-layers";
import { LayerDraw } from "./layer-draw";
import { MOST_SHIFTED_SLOTS, MOST_SLOTS, bytesPerTile, pagesOf } from "./tile-region";

/** One layer's share. */
export class Placement {
  draw: LayerDraw = changetype<LayerDraw>(0);
  seat: i32 = 0;
  /** Where its tiles start, and what they take. That is 0 if a layer behind it loads the same. */
  start: i32 = 0;
  bytes: i32 = 0;
  /** 0 for a whole tileset. */
  slots: i32 = 0;

  get map(): ColorMap | null {
    return layerPalettes.translationAt(this.seat);
  }

  /** Whether each bank of its tileset makes other tiles, which only streaming can tell apart. */
  get translatesBanks(): boolean {
    const map = this.map;
    return map !== null && !map.hasWideSource && map.palette.bankCount > 1;
  }
}

/** Maps are stacked down from the end of video memory. */
export function mapStartOf(depth: i32): i32 {
  return BACKGROUND_BYTES - (depth + 1) * MAP_BYTES;
}

export class MemoryPlan {
  count: i32 = 0;
  /** The fewest bytes that the layers could take, as of the last `fitTiles`. */
  leastBytes: i32 = 0;
  private readonly placements: StaticArray<Placement> = [
    new Placement(),
    new Placement(),
    new Placement(),
    new Placement(),
  ];

  /** From 0 at the back. */
  at(depth: i32): Placement {
    return unchecked(this.placements[depth]);
  }

  add(draw: LayerDraw): void {
    this.placements[this.count++].draw = draw;
  }

  /** Whether every layer finds a seat for its colours. */
  fitColors(way: Sharing): boolean {
    layerPalettes.start(way);
    const last = this.count - 1;
    if (way > Sharing.Gaps && last >= 0 && this.at(last).draw.isOwn && !this.seat(last)) return false;
    for (let pass = 0, bits = layerPalettes.firstDepth; pass < 2; pass++, bits = 12 - bits) {
      for (let depth = 0; depth <= last; depth++) {
        if (<i32>this.at(depth).draw.layer.tileset.palette.bitsPerPixel == bits && !this.seat(depth)) return false;
      }
    }
    return true;
  }

  /** Text changes too much for VBlank to translate it, so the rest make way for it. */
  private seat(depth: i32): boolean {
    const placement = this.at(depth);
    const draw = placement.draw;
    placement.seat = layerPalettes.seat(draw.palette, draw.layer.tileset.colorsUsed, !draw.isOwn);
    return placement.seat >= 0;
  }

  countColors(): i32 {
    const census = new ColorCensus();
    for (let depth = 0; depth < this.count; depth++) {
      census.add(this.at(depth).draw.palette, this.at(depth).draw.layer.tileset.colorsUsed);
    }
    return census.count;
  }

  /** For judging the tiles as they are packed, without their colours. */
  forgetColors(): void {
    for (let depth = 0; depth < this.count; depth++) this.at(depth).seat = 0;
  }

  /** Whether the tiles fit. Whole tilesets scroll faster, so this streams as few as it can. */
  fitTiles(): boolean {
    let best = -1;
    this.leastBytes = i32.MAX_VALUE;
    for (let streamed = 0; streamed < 1 << this.count && best != 0; streamed++) {
      this.measure(streamed);
      const bytes = this.stackUp() + this.count * MAP_BYTES;
      this.leastBytes = min(this.leastBytes, bytes);
      if (bytes <= BACKGROUND_BYTES && (best < 0 || popcnt(streamed) < popcnt(best))) best = streamed;
    }
    if (best > 0) this.measure(best);
    return best >= 0;
  }

  /** Places tiles that fit at one end of memory, and returns the pages that they take. It is the low end if need be. */
  arrange(isHigh: boolean, pagesToAvoid: u32): u32 {
    // Room for every map is left if it can be, so that another layer does not move these.
    if (isHigh && this.stackDown(mapStartOf(HARDWARE_LAYERS - 1)) && (this.pages & pagesToAvoid) == 0)
      return this.pages;
    if (!isHigh || !this.stackDown(mapStartOf(this.count - 1))) this.stackUp();
    return this.pages;
  }

  private get pages(): u32 {
    let pages: u32 = 0;
    for (let depth = 0; depth < this.count; depth++) {
      if (this.at(depth).bytes > 0) pages |= pagesOf(this.at(depth).start, this.at(depth).bytes);
    }
    return pages;
  }

  /** The hindmost layer that has the same tiles. An affine one keeps its map with its tiles, so it shares with none. */
  private firstSharing(depth: i32): i32 {
    const placement = this.at(depth);
    if (placement.draw.isAffine) return depth;
    for (let first = 0; first < depth; first++) {
      const other = this.at(first);
      const isAlike = other.draw.layer.tileset === placement.draw.layer.tileset && other.map === placement.map;
      if (isAlike && !other.draw.isAffine) return first;
    }
    return depth;
  }

  /** `streamed` has a bit for the hindmost layer of each tileset that is streamed by choice. */
  private measure(streamed: i32): void {
    for (let depth = 0; depth < this.count; depth++) {
      const placement = this.at(depth);
      const layer = placement.draw.layer;
      const first = this.firstSharing(depth);
      const slots = slotsFor(placement, ((streamed >> first) & 1) != 0);
      const tiles = slots > 0 ? slots : first == depth ? layer.tileset.tileCount : 0;
      placement.slots = slots;
      placement.bytes = placement.draw.isAffine
        ? affineBytes(layer)
        : tiles * bytesPerTile(layer.tileset, placement.map);
    }
  }

  /** Returns where the last tiles end. */
  private stackUp(): i32 {
    let end = 0;
    for (let depth = 0; depth < this.count; depth++) {
      const placement = this.at(depth);
      if (this.takesShared(depth)) continue;
      placement.start = (end + alignmentOf(placement) - 1) & -alignmentOf(placement);
      if (!isWithinReach(placement)) placement.start = (end + TILE_BLOCK_BYTES - 1) & -TILE_BLOCK_BYTES;
      end = placement.start + placement.bytes;
    }
    return end;
  }

  /** Returns whether they fit below `end`. */
  private stackDown(end: i32): boolean {
    for (let depth = 0; depth < this.count && end >= 0; depth++) {
      const placement = this.at(depth);
      if (this.takesShared(depth)) continue;
      placement.start = (end - placement.bytes) & -alignmentOf(placement);
      if (!isWithinReach(placement))
        placement.start = (placement.start & -TILE_BLOCK_BYTES) + reachOf(placement) - placement.bytes;
      end = placement.start;
    }
    return end >= 0;
  }

  private takesShared(depth: i32): boolean {
    if (this.at(depth).bytes > 0) return false;
    this.at(depth).start = this.at(this.firstSharing(depth)).start;
    return true;
  }
}

function alignmentOf(placement: Placement): i32 {
  return placement.draw.isAffine ? TILE_BLOCK_BYTES : bytesPerTile(placement.draw.layer.tileset, placement.map);
}

/** The bytes from the start of a block that a layer's map can name. */
function reachOf(placement: Placement): i32 {
  return REACHABLE_TILES * alignmentOf(placement);
}

function isWithinReach(placement: Placement): boolean {
  return (placement.start & (TILE_BLOCK_BYTES - 1)) + placement.bytes <= reachOf(placement);
}

function slotsFor(placement: Placement, isStreamed: boolean): i32 {
  const draw = placement.draw;
  const tileset = draw.layer.tileset;
  if (draw.isAffine || draw.isOwn) return 0;
  const translatesBanks = maySharePalettes() && placement.translatesBanks;
  if (!isStreamed && !translatesBanks && tileset.tileCount <= REACHABLE_TILES) return 0;
  const copies = translatesBanks ? tileset.sharedTiles : 0;
  if (draw.isShifted) return min(tileset.tileCount + copies, MOST_SHIFTED_SLOTS);
  return min(draw.layer.peakTiles + 1 + copies + draw.extraTiles, MOST_SLOTS);
}

export const memoryPlan = new MemoryPlan();
