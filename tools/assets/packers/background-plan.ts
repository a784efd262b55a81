import { DiagnosticError, type Diagnostic, type Location } from "../../diagnostics/diagnostic.ts";
import { checkLimit } from "../limits.ts";
import type { Layer } from "../models/level.ts";
import { ColorCensus } from "../reduce/colors.ts";
import { permit, type Reductions } from "../reduce/permission.ts";
import { mergeSimilarBlocks } from "../reduce/tiles.ts";
import { areSeamless, drawnLayers, groupLayers, HARDWARE_LAYERS } from "./flatten.ts";
import type { Canvas } from "./paint.ts";
import { Painting } from "./painting.ts";
import { planZones, type Crowding } from "./palette-zones.ts";
import { MAX_COLORS } from "./palettes.ts";
import { isEditable, type Scenery } from "./scenery.ts";
import { chooseColoring, planTileset, tileIndexOf, type Coloring, type PlannedTileset } from "./tileset.ts";
import { findOverflow, findPeak, tilesAllowed, type Peak } from "./video-memory.ts";

/** The fields of a `Layer` record. Its cells are in their four-byte form. */
export type PlannedLayer = Omit<Canvas, "layer"> &
  Pick<Layer, "parallaxX" | "parallaxY" | "foreground"> & {
    peakTiles: number;
    /** Of the level's layers that it shows. */
    names: string[];
    isNumbered: boolean;
  };

export interface PlannedLayers {
  tileset: PlannedTileset;
  layers: PlannedLayer[];
}

/** All the slow work of packing a level or an image. It depends on no other asset, so it can be kept between builds. */
export interface BackgroundPlan {
  tileset?: PlannedTileset;
  layers: PlannedLayer[];
  /** For a game that needs the fourth layer for text. */
  flattened?: PlannedLayers;
  warnings: Diagnostic[];
}

interface Attempt {
  tileset: PlannedTileset;
  cells: Uint32Array;
  peaks: Peak[];
  overflow: Diagnostic | undefined;
}

/** Every exact way to fit is tried before any reduction. Flattening is one: it hides colours and shares tiles. */
export function planBackgrounds(scenery: Scenery, reductions: Reductions): BackgroundPlan {
  const warnings: Diagnostic[] = [];
  const report = (warning: Diagnostic): void => void warnings.push(warning);
  const layers = drawnLayers(scenery, reductions, report);
  if (layers.length === 0) return { layers: [], warnings };
  const fewest = groupLayers(layers, 1).length;

  for (let wanted = HARDWARE_LAYERS; ;) {
    const groups = groupLayers(layers, wanted);
    const painting = new Painting(scenery, groups);
    const canFlatten = painting.canvases.length > fewest;
    if (typeof reductions.reduceColors === "number") reduceColors(painting, reductions.reduceColors);
    let coloring = findColoring(painting, scenery);
    if ("colorCount" in coloring) {
      if (canFlatten) {
        wanted = fewest;
        continue;
      }
      permit(reductions, "reduceColors", tooManyColors(painting, coloring), report);
      reduceColors(painting, MAX_COLORS);
      coloring = findColoring(painting, scenery) as Coloring;
    }

    let attempt = tryTileset(painting, coloring);
    if (attempt.overflow && canFlatten) {
      wanted = painting.canvases.length - 1;
      continue;
    }
    if (attempt.overflow) {
      permit(reductions, "reduceTiles", attempt.overflow, report);
      // A block that moves may take its colours out of their zone, so those must not be shared.
      if ("zones" in coloring) {
        reduceColors(painting, MAX_COLORS);
        coloring = { colors: painting.colorSets().all };
        attempt = tryTileset(painting, coloring);
      }
      reduceTiles(painting, attempt);
      attempt = tryTileset(painting, coloring);
    }
    if (painting.translucency) report(painting.translucency);
    const plan = { ...finish(painting, attempt, groups), warnings };
    const canLeaveOneFree = groups.length === HARDWARE_LAYERS && canFlatten && !isEditable(scenery);
    return canLeaveOneFree ? { ...plan, flattened: planFlattened(scenery, layers, reductions) } : plan;
  }
}

/** The same level on one layer fewer, if it then looks just the same. */
function planFlattened(scenery: Scenery, layers: readonly Layer[], reductions: Reductions): PlannedLayers | undefined {
  const groups = groupLayers(layers, HARDWARE_LAYERS - 1);
  if (!areSeamless(groups) || typeof reductions.reduceColors === "number") return undefined;
  try {
    const painting = new Painting(scenery, groups);
    const coloring = findColoring(painting, scenery);
    if ("colorCount" in coloring) return undefined;
    const attempt = tryTileset(painting, coloring);
    return attempt.overflow ? undefined : finish(painting, attempt, groups);
  } catch (error) {
    // Joining may pass a limit that the level as it is drawn does not.
    if (error instanceof DiagnosticError) return undefined;
    throw error;
  }
}

function finish(painting: Painting, attempt: Attempt, groups: readonly Layer[][]): PlannedLayers {
  const layers = painting.canvases.map((canvas, index) => ({
    ...planLayer(canvas, attempt, index, painting.locate(canvas)),
    names: groups[index].map(({ name }) => name),
  }));
  return { tileset: attempt.tileset, layers };
}

/** Why colours do not fit. The tiles of an editable level can go anywhere, so no one screen is to blame. */
type Misfit = Crowding | { colorCount: number };

function findColoring(painting: Painting, scenery: Scenery): Coloring | Misfit {
  const { sets, all } = painting.colorSets();
  if (all.length <= MAX_COLORS) return chooseColoring(sets, all);
  if (isEditable(scenery)) return { colorCount: all.length };
  const zones = planZones(painting.canvases, sets, scenery);
  return "palettes" in zones ? { zones } : zones;
}

function tooManyColors(painting: Painting, misfit: Misfit): Diagnostic {
  if (!("side" in misfit)) {
    return {
      severity: "error",
      message: `The art has ${misfit.colorCount} colours at 15 bits, with all of its tilesets; an editable level's limit is ${MAX_COLORS}.`,
      location: painting.locate(painting.canvases[0]),
      fix: "Use fewer colours, or remove tilesets from the map.",
    };
  }
  const { x, y, side, colorCount, excess } = misfit;
  const total = `The art has ${painting.colorSets().all.length} colours at 15 bits`;
  const view = side === 8 ? `on the screen at ${x}, ${y}` : `on the screens within ${side} pixels of ${x}, ${y}`;
  const trouble = excess
    ? `the limit is ${MAX_COLORS}, which this tile passes`
    : `screens that overlap have too little in common to share the palette, whose limit is ${MAX_COLORS}`;
  return {
    severity: "error",
    message: `${total}, ${colorCount} of them ${view}; ${trouble}.`,
    location: painting.locate(excess?.canvas ?? painting.canvases[0], excess?.cell),
    fix: "Use fewer colours; partly transparent layers add some.",
  };
}

function reduceColors(painting: Painting, limit: number): void {
  const uses = new Uint32Array(painting.blocks.length);
  for (const { cells } of painting.canvases) for (const block of cells) uses[block]++;
  const census = new ColorCensus();
  painting.blocks.forEach(({ colors }, block) => census.add(colors, uses[block]));
  const table = census.reduceTo(limit);
  for (const { colors } of painting.blocks) for (let at = 0; at < colors.length; at++) colors[at] = table[colors[at]];
}

function reduceTiles(painting: Painting, { tileset, peaks }: Attempt): void {
  const limit = tilesAllowed(tileset, peaks);
  const colors = painting.blocks.map((block) => block.colors);
  painting.canvases.forEach((canvas, index) => {
    if (peaks[index].tiles > limit) canvas.cells = mergeSimilarBlocks(canvas, colors, limit);
  });
  painting.dropUnusedBlocks();
}

function tryTileset(painting: Painting, coloring: Coloring): Attempt {
  const { tileset, cells } = planTileset(painting.blocks, coloring);
  const tileOfBlock = cells.map(tileIndexOf);
  const peaks = painting.canvases.map((canvas) => findPeak(canvas, tileOfBlock, tileset.tileCount));
  const overflow = findOverflow(tileset, peaks, (index) =>
    painting.locate(painting.canvases[index], peaks[index].cell),
  );
  return { tileset, cells, peaks, overflow };
}

function planLayer(
  { layer, ...canvas }: Canvas,
  attempt: Attempt,
  index: number,
  location: Location,
): Omit<PlannedLayer, "names"> {
  const { parallaxX, parallaxY, foreground } = layer;
  const offset = Math.max(Math.abs(canvas.x), Math.abs(canvas.y));
  const speed = Math.max(Math.abs(parallaxX), Math.abs(parallaxY));
  checkLimit("The layer's offset in pixels", offset, 32767, location, "Move it nearer.");
  checkLimit("The layer's parallax factor", speed, 256, location, "Slow the layer down.");
  const { cells } = canvas;
  for (let cell = 0; cell < cells.length; cell++) cells[cell] = attempt.cells[cells[cell]];
  return {
    ...canvas,
    parallaxX,
    parallaxY,
    foreground,
    isNumbered: !!layer.atlas,
    peakTiles: attempt.peaks[index].tiles,
  };
}
