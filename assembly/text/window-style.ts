import { Slice } from "../assets/slice";
import { Sprite } from "../assets/sprite";
import { toConsoleColor } from "../graphics/palettes/color";
import { Skin } from "./skin";

/** The built-in frame, row by row: 1 is its `color` and 2 its `borderColor`. */
const FRAME = "0111110" + "1122211" + "1211121" + "1211121" + "1211121" + "1122211" + "0111110";
const FRAME_SIDE = 7;
const FRAME_BORDER = 3;

function builtInSkin(): Skin {
  const skin = new Skin(FRAME_SIDE, FRAME_SIDE, FRAME_BORDER, FRAME_BORDER, 1, 1);
  for (let index = 0; index < FRAME.length; index++) skin.pixels[index] = <u8>(FRAME.charCodeAt(index) - 48);
  skin.colors.push(0);
  skin.colors.push(0);
  return skin;
}

/** How a window looks. Make styles once and keep them. */
export class WindowStyle {
  private art: Skin = builtInSkin();
  private hasArt: boolean = false;

  /** The built-in frame. */
  constructor(
    /** The 0xRRGGBB inside the built-in frame. */
    public color: u32 = 0x182858,
    /** The 0xRRGGBB of its line. */
    public borderColor: u32 = 0xffffff,
  ) {}

  /**
   * A frame made from the first frame of a sprite. Its corners are drawn as they are, and its sides and middle repeat.
   * A nine-slice from the sprite's file says where they lie; otherwise each is a third of the sprite, or of a plain slice.
   */
  static fromArt(sprite: Sprite, slice: Slice | null = null): WindowStyle {
    const frame = sprite.frameAt(0);
    const box = slice ? slice.at(frame) : null;
    const width = box ? box.width : frame.width;
    const height = box ? box.height : frame.height;
    if (width <= 0 || height <= 0) throw new RangeError("A window's slice is empty in the first frame of its sprite");
    const hasMiddle =
      box !== null && box.innerWidth > 0 && box.innerHeight > 0 && box.innerWidth * box.innerHeight < width * height;
    const skin = hasMiddle
      ? new Skin(width, height, box!.innerX, box!.innerY, box!.innerWidth, box!.innerHeight)
      : new Skin(width, height, width / 3, height / 3, width - 2 * (width / 3), height - 2 * (height / 3));
    skin.copyFrom(frame, box ? box.x : 0, box ? box.y : 0);
    const style = new WindowStyle();
    style.art = skin;
    style.hasArt = true;
    return style;
  }

  /** Pixels across its widest border. Put text at least this far inside. */
  get border(): i32 {
    const skin = this.art;
    const far = max(skin.width - skin.innerX - skin.innerWidth, skin.height - skin.innerY - skin.innerHeight);
    return max(max(skin.innerX, skin.innerY), far);
  }

  /** @internal */
  get skin(): Skin {
    if (!this.hasArt) {
      unchecked((this.art.colors[0] = toConsoleColor(this.color)));
      unchecked((this.art.colors[1] = toConsoleColor(this.borderColor)));
    }
    return this.art;
  }
}

export class DefaultWindow {
  @lazy static readonly style: WindowStyle = new WindowStyle();
}
