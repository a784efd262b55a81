import { usesAffineLayers } from "../../assets/features";
import { Layer } from "../../assets/level";
import { BG0CNT, BG0HOFS } from "../../hardware/addresses";
import { BACKGROUND_VRAM, write16, write32 } from "../../hardware/memory";
import { affineMapControl, uploadAffineMap, writeAffinePlacement } from "./affine-layers";
import { isShifted, lookAt, usesLooks } from "./layer-look";
import { MAP_BYTES, MapWindow } from "./map-window";
import { OwnBackground } from "./own-background";
import { BACKGROUND_PRIORITY, FOREGROUND_PRIORITY } from "../priority";
import { Scanlines } from "../effects/scanlines";
import { ShiftedRows } from "./shifted-rows";
import { usesTileEdits } from "../switches";
import { TileEdits } from "./tile-edits";
import { TILE_BLOCK_BYTES, TileRegion, bytesPerTile } from "./tile-region";

export const HARDWARE_BACKGROUNDS = 4;
export const BACKGROUND_VRAM_BYTES = 65536;

export let usesOwnBackgrounds = false;

export function enableOwnBackgrounds(): void {
  usesOwnBackgrounds = true;
}

/** One of the console's backgrounds, and the layer that it shows. */
export class Background {
  /** The layer that the picture being drawn wants here, and the pixel of it at the screen's top-left corner. */
  wanted: Layer | null = null;
  x: i32 = 0;
  y: i32 = 0;
  /** The layer that has been given memory. */
  shown: Layer | null = null;
  /** What writes the tiles and map of each of those two, if it is no asset. */
  wantedOwner: OwnBackground | null = null;
  private owner: OwnBackground | null = null;

  private readonly region: TileRegion = new TileRegion();
  private readonly window: MapWindow = new MapWindow();
  /** False if a background behind this one loads the same tiles. */
  private loadsTiles: boolean = false;
  private bank: i32 = 0;
  private control: u32 = 0;
  private shiftedRows: ShiftedRows | null = null;
  /** Where an affine layer's tiles start while its map waits to be copied, and otherwise -1. */
  private affineStart: i32 = -1;
  /** The revision of the edits that the picture being drawn has, and of those that the window holds. */
  private editRevision: i32 = 0;
  private shownRevision: i32 = 0;
  /** The different tiles that edits may add to a screen. */
  extraTiles: i32 = 0;

  /** `depth` counts from 0 at the back. */
  constructor(readonly depth: i32) {}

  /** Among backgrounds of one priority the lowest number is in front. */
  private get number(): i32 {
    return usesLooks() ? lookAt(this.depth).number : HARDWARE_BACKGROUNDS - 1 - this.depth;
  }

  private get isAffine(): boolean {
    return usesAffineLayers && lookAt(this.depth).isAffine;
  }

  /** For its control register, but for the mosaic. */
  get controlBits(): u32 {
    return usesLooks() ? (this.control & ~3) | lookAt(this.depth).priority : this.control;
  }

  get scrollBits(): u32 {
    return (this.x & 255) | ((this.y & 255) << 16);
  }

  /** Notes the changes to the wanted layer. It is true if they need other memory. */
  followEdits(edits: TileEdits | null): boolean {
    const revision = edits ? edits.revision : 0;
    const extraTiles = edits ? edits.extraTiles : 0;
    if (edits !== this.window.edits) {
      if (this.window.edits !== null) this.window.refill();
      this.shownRevision = 0;
    }
    if (extraTiles < this.extraTiles) this.shown = null;
    const needsMore = extraTiles > this.extraTiles;
    this.window.edits = edits;
    this.editRevision = revision;
    this.extraTiles = extraTiles;
    return needsMore;
  }

  /** Maps are stacked down from the end of video memory. */
  private get mapStart(): i32 {
    return BACKGROUND_VRAM_BYTES - (this.depth + 1) * MAP_BYTES;
  }

  /** Gives the wanted layer its memory, as `TileRegion.assign` describes, keeping whatever is in place already. */
  assign(start: i32, slotCount: i32, loadsTiles: boolean, bank: i32, isForeground: boolean): void {
    const layer = changetype<Layer>(this.wanted);
    const tileset = layer.tileset;
    const owner = this.wantedOwner;
    if (usesOwnBackgrounds) this.owner = owner;
    if (usesOwnBackgrounds && owner !== null) this.assignToOwner(owner, start, bank);
    else this.assignToAsset(layer, start, slotCount, loadsTiles, bank);
    this.shown = layer;
    this.control =
      (isForeground ? FOREGROUND_PRIORITY : BACKGROUND_PRIORITY) |
      ((start / TILE_BLOCK_BYTES) << 2) |
      (tileset.palette.bitsPerPixel == 8 ? 0x80 : 0) |
      (this.isAffine ? affineMapControl(layer, start) : (this.mapStart / MAP_BYTES) << 8);
  }

  private assignToOwner(owner: OwnBackground, start: i32, bank: i32): void {
    const tileAddress = BACKGROUND_VRAM + start;
    const firstCell = (start % TILE_BLOCK_BYTES) / bytesPerTile(owner.layer.tileset) + (bank << 12);
    if (this.shown !== owner.layer || owner.tileAddress != tileAddress || owner.firstCell != firstCell) {
      owner.hasNewMemory = true;
    }
    owner.tileAddress = tileAddress;
    owner.mapAddress = BACKGROUND_VRAM + this.mapStart;
    owner.firstCell = firstCell;
    this.region.abandon();
  }

  private assignToAsset(layer: Layer, start: i32, slotCount: i32, loadsTiles: boolean, bank: i32): void {
    const tileset = layer.tileset;
    const region = this.region;
    const isStreamed = slotCount > 0;
    const keepsLayer = layer === this.shown;
    const keepsTiles =
      region.matches(tileset, start, isStreamed) && loadsTiles == this.loadsTiles && (keepsLayer || !isStreamed);
    if (!keepsTiles) region.assign(tileset, start, slotCount);
    const cache = region.cache;
    if (usesTileEdits && cache !== null && cache.growTo(slotCount)) this.window.refill();
    if (!keepsTiles || !keepsLayer || bank != this.bank) {
      this.window.reset(layer, cache, region.firstTile + (bank << 12));
      if (this.isAffine) this.affineStart = start;
    }
    this.loadsTiles = loadsTiles;
    this.bank = bank;
  }

  /** Gives up its memory. */
  hide(): void {
    this.shown = null;
    if (usesOwnBackgrounds) this.owner = this.wantedOwner = null;
    this.region.abandon();
  }

  /** Works out the cells and tiles that scrolling brings in, so that VBlank has only to copy them. */
  prepare(): void {
    if (usesOwnBackgrounds && this.owner !== null) return;
    const edits = usesTileEdits && this.shownRevision != this.editRevision ? this.window.edits : null;
    // A few changed tiles are drawn by themselves, as the whole window takes a fifth of a frame.
    const isPatched =
      edits !== null && edits.remembers(this.shownRevision) && this.window.canPatch && !isShifted(this.depth);
    if (edits !== null && !isPatched) this.window.refill();
    if (isShifted(this.depth)) this.prepareShifted();
    else if (!this.isAffine) this.window.moveTo(this.x >> 3, this.y >> 3);
    if (isPatched) edits!.patch(this.window, changetype<Layer>(this.shown), this.shownRevision);
    if (usesTileEdits) this.shownRevision = this.editRevision;
  }

  private prepareShifted(): void {
    let rows = this.shiftedRows;
    if (rows === null) this.shiftedRows = rows = new ShiftedRows();
    rows.moveTo(
      this.window,
      changetype<Layer>(this.shown),
      this.x,
      this.y,
      changetype<Scanlines>(lookAt(this.depth).shifts),
    );
  }

  /** Call it in VBlank. */
  writeRegisters(): void {
    write16(BG0CNT + this.number * 2, this.controlBits);
    if (this.isAffine) writeAffinePlacement(this.depth, this.number);
    else write32(BG0HOFS + this.number * 4, this.scrollBits);
  }

  /** Call it in VBlank. `time` is the frame count, for animated tiles. */
  upload(time: i32): void {
    if (usesOwnBackgrounds && this.owner !== null) return;
    if (this.loadsTiles) this.region.upload(time);
    if (!this.isAffine) {
      this.window.upload(BACKGROUND_VRAM + this.mapStart);
    } else if (this.affineStart >= 0) {
      uploadAffineMap(changetype<Layer>(this.shown), this.affineStart);
      this.affineStart = -1;
    }
  }
}
