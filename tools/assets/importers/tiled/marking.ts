import type { Location } from "../../../diagnostics/diagnostic.ts";
import { checkLimit, limits } from "../../limits.ts";
import { MARKS, type Box, type LevelObject } from "../../models/level.ts";
import type { Position } from "../../models/property.ts";
import { CellGrid } from "../cell-grid.ts";
import { cellKindOf, flipKind, PLAIN, within, withSlope, type CellKind } from "../cell-kinds.ts";
import type { Source } from "../importer.ts";
import { insideOf } from "../upright-areas.ts";
import { cellLocation, type MapContext } from "./drawing.ts";
import type { LeafLayer } from "./layer-tree.ts";
import type { ObjectReader } from "./objects.ts";
import type { TiledObject, TiledTile } from "./schema.ts";
import { boundsOf, cellsRound, isConvex, outlineOf, shapeOf, slopeOf } from "./shapes.ts";
import { findTile, flipsOf, tileImage, tileLocation, type Tile } from "./tilesets.ts";

/** A box of one kind. A tile's areas are measured from the top-left corner of its cell. */
interface Area {
  box: Box;
  kind: CellKind;
}

/** Where Tiled draws a tile, from the top-left corner of its cell. */
interface Drawn {
  box: Box;
  /** Where a point of the tile's own picture lies. */
  place: (point: Position) => Position;
}

/** Works out what each of a map's cells is to a body. */
export class CellMarker {
  readonly grid: CellGrid;
  private readonly source: Source;
  private readonly context: MapContext;
  private readonly objects: ObjectReader;

  constructor(source: Source, context: MapContext, objects: ObjectReader) {
    const { map, columns, rows } = context;
    this.source = source;
    this.context = context;
    this.objects = objects;
    this.grid = new CellGrid(
      { columns, rows, tileWidth: map.tilewidth, tileHeight: map.tileheight },
      { file: source.file },
    );
  }

  markTiles(layer: LeafLayer, gids: Uint32Array): void {
    // Scenery that slides past is not where its cells say.
    if (layer.parallaxX !== 1 || layer.parallaxY !== 1) return;
    const { map, columns, left, top } = this.context;
    const known = new Map<number, Area[]>();
    for (let index = 0; index < gids.length; index++) {
      const gid = gids[index];
      if (gid === 0) continue;
      const column = index % columns;
      const row = Math.floor(index / columns);
      let areas = known.get(gid);
      if (!areas) known.set(gid, (areas = this.areasOfTile(gid, layer, cellLocation(layer, left + column, top + row))));
      for (const { box, kind } of areas) {
        if (this.isOwnCell(box)) this.grid.markCell(column, row, kind);
        else this.grid.markBox({ ...box, x: box.x + column * map.tilewidth, y: box.y + row * map.tileheight }, kind);
      }
    }
  }

  markObject(layer: LeafLayer, object: LevelObject, outline: readonly Position[]): void {
    const markable = { classes: [object.className], properties: object.properties };
    const kind = within(layer.kind, cellKindOf(markable, this.source.options, object.height));
    if (kind.marks === 0 && !kind.slope) return;
    const isBox = !["polygon", "polyline"].includes(object.shape) && object.rotation % 90 === 0;
    if (isBox || kind.slope) return this.grid.markBox(object, kind);
    const areas = object.shape === "polyline" ? undefined : this.areasOfOutline(outline, kind, object.location);
    if (areas) for (const area of areas) this.grid.markBox(area.box, area.kind);
    else if (object.shape !== "polyline" && isConvex(outline)) this.grid.markBox(object, kind);
    else {
      this.source.report({
        severity: "warning",
        message: `The object at ${object.x}, ${object.y} marks no cells, as neither boxes nor a slope can stand for it.`,
        location: layer.location,
        fix: "Draw it with rectangles, triangles or tiles.",
      });
    }
  }

  private areasOfTile(gid: number, layer: LeafLayer, usedAt: Location): Area[] {
    const tile = findTile(this.context.tilesets, gid, usedAt);
    const location = tileLocation(tile);
    const shapes = this.objects.shapesOf(tile).filter((shape) => !["point", "text"].includes(shapeOf(shape)));
    const own = tile.details
      ? this.kindOf(tile.details, tile.details.height ?? tile.tileset.definition.tileheight, location)
      : PLAIN;
    const said = within(layer.kind, flipKind(own, flipsOf(gid)));
    if (shapes.length === 0 && said.marks === 0 && !said.slope) return [];
    const drawn = this.drawnAt(tile, gid, layer, usedAt);
    const whole = [{ box: drawn.box, kind: said }];
    if (shapes.length === 0 || said.slope) return whole;

    const isSaidSolid = (said.marks & MARKS.solid) !== 0;
    const areas = shapes.flatMap((shape): Area[] => {
      const points = outlineOf(shape, { x: 0, y: 0, width: shape.width ?? 0, height: shape.height ?? 0 });
      const outline = points.map(drawn.place);
      const hasCorners = ["rectangle", "polygon"].includes(shapeOf(shape));
      const ground = hasCorners ? slopeOf(outline, drawn.box) : undefined;
      const named = this.kindOf(shape, drawn.box.height, location);
      // A ladder's or a spike's shape says where it is, not that it is solid. But a floor is one in any layer.
      const isFloor = ground !== undefined && own.marks === 0 && !(said.marks & MARKS.oneWay);
      const kind = within(said, named.marks === 0 && (said.marks === 0 || isFloor) ? { marks: MARKS.solid } : named);
      if (ground?.left === 1 && ground.right === 1) return [{ box: drawn.box, kind }];
      const isStep = ground && !ground.isCeiling && ground.left === ground.right && Number.isInteger(ground.left * 4);
      if (isStep && shapes.length === 1 && this.isOwnCell(drawn.box) && kind.marks & MARKS.solid && !isSaidSolid) {
        return [{ box: drawn.box, kind: withSlope(kind.marks, ground) }];
      }
      const exact = hasCorners && !kind.slope ? this.areasOfOutline(outline, kind, location) : undefined;
      if (exact) return exact;
      // A level line is a thin floor.
      const box = boundsOf(outline);
      return [{ box: { ...box, width: Math.max(box.width, 1), height: Math.max(box.height, 1) }, kind }];
    });
    // Saying that a tile of the grid's size is solid fills its cell.
    return isSaidSolid && this.isOwnCell(drawn.box) && !areas.some(({ kind }) => kind.slope) ? whole : areas;
  }

  /** The slope or the boxes that an outline is, if it is either. */
  private areasOfOutline(outline: readonly Position[], kind: CellKind, location: Location): Area[] | undefined {
    checkLimit("The number of a shape's corners", outline.length, limits.shapeCorners, location, "Simplify it.");
    const cells = cellsRound(boundsOf(outline), this.grid.size);
    const slope = kind.marks & MARKS.solid ? slopeOf(outline, cells) : undefined;
    if (slope && slope.left !== slope.right) return [{ box: cells, kind: withSlope(kind.marks, slope) }];
    return insideOf(outline.map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) })))?.map((box) => ({ box, kind }));
  }

  private kindOf(item: TiledTile | TiledObject, height: number, location: Location): CellKind {
    const className = item.class || item.type || "";
    const properties = this.context.properties.read(className, [{ properties: item.properties, location }]);
    return cellKindOf({ classes: [className], properties }, this.source.options, height);
  }

  /** A tile stands on its cell's bottom-left corner. Of its flips, the diagonal one comes first. */
  private drawnAt(tile: Tile, gid: number, layer: LeafLayer, usedAt: Location): Drawn {
    const { image, tilewidth, tileheight, tileoffset, tilerendersize } = tile.tileset.definition;
    const { tileWidth, tileHeight } = this.grid.size;
    const { horizontal, vertical, diagonal } = flipsOf(gid);
    const own = image === "" ? tileImage(this.context.images, tile, usedAt) : { width: tilewidth, height: tileheight };
    const [across, down] = diagonal ? [own.height, own.width] : [own.width, own.height];
    const [width, height] = tilerendersize === "grid" ? [tileWidth, tileHeight] : [across, down];
    const left = Math.round(layer.x) + tileoffset.x;
    const top = Math.round(layer.y) + tileoffset.y + tileHeight - height;
    const place = (point: Position): Position => {
      const [x, y] = diagonal ? [point.y, point.x] : [point.x, point.y];
      return {
        x: left + ((horizontal ? across - x : x) * width) / across,
        y: top + ((vertical ? down - y : y) * height) / down,
      };
    };
    return { box: { x: left, y: top, width, height }, place };
  }

  private isOwnCell({ x, y, width, height }: Box): boolean {
    return x === 0 && y === 0 && width === this.grid.size.tileWidth && height === this.grid.size.tileHeight;
  }
}
