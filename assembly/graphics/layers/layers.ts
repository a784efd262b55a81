// Takes a picture's layers as they are drawn, and sees them through the commit.

import { flattenings, usesAffineLayers, usesEditableLevels, usesPaletteZones } from "../../assets/features";
import { FULL_PARALLAX, Flattening, Layer } from "../../assets/level";
import { List } from "../../assets/list";
import { HARDWARE_LAYERS } from "../../assets/video-memory";
import { SHOW_BACKGROUND } from "../../hardware/display";
import { BACKGROUND_PALETTE } from "../../hardware/memory";
import { crash } from "../../hardware/runtime";
import { heldFrames } from "../animation-time";
import { Perspective } from "../camera/perspective";
import { blending } from "../effects/blending";
import { mosaic } from "../effects/mosaic";
import { ScanlineEffect, scanlineTable } from "../effects/scanline-table";
import { windows } from "../effects/windows";
import { uses } from "../features";
import { Overflow, blameOverflow } from "../overflow";
import { layerPalettes, maySharePalettes } from "../palettes/palette-memory";
import { Priority } from "../priority";
import { Style } from "../style";
import { placeAffineLayer } from "./affine-layers";
import { backgrounds } from "./backgrounds";
import { fillFloorTable, viewFloor } from "./floor";
import { drawAt, draws, layerChoice } from "./layer-choice";
import { LayerDraw, MOST_DRAWS, usesLooks } from "./layer-draw";
import { orderLayers } from "./layer-order";
import { fillShiftTable } from "./line-shifts";
import { OwnLayer } from "./own-layer";
import { recoloringOf, styleLayer } from "./styled-layers";
import { TileEdits, isEditable } from "./tile-edits";

/** The last level of four layers that was drawn without a style, in case text then needs one of them. */
let fullLevel: usize = 0;
let fullLevelX = 0;
let fullLevelY = 0;

function scrolled(camera: i32, parallax: i32): i32 {
  return parallax == FULL_PARALLAX ? camera : <i32>((<i64>camera * parallax) >> 16);
}

export class Layers {
  /** What is painted at each commit, and shown in front of the other layers if it has anything. */
  own: OwnLayer | null = null;
  private showsOwn: boolean = false;
  private isOwnNew: boolean = false;
  private drawn: i32 = 0;
  /** What the last layout was made for. */
  private laidOut: i32 = 0;
  private limit: i32 = HARDWARE_LAYERS;
  private needsLayout: boolean = false;

  /** Adds the layers of a level, as seen from a top-left corner at one of its pixels. */
  drawAll(layers: List<Layer>, x: i32, y: i32, edits: TileEdits | null, style: Style | null): void {
    if (layers.length == HARDWARE_LAYERS && style === null) {
      fullLevel = changetype<usize>(layers);
      fullLevelX = x;
      fullLevelY = y;
    }
    if (uses.ownLayer && layers.length == HARDWARE_LAYERS) layers = flattened(layers);
    for (let index = 0, count = layers.length; index < count; index++) {
      this.draw(layers[index], x, y, usesEditableLevels && edits ? edits.ofLayer(index) : edits, style);
    }
  }

  /** Adds one layer in front of the others. */
  draw(layer: Layer, cameraX: i32, cameraY: i32, edits: TileEdits | null, style: Style | null): LayerDraw {
    uses.layers = true;
    const index = this.drawn++;
    let draw = changetype<LayerDraw>(index < MOST_DRAWS ? unchecked(draws[index]) : null);
    if (changetype<usize>(draw) == 0 || draw.layer !== layer) draw = this.change(index, layer);
    draw.x = scrolled(cameraX, layer.parallaxX) - layer.x;
    draw.y = scrolled(cameraY, layer.parallaxY) - layer.y;
    if (uses.tileEdits) draw.edits = edits !== null && isEditable(layer) ? edits : null;
    if (uses.heldFrames) draw.heldFrames = heldFrames;
    if (uses.colors || usesPaletteZones) draw.recoloring = recoloringOf(layer.tileset, cameraX, cameraY, style);
    if (usesLooks()) draw.resetLook();
    if (draw.isAffine) placeAffineLayer(draw.index, draw.x, draw.y, uses.styles ? style : null);
    if (uses.styles && style !== null) styleLayer(draw, style);
    return draw;
  }

  /** @rom */
  private change(index: i32, layer: Layer): LayerDraw {
    index = min(index, MOST_DRAWS - 1);
    if (draws[index] === null) draws[index] = new LayerDraw(index);
    drawAt(index).layer = layer;
    this.needsLayout = true;
    if (!drawAt(index).isOwn) {
      blameOverflow(Overflow.Layers);
      blameOverflow(Overflow.LayerTiles);
      blameOverflow(Overflow.LayerColors);
    }
    return drawAt(index);
  }

  drawFloor(layer: Layer, view: Perspective, style: Style | null): void {
    if (!layer.isAffine) crash('A map is a floor only if it has "affine" in cartwright.json', 0, 0, 0);
    uses.scanlines = true;
    uses.effects = true;
    if (!scanlineTable.claim(ScanlineEffect.Floor)) return;
    this.draw(layer, 0, 0, null, style).isFloor = true;
    viewFloor(layer, view);
  }

  /** Has the own layer painted, and adds it if it has anything to show. */
  paintOwn(): void {
    const own = changetype<OwnLayer>(this.own);
    this.showsOwn = own.paint();
    if (!this.showsOwn) return;
    if (this.drawn == HARDWARE_LAYERS) this.flattenLate();
    this.draw(own.layer, 0, 0, null, null);
  }

  /** The first picture with text has drawn its level before the text was known of. */
  private flattenLate(): void {
    const layers = changetype<List<Layer>>(fullLevel);
    if (fullLevel == 0 || flattened(layers) === layers) return;
    let edits: TileEdits | null = null;
    for (let index = 0; index < HARDWARE_LAYERS; index++) {
      if (drawAt(index).layer !== layers[index]) return;
      if (drawAt(index).edits !== null) edits = drawAt(index).edits;
    }
    this.drawn = 0;
    this.drawAll(layers, fullLevelX, fullLevelY, edits, null);
  }

  /**
   * Ends the picture, which has `limit` backgrounds for its layers. Returns the bits of DISPCNT that show them.
   * @usual
   */
  finish(limit: i32): u32 {
    const drawn = this.drawn;
    if (uses.tileEdits || uses.styles || usesPaletteZones) this.noteNeeds(min(drawn, MOST_DRAWS));
    const isSpoilt = maySharePalettes() && layerPalettes.isSpoilt;
    if (this.needsLayout || drawn != this.laidOut || isSpoilt || (uses.bitmap && limit != this.limit))
      this.layOut(limit);
    if (layerChoice.isShort) this.makeUp();
    backgrounds.prepare();
    this.drawn = 0;
    if (uses.ownLayer) fullLevel = 0;
    const count = backgrounds.count;
    return usesLooks() ? orderLayers() : (((1 << count) - 1) << (HARDWARE_LAYERS - count)) * SHOW_BACKGROUND;
  }

  private noteNeeds(count: i32): void {
    const losesShifts = uses.scanlines && scanlineTable.effect != ScanlineEffect.Shifts;
    for (let index = 0; index < count; index++) {
      if (uses.styles && losesShifts) drawAt(index).shifts = null;
      if (drawAt(index).hasOtherNeeds()) this.needsLayout = true;
    }
  }

  /** @rom */
  private layOut(limit: i32): void {
    layerChoice.choose(min(this.drawn, MOST_DRAWS), limit);
    backgrounds.follow();
    this.laidOut = this.drawn;
    if (uses.bitmap) this.limit = limit;
    this.needsLayout = false;
  }

  /** @rom */
  private makeUp(): void {
    layerChoice.report(max(this.drawn - MOST_DRAWS, 0));
    if (!uses.ownLayer || !layerChoice.lacksOwnLayer) return;
    this.showsOwn = false;
    let priority = Priority.Foreground;
    for (let depth = 0; usesLooks() && depth < backgrounds.count; depth++) {
      priority = min(priority, backgrounds.at(depth).draw.priority);
    }
    changetype<OwnLayer>(this.own).drawAsSprites(priority);
  }

  /** Writes what new tiles it can before VBlank, of which the sprites will take `spriteCycles`. */
  loadUnseen(spriteCycles: i32): void {
    if (uses.ownLayer && this.showsOwn) this.isOwnNew = backgrounds.at(backgrounds.count - 1).region.pagesWaiting != 0;
    // Painting the own layer afresh may have taken most of the frame.
    if (backgrounds.hasManyTiles) backgrounds.loadUnseen(spriteCycles, uses.ownLayer && this.showsOwn && this.isOwnNew);
  }

  /** Gives the picture's effects what they need to know of its layers, and ends those that depend on them. */
  finishEffects(): void {
    let translucent: u32 = 0;
    let blocky: u32 = 0;
    for (let depth = 0; uses.styles && uses.layers && depth < backgrounds.count; depth++) {
      const draw = backgrounds.at(depth).draw;
      const bit = 1 << draw.number;
      if (draw.blend != 0 && blending.keeps(draw.blend)) translucent |= bit;
      if (draw.hasMosaic) blocky |= bit;
      windows.restrict(draw.region, bit);
    }
    blending.finish(translucent);
    mosaic.finish(blocky);
    if (!uses.scanlines || !uses.layers) return;
    if (uses.styles && scanlineTable.effect == ScanlineEffect.Shifts) fillShiftTable();
    if (usesAffineLayers && scanlineTable.effect == ScanlineEffect.Floor) fillFloorTable();
  }

  /** Writes the finished picture's scroll positions and palettes. Call it in VBlank. */
  writeSettings(): void {
    for (let depth = 0; depth < backgrounds.count; depth++) backgrounds.at(depth).writeRegisters();
    layerPalettes.upload(BACKGROUND_PALETTE);
  }

  /** Copies the finished picture's tiles and cells. Call it in VBlank. */
  writeTiles(): void {
    for (let depth = 0; depth < backgrounds.count; depth++) backgrounds.at(depth).upload();
    if (!uses.ownLayer || !this.showsOwn) return;
    changetype<OwnLayer>(this.own).writeChanges(this.isOwnNew ? null : backgrounds.at(backgrounds.count - 1).region);
  }
}

/** Fewer layers that look the same, if the build has found any. */
function flattened(layers: List<Layer>): List<Layer> {
  const list = changetype<List<Flattening>>(flattenings);
  for (let index = 0; flattenings != 0 && index < list.length; index++) {
    if (list[index].layers === layers) return list[index].flattened;
  }
  return layers;
}

export const layers = new Layers();
