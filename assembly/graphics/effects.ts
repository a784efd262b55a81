import { Sprite } from "../assets/sprite";
import { SCREEN_HEIGHT } from "../hardware/display";
import { BACKGROUND_PALETTE } from "../hardware/memory";
import { Fixed } from "../math/fixed";
import { animationTime } from "./animation-time";
import { TO_BLACK, TO_WHITE, blending } from "./effects/blending";
import { mosaic } from "./effects/mosaic";
import { ScanlineEffect, scanlineTable } from "./effects/scanline-table";
import { Scanlines } from "./effects/scanlines";
import { MIXER_BIT, Region, SPRITES_BIT, windows } from "./effects/windows";
import { uses } from "./features";
import { toConsoleColor } from "./palettes/color";
import { SHAPES_WINDOW } from "./sprites/attributes";
import { Flip } from "./sprites/flip";
import { drawStyledFrame } from "./sprites/styled-sprites";
import { Style } from "./style";

let plainStyle: Style | null = null;

function fade(mode: u32, amount: Fixed, region: Region): void {
  uses.effects = true;
  windows.restrict(blending.setFade(mode, amount) ? region : Region.Everywhere, MIXER_BIT);
}

/** What happens to the picture as a whole. As with drawing, each call holds for the next `screen.commit` only. */
export class Effects {
  /** Darkens the picture by an `amount` from 0 to 1, in sixteenths. While it does, nothing is translucent. */
  fadeToBlack(amount: Fixed, region: Region = Region.Everywhere): void {
    fade(TO_BLACK, amount, region);
  }

  /** Likewise brightens it. Of two fades in one picture, the later counts. */
  fadeToWhite(amount: Fixed, region: Region = Region.Everywhere): void {
    fade(TO_WHITE, amount, region);
  }

  /** Draws everything in blocks of `size` pixels, from 1 to 16. */
  mosaic(size: i32): void {
    uses.effects = true;
    mosaic.coverScreen(size);
  }

  /** Gives the backdrop a colour for each line, in place of `screen.backdrop`. It is a scanline effect. */
  backdrop(colors: Scanlines): void {
    scanlineTable.plainBackdrop = toConsoleColor(colors.get(SCREEN_HEIGHT / 2));
    if (!scanlineTable.claim(ScanlineEffect.Backdrop)) return;
    const table = scanlineTable.open(BACKGROUND_PALETTE, 2);
    const values = colors.values;
    for (let line = 0; line < SCREEN_HEIGHT; line++)
      store<u16>(table + line * 2, toConsoleColor(unchecked(values[line])));
  }

  /** Adds a window, in pixels of the screen. Windows show nothing themselves: they say where `Region.Inside` is. */
  rectangleWindow(x: i32, y: i32, width: i32, height: i32): void {
    uses.effects = true;
    windows.addRectangle(x, y, width, height);
  }

  /** Adds a round window about a pixel of the screen. It is a scanline effect. */
  circleWindow(x: i32, y: i32, radius: i32): void {
    uses.effects = true;
    windows.addCircle(x, y, radius);
  }

  /** Adds a window that on each line goes from `left` up to but not including `right`. It is a scanline effect. */
  shapeWindow(left: Scanlines, right: Scanlines): void {
    windows.addShape(left, right);
  }

  /** Adds a window in the shape of a sprite, placed as by `screen.spriteAt`. It counts as a sprite, not as a window. */
  spriteWindow(sprite: Sprite, x: i32, y: i32, flip: Flip = Flip.None, style: Style | null = null): void {
    if (plainStyle === null) plainStyle = new Style();
    windows.hasSpriteWindow = true;
    drawStyledFrame(
      sprite.frameAt(animationTime()),
      x,
      y,
      flip,
      style ? style : changetype<Style>(plainStyle),
      SHAPES_WINDOW,
    );
  }

  /** Shows sprites in one region only. The console does this for all of them or none. */
  clipSprites(region: Region): void {
    uses.effects = true;
    windows.restrict(region, SPRITES_BIT);
  }
}

/** Fades, mosaic, windows and the backdrop's gradient. */
export const effects = new Effects();
