import { fail, type Location } from "../../../diagnostics/diagnostic.ts";
import type { Box, LevelObject } from "../../models/level.ts";
import type { Position, PropertyValue } from "../../models/property.ts";
import { toIdentifier } from "../../module/identifiers.ts";
import type { Source } from "../importer.ts";
import { checkShape } from "../json.ts";
import { readDocument } from "./document.ts";
import type { MapContext } from "./drawing.ts";
import type { LeafLayer } from "./layer-tree.ts";
import { schemas, type TiledObject } from "./schema.ts";
import { boundsOf, outlineOf, shapeOf } from "./shapes.ts";
import { findTile, flipsOf, loadTileset, tileLocation, type Tile, type Tileset } from "./tilesets.ts";

interface Template {
  object: TiledObject;
  tilesets: Tileset[];
  location: Location;
}

export interface ReadObject {
  object: LevelObject;
  outline: Position[];
  /** The y of the point that it hangs from, by which Tiled orders objects. */
  anchorY: number;
  /** For a tile object. */
  shown?: { tile: Tile; gid: number };
}

/** Reads one map's objects. Each takes what it does not say itself from its template, its tile, and then its class. */
export class ObjectReader {
  private readonly source: Source;
  private readonly context: MapContext;
  private readonly templates = new Map<string, Template>();

  constructor(source: Source, context: MapContext) {
    this.source = source;
    this.context = context;
  }

  read(own: TiledObject, layer: LeafLayer): ReadObject {
    const { map, left, top, properties: reader } = this.context;
    const location = {
      ...layer.location,
      detail: `${layer.location.detail}, object ${own.id ?? `at ${own.x}, ${own.y}`}`,
    };
    const template = own.template === undefined ? undefined : this.template(own.template, this.source.file);
    const [x, y] = [own.x + layer.x - left * map.tilewidth, own.y + layer.y - top * map.tileheight];
    const object = { ...template?.object, ...own, x, y };
    const tilesets = own.gid === undefined && template ? template.tilesets : this.context.tilesets;
    const tile = object.gid ? findTile(tilesets, object.gid, location) : undefined;
    const outline = outlineOf(object, ownBox(object, tile));

    const givers = [
      ...(tile?.details ? [{ ...tile.details, location: tileLocation(tile) }] : []),
      ...(template ? [{ ...template.object, location: template.location }] : []),
      { ...own, location },
    ];
    const className = givers.map((giver) => giver.class || giver.type).findLast(Boolean) ?? "";
    const properties = reader.read(className, givers);
    const extras = Object.entries(shapeProperties(object, tile, outline, location));
    const taken = extras.length > 0 ? [...properties.keys()].map((name) => toIdentifier(name)) : [];
    for (const [name, value] of extras) if (!taken.includes(name)) properties.set(name, { ...value, location });
    const read = {
      id: own.id === undefined ? undefined : reader.objectId(own.id),
      name: object.name ?? "",
      className,
      layerName: layer.definition.name,
      shape: shapeOf(object),
      ...boundsOf(outline),
      rotation: object.rotation ?? 0,
      visible: layer.visible && (object.visible ?? true),
      properties,
      location,
    };
    return { object: read, outline, anchorY: y, shown: tile && { tile, gid: object.gid! } };
  }

  /** A tile's collision shapes, with what their templates give them. */
  shapesOf({ details, tileset }: Tile): TiledObject[] {
    return (details?.objectgroup?.objects ?? []).map((own) => {
      if (own.template === undefined) return own;
      const { object } = this.template(own.template, tileset.file);
      return { ...object, ...own, properties: [...object.properties, ...own.properties] };
    });
  }

  /** `holder` is the file that names it. */
  private template(reference: string, holder: string): Template {
    const key = `${holder}\n${reference}`;
    let template = this.templates.get(key);
    if (!template) {
      const file = this.source.folder.resolve(reference, holder);
      const location = { file };
      const { object, tileset } = checkShape(schemas.template, readDocument(this.source.folder, file), location);
      if (object.template !== undefined) {
        fail("A template cannot be made from a template.", {
          location,
          fix: "Detach its object in Tiled, and save that.",
        });
      }
      template = { object, tilesets: tileset ? [loadTileset(this.source, tileset, file)] : [], location };
      this.templates.set(key, template);
    }
    return template;
  }
}

/** An object's box before it is turned, from its position. */
function ownBox(object: TiledObject, tile: Tile | undefined): Box {
  const sheet = tile?.tileset.definition;
  const { width = sheet?.tilewidth ?? 0, height = sheet?.tileheight ?? 0 } = object;
  // A tile object hangs from its bottom-left corner unless its tileset says otherwise; others from the top-left.
  const alignment = sheet?.objectalignment.replace("unspecified", "bottomleft") ?? "topleft";
  const x = (sheet?.tileoffset.x ?? 0) - width * anchor(alignment, "left", "right");
  return { x, y: (sheet?.tileoffset.y ?? 0) - height * anchor(alignment, "top", "bottom"), width, height };
}

function anchor(alignment: string, start: string, end: string): number {
  if (alignment.includes(start)) return 0;
  return alignment.includes(end) ? 1 : 0.5;
}

/** What only some shapes have, as properties, so that other classes of object do not pay for it. */
function shapeProperties(
  object: TiledObject,
  tile: Tile | undefined,
  outline: Position[],
  location: Location,
): Record<string, PropertyValue> {
  const properties: Record<string, PropertyValue> = {};
  if (object.polygon || object.polyline || (object.rotation ?? 0) % 90 !== 0) {
    properties.vertices = { kind: "list", value: outline.map((value) => ({ kind: "point", value, location })) };
  }
  if (object.text) properties.text = { kind: "string", value: object.text.text };
  if (tile) {
    const { horizontal, vertical } = flipsOf(object.gid!);
    properties.tileId = { kind: "integer", value: tile.id };
    properties.flipX = { kind: "boolean", value: horizontal };
    properties.flipY = { kind: "boolean", value: vertical };
  }
  return properties;
}
