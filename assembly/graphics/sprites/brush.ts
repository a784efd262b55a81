import { Palette } from "../../assets/palette";
import { SpriteFrame, SpritePart } from "../../assets/sprite";
import { Fixed } from "../../math/fixed";
import { blendOf, blending } from "../effects/blending";
import { mosaic } from "../effects/mosaic";
import { uses } from "../features";
import { Style } from "../style";
import { transform } from "../transform";
import { DOUBLE_SIZE, MATRIX_SHIFT, SHAPES_WINDOW, SPRITE_MOSAIC, TRANSFORMED, TRANSLUCENT } from "./attributes";
import { matrices } from "./matrices";
import { MATRICES } from "./matrix-clusters";
import { addEntry } from "./plain-sprites";
import { depthBit, partPlace, spriteMemory } from "./sprite-memory";
import { spriteOrder } from "./sprite-order";
import { spriteTable } from "./sprite-table";

/** Adds the parts of a frame that has a style. It claims nothing until one of them is on screen. */
export class Brush {
  private mode: u32 = 0;
  /** The frame whose place is known, or null before the first part. */
  private frame: SpriteFrame | null = null;
  private place: i32 = 0;
  /** Negative until a turned part needs it. */
  private matrix: i32 = 0;
  private attributes: u32 = 0;
  private rank: i32 = 0;
  private blend: i32 = 0;
  private recoloring: Palette | null = null;

  /** `mode` is `SHAPES_WINDOW` or 0. */
  start(mode: u32): void {
    this.mode = mode;
    this.frame = null;
    this.matrix = -1;
  }

  /**
   * `attributes` are the part's own. It takes `cycles` on each of `height` lines.
   * @usual
   */
  add(
    frame: SpriteFrame,
    part: SpritePart,
    style: Style,
    attributes: u32,
    x: i32,
    y: i32,
    height: i32,
    cycles: i32,
  ): void {
    if (frame !== this.frame) {
      if (this.frame === null) this.claim(frame, style);
      this.frame = frame;
      this.place = spriteMemory.place(frame, this.recoloring);
    }
    const place = partPlace(this.place, part.firstUnit) | ((style.priority & 3) << 10);
    addEntry(frame, part.attributes | attributes | this.attributes | depthBit(this.place), place, x, y, height, cycles);
    if ((this.rank | this.blend | i32(style.important)) == 0 && this.recoloring === null && this.matrix < MATRICES)
      return;
    const look = spriteTable.styleLast(this.recoloring);
    look.rank = this.rank;
    look.blend = <u8>this.blend;
    look.isImportant = style.important;
    look.matrix = <u16>max(this.matrix, 0);
  }

  /** Adds a part with the latest `transform`, about a pixel of the screen. */
  @inline addTurned(frame: SpriteFrame, part: SpritePart, style: Style, isDouble: boolean, x: i32, y: i32): void {
    if (this.matrix < 0) this.matrix = matrices.place(transform.firstWord, transform.secondWord);
    const attributes = TRANSFORMED | (isDouble ? DOUBLE_SIZE : 0) | ((this.matrix & (MATRICES - 1)) << MATRIX_SHIFT);
    const width = (<i32>part.width) << i32(isDouble);
    const height = (<i32>part.height) << i32(isDouble);
    this.add(frame, part, style, attributes, x - (width >> 1), y - (height >> 1), height, 10 + 2 * width);
  }

  @inline private claim(frame: SpriteFrame, style: Style): void {
    uses.sprites = true;
    let attributes = this.mode;
    const blend = attributes == 0 ? blendOf(style.opacity, style.glows) : 0;
    if (blend != 0) {
      blending.claim(blend);
      attributes = TRANSLUCENT;
    }
    this.blend = blend;
    // mGBA applies a window only to the sprites that follow it.
    this.rank = spriteOrder.rank(attributes == SHAPES_WINDOW ? -1 : style.priority & 3, Fixed.floor(style.depth));
    this.attributes = mosaic.claimForSprite(style.mosaic) ? attributes | SPRITE_MOSAIC : attributes;
    const colors = style.colors;
    if (uses.colors) this.recoloring = colors ? colors.appliedTo(frame.palette, frame.palette.colors).record : null;
  }
}

export const brush = new Brush();
