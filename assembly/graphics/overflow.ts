// Tells a game's author that a picture has asked for more than the console has. runtime/overflow.c keeps the record.

import { pictureNumber } from "./picture-count";

declare function noteOverflowSite(kind: i32): void;
declare function countOverflow(kind: i32, picture: i32, message: string, first: i32, second: i32, third: i32): void;

/** At most 20. */
export enum Overflow {
  Sprites,
  SpriteLine,
  SpriteTiles,
  SpriteColors,
  SpriteSize,
  Matrices,
  Layers,
  LayerTiles,
  LayerColors,
  OwnLayer,
  NewTiles,
  Blends,
  Mosaics,
  Windows,
  ScanlineEffects,
  Shifts,
  TextColors,
  BitmapColors,
}

/** Has the game's present line named, in place of its commit, if this kind is reported later in the picture. */
export function blameOverflow(kind: Overflow): void {
  noteOverflowSite(kind);
}

/** Counts this picture, and logs `message` if it is the first of its kind. Each `%d` stands for the next number. */
export function reportOverflow(kind: Overflow, message: string, first: i32, second: i32 = 0, third: i32 = 0): void {
  countOverflow(kind, pictureNumber, message, first, second, third);
}
