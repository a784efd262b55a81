import type { Snapshot } from "../../../mgba/mgba.ts";
import { byId, element, setText } from "../dom.ts";
import { PictureCanvas } from "./picture-canvas.ts";
import { SPRITE_COUNT, type Sprite, readSprites, spritePicture } from "./sprites.ts";
import { readColors } from "./video-memory.ts";

const COLUMNS: Readonly<Record<string, (sprite: Sprite) => string | number>> = {
  "No.": ({ index }) => index,
  Position: ({ x, y }) => `${x}, ${y}`,
  Size: ({ width, height }) => `${width}×${height}`,
  Tile: ({ tile }) => tile,
  Palette: ({ depth, palette }) => (depth === 8 ? "8-bit" : palette),
  Priority: ({ priority }) => priority,
  Effects: ({ flipX, flipY, matrix, isDoubleSize, isMosaic, mode }) =>
    [
      flipX && "flip X",
      flipY && "flip Y",
      matrix !== undefined && `matrix ${matrix}`,
      isDoubleSize && "double size",
      isMosaic && "mosaic",
      mode !== "normal" && mode,
    ]
      .filter(Boolean)
      .join(", "),
};

/** Lists the sprites in OAM, each with its picture. */
export class SpriteViewer {
  private readonly rows = Array.from({ length: SPRITE_COUNT }, () => {
    const canvas = element("canvas", "checkered");
    const cells = Object.keys(COLUMNS).map(() => element("td", ""));
    return { row: element("tr", "", element("td", "", canvas), ...cells), picture: new PictureCanvas(canvas), cells };
  });

  constructor() {
    byId("sprite-headings").append(...["", ...Object.keys(COLUMNS)].map((name) => element("th", "", name)));
  }

  show(memory: Snapshot): void {
    const sprites = readSprites(memory);
    const colors = readColors(memory);
    const list = byId("sprite-list");
    sprites.forEach((sprite, position) => {
      const { row, picture, cells } = this.rows[position];
      picture.show(spritePicture(memory, sprite, colors));
      Object.values(COLUMNS).forEach((describe, column) => setText(cells[column], String(describe(sprite))));
      if (!row.isConnected) list.append(row);
    });
    for (const { row } of this.rows.slice(sprites.length)) row.remove();
    setText(byId("sprite-caption"), `${sprites.length} of ${SPRITE_COUNT} hardware sprites are in use.`);
  }
}
