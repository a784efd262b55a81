import { Positioned } from "./math/point";
import { Sprite } from "./assets/sprite";
import { Bitmap } from "./bitmap/bitmap";
import { BitmapMode } from "./bitmap/pages";
import { runOutermostStage } from "./flow/stage";
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "./hardware/display";
import { Fixed } from "./math/fixed";
import { runPendingWork } from "./system/pending-work";
import { beginFrame } from "./system/frame";
import { drawLayerText, drawWindow } from "./text/layer-text";
import { WHOLE_TEXT, numberOf, textOf } from "./text/passage";
import { drawSpriteText } from "./text/sprite-text";
import { Default, TextStyle } from "./text/text-style";
import { DefaultWindow, WindowStyle } from "./text/window-style";
import { animationTime } from "./graphics/animation-time";
import { Camera } from "./graphics/camera/camera";
import { Perspective } from "./graphics/camera/perspective";
import { uses } from "./graphics/features";
import { layers } from "./graphics/layers/layers";
import { TileEdits } from "./graphics/layers/tile-edits";
import { TileMap } from "./graphics/layers/tile-map";
import { toConsoleColor } from "./graphics/palettes/color";
import { commitPicture, setBackdrop } from "./graphics/picture";
import { Flip } from "./graphics/sprites/flip";
import { drawSprite } from "./graphics/sprites/plain-sprites";
import { sprites } from "./graphics/sprites/sprites";
import { drawStyledFrame } from "./graphics/sprites/styled-sprites";
import { Style } from "./graphics/style";

let backdropColor: u32 = 0;

/** Each frame, draw what should be seen and then `commit`. What is drawn later is in front of others of its kind. */
export class Screen {
  /** 240 pixels. */
  get width(): i32 {
    return SCREEN_WIDTH;
  }

  /** 160 pixels. */
  get height(): i32 {
    return SCREEN_HEIGHT;
  }

  /** How many more of the 128 hardware sprites this picture can take before they start to take turns. */
  get spritesLeft(): i32 {
    return sprites.left;
  }

  /** The colour behind everything, as 0xRRGGBB, from the next commit on. The console keeps 5 bits of each channel. */
  get backdrop(): u32 {
    return backdropColor;
  }

  set backdrop(color: u32) {
    backdropColor = color;
    setBackdrop(toConsoleColor(color));
  }

  /**
   * Draws every layer of a map as the camera sees it, or without a camera at the screen's top-left corner. Sprites are
   * in front of all but foreground layers. One picture holds four layers.
   */
  map(map: TileMap, camera: Camera | null = null, style: Style | null = null): void {
    if (isInvisible(style)) return;
    const x = camera ? Fixed.floor(camera.x) : 0;
    const y = camera ? Fixed.floor(camera.y) : 0;
    layers.drawAll(map.level.layers, x, y, editsOf(map), style);
  }

  /**
   * Draws one of `map.level.layers`, so that it can have a style or camera of its own. They count from 0 at the back,
   * and `level.layerIndex` has their indexes by name. Its -1, for a layer with nothing in it, draws nothing.
   */
  layer(map: TileMap, index: i32, camera: Camera | null = null, style: Style | null = null): void {
    if (index == -1 || isInvisible(style)) return;
    const x = camera ? Fixed.floor(camera.x) : 0;
    const y = camera ? Fixed.floor(camera.y) : 0;
    const edits = editsOf(map);
    layers.draw(map.level.layers[index], x, y, edits ? edits.ofLayer(index) : null, style);
  }

  /** Draws an affine map as a floor that stretches to the horizon. It is a scanline effect. */
  floor(map: TileMap, view: Perspective, style: Style | null = null): void {
    if (map.level.layers.length > 0 && !isInvisible(style)) layers.drawFloor(map.level.layers[0], view, style);
  }

  /**
   * Draws a sprite with its origin at a place in the world, or without a camera on the screen. An animation plays by
   * itself, except beneath an overlay; an `Animator` starts one at a moment of your own.
   */
  sprite<T extends Positioned>(
    sprite: Sprite,
    at: T,
    camera: Camera | null = null,
    flip: Flip = Flip.None,
    style: Style | null = null,
  ): void {
    const x = Fixed.floor(at.x) - (camera ? Fixed.floor(camera.x) : 0);
    const y = Fixed.floor(at.y) - (camera ? Fixed.floor(camera.y) : 0);
    this.spriteAt(sprite, x, y, flip, style);
  }

  /** Draws a sprite with its origin at a pixel of the screen. */
  spriteAt(sprite: Sprite, x: i32, y: i32, flip: Flip = Flip.None, style: Style | null = null): void {
    if (uses.styles && style !== null) drawStyledFrame(sprite.frameAt(animationTime()), x, y, flip, style, 0);
    else drawSprite(sprite, x, y, flip);
  }

  /**
   * Draws a string or a whole number as sprites, with the top of its first line at a pixel of the screen, and returns its
   * width in pixels. Only its first `count` characters appear, each where it will be when all do.
   */
  @inline text<T>(content: T, x: i32, y: i32, style: TextStyle = Default.style, count: i32 = WHOLE_TEXT): i32 {
    return drawSpriteText(textOf(content), numberOf(content), x, y, style, count);
  }

  /** Like `text`, but on one layer in front of all others and of sprites. It suits a lot of text that stays in place. */
  textOnLayer<T>(content: T, x: i32, y: i32, style: TextStyle = Default.style, count: i32 = WHOLE_TEXT): i32 {
    return drawLayerText(textOf(content), numberOf(content), x, y, style, count);
  }

  /**
   * Draws a framed box on the layer that `textOnLayer` uses, with its top-left corner at a pixel of the screen. It hides
   * the windows and text drawn there before it, and is behind those drawn after.
   */
  window(x: i32, y: i32, width: i32, height: i32, style: WindowStyle = DefaultWindow.style): void {
    drawWindow(x, y, width, height, style);
  }

  /**
   * Shows a bitmap behind the sprites, in place of maps, and returns it to draw on. If the picture before had no bitmap of
   * this mode, it first waits a frame, hides that picture and clears the bitmap to black.
   */
  bitmap(mode: BitmapMode = BitmapMode.Paletted): Bitmap {
    return Bitmap.show(mode);
  }

  /**
   * Sleeps until the next frame, shows what has been drawn since the last commit and nothing else, and reads the buttons.
   * A picture that asks for more than the console has is shown as nearly as it can be, with a warning in the log.
   */
  commit(): void {
    runPendingWork();
    runOutermostStage();
    commitPicture();
    beginFrame();
  }
}

/** The console's screen. */
export const screen = new Screen();

function editsOf(map: TileMap): TileEdits | null {
  return uses.tileEdits ? map._edits : null;
}

function isInvisible(style: Style | null): boolean {
  return uses.styles && style !== null && style.isInvisible;
}
