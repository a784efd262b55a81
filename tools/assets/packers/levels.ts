import { attemptEach } from "../attempt.ts";
import type { NamedAsset } from "../models/asset.ts";
import { formatColor, over, rgba, TRANSPARENT } from "../models/color.ts";
import { plainLayer } from "../models/level.ts";
import { packBackgrounds } from "./backgrounds.ts";
import { GameLevels } from "./game-levels.ts";
import type { PackContext, Packer } from "./packer.ts";
import { type Field, halfwords } from "./rom-writer.ts";
import { packTileBoxes } from "./tile-boxes.ts";
import { packTileKinds } from "./tile-kinds.ts";

export const packLevels: Packer<"levels"> = (levels, context) => {
  const game = new GameLevels(levels, context.rom, context.report);
  const constants = attemptEach(game.levels, context.report, (level) => {
    const sharesFile = levels.filter(({ file }) => file === level.file).length > 1;
    const levelName = sharesFile ? level.path.at(-1) : undefined;
    const { fields, layerNames } = levelFields(level, levelName, context);
    context.rom.define(level.path, [...fields, ...game.fields(level, layerNames)]);
    const { columns, rows, tileWidth, tileHeight } = level.model;
    const comment = `${level.source}: ${columns}x${rows} tiles of ${tileWidth}x${tileHeight} pixels.`;
    return { path: level.path, type: game.typeOf(level), comment };
  });
  const [declarations] = attemptEach([game], context.report, () => game.declarations());
  return { ...(declarations ?? { imports: [], classes: [] }), constants };
};

/** An image is a `Level` of one layer with no collision grid. */
export const packImages: Packer<"images"> = (images, context) => {
  const constants = attemptEach(images, context.report, ({ path, file, source, options, model }) => {
    const { width, height } = model;
    const layers = packBackgrounds(
      { file, width, height, layers: [plainLayer("", [model], [0, 0, 0])] },
      options,
      context,
    );
    context.rom.define(path, [width, height, layers.address, 0, 0, halfwords(8, 8), 0, 0, 0, 0, 0]);
    return { path, type: "Level", comment: `${source}: ${width}x${height} pixels.` };
  });
  return { imports: ["Level"], classes: [], constants };
};

function levelFields(
  level: NamedAsset<"levels">,
  levelName: string | undefined,
  context: PackContext,
): { fields: Field[]; layerNames: string[][] } {
  const { file, options, model } = level;
  const { columns, rows, tileWidth, tileHeight, layers } = model;
  const [width, height] = [columns * tileWidth, rows * tileHeight];
  const backdrop = over(model.backdrop ?? TRANSPARENT, rgba(0, 0, 0));
  const backgrounds = packBackgrounds({ file, levelName, width, height, layers, backdrop }, options, context);
  const fields = [
    width,
    height,
    backgrounds.address,
    columns,
    rows,
    halfwords(tileWidth, tileHeight),
    ...packTileKinds(level, context),
    Number.parseInt(formatColor(backdrop).slice(1), 16),
    packTileBoxes(level, context),
  ];
  return { fields, layerNames: backgrounds.names };
}
