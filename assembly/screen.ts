import { Positioned } from "./math/point";
import { Sprite } from "./assets/sprite";
import { Bitmap } from "./bitmap/bitmap";
import { BitmapMode } from "./bitmap/pages";
import { SCREEN_HEIGHT, SCREEN_WIDTH, SHOW_SPRITES, isBlanked, showLayers } from "./hardware/display";
import { BACKGROUND_PALETTE, write16 } from "./hardware/memory";
import { Fixed } from "./math/fixed";
import { beginFrame, frameCount } from "./system/frame";
import { waitForVBlank } from "./hardware/runtime";
import { drawLayerText, finishLayerText } from "./text/layer-text";
import { WHOLE_TEXT, numberOf, textOf } from "./text/passage";
import { drawSpriteText } from "./text/sprite-text";
import { Default, TextStyle } from "./text/text-style";
import { animationTime } from "./graphics/animation-time";
import { finishBitmap, usesBitmapMode, writeBitmapSettings } from "./graphics/bitmap-mode";
import { Camera } from "./graphics/camera/camera";
import { toConsoleColor } from "./graphics/palettes/color";
import { finishEffects, writeEffects } from "./graphics/effect-frame";
import { makeFloor } from "./graphics/layers/floor";
import { drawLayer, finishLayers, uploadLayerSettings, uploadLayerTiles, usesLayers } from "./graphics/layers/layers";
import { spritePalettes } from "./graphics/palettes/palette-memory";
import { Perspective } from "./graphics/camera/perspective";
import { uploadSpriteTiles } from "./graphics/sprites/sprite-memory";
import { firstDrawn, uploadEntries } from "./graphics/sprites/sprite-table";
import { Flip, drawSprite, enableSprites, finishSprites, usesSprites } from "./graphics/sprites/sprites";
import { Style } from "./graphics/style";
import { drawStyledFrame } from "./graphics/sprites/styled-sprites";
import { usesEffects, usesStyles, usesTileEdits } from "./graphics/switches";
import { TileEdits } from "./graphics/layers/tile-edits";
import { TileMap } from "./graphics/layers/tile-map";
import { clearUploads, usesUploads, writeQueuedSettings, writeQueuedTiles } from "./graphics/uploads";

let displayControl: u32 = 0;
let backdropColor: u32 = 0;
let backdropHalfword: u32 = 0;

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

  /** How many more of the 128 hardware sprites this picture can take. Draw what can be spared only while there are some. */
  get spritesLeft(): i32 {
    return firstDrawn;
  }

  /** The colour behind everything, as 0xRRGGBB, from the next commit on. The console keeps 5 bits of each channel. */
  get backdrop(): u32 {
    return backdropColor;
  }

  set backdrop(color: u32) {
    backdropColor = color;
    backdropHalfword = toConsoleColor(color);
  }

  /**
   * Draws every layer of a map as the camera sees it, or without a camera at the screen's top-left corner. Sprites are
   * in front of all but foreground layers. One picture holds four layers.
   */
  map(map: TileMap, camera: Camera | null = null, style: Style | null = null): void {
    if (usesStyles && style !== null && style.isInvisible) return;
    const x = camera ? Fixed.floor(camera.x) : 0;
    const y = camera ? Fixed.floor(camera.y) : 0;
    const layers = map.level.layers;
    for (let index = 0, count = layers.length; index < count; index++)
      drawLayer(layers[index], x, y, editsOf(map), style);
  }

  /**
   * Draws one of `map.level.layers`, so that it can have a style or camera of its own. They count from 0 at the back,
   * and `level.layerIndex` has their indexes by name. Its -1, for a layer with nothing in it, draws nothing.
   */
  layer(map: TileMap, index: i32, camera: Camera | null = null, style: Style | null = null): void {
    if (index == -1 || (usesStyles && style !== null && style.isInvisible)) return;
    const x = camera ? Fixed.floor(camera.x) : 0;
    const y = camera ? Fixed.floor(camera.y) : 0;
    drawLayer(map.level.layers[index], x, y, editsOf(map), style);
  }

  /** Draws an affine map as a floor that stretches to the horizon. It is a scanline effect. */
  floor(map: TileMap, view: Perspective, style: Style | null = null): void {
    const layers = map.level.layers;
    if (layers.length == 0 || (usesStyles && style !== null && style.isInvisible)) return;
    makeFloor(drawLayer(layers[0], 0, 0, null, style), layers[0], view);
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
    enableSprites();
    if (usesStyles && style !== null) drawStyledFrame(sprite.frameAt(animationTime()), x, y, flip, style, 0);
    else drawSprite(sprite, x, y, flip);
  }

  /**
   * Draws a string or a whole number as sprites, with the top of its first line at a pixel of the screen, and returns its
   * width in pixels. Only its first `count` characters appear, each where it will be when all do.
   */
  text<T>(content: T, x: i32, y: i32, style: TextStyle = Default.style, count: i32 = WHOLE_TEXT): i32 {
    enableSprites();
    return drawSpriteText(textOf(content), numberOf(content), x, y, style, count);
  }

  /** Like `text`, but on one layer in front of all others and of sprites. It suits a lot of text that stays in place. */
  textOnLayer<T>(content: T, x: i32, y: i32, style: TextStyle = Default.style, count: i32 = WHOLE_TEXT): i32 {
    return drawLayerText(textOf(content), numberOf(content), x, y, style, count);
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
   * If the picture needs more new tiles than one VBlank can copy, the backdrop is shown alone for a frame first.
   */
  commit(): void {
    if (finishLayerText !== null) finishLayerText!();
    displayControl = usesLayers ? finishLayers() : 0;
    if (usesBitmapMode) displayControl = finishBitmap(displayControl);
    if (usesEffects) displayControl |= finishEffects();
    if (usesSprites) {
      finishSprites();
      displayControl |= SHOW_SPRITES;
    }
    waitForVBlank(present.index);
    if (isBlanked()) waitForVBlank(reveal.index);
    if (usesUploads) clearUploads();
    beginFrame();
  }
}

/** The console's screen. */
export const screen = new Screen();

function editsOf(map: TileMap): TileEdits | null {
  return usesTileEdits ? map._edits : null;
}

function reveal(): void {
  showLayers(displayControl);
}

/** The VBlank job. Tiles and cells go last, as they alone can be written later with the layers hidden. */
function present(): void {
  reveal();
  if (usesSprites) {
    uploadEntries();
    spritePalettes.upload();
  }
  if (usesLayers) uploadLayerSettings();
  if (usesBitmapMode) writeBitmapSettings(displayControl);
  if (usesUploads) writeQueuedSettings();
  // After the palettes, since the backdrop is the first bank's transparent colour.
  write16(BACKGROUND_PALETTE, backdropHalfword);
  if (usesEffects) writeEffects();
  if (usesSprites) uploadSpriteTiles();
  if (usesLayers) uploadLayerTiles(frameCount());
  if (usesUploads) writeQueuedTiles();
}
