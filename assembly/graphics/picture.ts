// The phases of a commit. Drawing only notes what a picture wants; here it is fitted to the console and shown.

import { HARDWARE_LAYERS } from "../assets/video-memory";
import { SHOW_SPRITES, isBlanked, showLayers } from "../hardware/display";
import { BACKGROUND_PALETTE, write16 } from "../hardware/memory";
import { waitForVBlank } from "../hardware/runtime";
import { bitmapLayer } from "./bitmap-mode";
import { blending } from "./effects/blending";
import { mosaic } from "./effects/mosaic";
import { scanlineTable } from "./effects/scanline-table";
import { windows } from "./effects/windows";
import { uses } from "./features";
import { layers } from "./layers/layers";
import { Overflow, reportOverflow } from "./overflow";
import { countPicture } from "./picture-count";
import { spriteLoader } from "./sprites/sprite-loader";
import { sprites } from "./sprites/sprites";
import { clearUploads, writeQueuedSettings } from "./uploads";

let displayControl: u32 = 0;
let backdrop: u32 = 0;

/** `color` is from `toConsoleColor`. */
export function setBackdrop(color: u32): void {
  backdrop = color;
}

export function commitPicture(): void {
  displayControl = fit();
  waitForVBlank(present.index);
  if ((uses.sprites || uses.layers) && isBlanked()) waitForRest();
  if (uses.uploads) clearUploads();
  countPicture();
}

/** Shares out the console, while the last picture is still shown. Returns the bits of DISPCNT for the new one. */
function fit(): u32 {
  let control: u32 = 0;
  // Text adds a layer, and if that finds no place it adds sprites.
  if (uses.ownLayer) layers.paintOwn();
  if (uses.layers) control = layers.finish(bitmapLayer.isDrawn ? 0 : HARDWARE_LAYERS);
  if (uses.styles && blending.isOverflowing) blending.compromise();
  if (uses.sprites) {
    sprites.finish();
    control |= SHOW_SPRITES;
  }
  if (uses.layers) layers.loadUnseen(uses.sprites ? spriteLoader.cycles : 0);
  if (uses.bitmap) control |= bitmapLayer.finish();
  if (uses.effects) {
    layers.finishEffects();
    control |= windows.finish();
  }
  return control;
}

/** The VBlank job. Tiles and cells go last, as they alone can be written later with the layers hidden. */
function present(): void {
  reveal();
  if (uses.sprites) sprites.writeSettings();
  if (uses.layers) layers.writeSettings();
  if (uses.bitmap) bitmapLayer.writeSettings(displayControl);
  if (uses.uploads) writeQueuedSettings();
  // After the palettes, since the backdrop is the first bank's transparent colour.
  write16(
    BACKGROUND_PALETTE,
    uses.scanlines && scanlineTable.plainBackdrop >= 0 ? scanlineTable.plainBackdrop : backdrop,
  );
  if (uses.effects) {
    blending.write();
    mosaic.write();
    windows.write();
  }
  if (uses.scanlines) scanlineTable.start();
  if (uses.sprites) sprites.writeTiles();
  if (uses.layers) layers.writeTiles();
}

function reveal(): void {
  showLayers(displayControl);
}

/** VBlank has run out, so the backdrop is shown alone while the rest is written. */
function waitForRest(): void {
  const message =
    "Too many new tiles: they fit neither beside the last picture's nor in %d VBlank, so the backdrop shows for a frame";
  reportOverflow(Overflow.NewTiles, message, 1);
  waitForVBlank(reveal.index);
}
