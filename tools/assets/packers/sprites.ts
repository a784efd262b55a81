import { DiagnosticError, fail, type Diagnostic } from "../../diagnostics/diagnostic.ts";
import { attemptEach } from "../attempt.ts";
import { checkLimit, limits } from "../limits.ts";
import type { NamedAsset } from "../models/asset.ts";
import { slice } from "../models/image.ts";
import { type AnimationStep, type Sprite } from "../models/sprite.ts";
import { classNameOf, type ClassDeclaration, type ConstantDeclaration } from "../module/declarations.ts";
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
import { recordOf, type Address } from "./rom-writer.ts";
import { budgetOf } from "./sdk-source.ts";
import { radiusOf, splitIntoParts, type Part } from "./sprite-parts.ts";
import { cutSlices, writeBoxes } from "./sprite-slices.ts";
import { UNIT_BYTES, VRAM_BYTES } from "./video-memory.ts";

interface Frame {
  parts: Part[];
  /** What its palette must hold. */
  colors: ConsoleColor[];
  /** Of video memory. */
  bytes: number;
}

/** A sprite, or one of its slices, whose frames have been found to fit. */
interface Sheet {
  model: Sprite;
  frames: Frame[];
}

interface SpriteFile extends NamedAsset<"sprites"> {
  names: string[];
  /** An atlas may be too large or too colourful to draw but slice by slice. */
  whole?: Sheet;
  slices: Sheet[];
}

type RecordFields = Record<string, number | boolean | Address>;

const SHEET_MEMBERS = ["duration", "frameAt", "timeline", "loops", "frames", "slices"];
const MAX_PARTS = budgetOf("HARDWARE_SPRITES");

export const packSprites: Packer<"sprites"> = (sprites, context) => {
  const files = attemptEach(sprites, context.report, (asset) => measureFile(asset, context));
  // Sprites drawn from one set of colours share a bank, so a game can show far more than sixteen kinds at once.
  const narrow = files.flatMap((file) => [...new Set(framesOf(file).map((frame) => frame.colors))]).filter(fitsBank);
  const banks = groupColors(narrow, COLORS_PER_BANK).map((bank) => context.spriteBanks.writeBanks(context.rom, [bank]));
  const classes: ClassDeclaration[] = [];
  const constants = files.flatMap((file) => {
    writeFile(file, banks, context);
    return declareFile(file, classes);
  });
  const types = new Set(classes.flatMap(({ fields }) => fields.map(({ type }) => type)));
  return { imports: ["SpriteSheet", ...["Animation", "Slice"].filter((type) => types.has(type))], classes, constants };
};

function framesOf({ whole, slices }: SpriteFile): Frame[] {
  return [whole ?? [], slices].flat().flatMap(({ frames }) => frames);
}

/** The slices have a symbol of their own, so that a game that only draws the sprite has none of their pictures. */
function slicesPath(path: readonly string[]): string[] {
  return ["sprites$slices", ...path.slice(1)];
}

function measureFile(asset: NamedAsset<"sprites">, context: PackContext): SpriteFile {
  const { file, model } = asset;
  const measure = (sprite: Sprite, what: string): Sheet => {
    const [{ pixels }] = sprite.frames;
    const location = { file, detail: `${what}frame 0` };
    checkLimit("The number of pixels in a frame", pixels.length, limits.framePixels, location, "Crop it.");
    const reduced = reduceSprite({ ...asset, model: sprite }, context).model;
    return { model: reduced, frames: measureFrames(reduced, file, what) };
  };
  const names = animationNames(asset);
  const report = (diagnostic: Diagnostic): void => {
    if (model.slices.length === 0) throw new DiagnosticError([diagnostic]);
    const message = `Only this file's slices can be drawn. ${diagnostic.message}`;
    // In a file of one frame, that is what slices are for.
    if (model.frames.length > 1) context.report({ ...diagnostic, severity: "warning", message });
  };
  const whole = attemptEach([model], report, (sprite) => measure(sprite, "")).at(0);
  const slices = cutSlices(whole?.model ?? model, file).map((slice, index) => {
    const what = `slice ${JSON.stringify(model.slices[index].name)}, `;
    return whole ? { model: slice, frames: measureFrames(slice, file, what) } : measure(slice, what);
  });
  warnOfTranslucency(whole?.model ?? model, file, context);
  return { ...asset, names, whole, slices };
}

function writeFile(file: SpriteFile, banks: readonly Palette[], context: PackContext): void {
  const { rom, spriteBanks } = context;
  const { path, model, whole } = file;
  const wide = framesOf(file)
    .map((frame) => frame.colors)
    .filter((colors) => !fitsBank(colors));
  const widePalettes = groupColors(wide, MAX_COLORS).map((colors) => spriteBanks.writeWide(rom, colors));
  const writeFrames = (sheet: Sheet): Address[] =>
    sheet.frames.map(({ parts, colors }, index) => {
      const candidates = fitsBank(colors) ? banks : widePalettes;
      const palette = candidates.find(({ values }) => colors.every((color) => values[0].has(color)))!;
      return writeFrame(context, sheet.model, index, parts, palette, file.options.compression);
    });
  const animationFields = (frames: Address[], steps: AnimationStep[], loops: boolean): RecordFields => {
    const timeline = rom.timeline(steps.map(({ frame, duration }) => ({ target: frames[frame], duration })));
    return { duration: timeline.duration, timeline: timeline.address, loops };
  };
  const everyFrame = model.durations.map((duration, frame) => ({ frame, duration }));
  const sheetFields = (frames: Address[]): RecordFields => ({
    ...animationFields(frames, everyFrame, true),
    frames: rom.list(frames),
  });

  const frames = whole ? writeFrames(whole) : [];
  const slices = file.slices.map((slice, index) => {
    const fields = { ...sheetFields(writeFrames(slice)), boxes: writeBoxes(rom, model.slices[index], frames) };
    return rom.add("slice", recordOf("Slice", fields));
  });
  const vram = {
    memory: "sprite",
    bytes: framesOf(file).reduce((most, { bytes }) => Math.max(most, bytes), 0),
  } as const;
  if (!whole) return rom.define(path, [rom.add("slices", slices)], vram);
  const sheet = recordOf("SpriteSheet", sheetFields(frames));
  const animations = model.animations.map(({ steps, loop }) =>
    rom.add("animation", recordOf("Animation", animationFields(frames, steps, loop))),
  );
  rom.define(path, [...sheet, ...animations], vram);
  if (slices.length > 0) rom.define(slicesPath(path), slices);
}

function declareFile(
  { path, source, model, names, whole }: SpriteFile,
  classes: ClassDeclaration[],
): ConstantDeclaration[] {
  const [{ width, height }] = model.frames;
  const count = model.frames.length === 1 ? "1 frame" : `${model.frames.length} frames`;
  const comment = `${source}: ${count} of ${width}x${height} pixels.`;
  const [type, slicesType] = [classNameOf(whole ? "SpriteSheet" : "Atlas", path), classNameOf("Slices", path)];
  const sliceFields = model.slices.map(({ name }) => ({ name: toIdentifier(name), type: "Slice" }));
  if (sliceFields.length > 0) classes.push({ name: slicesType, fields: sliceFields });
  if (!whole) {
    classes.push({ name: type, fields: [{ name: "slices", type: slicesType }] });
    return [{ path, type, comment: `${comment} It does not fit the console whole, so draw its slices.` }];
  }
  if (names.length + sliceFields.length === 0) return [{ path, type: "SpriteSheet", comment }];

  const own =
    sliceFields.length > 0 ? [{ path: slicesPath(path), type: slicesType, comment: `The slices of ${source}.` }] : [];
  const getters = own.map((constant) => ({ name: "slices", constant }));
  classes.push({
    name: type,
    base: "SpriteSheet",
    fields: names.map((name) => ({ name, type: "Animation" })),
    getters,
  });
  return [{ path, type, comment }, ...own];
}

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
function measureFrames(model: Sprite, file: string, what: string): Frame[] {
  const frames = model.frames.map((image, index) => {
    const location = { file, detail: `${what}frame ${index}` };
    const colors = colorSetOf(toConsoleColors(image.pixels));
    const parts = splitIntoParts(image);
    const size = parts.reduce((sum, part) => sum + part.image.pixels.length, 0) / (fitsBank(colors) ? 2 : 1);
    const fix =
      'If this is a sheet, set its "frameSize" in cartwright.json. A backdrop belongs in assets/images. With "reduceColors": 15 a frame takes half a byte a pixel.';
    checkLimit("The frame's size in bytes of video memory", size, VRAM_BYTES.sprite, location, fix);
    checkLimit("The number of hardware sprites in the frame", parts.length, MAX_PARTS, location, fix);
    return { parts, colors, bytes: size };
  });
  const colors = colorSetOf(frames.flatMap((frame) => frame.colors));
  return fitsBank(colors) ? frames.map((frame) => ({ ...frame, colors })) : frames;
}

function warnOfTranslucency(model: Sprite, file: string, context: PackContext): void {
  const soft = model.frames.findIndex((image) => image.pixels.some(isTranslucent));
  if (soft >= 0) {
    const { width, pixels } = model.frames[soft];
    const at = pixels.findIndex(isTranslucent);
    context.report(
      translucencyWarning({ file, detail: `frame ${soft}, pixel ${at % width}, ${Math.floor(at / width)}` }),
    );
  }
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
