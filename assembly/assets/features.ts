// What some asset of this game needs. The generated assets.ts switches each on; in a game where it does not, the
// compiler removes all the code and memory that the flag guards.

export { enableTileBoxes } from "../physics/tile-boxes";
export { enableTileKinds } from "../physics/tile-kind";

export let usesAffineLayers = false;
export let usesCompressedSprites = false;
export let usesCompressedLayers = false;
export let usesEditableLevels = false;
export let usesPaletteZones = false;
/** Whether the palettes of all the game's sprites, or of all its layers, are more than the banks hold at once. */
export let usesCrowdedSpritePalettes = false;
export let usesCrowdedLayerPalettes = false;
/** The address of a `List<Flattening>`, or 0. It is left out of a game that never reads this. */
export let flattenings: usize = 0;
export let usesKerning = false;
/** Whether a font has kana or ideographs. */
export let usesUnspacedText = false;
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

export function enableEditableLevels(): void {
  usesEditableLevels = true;
}

export function enablePaletteZones(): void {
  usesPaletteZones = true;
}

export function enableCrowdedSpritePalettes(): void {
  usesCrowdedSpritePalettes = true;
}

export function enableCrowdedLayerPalettes(): void {
  usesCrowdedLayerPalettes = true;
}

export function enableFlattenings<Record>(list: Record): void {
  flattenings = changetype<usize>(list);
}

export function enableUnspacedText(): void {
  usesUnspacedText = true;
}

export function enableKerning(): void {
  usesKerning = true;
}
