import { ColorsUsed, Palette } from "../../assets/palette";
import { SpriteFrame, SpritePart } from "../../assets/sprite";
import { WIDE_PIXELS, shapeAttributes } from "./attributes";
import { spriteMemory } from "./sprite-memory";

export const OWN_FRAME_WORDS = <i32>(offsetof<SpriteFrame>() + offsetof<SpritePart>()) / 4;

/** Makes the `OWN_FRAME_WORDS` at `frame` a frame of one part, which is one of the console's twelve shapes. */
export function writeFrame(
  frame: usize,
  width: i32,
  height: i32,
  tiles: usize,
  palette: Palette,
  used: ColorsUsed,
): void {
  const isWide = palette.bitsPerPixel == 8;
  store<usize>(frame, tiles, offsetof<SpriteFrame>("tiles"));
  store<Palette>(frame, palette, offsetof<SpriteFrame>("palette"));
  store<ColorsUsed>(frame, used, offsetof<SpriteFrame>("colorsUsed"));
  store<u16>(frame, (width * height) >> (isWide ? 5 : 6), offsetof<SpriteFrame>("tileUnits"));
  store<u16>(frame, 1, offsetof<SpriteFrame>("partCount"));
  store<u16>(frame, width, offsetof<SpriteFrame>("_width"));
  store<u16>(frame, height, offsetof<SpriteFrame>("_height"));
  const part = frame + offsetof<SpriteFrame>();
  store<u32>(part, shapeAttributes(width, height) | (isWide ? WIDE_PIXELS : 0), offsetof<SpritePart>("attributes"));
  store<u8>(part, width, offsetof<SpritePart>("width"));
  store<u8>(part, height, offsetof<SpritePart>("height"));
  store<i32>(part, width + height, offsetof<SpritePart>("radius"));
  spriteMemory.forget(changetype<SpriteFrame>(frame));
}
