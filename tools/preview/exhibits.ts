import type { NamedAsset } from "../assets/models/asset.ts";
import { over, rgba, TRANSPARENT } from "../assets/models/color.ts";
import { createImage, recolor, type Image } from "../assets/models/image.ts";
import { packAssets } from "../assets/pack-assets.ts";
import { isTranslucent } from "../assets/packers/palettes.ts";
import { RomWriter, recordOf, type Address } from "../assets/packers/rom-writer.ts";
import { movesWithLevel } from "../assets/reduce/layers.ts";
import { MIX_SAMPLES_PER_FRAME, samplesPerFrame, USUAL_RATE } from "../assets/sound/rates.ts";
import { DiagnosticError, type Diagnostic } from "../diagnostics/diagnostic.ts";
import type { RomSymbol } from "../rom/rom-symbol.ts";
import { fontSpecimen } from "./font-specimen.ts";
import { sketchLevel } from "./level-sketch.ts";
import type { PreviewKind } from "./open-asset.ts";

type Report = (diagnostic: Diagnostic) => void;

/** `root` is the viewer's `Exhibit` record. */
export interface Exhibit {
  symbols: RomSymbol[];
  root: Address;
}

const BLACK = rgba(0, 0, 0);

/** How each kind is put on show. One that needs more than levels and sprites adds a field to the viewer's record. */
const exhibitors: { [K in PreviewKind]: (assets: NamedAsset<K>[], report: Report) => Exhibit } = {
  images: ([image], report) => exhibitImages(image, overBlack([image.model], image.file, report), report),
  sprites: ([sprite], report) => exhibitSprite(sprite, report),
  levels: (levels, report) =>
    exhibitLevels(
      levels.map((level) => pictureOnly(level, report)),
      report,
    ),
  fonts: ([font], report) => {
    const { symbols, names } = pack([font], report);
    return exhibitImages(font, [fontSpecimen(symbols, names[0], [...font.model.glyphs.keys()])], report);
  },
  sounds: ([sound], report) => exhibitMusic({ ...sound, options: { ...sound.options, stereo: false } }, false, report),
  music: ([music], report) => exhibitMusic(music, true, report),
};

/** Packs assets of one kind for the viewer, reducing whatever does not fit. */
export function exhibit<K extends PreviewKind>(assets: NamedAsset<K>[], report: Report): Exhibit {
  return exhibitors[assets[0].path[0] as K](assets, report);
}

export function hasParallax(assets: readonly NamedAsset[]): assets is NamedAsset<"levels">[] {
  const levels = assets.filter((asset): asset is NamedAsset<"levels"> => asset.path[0] === "levels");
  return levels.some(({ model }) => model.layers.some((layer) => layer.stamps.length > 0 && !movesWithLevel(layer)));
}

/** Shows levels flat, as an editor exports them, until Select is pressed. `inPlace` are the same with no parallax origin. */
export function exhibitWithParallax(
  levels: readonly NamedAsset<"levels">[],
  inPlace: readonly NamedAsset<"levels">[],
  report: Report,
): Exhibit {
  const flat = inPlace.map((level) => {
    const layers = level.model.layers.map((layer) => ({ ...layer, parallaxX: 1, parallaxY: 1 }));
    return { ...level, model: { ...level.model, layers } };
  });
  const { symbols, names } = pack(
    [...flat, ...levels].map((level) => pictureOnly(level, report)),
    report,
  );
  report({
    severity: "note",
    message: "Press Select in the preview to see the parallax.",
    location: { file: levels[0].file },
  });
  return exhibitOf(symbols, names.slice(0, flat.length), 0, names.slice(flat.length));
}

/** Warnings are reported only if the packing succeeds, since a failure is often followed by another way. */
function pack(assets: readonly NamedAsset[], report: Report): { symbols: RomSymbol[]; names: Address[] } {
  const numbered = assets.map((asset, index) => ({ ...asset, path: asset.path.toSpliced(1, 0, `page${index}`) }));
  const found: Diagnostic[] = [];
  const { symbols } = packAssets(numbered, (diagnostic) => found.push(diagnostic), { reduceToFit: true });
  const errors = found.filter(({ severity }) => severity === "error");
  if (errors.length > 0) throw new DiagnosticError(errors);
  found.forEach(report);
  return { symbols, names: numbered.map(({ path }) => path.join(".")) };
}

function exhibitOf(symbols: RomSymbol[], levels: readonly Address[], sheet: Address | 0, moving = levels): Exhibit {
  const rom = new RomWriter();
  const root = rom.add(
    "exhibit",
    recordOf("Exhibit", { levels: rom.list(levels), movingLevels: rom.list(moving), sheet }),
  );
  return { symbols: [...symbols, ...rom.symbols], root };
}

/** The player's `Programme`, at the lowest mixing rate that does the asset justice. */
function exhibitMusic(asset: NamedAsset, loops: boolean, report: Report): Exhibit {
  const { symbols, names } = pack([{ ...asset, path: ["music"] }], report);
  const wanted = samplesPerFrame(asset.options.sampleRate ?? USUAL_RATE);
  const rate = MIX_SAMPLES_PER_FRAME.find((samples) => samples >= wanted)!;
  const rom = new RomWriter();
  const root = rom.add("programme", recordOf("Programme", { music: names[0], rate, loops }));
  return { symbols: [...symbols, ...rom.symbols], root };
}

function exhibitLevels(levels: readonly NamedAsset[], report: Report): Exhibit {
  const { symbols, names } = pack(levels, report);
  return exhibitOf(symbols, names, 0);
}

/** Tries `usual`, and if the packers refuse it, says why and does it the `other` way. */
function orElse(usual: () => Exhibit, outcome: string, other: () => Exhibit, report: Report): Exhibit {
  try {
    return usual();
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    const [first] = error.diagnostics;
    report({ ...first, severity: "warning", message: `${first.message} ${outcome}` });
    return other();
  }
}

function exhibitImages(asset: NamedAsset, images: readonly Image[], report: Report): Exhibit {
  const whole = (): Exhibit =>
    exhibitLevels(
      images.map((model) => ({ ...asset, path: ["images"], model })),
      report,
    );
  if (images[0].pixels.length === 1) return whole();
  const halved = (): Exhibit => exhibitImages(asset, images.map(halve), report);
  return orElse(whole, "The preview is at half the size.", halved, report);
}

function exhibitSprite(sprite: NamedAsset<"sprites">, report: Report): Exhibit {
  const frames = overBlack(sprite.model.frames, sprite.file, report);
  const model = { ...sprite.model, frames, origins: frames.map(() => ({ x: 0, y: 0 })), animations: [], slices: [] };
  const asSprite = (): Exhibit => {
    const { symbols, names } = pack([{ ...sprite, model }], report);
    return exhibitOf(symbols, [], names[0]);
  };
  const asImages = (): Exhibit => exhibitImages(sprite, frames, report);
  return orElse(asSprite, "The preview shows its frames as backgrounds.", asImages, report);
}

/** Leaves out the level's colour and its data, in which a mistake should not hide the picture. */
function pictureOnly(level: NamedAsset<"levels">, report: Report): NamedAsset<"levels"> {
  const hasArt = level.model.layers.some(({ stamps }) => stamps.length > 0);
  if (!hasArt) {
    const message = "The level draws no tiles or images, so the preview is black but for any marked tiles.";
    report({ severity: "warning", message, location: { file: level.file } });
  }
  const layers = hasArt ? level.model.layers : sketchLevel(level.model);
  const data = { objects: [], properties: new Map(), layerProperties: new Map(), grids: [], place: undefined };
  return { ...level, model: { ...level.model, ...data, layers, backdrop: undefined } };
}

function overBlack(images: readonly Image[], file: string, report: Report): Image[] {
  if (!images.some(({ pixels }) => pixels.some(isTranslucent))) return [...images];
  report({
    severity: "warning",
    message:
      "The preview blends partly transparent pixels with black. In a game those at least half opaque are drawn solid, others not at all.",
    location: { file },
    fix: "Draw without soft edges.",
  });
  return images.map((image) => recolor(image, (color) => (color === TRANSPARENT ? color : over(color, BLACK))));
}

function halve({ width, height, pixels }: Image): Image {
  const half = createImage(Math.ceil(width / 2), Math.ceil(height / 2));
  for (let y = 0; y < half.height; y++) {
    for (let x = 0; x < half.width; x++) half.pixels[y * half.width + x] = pixels[2 * (y * width + x)];
  }
  return half;
}
