import { Level } from "../assets/level";
import { toConsoleColor } from "../graphics/palettes/color";
import { WHOLE_TEXT, layOut } from "../text/passage";
import { Default, TextStyle } from "../text/text-style";
import { drawPassage } from "./glyphs";
import { copyLayer } from "./images";
import { BitmapMode, Pages } from "./pages";
import { drawCircle, drawLine, outlineRectangle } from "./shapes";

/** What `screen.bitmap` gives to draw on. Positions are pixels, colours are 0xRRGGBB, and all is clipped to its edges. */
export class Bitmap {
  @lazy private static readonly only: Bitmap = new Bitmap();
  private readonly pages: Pages = new Pages();

  /** @internal */
  static show(mode: BitmapMode): Bitmap {
    Bitmap.only.pages.show(mode);
    return Bitmap.only;
  }

  /** 240 pixels, or 160 in `BitmapMode.Small`. */
  get width(): i32 {
    return this.pages.first.width;
  }

  /** 160 pixels, or 128 in `BitmapMode.Small`. */
  get height(): i32 {
    return this.pages.first.height;
  }

  /** Whether it is all black because the picture before had no bitmap of this mode. */
  get fresh(): boolean {
    return this.pages.isNew;
  }

  /** Fills it all. In `BitmapMode.Paletted` this also frees the page's other colours. */
  clear(color: u32 = 0): void {
    this.pages.drawn().clear(toConsoleColor(color));
  }

  pixel(x: i32, y: i32, color: u32): void {
    this.pages.drawn().plot(x, y, this.valueOf(color));
  }

  /** Both ends are drawn. */
  line(x1: i32, y1: i32, x2: i32, y2: i32, color: u32): void {
    drawLine(this.pages.drawn(), x1, y1, x2, y2, this.valueOf(color));
  }

  /** The outermost pixels of what `fillRectangle` would draw. */
  rectangle(x: i32, y: i32, width: i32, height: i32, color: u32): void {
    outlineRectangle(this.pages.drawn(), x, y, x + width, y + height, this.valueOf(color));
  }

  fillRectangle(x: i32, y: i32, width: i32, height: i32, color: u32): void {
    this.pages.drawn().fill(x, y, x + width, y + height, this.valueOf(color));
  }

  /** The outermost pixels of what `fillCircle` would draw. */
  circle(x: i32, y: i32, radius: i32, color: u32): void {
    drawCircle(this.pages.drawn(), x, y, radius, false, this.valueOf(color));
  }

  /** A disc `2 * radius + 1` pixels across, whose middle pixel is at `x`, `y`. */
  fillCircle(x: i32, y: i32, radius: i32, color: u32): void {
    drawCircle(this.pages.drawn(), x, y, radius, true, this.valueOf(color));
  }

  /** Copies all but the transparent pixels of an image, with its top-left corner at `x`, `y`. */
  image(image: Level, x: i32, y: i32): void {
    this.imagePart(image, x, y, 0, 0, image.width, image.height);
  }

  /** Like `image`, for the box of the image that starts at `left`, `top`. */
  imagePart(image: Level, x: i32, y: i32, left: i32, top: i32, width: i32, height: i32): void {
    const page = this.pages.drawn();
    for (let index = 0; index < image.layers.length; index++) {
      copyLayer(page, image.layers[index], x - left, y - top, x, y, x + width, y + height);
    }
  }

  /** Like `screen.text`, but painted on the bitmap. */
  text<T>(content: T, x: i32, y: i32, style: TextStyle = Default.style, count: i32 = WHOLE_TEXT): i32 {
    const passage = layOut(content, style);
    drawPassage(this.pages.drawn(), passage, passage.limit(count), x, y, style);
    return passage.width;
  }

  private valueOf(color: u32): u32 {
    return this.pages.drawn().valueOf(toConsoleColor(color));
  }
}
