// An Aseprite file's slices, each of which is both a rectangle and the picture inside it.
import { checkLimit, limits } from "../limits.ts";
import { clamp } from "../models/clamp.ts";
import { createImage, crop } from "../models/image.ts";
import { SLICE_BOX_FIELDS, type Slice, type SliceBox, type Sprite } from "../models/sprite.ts";
import { recordOf, type Address, type RomWriter } from "./rom-writer.ts";

type Area = Pick<SliceBox, "x" | "y" | "width" | "height">;

function onCanvas({ frames: [{ width, height }] }: Sprite, box: SliceBox): Area {
  const [x, y] = [clamp(box.x, 0, width), clamp(box.y, 0, height)];
  return { x, y, width: clamp(box.x + box.width, x, width) - x, height: clamp(box.y + box.height, y, height) - y };
}

/** Each slice as a sprite of its own, with a frame for each of the file's, and its pivot for an origin. */
export function cutSlices(sprite: Sprite, file: string): Sprite[] {
  let pixels = 0;
  return sprite.slices.map(({ boxes }) => {
    const areas = boxes.map((box) => onCanvas(sprite, box));
    const [width, height] = (["width", "height"] as const).map((side) =>
      Math.max(1, ...areas.map((area) => area[side])),
    );
    pixels += width * height * areas.length;
    checkLimit("The number of pixels in the slices so far", pixels, limits.assetPixels, { file }, "Remove some.");
    const frames = areas.map((area, index) => {
      const inside =
        area.width * area.height > 0
          ? crop(sprite.frames[index], area.x, area.y, area.width, area.height)
          : createImage(1, 1);
      return crop(inside, 0, 0, width, height);
    });
    const origins = boxes.map((box, index) => ({
      x: clamp(box.x + box.pivotX - areas[index].x, -32768, 32767),
      y: clamp(box.y + box.pivotY - areas[index].y, -32768, 32767),
    }));
    return { frames, origins, durations: sprite.durations, animations: [], slices: [] };
  });
}

/** The table that `Slice.at` searches. `frames` are the whole sprite's. */
export function writeBoxes(rom: RomWriter, { boxes }: Slice, frames: readonly Address[]): Address {
  const entries = frames.flatMap((frame, index) => {
    const fields = SLICE_BOX_FIELDS.map((field) => [field.replace("center", "inner"), boxes[index][field]] as const);
    return [frame, rom.add("box", recordOf("SliceBox", Object.fromEntries(fields)))];
  });
  return rom.add("boxes", [...entries, 0]);
}
