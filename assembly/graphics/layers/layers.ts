import { usesAffineLayers, usesPaletteZones } from "../../assets/features";
import { FULL_PARALLAX, Layer } from "../../assets/level";
import { SHOW_BACKGROUND } from "../../hardware/display";
import { crash } from "../../hardware/runtime";
import { placeAffineLayer } from "./affine-layers";
import { heldFrames, usesHeldFrames } from "../animation-time";
import { Background, HARDWARE_BACKGROUNDS, enableOwnBackgrounds, usesOwnBackgrounds } from "./background";
import { backgroundAt, backgrounds, layOutBackgrounds } from "./background-layout";
import { lookAt, orderLayers, usesLooks } from "./layer-look";
import { OwnBackground } from "./own-background";
import { backgroundPalettes } from "../palettes/palette-memory";
import { Style } from "../style";
import { styleLayer } from "./styled-layers";
import { usesStyles, usesTileEdits } from "../switches";
import { TileEdits, isEditable } from "./tile-edits";
import { chooseZoneColors, uploadZoneColors } from "./zone-colors";

/** In a game that never sets it, the compiler removes all the code that it guards. */
export let usesLayers = false;

let layersDrawn = 0;
export let layersShown = 0;
let hasNewLayer = false;
/** By depth: how far a layer's animated tiles are behind the frame count. */
const heldFramesAt = new StaticArray<i32>(HARDWARE_BACKGROUNDS);

function scrolled(camera: i32, parallax: i32): i32 {
  return parallax == FULL_PARALLAX ? camera : <i32>((<i64>camera * parallax) >> 16);
}

function claimBackground(layer: Layer, edits: TileEdits | null): Background {
  usesLayers = true;
  const depth = layersDrawn++;
  if (depth == HARDWARE_BACKGROUNDS) {
    crash(
      "Out of backgrounds: %d layers are drawn since the last commit(), and the limit is %d",
      depth + 1,
      HARDWARE_BACKGROUNDS,
      0,
    );
  }
  if (unchecked(backgrounds[depth]) === null) backgrounds[depth] = new Background(depth);
  const background = backgroundAt(depth);
  if (usesTileEdits && background.followEdits(edits !== null && isEditable(layer) ? edits : null)) hasNewLayer = true;
  if (usesLooks()) lookAt(depth).reset(layer);
  if (background.shown !== layer) hasNewLayer = true;
  background.wanted = layer;
  return background;
}

/** Adds a layer in front of the others, as seen from a top-left corner at a pixel of the level. It returns its depth. */
export function drawLayer(layer: Layer, cameraX: i32, cameraY: i32, edits: TileEdits | null, style: Style | null): i32 {
  const background = claimBackground(layer, edits);
  if (usesOwnBackgrounds) background.wantedOwner = null;
  if (usesHeldFrames) heldFramesAt[background.depth] = heldFrames;
  if (usesPaletteZones) chooseZoneColors(layer.tileset, cameraX, cameraY);
  background.x = scrolled(cameraX, layer.parallaxX) - layer.x;
  background.y = scrolled(cameraY, layer.parallaxY) - layer.y;
  if (usesAffineLayers && layer.isAffine)
    placeAffineLayer(background.depth, background.x, background.y, usesStyles ? style : null);
  if (usesStyles && style !== null) styleLayer(background.depth, layer, style);
  return background.depth;
}

/**
 * Adds a background that is no asset in front of the others, at most once in a picture. The pixel `x`, `y` of its map,
 * which wraps round after 256, is at the screen's top-left corner.
 */
export function drawOwnLayer(owner: OwnBackground, x: i32, y: i32, style: Style | null = null): void {
  if (usesStyles && style !== null && style.isInvisible) return;
  enableOwnBackgrounds();
  const background = claimBackground(owner.layer, null);
  background.wantedOwner = owner;
  background.x = x;
  background.y = y;
  if (usesStyles && style !== null) styleLayer(background.depth, owner.layer, style);
  owner.queueUpload();
  owner.palette.queueUpload();
}

/** Ends the picture, and returns the bits of DISPCNT that show its layers. */
export function finishLayers(): u32 {
  const count = layersDrawn;
  const control = usesLooks() ? followLooks(count) : 0;
  if (hasNewLayer || count != layersShown) layOutBackgrounds(count);
  for (let depth = 0; depth < count; depth++) backgroundAt(depth).prepare();
  layersShown = count;
  layersDrawn = 0;
  hasNewLayer = false;
  return usesLooks() ? control : (((1 << count) - 1) << (HARDWARE_BACKGROUNDS - count)) * SHOW_BACKGROUND;
}

function followLooks(count: i32): u32 {
  for (let depth = 0; depth < count; depth++) {
    if (!lookAt(depth).needsLayout()) continue;
    backgroundAt(depth).shown = null;
    hasNewLayer = true;
  }
  return orderLayers(count);
}

/** Writes the finished picture's scroll positions and palettes. Call it in VBlank. */
export function uploadLayerSettings(): void {
  for (let depth = 0; depth < layersShown; depth++) backgroundAt(depth).writeRegisters();
  backgroundPalettes.upload();
  if (usesPaletteZones) uploadZoneColors();
}

/** Copies the finished picture's tiles and cells. Call it in VBlank. */
export function uploadLayerTiles(time: i32): void {
  for (let depth = 0; depth < layersShown; depth++) {
    backgroundAt(depth).upload(usesHeldFrames ? time - heldFramesAt[depth] : time);
  }
}
