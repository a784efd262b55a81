import { z } from "zod";
import { fontOptions } from "./importers/fonts/font-settings.ts";
import { HIGHEST_RATE } from "./sound/rates.ts";

const color = z.string().regex(/^#[0-9a-f]{6}$/i, 'Write a colour as "#rrggbb".');
const count = z.int().min(0);
const size = z.int().min(1);
const coordinate = z.int().min(-32768).max(32767);
const names = z.array(z.string());

const animation = z.strictObject({
  /** Frames of the sheet, counted from 0 in reading order. */
  frames: z.array(count).min(1),
  /** Screen updates (sixtieths of a second) that each frame lasts. */
  duration: size.max(65535).optional(),
  loop: z.boolean().optional(),
});

/** The height of the ground in pixels at a tile's left and right sides. */
const slope = z.tuple([count, count]);

const legendEntry = z.strictObject({
  /** The tile to draw, counted from 0 in reading order. */
  tile: count.optional(),
  solid: z.boolean().optional(),
  goal: z.boolean().optional(),
  oneWay: z.boolean().optional(),
  ladder: z.boolean().optional(),
  hazard: z.boolean().optional(),
  trigger: z.boolean().optional(),
  slope: slope.optional(),
  /** The name of the spawn point that the pixel marks. */
  spawn: z.string().min(1).optional(),
});

/** Which cells of a level are of one kind, beyond those that its own properties mark. */
const cellSelector = z.strictObject({
  properties: names.optional(),
  classes: names.optional(),
  layers: names.optional(),
});

const assetOptions = z.strictObject({
  ignore: z.boolean().optional(),
  colorKey: z
    .string()
    .regex(/^(#[0-9a-fA-F]{6}|corner)$/, 'Write a colour as "#rrggbb", or "corner".')
    .optional(),
  frameSize: z.tuple([size, size]).optional(),
  origin: z
    .union([z.tuple([coordinate, coordinate]), z.enum(["center", "bottom"])], 'Write [x, y], "center" or "bottom".')
    .optional(),
  animations: z.record(z.string(), animation).optional(),
  tileset: z.string().min(1).optional(),
  tileSize: size.multipleOf(8).max(256).optional(),
  legend: z.record(color, legendEntry).optional(),
  solid: cellSelector.optional(),
  goal: cellSelector.optional(),
  oneWay: cellSelector.optional(),
  ladder: cellSelector.optional(),
  hazard: cellSelector.optional(),
  trigger: cellSelector.optional(),
  slopes: z.record(z.string(), slope).optional(),
  parallaxOrigin: z.boolean().optional(),
  /** Keeps a Tiled map's tile numbers and all its tilesets' tiles, for a game to read and set. */
  editable: z.boolean().optional(),
  /** Makes a Tiled tileset an editable level with nothing placed: `true` for one layer, or the layers' names. */
  blankMap: z.union([z.boolean(), z.array(z.string().min(1)).min(1).max(4)]).optional(),
  /** The object layers whose tile objects are drawn as scenery, or `true` for all. */
  drawObjects: z.union([z.boolean(), names]).optional(),
  ignoreLayers: names.optional(),
  /** `true` for as many colours as can be shown, or the most to keep. */
  reduceColors: z.union([z.boolean(), size.max(255)]).optional(),
  reduceTiles: z.boolean().optional(),
  reduceLayers: z.boolean().optional(),
  /** Packs a level or an image so that it can turn, scale and be a floor; with "repeat" it goes on for ever. */
  affine: z.union([z.boolean(), z.literal("repeat")]).optional(),
  compression: z.enum(["none", "lz77", "rle"]).optional(),
  /** Samples a second that a sound is stored at. */
  sampleRate: z.int().min(1000).max(HIGHEST_RATE).optional(),
  adpcm: z.boolean().optional(),
  stereo: z.boolean().optional(),
  /** Samples of the file from which and up to which it repeats; `true` for all of it, `false` to ignore its own loop. */
  loop: z.union([z.boolean(), z.tuple([count, count])]).optional(),
  /** Beats a minute of a recording, and the second at which its first beat falls. */
  bpm: z.number().min(1).max(1000).optional(),
  firstBeat: z.number().min(0).max(3600).optional(),
  rowsPerBeat: size.max(1024).optional(),
  /** Plays a module's first four channels on the Game Boy's: two squares, the wave and the noise. */
  gameBoy: z.boolean().optional(),
  /** The keys or properties whose texts are given to translators, or `true` for all. */
  translate: z.union([z.boolean(), names]).optional(),
  /** What `language.nameOf` gives for a PO file's language. */
  languageName: z.string().min(1).optional(),
  ...fontOptions,
});

/** The `assets` key of cartwright.json: options by file or glob pattern, relative to `assets/`. Later patterns win. */
export const assetSettingsSchema = z.record(z.string().min(1), assetOptions);

export type AssetSettings = z.infer<typeof assetSettingsSchema>;
export type AssetOptions = z.infer<typeof assetOptions>;
export type LegendEntry = z.infer<typeof legendEntry>;
export type CellSelector = z.infer<typeof cellSelector>;
export type Compression = NonNullable<AssetOptions["compression"]>;
