import type { VideoNeed } from "../../rom/rom-symbol.ts";
import { MAX_UNPACKED_BYTES } from "../compression/compress.ts";
import { reductionsOf } from "../reduce/permission.ts";
import type { AssetOptions, Compression } from "../settings.ts";
import { planAffine } from "./affine-plan.ts";
import { planBackgrounds, type BackgroundPlan, type PlannedLayers } from "./background-plan.ts";
import { addCompressible } from "./compressible.ts";
import type { PackContext } from "./packer.ts";
import type { PaletteZones } from "./palette-zones.ts";
import { toTileBytes, writeColorsUsed, type Palette } from "./palettes.ts";
import { recordOf, type Address } from "./rom-writer.ts";
import type { Scenery } from "./scenery.ts";
import type { PlannedTileset } from "./tileset.ts";
import { affineBytes, layerBytes, REACHABLE_TILES } from "./video-memory.ts";

type AddData = (label: string, data: Uint8Array) => Address;

export interface Backgrounds {
  /** Of the `List<Layer>`. */
  address: Address;
  /** For each of them, the names of the editor's layers that it shows. */
  names: string[][];
  vram?: VideoNeed;
}

/**
 * Writes the `List<Layer>` of a level or an image. Its layers share one tileset and one palette. Those with an
 * atlas each take the next of `numberings`.
 */
export function packBackgrounds(
  scenery: Scenery,
  options: AssetOptions,
  context: PackContext,
  numberings: readonly Address[] = [],
): Backgrounds {
  const reductions = reductionsOf(options, context.reduceToFit);
  const { affine = false } = options;
  const { tileset, layers, flattened, warnings } = context.cache.remember(
    ["backgrounds", scenery, reductions, affine],
    (): BackgroundPlan => {
      context.progress("Packing", scenery.file);
      return affine ? planAffine(scenery, affine === "repeat") : planBackgrounds(scenery, reductions);
    },
  );
  warnings.forEach((warning) => context.report(warning));
  if (!tileset) return { address: context.rom.list([]), names: [] };

  if (affine) context.features.add("AffineLayers");
  const write = (plan: PlannedLayers, report: PackContext["report"]): Address =>
    writeLayers(
      plan,
      { isAffine: !!affine, numberings },
      dataWriter(scenery.file, options.compression, { ...context, report }),
      context,
    );
  const address = write({ tileset, layers }, context.report);
  if (flattened) {
    const fields = recordOf("Flattening", { layers: address, flattened: write(flattened, () => {}) });
    context.flattenings.push(context.rom.add("flattening", fields));
  }
  const peaks = layers.map(({ peakTiles }) => peakTiles);
  const bytes = affine ? affineBytes(tileset, layers[0].cells.length) : layerBytes(tileset, peaks);
  return { address, names: layers.map(({ names }) => names), vram: { memory: "background", bytes } };
}

function writeLayers(
  plan: PlannedLayers,
  { isAffine, numberings }: { isAffine: boolean; numberings: readonly Address[] },
  addData: AddData,
  context: PackContext,
): Address {
  const numbered = plan.layers.filter(({ isNumbered }) => isNumbered);
  const tileset = writeTileset(plan.tileset, addData, context);
  const Cells = isAffine ? Uint8Array : plan.tileset.tileCount > REACHABLE_TILES ? Uint32Array : Uint16Array;
  return context.rom.list(
    plan.layers.map((layer) => {
      const { columns, rows, x, y, peakTiles, repeatsX, repeatsY, foreground } = layer;
      const cells = addData("cells", new Uint8Array(new Cells(layer.cells).buffer));
      const [parallaxX, parallaxY] = [layer.parallaxX, layer.parallaxY].map((speed) => Math.round(speed * 65536));
      const placement = { x, y, parallaxX, parallaxY, repeatsX, repeatsY, foreground, isAffine };
      const numbering = layer.isNumbered ? numberings[numbered.indexOf(layer)] : 0;
      return context.rom.add(
        "layer",
        recordOf("Layer", { tileset, cells, columns, rows, peakTiles, ...placement, numbering }),
      );
    }),
  );
}

/** Compresses a level's tiles and then its layers, leaving any that would take too much RAM to be read from ROM. */
function dataWriter(file: string, compression: Compression | undefined, context: PackContext): AddData {
  let room = MAX_UNPACKED_BYTES;
  return (label, data) => {
    if (compression === undefined || compression === "none") return context.rom.add(label, [data]);
    if (data.length <= room) {
      room -= data.length;
      return addCompressible(context, label, data, { compression, feature: "CompressedLayers" });
    }
    const needed = MAX_UNPACKED_BYTES - room + data.length;
    context.report({
      severity: "warning",
      message: `Some ${label} stay uncompressed: with them the art would unpack to ${needed} bytes of RAM; the limit is ${MAX_UNPACKED_BYTES}.`,
      location: { file },
      fix: 'Split it into several, or set "compression": "none" for it in cartwright.json.',
    });
    return context.rom.add(label, [data]);
  };
}

function writeTileset(tileset: PlannedTileset, addData: AddData, context: PackContext): Address {
  const { rom } = context;
  const { palette, shift, entries, zones = 0 } = writeColoring(tileset, context);
  const pixelsOf = (values: Uint8Array): Uint8Array =>
    toTileBytes(shift === 0 ? values : values.map((value) => value && value + shift), palette);
  const animations = tileset.animations.map(({ tile, values, durations }) => {
    const timeline = rom.timeline(
      durations.map((duration, step) => ({
        duration,
        target: rom.add("tile", [pixelsOf(values.subarray(step * 64, step * 64 + 64))]),
      })),
    );
    return rom.add(
      "tile animation",
      recordOf("TileAnimation", { tile, duration: timeline.duration, timeline: timeline.address }),
    );
  });
  const fields = recordOf("Tileset", {
    tiles: addData("tiles", pixelsOf(tileset.values)),
    tileCount: tileset.tileCount,
    sharedTiles: tileset.sharedTiles,
    palette: palette.address,
    colorsUsed: writeColorsUsed(rom, palette, entries),
    animations: rom.list(animations),
    zones,
  });
  return rom.add("tileset", fields);
}

interface WrittenColoring {
  palette: Palette;
  /** What the palette's place among those of other assets adds to each pixel value. */
  shift: number;
  /** Those of the palette that hold a colour. */
  entries: Iterable<number>;
  zones?: Address;
}

function writeColoring({ coloring }: PlannedTileset, context: PackContext): WrittenColoring {
  if ("zones" in coloring) return writeZones(coloring.zones, context);
  if ("banks" in coloring) {
    const entries = coloring.banks.flatMap((colors, bank) => colors.map((_, index) => bank * 16 + index + 1));
    return { palette: context.backgroundBanks.writeBanks(context.rom, coloring.banks), shift: 0, entries };
  }
  const palette = context.backgroundBanks.writeWide(context.rom, coloring.colors);
  const values = [...palette.values[0].values()];
  return { palette, shift: values[0] - 1, entries: values.map((value) => value - palette.firstBank * 16) };
}

function writeZones(zones: PaletteZones, { rom, features, backgroundBanks }: PackContext): WrittenColoring {
  features.add("PaletteZones");
  const bankCount = (Math.max(...zones.entries.values()) >> 4) + 1;
  const palettes = zones.palettes.map((colors) => colors.subarray(0, bankCount * 16).map((color) => color & 0x7fff));
  const colors = rom.add("colors", [Buffer.concat(palettes.map(({ buffer }) => new Uint8Array(buffer)))]);
  const fields = recordOf("PaletteZones", { shift: zones.shift, columns: zones.columns, rows: zones.rows, colors });
  return {
    palette: backgroundBanks.writeZoned(rom, palettes[0]),
    shift: 0,
    entries: zones.entries.values(),
    zones: rom.add("zones", [...fields, zones.paletteOfZone]),
  };
}
