import { fail } from "../../diagnostics/diagnostic.ts";
import { attemptEach } from "../attempt.ts";
import type { NamedAsset } from "../models/asset.ts";
import { formatColor, over, rgba, TRANSPARENT } from "../models/color.ts";
import { plainLayer } from "../models/level.ts";
import { packBackgrounds, type Backgrounds } from "./backgrounds.ts";
import { GameLevels } from "./game-levels.ts";
import type { PackContext, Packer } from "./packer.ts";
import { type Field, recordOf } from "./rom-writer.ts";
import { packTileBoxes } from "./tile-boxes.ts";
import { packTileKinds } from "./tile-kinds.ts";
import { packTileNumbers } from "./tile-numbers.ts";

export const packLevels: Packer<"levels"> = (levels, context) => {
  const game = new GameLevels(levels, context);
  const constants = attemptEach(game.levels, context.report, (level) => {
    const sharesFile = levels.filter(({ file }) => file === level.file).length > 1;
    const levelName = sharesFile ? level.path.at(-1) : undefined;
    const { fields, backgrounds } = levelFields(level, levelName, context);
    context.rom.define(level.path, [...fields, ...game.fields(level, backgrounds.names)], backgrounds.vram);
    const { columns, rows, tileWidth, tileHeight } = level.model;
    const comment = `${level.source}: ${columns}x${rows} tiles of ${tileWidth}x${tileHeight} pixels.`;
    return { path: level.path, type: game.typeOf(level), comment };
  });
  const [declarations] = attemptEach([game], context.report, () => game.declarations());
  return { ...(declarations ?? { imports: [], classes: [] }), constants };
};

const NO_GRID = {
  columns: 0,
  rows: 0,
  tileWidth: 8,
  tileHeight: 8,
  tileKinds: 0,
  solidMask: 0,
  goalMask: 0,
  tileBoxes: 0,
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
    context.rom.define(
      path,
      recordOf("Level", { ...NO_GRID, width, height, layers: layers.address, backdrop: 0 }),
      layers.vram,
    );
    return { path, type: "Level", comment: `${source}: ${width}x${height} pixels.` };
  });
  return { imports: ["Level"], classes: [], constants };
};

function levelFields(
  level: NamedAsset<"levels">,
  levelName: string | undefined,
  context: PackContext,
): { fields: Field[]; backgrounds: Backgrounds } {
  const { file, options, model } = level;
  const { columns, rows, tileWidth, tileHeight, layers } = model;
  const [width, height] = [columns * tileWidth, rows * tileHeight];
  const backdrop = over(model.backdrop ?? TRANSPARENT, rgba(0, 0, 0));
  if (options.editable || model.numbering) checkEditable(level);
  const boxes = packTileBoxes(level, context);
  const numberings = packTileNumbers(model.numbering, boxes.numbers, context);
  const backgrounds = packBackgrounds(
    { file, levelName, width, height, layers, backdrop },
    options,
    context,
    numberings,
  );
  const fields = recordOf("Level", {
    width,
    height,
    layers: backgrounds.address,
    columns,
    rows,
    tileWidth,
    tileHeight,
    ...packTileKinds(level, context),
    tileBoxes: boxes.address,
    backdrop: Number.parseInt(formatColor(backdrop).slice(1), 16),
  });
  return { fields, backgrounds };
}

function checkEditable({ file, options, model }: NamedAsset<"levels">): void {
  const refuse = (message: string, fix: string): never => fail(message, { location: { file }, fix });
  if (!model.numbering) refuse("Only a Tiled map can be editable.", 'Set "editable" for the Tiled maps alone.');
  else if (options.affine) refuse("An affine level cannot be editable.", 'Remove "affine" or "editable" for it.');
  else if (model.numbering.layers.length === 0) {
    refuse("An editable level needs a visible tile layer with no offset or parallax.", "Add one; it may be empty.");
  }
}
