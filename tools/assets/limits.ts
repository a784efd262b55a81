import { fail, type Location } from "../diagnostics/diagnostic.ts";

/** What the importers accept. Each is checked before the memory that it guards is taken. */
export const limits = {
  fileBytes: 64 * 1024 * 1024,
  imageSide: 16384,
  imagePixels: 4096 * 4096,
  /** Pixels of all the images that one asset reads or makes. */
  assetPixels: 4 * 4096 * 4096,
  levelSidePixels: 32760,
  /** 8x8 cells in one layer. */
  levelCells: 2048 * 2048,
  /** 8x8 cells that all of a level's layers hold or paint. */
  paintedCells: 4 * 2048 * 2048,
  /** Different 8x8 tiles in one asset, before flips are matched and layers flattened. */
  distinctTiles: 131072,
  objects: 65536,
  /** Tiles in the tilesets of an editable level. */
  tileNumbers: 16384,
  /** Boxes in a level's partly solid tiles, those of alike tiles counted once; and in one such tile. */
  tileBoxes: 65535,
  boxesInTile: 64,
  /** Corners of one collision shape. */
  shapeCorners: 256,
  /** Properties and list items that one file gives, defaults included. */
  properties: 262144,
  nesting: 32,
  /** What one file of a level editor may hold, as counted before it is parsed. */
  documentElements: 2 ** 20,
  documentContainers: 2 ** 21,
  documentValues: 2 ** 24,
  frames: 4096,
  /** Of one sprite frame, transparent ones too. */
  framePixels: 1024 * 1024,
  /** Steps of all of a sprite's animations, or boxes of all its slices. */
  steps: 65536,
  asepriteLayers: 1024,
  asepriteChunks: 262144,
  glyphs: 32768,
  glyphSide: 255,
  glyphEdges: 8192,
  jsonBytes: 4 * 1024 * 1024,
  jsonValues: 262144,
  /** In a file that has tuples or unions, which is compiled. */
  mixedJsonValues: 16384,
  /** Keys of one type of object. */
  jsonKeys: 4096,
  catalogBytes: 16 * 1024 * 1024,
  cartridgeBytes: 32 * 1024 * 1024,
} as const;

/** Refuses a count past its limit. `what` reads as in "The image's width in pixels". */
export function checkLimit(what: string, count: number, limit: number, location: Location, fix: string): void {
  if (count > limit) fail(`${what} is ${count}; the limit is ${limit}.`, { location, fix });
}

/** Lets the user of an image refuse it from its header, before its pixels are decoded. */
export type SizeCheck = (width: number, height: number) => void;

const CROP = "Crop the image or split it into several.";

export function checkImageSize(width: number, height: number, location: Location): void {
  checkLimit("The image's longer side in pixels", Math.max(width, height), limits.imageSide, location, CROP);
  checkImageArea(width, height, location);
}

export function checkImageArea(width: number, height: number, location: Location): void {
  checkLimit(`The number of pixels (${width}x${height})`, width * height, limits.imagePixels, location, CROP);
}

export function imageSizeCheck(file: string): SizeCheck {
  return (width, height) => checkImageSize(width, height, { file });
}

/** Width and height are in pixels. */
export function checkLevelSize(width: number, height: number, location: Location): void {
  const fix = "Split the level into several.";
  const [columns, rows] = [Math.ceil(width / 8), Math.ceil(height / 8)];
  checkLimit("The level's longer side in pixels", Math.max(width, height), limits.levelSidePixels, location, fix);
  checkLimit(`The number of 8x8 cells (${columns}x${rows})`, columns * rows, limits.levelCells, location, fix);
}

export function checkObjectCount(count: number, location: Location): void {
  checkLimit("The number of spawn points and objects so far", count, limits.objects, location, "Use tiles for some.");
}

export function checkGlyphSize(width: number, height: number, location: Location): void {
  const side = Math.max(width, height);
  checkLimit("The glyph's longer side in pixels", side, limits.glyphSide, location, "Use a smaller font.");
}
