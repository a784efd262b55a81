import type { Snapshot } from "../../../mgba/mgba.ts";
import { byId, setText } from "../dom.ts";
import { PictureCanvas } from "./picture-canvas.ts";
import { FIRST_SPRITE_COLOR, PALETTE_COLORS, hex, paint, readColors } from "./video-memory.ts";

/** Shows a row for each palette, and a pixel for each colour. */
export class PaletteViewer {
  private readonly grids = [
    { name: "Background", first: 0, canvas: new PictureCanvas(byId("background-colors")) },
    { name: "Sprite", first: FIRST_SPRITE_COLOR, canvas: new PictureCanvas(byId("sprite-colors")) },
  ];

  show(memory: Snapshot): void {
    const colors = readColors(memory);
    let caption = "Each row is a palette. Point at a colour for its value.";
    for (const { name, first, canvas } of this.grids) {
      canvas.show(paint(PALETTE_COLORS, PALETTE_COLORS, (x, y) => colors[first + y * PALETTE_COLORS + x]));
      if (!canvas.pointer) continue;
      const { x, y } = canvas.pointer;
      const index = first + y * PALETTE_COLORS + x;
      const [red, green, blue] = colors[index];
      const role = index === 0 ? " (the backdrop)" : x === 0 ? " (transparent in 4-bit tiles)" : "";
      caption = `${name} palette ${y}, colour ${x}: ${hex((red << 16) | (green << 8) | blue, 6)}${role}`;
    }
    setText(byId("palette-caption"), caption);
  }
}
