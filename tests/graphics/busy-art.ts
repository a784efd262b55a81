// Art for pictures that strain the console: more palettes than it has banks, of every depth, and more tiles than it holds.

import { noise } from "./art.ts";
import { CLEAR, Picture } from "./picture.ts";

/** No two numbers below 32,768 give the same colour. */
export function colorNumber(number: number) {
  const color = ((number + 1) * 12345) & 0x7fff;
  return ((color & 31) << 19) | (((color >> 5) & 31) << 11) | ((color >> 10) << 3);
}

/** Noise in `count` colours from number `first` on, with holes. */
const speckled = (first: number, count: number, width: number, height: number, seed = 0) =>
  new Picture(width, height, (x, y) =>
    noise(first, seed, x, y, 1) % 5 === 0 ? CLEAR : colorNumber(first + (noise(first, seed, x, y) % count)),
  );

/** Six banks of nine colours. Each kind of tile is seen in several, so the packer stores it once for them all. */
function banded(first: number, width: number, height: number) {
  const banks = [0, 1, 2, 3, 4, 5].map((bank) =>
    [...Array(9).keys()]
      .map((index) => colorNumber(first + bank * 9 + index))
      .sort((a, b) => consoleColor(a) - consoleColor(b)),
  );
  return new Picture(width, height, (x, y) => {
    const value = noise(noise(x >> 3, y >> 3, first) % 12, x & 7, y & 7) % 14;
    return value < 9 ? banks[noise(x >> 3, y >> 3, 7) % 6][value] : CLEAR;
  });
}

export const consoleColor = (color: number) => ((color >> 19) & 31) | ((color >> 6) & 0x3e0) | ((color << 7) & 0x7c00);

const named = (name: string, count: number, make: (index: number) => Picture) =>
  Object.fromEntries([...Array(count).keys()].map((index) => [`${name}${index}`, make(index)]));

export const SPRITES: Record<string, Picture> = {
  /** 256-colour sprites, of which twelve fit the palette, though only eight could have banks. */
  ...named("npc", 16, (index) => speckled(index * 20, 20, 16, 16)),
  /** Each needs a bank, since no two fit in one. */
  ...named("imp", 32, (index) => speckled(1000 + index * 9, 9, 16, 16)),
  /** 2 KiB each, in one palette. */
  ...named("block", 24, (index) => speckled(2000, 15, 64, 64, index)),
  rich: speckled(3000, 200, 32, 32),
  dot: speckled(4000, 3, 8, 8),
  tower: speckled(4100, 12, 16, 80),
};

export const IMAGES: Record<string, Picture> = {
  ...named("pic", 6, (index) => speckled(5000 + index * 60, 60, 64, 64)),
  ...named("band", 5, (index) => banded(6000 + index * 54, 320, 200)),
  ...named("plain", 3, (index) => speckled(7000 + index * 12, 12, 48, 48)),
  title: speckled(8000, 250, 240, 160),
  /** Each screen of these is all different tiles, which at 256 colours take two thirds of video memory. */
  vista: speckled(9000, 200, 720, 176),
  fresco: speckled(10000, 15, 720, 176),
  mural: speckled(10100, 15, 256, 176),
};

/** The layers of two levels: `apart` has them at four speeds, and `together` at one. */
export const SHEETS = [0, 1, 2, 3].map(
  (index) =>
    new Picture(256, 160, (x, y) =>
      (x + y * 3 + index * 11) % 16 < 9 - index * 2 ? colorNumber(11000 + index) : CLEAR,
    ),
);

const level = (speedOf: (index: number) => number) =>
  `<map orientation="orthogonal" width="32" height="20" tilewidth="8" tileheight="8">${SHEETS.map(
    (_, index) => `<imagelayer name="sheet${index}" parallaxx="${speedOf(index)}">
      <image source="../tilesets/sheet${index}.png" width="256" height="160"/></imagelayer>`,
  ).join("")}</map>`;

export function busyArtFiles() {
  const files: Record<string, string | Uint8Array> = {
    "assets/levels/apart.tmx": level((index) => (index + 1) / 4),
    "assets/levels/together.tmx": level(() => 1),
    "cartwright.json": JSON.stringify({ assets: { "sprites/tower.png": { frameSize: [16, 80] } } }),
  };
  for (const [name, picture] of Object.entries(SPRITES)) files[`assets/sprites/${name}.png`] = picture.toPng();
  for (const [name, picture] of Object.entries(IMAGES)) files[`assets/images/${name}.png`] = picture.toPng();
  SHEETS.forEach((picture, index) => (files[`assets/tilesets/sheet${index}.png`] = picture.toPng()));
  return files;
}
