import { Sprite } from "../assets/sprite";
import { SCREEN_HEIGHT } from "../hardware/display";
import { BACKGROUND_PALETTE } from "../hardware/memory";
import { Fixed } from "../math/fixed";
import { animationTime } from "./animation-time";
import { TO_BLACK, TO_WHITE, setFade } from "./effects/blending";
import { toConsoleColor } from "./palettes/color";
import { setScreenMosaic } from "./effects/mosaic";
import { ScanlineEffect, claimScanlines, openScanlineTable } from "./effects/scanline-table";
import { Scanlines } from "./effects/scanlines";
import { Flip, enableSprites } from "./sprites/sprites";
import { Style } from "./style";
import { SHAPES_WINDOW, drawStyledFrame } from "./sprites/styled-sprites";
import { enableEffects } from "./switches";
import {
  MIXER_BIT,
  Region,
  SPRITES_BIT,
  addCircleWindow,
  addRectangleWindow,
  addShapedWindow,
  addSpriteWindow,
  restrictTo,
  setWindowLine,
} from "./effects/windows";

let plainStyle: Style | null = null;

function fade(mode: u32, amount: Fixed, region: Region): void {
  enableEffects();
  restrictTo(setFade(mode, amount) ? region : Region.Everywhere, MIXER_BIT);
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
    enableEffects();
    setScreenMosaic(size);
  }

  /** Gives the backdrop a colour for each line, in place of `screen.backdrop`. It is a scanline effect. */
  backdrop(colors: Scanlines): void {
    claimScanlines(ScanlineEffect.Backdrop);
    const table = openScanlineTable(BACKGROUND_PALETTE, 2);
    const values = colors.values;
    for (let line = 0; line < SCREEN_HEIGHT; line++)
      store<u16>(table + line * 2, toConsoleColor(unchecked(values[line])));
  }

  /** Adds a window, in pixels of the screen. Windows show nothing themselves: they say where `Region.Inside` is. */
  rectangleWindow(x: i32, y: i32, width: i32, height: i32): void {
    enableEffects();
    addRectangleWindow(x, y, width, height);
  }

  /** Adds a round window about a pixel of the screen. It is a scanline effect. */
  circleWindow(x: i32, y: i32, radius: i32): void {
    addCircleWindow(x, y, radius);
  }

  /** Adds a window that on each line goes from `left` up to but not including `right`. It is a scanline effect. */
  shapeWindow(left: Scanlines, right: Scanlines): void {
    const window = addShapedWindow(0, SCREEN_HEIGHT);
    for (let line = 0; line < SCREEN_HEIGHT; line++) setWindowLine(window, line, left.get(line), right.get(line));
  }

  /** Adds a window in the shape of a sprite, placed as by `screen.spriteAt`. It counts as a sprite, not as a window. */
  spriteWindow(sprite: Sprite, x: i32, y: i32, flip: Flip = Flip.None, style: Style | null = null): void {
    if (plainStyle === null) plainStyle = new Style();
    enableSprites();
    addSpriteWindow();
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
    enableEffects();
    restrictTo(region, SPRITES_BIT);
  }
}

/** Fades, mosaic, windows and the backdrop's gradient. */
export const effects = new Effects();
