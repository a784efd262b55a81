// What a window looks like, pixel by pixel.

import { noise } from "../graphics/art.ts";
import { CLEAR, Picture } from "../graphics/picture.ts";

const BUILT_IN = [".fffff.", "ffbbbff", "fbfffbf", "fbfffbf", "fbfffbf", "ffbbbff", ".fffff."];
const builtIn = (f: number, b: number) => new Picture(7, 7, (x, y) => ({ f, b })[BUILT_IN[y][x]] ?? CLEAR);

/** Noise in a few colours, with its corners cut off. */
const art = (width: number, height: number) =>
  new Picture(width, height, (x, y) =>
    Math.min(x, width - 1 - x) + Math.min(y, height - 1 - y) < 2
      ? CLEAR
      : [0x805020, 0xc08040, 0x402000, 0xf8e0a0][noise(x, y, width) % 4],
  );

export const SKINS = [builtIn(0x182858, 0xffffff), builtIn(0xf8f8f8, 0xf80000), art(24, 24), art(17, 11)];

export function drawWindow(on: Picture, skin: number, x: number, y: number, width: number, height: number) {
  const picture = SKINS[skin];
  const along = (length: number, skinLength: number) => {
    const border = skin < 2 ? 3 : Math.floor(skinLength / 3);
    const [near, far] = [Math.min(border, Math.ceil(length / 2)), Math.min(border, Math.floor(length / 2))];
    const range = (count: number, at: (index: number) => number) =>
      Array.from({ length: count }, (_, index) => at(index));
    return [
      ...range(near, (index) => index),
      ...range(length - near - far, (index) => border + (index % (skinLength - 2 * border))),
      ...range(far, (index) => skinLength - far + index),
    ];
  };
  const [columns, rows] = [along(width, picture.width), along(height, picture.height)];
  on.draw(new Picture(width, height, (a, b) => picture.at(columns[a], rows[b])), x, y);
}
