import type { Location } from "../../diagnostics/diagnostic.ts";
import type { Color } from "./color.ts";
import type { Image } from "./image.ts";
import type { Enumeration, Position, Properties } from "./property.ts";

/** A still image, or the first step of one that changes for ever. */
export interface Picture extends Image {
  /** Images of the picture's size, each with its duration in screen updates. */
  steps?: { image: Image; duration: number }[];
}

/**
 * What a layer looks like: pictures stamped one over another. Pictures may have any size and position, so tall
 * tiles, stacked tiles, offsets and whole images are all the same to the packer. Flips and opacity are already applied.
 */
export interface Layer {
  name: string;
  pictures: Picture[];
  /** Triples, in drawing order: an index into `pictures`, then the x and y of its top-left corner in pixels. */
  stamps: ArrayLike<number>;
  /** Where the stamps' 0, 0 is on the screen when the camera is at the level's top-left corner, in pixels. */
  x: number;
  y: number;
  /** How far the layer moves when the camera moves one pixel. */
  parallaxX: number;
  parallaxY: number;
  /** The pixels after which the layer starts again, or 0 if it does not repeat. */
  repeatWidth: number;
  repeatHeight: number;
  /** Whether it hides sprites. */
  foreground: boolean;
  /** Only in a numbered layer, which therefore has a background to itself. */
  atlas?: Atlas;
}

/** One of every tile that a game may set, in reading order on a sheet as wide as the level. */
export interface Atlas extends Pick<Layer, "pictures" | "stamps"> {
  /** In pixels. */
  height: number;
}

/** A layer that moves with the level, behind the sprites. */
export function plainLayer(name: string, pictures: Picture[], stamps: ArrayLike<number>): Layer {
  const placement = { x: 0, y: 0, parallaxX: 1, parallaxY: 1, repeatWidth: 0, repeatHeight: 0 };
  return { name, pictures, stamps, ...placement, foreground: false };
}

/** In the order of the SDK's `Shape`. */
export const SHAPES = ["rectangle", "point", "ellipse", "polygon", "polyline", "tile", "text"] as const;

/** In pixels, from the top-left corner. */
export interface Box extends Position {
  width: number;
  height: number;
}

/** A spawn point or an area. Its box is the upright one round its shape; a point has no size. */
export interface LevelObject extends Box {
  /** What references call it. No other object in the project has the same. */
  id?: string;
  name: string;
  className: string;
  layerName: string;
  shape: (typeof SHAPES)[number];
  /** Degrees clockwise. */
  rotation: number;
  visible: boolean;
  properties: Properties;
  location: Location;
}

/** What a tile can be to a body. A tile's marks are these bits. */
export const MARKS = { solid: 1, goal: 2, oneWay: 4, ladder: 8, hazard: 16, trigger: 32 } as const;

/** A tile that a straight line crosses, with ground below the line or, in a ceiling, above it. */
export interface Slope {
  /** How thick the ground is at each side, as a part of the tile's height from 0 to 1. */
  left: number;
  right: number;
  isCeiling: boolean;
}

/** A solid part of a tile, in whole pixels from the tile's top-left corner. */
export interface TileBox extends Box {
  oneWay: boolean;
}

/** An LDtk IntGrid layer. */
export interface IntGrid {
  name: string;
  columns: number;
  rows: number;
  cellSize: number;
  values: Uint8Array;
  /** The values that have names. */
  names: Enumeration;
}

/** Where a level lies among others, in pixels. */
export interface WorldPlace extends Box {
  /** The same for the levels of one world, and for no others. */
  world: string;
  /** Greater is above. */
  depth: number;
  /** Orders the world's levels. */
  index: number;
}

export interface TileDetails {
  className: string;
  properties: Properties;
}

/** Its marks, slopes and boxes are by tile number, and say what that tile is to a body when it lies in this layer. */
export interface NumberedLayer extends Pick<Level, "marks" | "slopes" | "boxes"> {
  /** For each of the level's tiles, in reading order: a number plus 1, or 0. */
  numbers: Uint16Array;
}

/** What a game needs to read and set a level's tiles by number. */
export interface Numbering {
  /** By number. */
  tiles: TileDetails[];
  /** One for each of the level's layers that has an atlas, in their order. */
  layers: NumberedLayer[];
}

export interface Level {
  /** In tiles. */
  columns: number;
  rows: number;
  /** In pixels; multiples of 8. */
  tileWidth: number;
  tileHeight: number;
  /** From back to front. */
  layers: Layer[];
  /** `MARKS` bits for each tile, in reading order. A slope is not also solid. */
  marks: Uint8Array;
  /** By the tile's index in `marks`. */
  slopes: ReadonlyMap<number, Slope>;
  /** The tiles that are only partly solid, likewise. Tiles that are alike share a list. */
  boxes: ReadonlyMap<number, readonly TileBox[]>;
  objects: LevelObject[];
  properties: Properties;
  /** A record for each layer or group that has properties, by its name. */
  layerProperties: Properties;
  grids: IntGrid[];
  numbering?: Numbering;
  place?: WorldPlace;
  /** What shows where no layer is drawn. */
  backdrop?: Color;
}
