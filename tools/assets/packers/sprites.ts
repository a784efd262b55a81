import { fail } from "../../diagnostics/diagnostic.ts";
import { attemptEach } from "../attempt.ts";
import { checkLimit } from "../limits.ts";
import type { NamedAsset } from "../models/asset.ts";
import { slice } from "../models/image.ts";
import { SLICE_BOX_FIELDS, type AnimationStep, type Sprite } from "../models/sprite.ts";
import { classNameOf, type ClassDeclaration } from "../module/declarations.ts";
import { toIdentifier } from "../module/identifiers.ts";
import { reduceSprite } from "../reduce/sprite-colors.ts";
import type { Compression } from "../settings.ts";
import { groupColors } from "./color-banks.ts";
import { addCompressible } from "./compressible.ts";
import type { PackContext, Packer } from "./packer.ts";
import {
  colorSetOf,
  COLORS_PER_BANK,
  isTranslucent,
  MAX_COLORS,
  toConsoleColors,
  toPixelValues,
  toTileBytes,
  translucencyWarning,
  writeColorsUsed,
  type ConsoleColor,
  type Palette,
} from "./palettes.ts";
import { recordOf, type Address, type RomWriter } from "./rom-writer.ts";
import { budgetOf } from "./sdk-source.ts";
import { radiusOf, splitIntoParts, type Part } from "./sprite-parts.ts";
import { UNIT_BYTES, VRAM_BYTES } from "./video-memory.ts";

interface Frame {
  parts: Part[];
  /** What its palette must hold. */
  colors: ConsoleColor[];
  /** Of video memory. */
  bytes: number;
}

const SHEET_MEMBERS = ["duration", "frameAt", "timeline", "loops", "frames", "slices"];
const MAX_PARTS = budgetOf("HARDWARE_SPRITES");

export const packSprites: Packer<"sprites"> = (sprites, context) => {
  const { rom, spriteBanks } = context;
  const reduced = attemptEach(sprites, context.report, (asset) => reduceSprite(asset, context));
  const sheets = attemptEach(reduced, context.report, (asset) => ({
    ...asset,
    names: animationNames(asset),
    frames: measureFrames(asset, context),
  }));
  // Sprites drawn from one set of colours share a bank, so a game can show far more than sixteen kinds at once.
  const narrow = sheets.flatMap((sheet) => [...new Set(sheet.frames.map((frame) => frame.colors))]).filter(fitsBank);
  const banks = groupColors(narrow, COLORS_PER_BANK).map((bank) => spriteBanks.writeBanks(rom, [bank]));
  const classes: ClassDeclaration[] = [];

  const constants = sheets.map(({ path, source, options, model, names, frames }) => {
    const wide = frames.map((frame) => frame.colors).filter((colors) => !fitsBank(colors));
    const widePalettes = groupColors(wide, MAX_COLORS).map((colors) => spriteBanks.writeWide(rom, colors));
    const addresses = frames.map(({ parts, colors }, index) => {
      const candidates = fitsBank(colors) ? banks : widePalettes;
      const palette = candidates.find(({ values }) => colors.every((color) => values[0].has(color)))!;
      return writeFrame(context, model, index, parts, palette, options.compression);
    });
    const animationFields = (steps: AnimationStep[], loops: boolean): Record<string, number | boolean | Address> => {
      const timeline = rom.timeline(steps.map(({ frame, duration }) => ({ target: addresses[frame], duration })));
      return { duration: timeline.duration, timeline: timeline.address, loops };
    };
    const whole = model.durations.map((duration, frame) => ({ frame, duration }));
    rom.define(
      path,
      [
        ...recordOf("SpriteSheet", { ...animationFields(whole, true), frames: rom.list(addresses) }),
        ...model.animations.map(({ steps, loop }) =>
          rom.add("animation", recordOf("Animation", animationFields(steps, loop))),
        ),
        ...(model.slices.length > 0 ? [writeSlices(rom, model, addresses)] : []),
      ],
      { memory: "sprite", bytes: frames.reduce((most, { bytes }) => Math.max(most, bytes), 0) },
    );

    const fields = names.map((name) => ({ name, type: "Animation" }));
    if (model.slices.length > 0) {
      const name = classNameOf("Slices", path);
      classes.push({ name, fields: model.slices.map((slice) => ({ name: toIdentifier(slice.name), type: "Slice" })) });
      fields.push({ name: "slices", type: name });
    }
    const type = fields.length > 0 ? classNameOf("SpriteSheet", path) : "SpriteSheet";
    if (fields.length > 0) classes.push({ name: type, base: "SpriteSheet", fields });
    const [{ width, height }] = model.frames;
    const count = frames.length === 1 ? "1 frame" : `${frames.length} frames`;
    return { path, type, comment: `${source}: ${count} of ${width}x${height} pixels.` };
  });
  const types = new Set(classes.flatMap(({ fields }) => fields.map(({ type }) => type)));
  return { imports: ["SpriteSheet", ...["Animation", "Slice"].filter((type) => types.has(type))], classes, constants };
};

function fitsBank(colors: readonly ConsoleColor[]): boolean {
  return colors.length <= COLORS_PER_BANK;
}

function animationNames({ file, model }: NamedAsset<"sprites">): string[] {
  const written = new Map<string, string>();
  for (const { name } of model.animations) {
    const identifier = toIdentifier(name, SHEET_MEMBERS);
    if (written.has(identifier)) {
      const both = `${JSON.stringify(written.get(identifier))} and ${JSON.stringify(name)}`;
      fail(`The animations ${both} would both be called ${identifier}.`, { location: { file }, fix: "Rename one." });
    }
    written.set(identifier, name);
  }
  return [...written.keys()];
}

/** Checks that each frame can be shown. Frames whose colours fit one bank together are kept together. */
function measureFrames({ file, model }: NamedAsset<"sprites">, context: PackContext): Frame[] {
  const frames = model.frames.map((image, index) => {
    const location = { file, detail: `frame ${index}` };
    const colors = colorSetOf(toConsoleColors(image.pixels));
    const parts = splitIntoParts(image);
    const size = parts.reduce((sum, part) => sum + part.image.pixels.length, 0) / (fitsBank(colors) ? 2 : 1);
    const fix =
      'If this is a sheet, set its "frameSize" in cartwright.json. A backdrop belongs in assets/images. With "reduceColors": 15 a frame takes half a byte a pixel.';
    checkLimit("The frame's size in bytes of video memory", size, VRAM_BYTES.sprite, location, fix);
    checkLimit("The number of hardware sprites in the frame", parts.length, MAX_PARTS, location, fix);
    return { parts, colors, bytes: size };
  });

  const soft = model.frames.findIndex((image) => image.pixels.some(isTranslucent));
  if (soft >= 0) {
    const { width, pixels } = model.frames[soft];
    const at = pixels.findIndex(isTranslucent);
    context.report(
      translucencyWarning({ file, detail: `frame ${soft}, pixel ${at % width}, ${Math.floor(at / width)}` }),
    );
  }
  const colors = colorSetOf(frames.flatMap((frame) => frame.colors));
  return fitsBank(colors) ? frames.map((frame) => ({ ...frame, colors })) : frames;
}

function writeFrame(
  context: PackContext,
  sprite: Sprite,
  index: number,
  parts: readonly Part[],
  palette: Palette,
  compression: Compression | undefined,
): Address {
  const tiles: Uint8Array[] = [];
  const used = new Set<number>();
  const units = (): number => (tiles.length * palette.bitsPerPixel * 8) / UNIT_BYTES;
  const partFields = parts.flatMap(({ x, y, image, attributes }) => {
    const firstUnit = units();
    for (const tile of slice(image, 8, 8)) {
      const values = toPixelValues(toConsoleColors(tile.pixels), palette, 0);
      for (const value of values) if (value !== 0) used.add(value - palette.firstBank * 16);
      tiles.push(toTileBytes(values, palette));
    }
    const { width, height } = image;
    const depthBit = palette.bitsPerPixel === 8 ? 1 << 13 : 0;
    const radius = radiusOf(image);
    return recordOf("SpritePart", { attributes: attributes | depthBit, x, y, width, height, firstUnit, radius });
  });
  const [{ width, height }] = sprite.frames;
  return context.rom.add("frame", [
    ...recordOf("SpriteFrame", {
      duration: 0,
      tiles:
        tiles.length > 0
          ? addCompressible(context, "sprite tiles", Buffer.concat(tiles), {
              compression,
              feature: "CompressedSprites",
            })
          : 0,
      palette: palette.address,
      colorsUsed: writeColorsUsed(context.rom, palette, used),
      tileUnits: units(),
      partCount: parts.length,
      width,
      height,
      originX: sprite.origins[index].x,
      originY: sprite.origins[index].y,
    }),
    ...partFields,
    // A slice knows a frame by its address, so frames that look alike must not be stored as one.
    ...(sprite.slices.length > 0 ? [index] : []),
  ]);
}

function writeSlices(rom: RomWriter, { slices }: Sprite, frames: readonly Address[]): Address {
  const addresses = slices.map(({ boxes }) => {
    const entries = boxes.flatMap((box, index) => [
      frames[index],
      rom.add(
        "box",
        recordOf(
          "SliceBox",
          Object.fromEntries(SLICE_BOX_FIELDS.map((field) => [field.replace("center", "inner"), box[field]])),
        ),
      ),
    ]);
    return rom.add("slice", [...recordOf("Slice", { frameCount: boxes.length }), ...entries]);
  });
  return rom.add("slices", addresses);
}
