import { fail, type Location } from "../../../diagnostics/diagnostic.ts";
import { multiply, type Color } from "../../models/color.ts";
import { crop, flip, recolor, type Image } from "../../models/image.ts";
import type { Layer, Picture } from "../../models/level.ts";
import type { Position } from "../../models/property.ts";
import { updatesIn } from "../../models/sprite.ts";
import type { MapImages } from "../level-files.ts";
import type { Chunk } from "./cells.ts";
import { NO_TINT, type LeafLayer } from "./layer-tree.ts";
import type { PropertyReader } from "./properties.ts";
import type { TiledMap } from "./schema.ts";
import { findTile, flipsOf, tileAt, tileImage, type Tile, type Tileset } from "./tilesets.ts";

const SCREEN_CENTER = { x: 120, y: 80 };

export interface MapContext {
  map: TiledMap;
  tilesets: readonly Tileset[];
  images: MapImages;
  properties: PropertyReader;
  /** The tile that becomes the level's top-left one. An infinite map may reach left of or above 0, 0. */
  left: number;
  top: number;
  columns: number;
  rows: number;
}

export function cellLocation(layer: LeafLayer, column: number, row: number): Location {
  return { ...layer.location, detail: `${layer.location.detail}, tile ${column}, ${row}` };
}

/** `gids` has a cell for each tile of the level. */
export function drawTileLayer(context: MapContext, layer: LeafLayer, gids: Chunk["gids"]): Layer {
  const { map, columns, rows } = context;
  const pictures: Picture[] = [];
  const known = new Map<number, { picture: number; x: number; y: number }>();
  const stamps = new Int32Array(3 * gids.reduce((count, gid) => count + (gid === 0 ? 0 : 1), 0));
  const [leftward, upward] = [map.renderorder.startsWith("left"), map.renderorder.endsWith("up")];
  let length = 0;

  for (let index = 0; index < gids.length; index++) {
    const column = leftward ? columns - 1 - (index % columns) : index % columns;
    const row = upward ? rows - 1 - Math.floor(index / columns) : Math.floor(index / columns);
    const gid = gids[row * columns + column];
    if (gid === 0) continue;
    let stamp = known.get(gid);
    if (!stamp) {
      const location = cellLocation(layer, context.left + column, context.top + row);
      const tile = findTile(context.tilesets, gid, location);
      const picture = pictureOf(context, tile, gid, layer.tint, location);
      const { x, y } = tile.tileset.definition.tileoffset;
      // A tile stands on its cell's bottom-left corner, so a larger one reaches up and right.
      stamp = { picture: pictures.push(picture) - 1, x, y: y + map.tileheight - picture.height };
      known.set(gid, stamp);
    }
    stamps[length++] = stamp.picture;
    stamps[length++] = column * map.tilewidth + stamp.x;
    stamps[length++] = row * map.tileheight + stamp.y;
  }
  return { ...placement(context, layer, 0, 0), pictures, stamps, repeatWidth: 0, repeatHeight: 0 };
}

export function drawImageLayer(context: MapContext, layer: LeafLayer): Layer {
  const { image, transparentcolor, repeatx, repeaty } = layer.definition;
  const sheet = context.images.sheet(image, layer.location.file, transparentcolor);
  context.images.reserve(sheet.width, sheet.height);
  return {
    ...placement(context, layer, -context.left * context.map.tilewidth, -context.top * context.map.tileheight),
    pictures: [tinted(sheet, layer.tint)],
    stamps: [0, 0, 0],
    repeatWidth: repeatx ? sheet.width : 0,
    repeatHeight: repeaty ? sheet.height : 0,
  };
}

type Placement = Pick<Layer, "name" | "x" | "y" | "parallaxX" | "parallaxY" | "foreground">;

export function placement(context: MapContext, layer: LeafLayer, x: number, y: number): Placement {
  const { definition, parallaxX, parallaxY, foreground } = layer;
  if (definition.mode !== "normal") {
    fail(`The console cannot draw the blend mode ${JSON.stringify(definition.mode)}.`, {
      location: layer.location,
      fix: 'Set the mode to Normal, or list the layer under "ignoreLayers" in cartwright.json.',
    });
  }
  const anchor = parallaxAnchor(context);
  return {
    name: definition.name,
    x: Math.round(x + layer.x - (1 - parallaxX) * anchor.x),
    y: Math.round(y + layer.y - (1 - parallaxY) * anchor.y),
    parallaxX,
    parallaxY,
    foreground,
  };
}

/**
 * Where the camera is when layers of every speed line up. Tiled has them do so with the screen's centre on the
 * parallax origin. A map that sets none lines them up at its top-left corner, which the centre could never reach.
 */
function parallaxAnchor({ map, left, top }: MapContext): Position {
  if (map.parallaxoriginx === 0 && map.parallaxoriginy === 0) return { x: 0, y: 0 };
  return {
    x: map.parallaxoriginx - left * map.tilewidth - SCREEN_CENTER.x,
    y: map.parallaxoriginy - top * map.tileheight - SCREEN_CENTER.y,
  };
}

function tinted(image: Image, tint: Color): Image {
  return tint === NO_TINT ? image : recolor(image, (color) => multiply(color, tint));
}

/** Only the flips of `gid` matter. */
export function pictureOf(
  { map, images }: MapContext,
  tile: Tile,
  gid: number,
  tint: Color,
  location: Location,
): Picture {
  const imageOf = (shown: Tile): Image => {
    const image = tileImage(images, shown, location);
    const isScaled = image.width !== map.tilewidth || image.height !== map.tileheight;
    if (isScaled && shown.tileset.definition.tilerendersize === "grid") {
      fail("Tiles that are scaled to the map's grid are not supported.", {
        location,
        fix: 'Set the tileset\'s "Tile Render Size" to "Tile Size", and resize its art.',
      });
    }
    images.reserve(image.width, image.height);
    return tinted(flip(image, flipsOf(gid)), tint);
  };
  const frames = tile.details?.animation ?? [];
  if (frames.length === 0) return imageOf(tile);

  const shown = frames.map((frame) => imageOf(tileAt(tile.tileset, frame.tileid)));
  const width = shown.reduce((most, image) => Math.max(most, image.width), 0);
  const height = shown.reduce((most, image) => Math.max(most, image.height), 0);
  images.reserve(width, height * shown.length);
  const steps = shown.map((image, index) => ({
    image: crop(image, 0, image.height - height, width, height),
    duration: updatesIn(frames[index].duration),
  }));
  return { ...steps[0].image, steps };
}
