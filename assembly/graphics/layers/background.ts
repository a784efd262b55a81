import { Layer } from "../../assets/level";
import { HARDWARE_LAYERS, MAP_BYTES, TILE_BLOCK_BYTES } from "../../assets/video-memory";
import { BG0CNT, BG0HOFS } from "../../hardware/addresses";
import { copyToVram, copyUnseen } from "../../hardware/display";
import { BACKGROUND_VRAM, write16, write32 } from "../../hardware/memory";
import { frameCount } from "../../system/frame";
import { Scanlines } from "../effects/scanlines";
import { uses } from "../features";
import { layerPalettes } from "../palettes/palette-memory";
import { BACKGROUND_PRIORITY, FOREGROUND_PRIORITY } from "../priority";
import { affineMapControl, affineMapOffset, writeAffinePlacement } from "./affine-layers";
import { layerSource } from "./compressed-layers";
import { LayerDraw, usesLooks } from "./layer-draw";
import { MapWindow } from "./map-window";
import { Placement, mapStartOf } from "./memory-plan";
import { ShiftedRows } from "./shifted-rows";
import { ALL_PAGES, TileRegion, bytesPerTile, pagesOf } from "./tile-region";

/** One of the console's backgrounds, and the layer that it shows. */
export class Background {
  draw: LayerDraw = changetype<LayerDraw>(0);
  readonly region: TileRegion = new TileRegion();
  shiftedRows: ShiftedRows | null = null;

  private readonly window: MapWindow = new MapWindow();
  /** The layer that its memory holds. */
  private layer: Layer | null = null;
  /** False if a background behind this one loads the same tiles. */
  private loadsTiles: boolean = false;
  private wasShifted: boolean = false;
  private awaitsAffineMap: boolean = false;
  private bank: i32 = 0;
  private control: u32 = 0;
  /** The revision of the edits that the window holds. */
  private revision: i32 = 0;

  /** `depth` counts from 0 at the back. */
  constructor(readonly depth: i32) {}

  /** Among backgrounds of one priority the lowest number is in front. */
  get number(): i32 {
    return usesLooks() ? this.draw.number : HARDWARE_LAYERS - 1 - this.depth;
  }

  /** For its control register, but for the mosaic. */
  get controlBits(): u32 {
    return usesLooks() ? (this.control & ~3) | this.draw.priority : this.control;
  }

  get scrollBits(): u32 {
    return (this.draw.x & 255) | ((this.draw.y & 255) << 16);
  }

  /** Takes on a layer and its memory, keeping whatever is in place already. */
  assign(placement: Placement, isForeground: boolean): void {
    const draw = placement.draw;
    const layer = draw.layer;
    const start = placement.start;
    const map = placement.map;
    const region = this.region;
    const loadsTiles = placement.bytes > 0;
    const keepsLayer = layer === this.layer && draw.isShifted == this.wasShifted;
    const keepsTiles =
      region.serves(layer.tileset, start, placement.slots, map) &&
      loadsTiles == this.loadsTiles &&
      (keepsLayer || placement.slots == 0);
    if (!keepsTiles) region.assign(layer.tileset, start, placement.slots, map);
    else if (region.growTo(placement.slots)) this.window.refill();

    const banks = placement.translatesBanks ? map : null;
    const bank = banks !== null ? 0 : layerPalettes.bankAt(placement.seat);
    if (!keepsTiles || !keepsLayer || bank != this.bank) {
      this.window.reset(layer, region.cache, region.firstTile + (bank << 12), banks);
      this.awaitsAffineMap = draw.isAffine;
    }
    this.draw = draw;
    this.layer = layer;
    this.loadsTiles = loadsTiles;
    this.wasShifted = draw.isShifted;
    this.bank = bank;
    this.control =
      (isForeground ? FOREGROUND_PRIORITY : BACKGROUND_PRIORITY) |
      ((start / TILE_BLOCK_BYTES) << 2) |
      (bytesPerTile(layer.tileset, map) == 64 ? 0x80 : 0) |
      (draw.isAffine ? affineMapControl(layer, start) : (mapStartOf(this.depth) / MAP_BYTES) << 8);
  }

  /** Gives up its memory. */
  hide(): void {
    this.layer = null;
    this.region.abandon();
  }

  /** Works out the cells and tiles that scrolling brings in, so that VBlank has only to copy them. */
  prepare(): void {
    const draw = this.draw;
    if (uses.tileEdits && (draw.edits !== null || this.window.edits !== null)) this.prepareEdited();
    else this.move();
  }

  @inline private move(): void {
    const draw = this.draw;
    if (draw.isShifted) this.moveShifted();
    else if (!draw.isAffine) this.window.moveTo(draw.x >> 3, draw.y >> 3);
  }

  private prepareEdited(): void {
    const window = this.window;
    const edits = this.draw.edits;
    if (edits !== window.edits) {
      if (window.edits !== null) window.refill();
      window.edits = edits;
      this.revision = 0;
    }
    const since = this.revision;
    const hasChanged = edits !== null && edits.revision != since;
    // A few changed tiles are drawn by themselves, as the whole window takes a fifth of a frame.
    const isPatched = hasChanged && edits!.remembers(since) && window.canPatch && !this.draw.isShifted;
    if (hasChanged && !isPatched) window.refill();
    this.move();
    if (isPatched) window.patchSince(edits!, since);
    if (hasChanged) this.revision = edits!.revision;
  }

  private moveShifted(): void {
    const draw = this.draw;
    let rows = this.shiftedRows;
    if (rows === null) this.shiftedRows = rows = new ShiftedRows();
    rows.moveTo(this.window, draw.layer, draw.x, draw.y, changetype<Scanlines>(draw.shifts));
  }

  /** Roughly how long VBlank would take to write what is missing from `pages`. */
  cyclesFor(pages: u32): i32 {
    const cycles = this.loadsTiles ? this.region.cyclesFor(pages) : 0;
    return this.awaitsAffineMap && this.affineMapPages & pages ? cycles + 2 * this.affineMapBytes : cycles;
  }

  /** Writes what is missing from `pages`, none of which is on screen. */
  loadUnseen(pages: u32): void {
    if (this.loadsTiles) this.region.load(pages);
    if (this.awaitsAffineMap && (this.affineMapPages & ~pages) == 0) this.loadAffineMap(pages);
  }

  private get affineMapBytes(): i32 {
    return this.draw.layer.columns * this.draw.layer.rows;
  }

  private get affineMapPages(): u32 {
    return pagesOf(this.region.start + affineMapOffset(this.draw.layer), this.affineMapBytes);
  }

  /** @rom */
  private loadAffineMap(pages: u32): void {
    const layer = this.draw.layer;
    const destination = BACKGROUND_VRAM + this.region.start + affineMapOffset(layer);
    if (pages == ALL_PAGES) copyToVram(destination, layerSource(layer.cells), this.affineMapBytes / 4);
    else copyUnseen(destination, layerSource(layer.cells), this.affineMapBytes / 4);
    this.awaitsAffineMap = false;
  }

  /** Call it in VBlank. */
  writeRegisters(): void {
    const number = this.number;
    write16(BG0CNT + number * 2, this.controlBits);
    if (this.draw.isAffine) writeAffinePlacement(this.draw.index, number);
    else write32(BG0HOFS + number * 4, this.scrollBits);
  }

  /** Call it in VBlank. */
  upload(): void {
    const region = this.region;
    if (region.needsUpload && this.loadsTiles) {
      region.upload(uses.heldFrames ? frameCount() - this.draw.heldFrames : frameCount());
    }
    if (!this.draw.isAffine) this.window.upload(BACKGROUND_VRAM + mapStartOf(this.depth));
    else if (this.awaitsAffineMap) this.loadAffineMap(ALL_PAGES);
  }
}
