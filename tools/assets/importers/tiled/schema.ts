import { z } from "zod";

// Tiled's JSON documents. XML is first put into the same shape, where every attribute is still text.

const number = z.union([z.number(), z.string().trim().min(1).transform(Number)], "Expected a number").pipe(z.number());
const whole = number.pipe(z.int());
const count = number.pipe(z.int().min(0));
const size = number.pipe(z.int().min(1));
const flag = z.union([z.boolean(), z.stringbool()]);
const color = z.string().regex(/^#?([0-9a-f]{2}){3,4}$/i, "Expected a colour");
const text = z.string().default("");

const property = z.object({
  name: z.string(),
  type: z.string().optional(),
  /** The name of its class or enum. Projects spell it with a capital. */
  propertytype: z.string().optional(),
  propertyType: z.string().optional(),
  value: z.unknown().optional(),
});
const properties = z.array(property).default([]);

const points = z.array(z.object({ x: number, y: number }));

const object = z.object({
  id: count.optional(),
  template: z.string().optional(),
  // These have no defaults, because a template fills in whichever are absent.
  name: z.string().optional(),
  type: z.string().optional(),
  class: z.string().optional(),
  gid: count.optional(),
  width: number.optional(),
  height: number.optional(),
  rotation: number.optional(),
  ellipse: flag.optional(),
  point: flag.optional(),
  polygon: points.optional(),
  polyline: points.optional(),
  text: z.object({ text }).optional(),
  visible: flag.optional(),
  x: number.default(0),
  y: number.default(0),
  properties,
});

/** Cells are checked as they are decoded, which is much faster than a schema. */
const cells = z.custom<string | unknown[]>((data) => typeof data === "string" || Array.isArray(data), "Expected cells");
const chunk = z.object({ x: whole, y: whole, width: count, height: count, data: cells });

const layer = z.object({
  type: z.enum(["tilelayer", "objectgroup", "imagelayer", "group"]),
  name: text,
  class: text,
  visible: flag.default(true),
  opacity: number.pipe(z.number().min(0).max(1)).default(1),
  tintcolor: color.optional(),
  mode: z.string().default("normal"),
  draworder: z.string().default("topdown"),
  offsetx: number.default(0),
  offsety: number.default(0),
  parallaxx: number.default(1),
  parallaxy: number.default(1),
  properties,
  width: count.default(0),
  height: count.default(0),
  encoding: z.enum(["csv", "base64"]).default("csv"),
  compression: z.enum(["", "zlib", "gzip", "zstd"]).default(""),
  data: cells.optional(),
  chunks: z.array(chunk).optional(),
  objects: z.array(object).default([]),
  image: text,
  transparentcolor: color.optional(),
  repeatx: flag.default(false),
  repeaty: flag.default(false),
  /** A group's layers are checked as they are visited, so that nesting has a limit. */
  layers: z.array(z.unknown()).default([]),
});

const tile = z.object({
  id: count,
  type: text,
  class: text,
  properties,
  image: text,
  transparentcolor: color.optional(),
  x: count.default(0),
  y: count.default(0),
  width: size.optional(),
  height: size.optional(),
  animation: z.array(z.object({ tileid: count, duration: count })).default([]),
  objectgroup: z.object({ objects: z.array(object).default([]) }).optional(),
});

const tileset = z.object({
  name: text,
  tilewidth: size,
  tileheight: size,
  margin: count.default(0),
  spacing: count.default(0),
  image: text,
  transparentcolor: color.optional(),
  tileoffset: z.object({ x: whole.default(0), y: whole.default(0) }).default({ x: 0, y: 0 }),
  objectalignment: z.string().default("unspecified"),
  tilerendersize: z.string().default("tile"),
  tiles: z.array(tile).default([]),
});

/** Either names a file or is itself a tileset. */
const tilesetReference = z.looseObject({ firstgid: size, source: z.string().optional() });

const map = z.object({
  class: text,
  orientation: z.string().default("orthogonal"),
  renderorder: z.enum(["right-down", "right-up", "left-down", "left-up"]).default("right-down"),
  width: count,
  height: count,
  tilewidth: size,
  tileheight: size,
  infinite: flag.default(false),
  backgroundcolor: color.optional(),
  parallaxoriginx: number.default(0),
  parallaxoriginy: number.default(0),
  properties,
  tilesets: z.array(tilesetReference).default([]),
  layers: z.array(z.unknown()),
});

const template = z.object({ tileset: tilesetReference.optional(), object });

const project = z.object({
  objectTypesFile: text,
  propertyTypes: z
    .array(
      z.object({
        type: z.enum(["class", "enum"]),
        name: z.string(),
        members: properties,
        values: z.array(z.string()).default([]),
        valuesAsFlags: z.boolean().default(false),
      }),
    )
    .default([]),
});

const objectTypes = z.array(z.object({ name: z.string(), properties }));

const world = z.object({
  maps: z.array(z.object({ fileName: z.string(), x: whole.default(0), y: whole.default(0) })).default([]),
  patterns: z
    .array(
      z.object({
        regexp: z.string(),
        multiplierX: whole.default(1),
        multiplierY: whole.default(1),
        offsetX: whole.default(0),
        offsetY: whole.default(0),
      }),
    )
    .default([]),
});

/** The values of properties, by type. */
const values = {
  flag,
  whole,
  number,
  color,
  text: z.string(),
  list: z.array(property.omit({ name: true })),
  members: z.record(z.string(), z.unknown()),
};

export const schemas = { map, layer, tileset, template, properties, project, objectTypes, world, values };

export type TiledMap = z.infer<typeof map>;
export type TiledLayer = z.infer<typeof layer>;
export type TiledObject = z.infer<typeof object>;
export type TiledProperty = z.infer<typeof property>;
export type TiledTile = z.infer<typeof tile>;
export type TiledTileset = z.infer<typeof tileset>;
export type TiledTilesetReference = z.infer<typeof tilesetReference>;
export type TiledWorld = z.infer<typeof world>;
