// Shares out background memory whenever the list of layers changes. Starting afresh each time leaves no fragments, and
// going from back to front leaves a level where it is when something comes or goes in front of it.

import { usesAffineLayers, usesCompressedLayers } from "../../assets/features";
import { Layer } from "../../assets/level";
import { crash } from "../../hardware/runtime";
import { affineBytes } from "./affine-layers";
import { BACKGROUND_VRAM_BYTES, Background, HARDWARE_BACKGROUNDS, usesOwnBackgrounds } from "./background";
import { dropUnkeptLayers, keepLayer, unpackLayer } from "../compressed-art";
import { isShifted, lookAt } from "./layer-look";
import { MAP_BYTES } from "./map-window";
import { PALETTE_BANKS, backgroundPalettes } from "../palettes/palette-memory";
import { usesColors, usesStyles, usesTileEdits } from "../switches";
import { MOST_SHIFTED_SLOTS, MOST_SLOTS, REACHABLE_TILES, TILE_BLOCK_BYTES, bytesPerTile } from "./tile-region";

/** From back to front. Each is made when a picture first needs it. */
export const backgrounds = new StaticArray<Background | null>(HARDWARE_BACKGROUNDS);
/** Where each layer's tiles start, in bytes. */
const starts = new StaticArray<i32>(HARDWARE_BACKGROUNDS);

/** A background that the picture uses. */
export function backgroundAt(depth: i32): Background {
  return changetype<Background>(unchecked(backgrounds[depth]));
}

function layerAt(depth: i32): Layer {
  return changetype<Layer>(backgroundAt(depth).wanted);
}

function isAffine(depth: i32): boolean {
  return usesAffineLayers && layerAt(depth).isAffine;
}

/** The hindmost layer that has the same tileset. An affine one keeps its map with its tiles, so it shares with none. */
function firstSharing(depth: i32): i32 {
  if (isAffine(depth)) return depth;
  let first = 0;
  while (layerAt(first).tileset !== layerAt(depth).tileset || isAffine(first)) first++;
  return first;
}

/** `streamed` has a bit for the hindmost layer of each tileset that is not loaded whole. 0 means a whole tileset. */
function slotsFor(depth: i32, streamed: i32): i32 {
  if (usesOwnBackgrounds && backgroundAt(depth).wantedOwner !== null) return 0;
  if (isAffine(depth)) return 0;
  const layer = layerAt(depth);
  const isStreamed = layer.tileset.tileCount > REACHABLE_TILES || (streamed & (1 << firstSharing(depth))) != 0;
  if (!isStreamed) return 0;
  if (isShifted(depth)) return min(MOST_SHIFTED_SLOTS, layer.tileset.tileCount);
  return usesTileEdits ? min(layer.peakTiles + 1 + backgroundAt(depth).extraTiles, MOST_SLOTS) : layer.peakTiles + 1;
}

function loadsTiles(depth: i32, streamed: i32): boolean {
  return slotsFor(depth, streamed) > 0 || firstSharing(depth) == depth;
}

function roundUp(value: i32, powerOfTwo: i32): i32 {
  return (value + powerOfTwo - 1) & -powerOfTwo;
}

/** Fills in `starts`, and returns the bytes that tiles and maps take. */
function arrange(count: i32, streamed: i32): i32 {
  let end = 0;
  for (let depth = 0; depth < count; depth++) {
    if (!loadsTiles(depth, streamed)) {
      starts[depth] = starts[firstSharing(depth)];
      continue;
    }
    if (isAffine(depth)) {
      starts[depth] = roundUp(end, TILE_BLOCK_BYTES);
      end = starts[depth] + affineBytes(layerAt(depth));
      continue;
    }
    const tileset = layerAt(depth).tileset;
    const size = bytesPerTile(tileset);
    const slots = slotsFor(depth, streamed);
    const bytes = (slots > 0 ? slots : tileset.tileCount) * size;
    let start = roundUp(end, size);
    if ((start % TILE_BLOCK_BYTES) + bytes > REACHABLE_TILES * size) start = roundUp(start, TILE_BLOCK_BYTES);
    starts[depth] = start;
    end = start + bytes;
  }
  return end + count * MAP_BYTES;
}

/** Whole tilesets scroll faster, so this streams as few as will let the layers fit. */
function chooseStreamed(count: i32): i32 {
  let best = -1;
  let leastBytes = i32.MAX_VALUE;
  for (let streamed = 0; streamed < 1 << count && best != 0; streamed++) {
    const bytes = arrange(count, streamed);
    leastBytes = min(leastBytes, bytes);
    if (bytes <= BACKGROUND_VRAM_BYTES && (best < 0 || popcnt(streamed) < popcnt(best))) best = streamed;
  }
  if (best < 0) {
    crash(
      "Out of background tile memory: %d layers need %d bytes, and the limit is %d",
      count,
      leastBytes,
      BACKGROUND_VRAM_BYTES,
    );
  }
  return best;
}

function placePalette(depth: i32): i32 {
  const recolored = usesStyles && usesColors ? lookAt(depth).palette : null;
  const palette = recolored ? recolored.record : layerAt(depth).tileset.palette;
  const bank = backgroundPalettes.place(palette);
  if (bank < 0) {
    crash(
      "Out of background palettes: no room for %d more, as others on screen use %d of %d",
      palette.bankCount,
      backgroundPalettes.banksInUse,
      PALETTE_BANKS,
    );
  }
  return bank;
}

function unpackLayers(count: i32): void {
  for (let depth = 0; depth < count; depth++) keepLayer(layerAt(depth));
  dropUnkeptLayers();
  for (let depth = 0; depth < count; depth++) unpackLayer(layerAt(depth));
}

/** Gives memory and palettes to the layers that the first `count` backgrounds want, and takes it from the rest. */
export function layOutBackgrounds(count: i32): void {
  if (usesCompressedLayers) unpackLayers(count);
  backgroundPalettes.clear();
  // 256-colour palettes cannot move, so they choose first.
  for (let depth = 0; depth < count; depth++) {
    if (layerAt(depth).tileset.palette.bitsPerPixel == 8) placePalette(depth);
  }

  const streamed = chooseStreamed(count);
  arrange(count, streamed);
  let isForeground = false;
  for (let depth = 0; depth < count; depth++) {
    if (layerAt(depth).foreground) isForeground = true;
    const slots = slotsFor(depth, streamed);
    backgroundAt(depth).assign(starts[depth], slots, loadsTiles(depth, streamed), placePalette(depth), isForeground);
  }
  for (let depth = count; depth < HARDWARE_BACKGROUNDS && backgrounds[depth] !== null; depth++) {
    backgroundAt(depth).hide();
  }
}
