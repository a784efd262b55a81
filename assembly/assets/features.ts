// What some asset of this game needs. The generated assets.ts switches each on; in a game where it does not, the
// compiler removes all the code and memory that the flag guards.

export { enableTileBoxes } from "../physics/tile-boxes";
export { enableTileKinds } from "../physics/tile-kind";

export let usesAffineLayers = false;
export let usesCompressedSprites = false;
export let usesCompressedLayers = false;
export let usesPaletteZones = false;
export let usesAdpcm = false;
export let usesSongs = false;
export let usesToneSongs = false;

export function enableAdpcm(): void {
  usesAdpcm = true;
}

export function enableSongs(): void {
  usesSongs = true;
}

export function enableToneSongs(): void {
  usesToneSongs = true;
}

export function enableAffineLayers(): void {
  usesAffineLayers = true;
}

export function enableCompressedSprites(): void {
  usesCompressedSprites = true;
}

export function enableCompressedLayers(): void {
  usesCompressedLayers = true;
}

export function enablePaletteZones(): void {
  usesPaletteZones = true;
}
