import { usesCompressedSprites } from "../assets/features";
import { SpriteFrame } from "../assets/sprite";
import { UNIT_BYTES } from "../assets/video-memory";
import { decompress } from "../hardware/runtime";

/** The pixels of a nine-slice: its corners are drawn once, and its sides and middle repeat. */
export class Skin {
  /** Row by row. 0 is transparent, and any other value is 1 more than an index of `colors`. */
  readonly pixels: StaticArray<u8>;
  /** Console colours. */
  readonly colors: u32[] = [];

  /** The last four are the middle. */
  constructor(
    readonly width: i32,
    readonly height: i32,
    readonly innerX: i32,
    readonly innerY: i32,
    readonly innerWidth: i32,
    readonly innerHeight: i32,
  ) {
    this.pixels = new StaticArray<u8>(width * height);
  }

  /** The column of the skin that shows at `x` in a window of `width` pixels. */
  columnAt(x: i32, width: i32): i32 {
    return sourceOf(x, width, this.innerX, this.innerWidth, this.width);
  }

  @inline rowAt(y: i32, height: i32): i32 {
    return sourceOf(y, height, this.innerY, this.innerHeight, this.height);
  }

  /** Takes its pixels from those of a frame that start at `left`, `top`. */
  copyFrom(frame: SpriteFrame, left: i32, top: i32): void {
    let unpacked: StaticArray<u32> | null = null;
    if (usesCompressedSprites && frame.tiles & 1) {
      unpacked = new StaticArray<u32>((<i32>frame.tileUnits * UNIT_BYTES) / 4);
      decompress(changetype<usize>(unpacked), frame.tiles - 1);
    }
    const palette = frame.palette;
    const bits = <i32>palette.bitsPerPixel;
    const values = new StaticArray<u8>(1 << bits);
    for (let index = 0; index < <i32>frame.partCount; index++) {
      const part = frame.partAt(index);
      const tiles = (unpacked ? changetype<usize>(unpacked) : frame.tiles) + <i32>part.firstUnit * UNIT_BYTES;
      for (let y = max(top - part.y, 0); y < min(top + this.height - part.y, <i32>part.height); y++) {
        for (let x = max(left - part.x, 0); x < min(left + this.width - part.x, <i32>part.width); x++) {
          const at = ((y & ~7) * <i32>part.width + (x & ~7) * 8 + (y & 7) * 8 + (x & 7)) * bits;
          const pixel = ((<i32>load<u8>(tiles + (at >> 3))) >> (at & 7)) & ((1 << bits) - 1);
          if (pixel == 0) continue;
          if (values[pixel] == 0)
            values[pixel] = <u8>this.colors.push(palette.colorAt(pixel - <i32>palette.firstBank * 16));
          this.pixels[(y + part.y - top) * this.width + x + part.x - left] = values[pixel];
        }
      }
    }
  }
}

/** In a window too small for both its borders, each keeps its outer half. */
function sourceOf(at: i32, length: i32, innerStart: i32, innerLength: i32, skinLength: i32): i32 {
  const fromEnd = length - at;
  const isInFarBorder = fromEnd <= skinLength - innerStart - innerLength;
  if (at < innerStart && (!isInFarBorder || at < fromEnd)) return at;
  if (isInFarBorder) return skinLength - fromEnd;
  const isPowerOfTwo = (innerLength & (innerLength - 1)) == 0;
  return innerStart + (isPowerOfTwo ? (at - innerStart) & (innerLength - 1) : (at - innerStart) % innerLength);
}
