// Unpacks compressed tiles and cells into RAM while a picture is drawn, so that VBlank has only its usual copies to make.
// A record marks compressed data by adding 1 to its address.

import { usesCompressedLayers } from "../../assets/features";
import { Layer } from "../../assets/level";
import { HARDWARE_LAYERS } from "../../assets/video-memory";
import { decompress } from "../../hardware/runtime";

/** Tiles and cells for each layer. */
const MOST_PIECES = 2 * HARDWARE_LAYERS;

const sources = new StaticArray<usize>(MOST_PIECES);
const pieces = new StaticArray<StaticArray<u32> | null>(MOST_PIECES);

/** Where the tiles or cells of a layer that is on screen can be read. */
export function layerSource(address: usize): usize {
  return usesCompressedLayers && (address & 1) != 0 ? changetype<usize>(pieces[sources.indexOf(address)]) : address;
}

/** A bit for each piece that a layer uses. */
export function piecesOf(layer: Layer): i32 {
  let used = 0;
  for (let index = 0; index < MOST_PIECES; index++) {
    if (sources[index] == layer.cells || sources[index] == layer.tileset.tiles) used |= 1 << index;
  }
  return used;
}

/** Frees RAM before a new level needs it. */
export function keepOnly(wanted: i32): void {
  for (let index = 0; index < MOST_PIECES; index++) {
    if (wanted & (1 << index)) continue;
    sources[index] = 0;
    pieces[index] = null;
  }
}

export function unpackLayer(layer: Layer): void {
  unpackPiece(layer.tileset.tiles);
  unpackPiece(layer.cells);
}

function unpackPiece(address: usize): void {
  if ((address & 1) == 0 || sources.includes(address)) return;
  // A stream's first word holds the size in bytes above its low eight bits.
  const piece = new StaticArray<u32>(load<u32>(address - 1) >> 10);
  decompress(changetype<usize>(piece), address - 1);
  const index = sources.indexOf(0);
  sources[index] = address;
  pieces[index] = piece;
}
