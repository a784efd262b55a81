import { alphaOf } from "../models/color.ts";
import { crop, visibleBox, type Image } from "../models/image.ts";

/** One hardware sprite of a frame. */
export interface Part {
  x: number;
  y: number;
  image: Image;
  /** The shape and size bits of attributes 0 and 1. */
  attributes: number;
}

const LARGEST = 64;

/** The console's twelve sprite sizes, smallest first. */
const SHAPES = [
  ["8x8", "16x16", "32x32", "64x64"],
  ["16x8", "32x8", "32x16", "64x32"],
  ["8x16", "8x32", "16x32", "32x64"],
]
  .flatMap((sizes, shape) =>
    sizes.map((text, size) => {
      const [width, height] = text.split("x").map(Number);
      return { width, height, attributes: (shape << 14) | (size << 30) };
    }),
  )
  .sort((a, b) => a.width * a.height - b.width * b.height);

/** Covers what is visible of a frame with hardware sprites. A frame that is already one of their sizes stays whole. */
export function splitIntoParts(frame: Image): Part[] {
  const visible = visibleBox(frame);
  if (!visible) return [];
  const exact = SHAPES.find((shape) => shape.width === frame.width && shape.height === frame.height);
  if (exact) return [{ x: 0, y: 0, image: frame, attributes: exact.attributes }];

  const parts: Part[] = [];
  for (let top = visible.y; top < visible.y + visible.height; top += LARGEST) {
    for (let left = visible.x; left < visible.x + visible.width; left += LARGEST) {
      const square = crop(frame, left, top, LARGEST, LARGEST);
      const box = visibleBox(square);
      if (!box) continue;
      const { width, height, attributes } = SHAPES.find(
        (shape) => shape.width >= box.width && shape.height >= box.height,
      )!;
      parts.push({ x: left + box.x, y: top + box.y, image: crop(square, box.x, box.y, width, height), attributes });
    }
  }
  return parts;
}

/** Pixels from an image's middle to the furthest corner of one that shows, rounded up. */
export function radiusOf({ width, height, pixels }: Image): number {
  let most = 0;
  for (let index = 0; index < pixels.length; index++) {
    if (alphaOf(pixels[index]) < 128) continue;
    const across = Math.abs((index % width) + 0.5 - width / 2) + 0.5;
    const down = Math.abs(Math.floor(index / width) + 0.5 - height / 2) + 0.5;
    most = Math.max(most, across * across + down * down);
  }
  return Math.ceil(Math.sqrt(most));
}
