import { checkImageSize } from "../../limits.ts";
import { createImage, type Image } from "../../models/image.ts";
import type { Box, Layer, Picture } from "../../models/level.ts";
import type { Position } from "../../models/property.ts";
import { pictureOf, placement, type MapContext } from "./drawing.ts";
import type { LeafLayer } from "./layer-tree.ts";
import type { ReadObject } from "./objects.ts";

/** A layer's visible tile objects as scenery, each stretched, flipped and turned as in the editor. */
export function drawTileObjects(context: MapContext, layer: LeafLayer, objects: readonly ReadObject[]): Layer {
  const ordered = layer.definition.draworder === "index" ? objects : objects.toSorted((a, b) => a.anchorY - b.anchorY);
  const pictures: Picture[] = [];
  const stamps: number[] = [];
  const known = new Map<string, number>();
  for (const { object, outline, shown } of ordered) {
    if (!shown || !object.visible) continue;
    const size = { width: Math.round(object.width), height: Math.round(object.height) };
    if (size.width === 0 || size.height === 0) continue;
    const corners = outline.map(({ x, y }) => ({ x: x - object.x, y: y - object.y }));
    const key = JSON.stringify([
      shown.tile.tileset.file,
      shown.gid,
      corners.map(({ x, y }) => [x.toFixed(2), y.toFixed(2)]),
    ]);
    if (!known.has(key)) {
      checkImageSize(size.width, size.height, object.location);
      const picture = pictureOf(context, shown.tile, shown.gid, layer.tint, object.location);
      context.images.reserve(size.width, size.height * (picture.steps?.length ?? 1));
      const steps = picture.steps?.map((step) => ({ ...step, image: stretch(step.image, corners, size) }));
      known.set(key, pictures.push({ ...stretch(picture, corners, size), steps }) - 1);
    }
    stamps.push(known.get(key)!, Math.round(object.x), Math.round(object.y));
  }
  // The objects' positions have the layer's offset in them already.
  return { ...placement(context, layer, -layer.x, -layer.y), pictures, stamps, repeatWidth: 0, repeatHeight: 0 };
}

/** An image of some size, in which another's corners lie at `corners`, clockwise from its top-left one. */
function stretch(image: Image, corners: readonly Position[], size: Pick<Box, "width" | "height">): Image {
  const [origin, right, , below] = corners;
  const partAlong = (end: Position, x: number, y: number): number => {
    const [across, down] = [end.x - origin.x, end.y - origin.y];
    return ((x + 0.5 - origin.x) * across + (y + 0.5 - origin.y) * down) / (across ** 2 + down ** 2);
  };
  const result = createImage(size.width, size.height);
  for (let y = 0; y < size.height; y++) {
    for (let x = 0; x < size.width; x++) {
      const column = Math.floor(partAlong(right, x, y) * image.width);
      const row = Math.floor(partAlong(below, x, y) * image.height);
      if (column >= 0 && column < image.width && row >= 0 && row < image.height) {
        result.pixels[y * size.width + x] = image.pixels[row * image.width + column];
      }
    }
  }
  return result;
}
