import { updatesIn, type Sprite } from "../models/sprite.ts";
import { suggestColorKey } from "./background-color.ts";
import { decodeGif } from "./gif.ts";
import type { Importer, Source } from "./importer.ts";
import { withColorKey } from "./read-image.ts";
import { checkFrameSize, configuredAnimations, configuredOrigin, isCutUp, spriteOfSheet } from "./sprite-sheet.ts";

export const gifImporter: Importer<"sprites"> = {
  kind: "sprites",
  extensions: [".gif"],
  read: (source) => [{ model: readSprite(source) }],
};

function readSprite(source: Source): Sprite {
  const decoded = decodeGif(source.folder.bytes(source.file), source.file);
  const frames = withColorKey(
    source,
    decoded.map(({ image }) => image),
  );
  const [first] = frames;
  if (isCutUp(source, first, frames.length) || frames.length === 1) return spriteOfSheet(source, first);

  checkFrameSize(source, first);
  suggestColorKey(source, frames);
  const durations = decoded.map(({ milliseconds }) => updatesIn(milliseconds));
  const [x, y] = configuredOrigin(source, first) ?? [0, 0];
  const origins = frames.map(() => ({ x, y }));
  return { frames, durations, animations: configuredAnimations(source, durations), origins, slices: [] };
}
