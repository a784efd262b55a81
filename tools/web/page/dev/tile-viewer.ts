import type { Snapshot } from "../../../mgba/mgba.ts";
import { byId, setText } from "../dom.ts";
import { PictureCanvas } from "./picture-canvas.ts";
import { TILES_ACROSS, type TileSheetOptions, drawnPalettes, sheetTileOffset, tileSheet } from "./tiles.ts";
import { TILE_SIZE, displayMode, hex } from "./video-memory.ts";

const VRAM_ADDRESS = 0x06000000;
const FIRST_BITMAP_MODE = 3;

export class TileViewer {
  private readonly sheet = new PictureCanvas(byId("tile-sheet"));
  private readonly region = byId<HTMLSelectElement>("tile-region");
  private readonly depth = byId<HTMLSelectElement>("tile-depth");
  private readonly palette = byId<HTMLSelectElement>("tile-palette");

  constructor() {
    for (let number = 0; number < 16; number++) this.palette.add(new Option(String(number)));
    // A menu that was used with the mouse gives the arrow keys back to the game.
    for (const menu of [this.region, this.depth, this.palette]) {
      menu.addEventListener("pointerdown", () => menu.addEventListener("change", () => menu.blur(), { once: true }));
    }
  }

  show(memory: Snapshot): void {
    const options: TileSheetOptions = {
      region: this.region.value === "sprites" ? "sprites" : "backgrounds",
      depth: this.depth.value === "8" ? 8 : 4,
      palette: this.palette.value === "drawn" ? "drawn" : Number(this.palette.value),
    };
    this.palette.disabled = options.depth === 8;
    this.sheet.show(tileSheet(memory, options));
    setText(byId("tile-caption"), this.caption(memory, options));
  }

  private caption(memory: Snapshot, options: TileSheetOptions): string {
    const { pointer } = this.sheet;
    if (pointer) {
      const tile = Math.floor(pointer.y / TILE_SIZE) * TILES_ACROSS + Math.floor(pointer.x / TILE_SIZE);
      const offset = sheetTileOffset(options, tile);
      const palette = options.depth === 4 ? drawnPalettes(memory).get(offset) : undefined;
      return `Tile ${tile} at ${hex(VRAM_ADDRESS + offset, 8)}${palette === undefined ? "" : `, palette ${palette}`}`;
    }
    if (options.region === "sprites") return "Point at a tile for its number.";
    return displayMode(memory) >= FIRST_BITMAP_MODE
      ? "This memory now holds a bitmap, not tiles."
      : "Maps share this memory, and look like noise.";
  }
}
