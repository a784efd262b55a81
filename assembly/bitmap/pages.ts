import { bitmapLayer } from "../graphics/bitmap-mode";
import { Upload } from "../graphics/uploads";
import { BG2PA, DISPCNT } from "../hardware/addresses";
import { SCREEN_HEIGHT, SCREEN_WIDTH, showLayers } from "../hardware/display";
import { BACKGROUND_VRAM, read16, write32 } from "../hardware/memory";
import { crash, waitForVBlank } from "../hardware/runtime";
import { Page } from "./page";

/** The console's three kinds of bitmap, which are its modes 3, 4 and 5. */
export enum BitmapMode {
  /** 240x160 in any colours, on one page: drawing shows at once, and stays. */
  FullColor = 3,
  /** 240x160 in up to 255 colours, on two pages: one is drawn while the other is shown. */
  Paletted = 4,
  /** 160x128 in any colours, on two pages, in the middle of the screen. */
  Small = 5,
}

const SECOND_PAGE: usize = 0xa000;
const SMALL_WIDTH = 160;
const SMALL_HEIGHT = 128;

let currentMode: i32 = 0;

function hideEverything(): void {
  showLayers(currentMode);
}

/** Keeps track of which page is shown and which is drawn on. */
export class Pages extends Upload {
  readonly first: Page = new Page();
  private readonly second: Page = new Page();
  /** Whether the picture being drawn found the pages cleared. */
  isNew: boolean = false;
  private shown: i32 = 0;
  private isInPicture: boolean = false;
  private isDrawnOn: boolean = false;

  /** Makes the bitmap part of the picture being drawn. */
  show(mode: BitmapMode): void {
    if (mode < BitmapMode.FullColor || mode > BitmapMode.Small)
      crash("Bitmap mode %d is none of 3, 4 and 5", mode, 0, 0);
    if (mode != currentMode || <i32>(read16(DISPCNT) & 7) != mode) this.takeOver(mode);
    this.isInPicture = true;
    this.queueUpload();
    bitmapLayer.show(mode, this.shown);
  }

  /** The page to draw on, which the picture will then show. */
  @inline drawn(): Page {
    if (!this.isDrawnOn) this.flip();
    return this.page;
  }

  private get page(): Page {
    return this.shown == 0 ? this.first : this.second;
  }

  private flip(): void {
    if (!this.isInPicture) crash("A bitmap is drawn on in a picture that has not called screen.bitmap()", 0, 0, 0);
    this.isDrawnOn = true;
    if (currentMode != <i32>BitmapMode.FullColor) this.shown ^= 1;
    bitmapLayer.show(currentMode, this.shown);
  }

  /** The pages lie where the tiles on screen do, so those must be hidden first. */
  private takeOver(mode: BitmapMode): void {
    currentMode = mode;
    waitForVBlank(hideEverything.index);
    prepare(this.first, BACKGROUND_VRAM);
    if (mode != BitmapMode.FullColor) prepare(this.second, BACKGROUND_VRAM + SECOND_PAGE);
    this.shown = 0;
    this.isDrawnOn = false;
    this.isNew = true;
  }

  writeSettings(): void {
    if (currentMode == <i32>BitmapMode.Paletted) this.page.palette.upload();
    if (currentMode == <i32>BitmapMode.Small) {
      write32(BG2PA + 8, (SMALL_WIDTH - SCREEN_WIDTH) << 7);
      write32(BG2PA + 12, (SMALL_HEIGHT - SCREEN_HEIGHT) << 7);
    }
    this.isInPicture = this.isDrawnOn = this.isNew = false;
  }
}

function prepare(page: Page, address: usize): void {
  const isSmall = currentMode == <i32>BitmapMode.Small;
  page.address = address;
  page.width = isSmall ? SMALL_WIDTH : SCREEN_WIDTH;
  page.height = isSmall ? SMALL_HEIGHT : SCREEN_HEIGHT;
  page.isPaletted = currentMode == <i32>BitmapMode.Paletted;
  page.clear(0);
}
