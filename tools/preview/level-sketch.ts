import { rgba } from "../assets/models/color.ts";
import { createImage } from "../assets/models/image.ts";
import { plainLayer, type Layer, type Level } from "../assets/models/level.ts";

const MARKED = rgba(96, 96, 96);

/** Stands in for art in a level that has none: its marked tiles as grey blocks. */
export function sketchLevel({ columns, tileWidth, tileHeight, marks, boxes }: Level): Layer[] {
  const blocks: number[] = [];
  marks.forEach((mark, index) => {
    if (mark !== 0 || boxes.has(index))
      blocks.push(0, (index % columns) * tileWidth, Math.floor(index / columns) * tileHeight);
  });
  return [plainLayer("marked tiles", [createImage(tileWidth, tileHeight, MARKED)], blocks)];
}
