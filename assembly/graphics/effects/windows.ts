// The console has two windows with edges and one shaped by sprites. Here they all make one area, with an inside and an
// outside.

import { WIN0H } from "../../hardware/addresses";
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../hardware/display";
import { write32 } from "../../hardware/memory";
import { clamp } from "../../math/scalars";
import { crash } from "../../hardware/runtime";
import { ScanlineEffect, claimScanlines, openScanlineTable } from "./scanline-table";
import { enableScanlines } from "../switches";

/** A part of the screen, as the picture's windows divide it. */
export enum Region {
  Everywhere,
  /** In any of the windows; nowhere if there are none. */
  Inside,
  Outside,
}

const WINDOWS = 2;
const SHOW_WINDOW: u32 = 0x2000;
const SHOW_SPRITE_WINDOW: u32 = 0x8000;
/** What a region can be given, after a bit for each background. */
export const SPRITES_BIT: u32 = 0x10;
export const MIXER_BIT: u32 = 0x20;

let windowsInUse = 0;
/** A halfword for each window. */
let sides: u32 = 0;
let ends: u32 = 0;
/** A bit for each window whose sides are in the scanline table. */
let shaped = 0;
let hasSpriteWindow = false;
let hiddenInside: u32 = 0;
let hiddenOutside: u32 = 0;

const finished = new StaticArray<u32>(3);

/** The halfword for two edges, of which the second is just outside. */
function span(start: i32, end: i32, limit: i32): u32 {
  start = clamp<i32>(start, 0, limit);
  end = clamp<i32>(end, 0, limit);
  return start < end ? (start << 8) | end : 0;
}

function claimWindow(across: u32, down: u32): i32 {
  if (windowsInUse == WINDOWS) crash("Out of windows: %d are on screen, and the limit is %d", WINDOWS + 1, WINDOWS, 0);
  sides |= across << (windowsInUse * 16);
  ends |= down << (windowsInUse * 16);
  return windowsInUse++;
}

export function addRectangleWindow(x: i32, y: i32, width: i32, height: i32): void {
  const across = span(x, x + width, SCREEN_WIDTH);
  const down = span(y, y + height, SCREEN_HEIGHT);
  if (across != 0 && down != 0) claimWindow(across, down);
}

/** Adds a window on the lines from `top` to before `bottom`, and returns what `setWindowLine` needs for them. */
export function addShapedWindow(top: i32, bottom: i32): usize {
  enableScanlines();
  claimScanlines(ScanlineEffect.Windows);
  const window = claimWindow(0, span(top, bottom, SCREEN_HEIGHT));
  shaped |= 1 << window;
  return openScanlineTable(WIN0H, 4) + window * 2;
}

export function setWindowLine(window: usize, line: i32, left: i32, right: i32): void {
  if (<u32>line < <u32>SCREEN_HEIGHT) store<u16>(window + line * 4, span(left, right, SCREEN_WIDTH));
}

/** Holds the pixels whose middles lie within `radius` of the corner at `x`, `y`. */
export function addCircleWindow(x: i32, y: i32, radius: i32): void {
  radius = min(radius, 16384);
  if (radius <= 0 || span(x - radius, x + radius, SCREEN_WIDTH) == 0) return;
  if (span(y - radius, y + radius, SCREEN_HEIGHT) == 0) return;
  const window = addShapedWindow(y - radius, y + radius);
  const rows = min(radius, max(y, SCREEN_HEIGHT - y));
  let reach = radius;
  for (let row = 0; row < rows; row++) {
    while (reach > 0 && reach * (reach - 1) + row * (row + 1) >= radius * radius) reach--;
    setWindowLine(window, y + row, x - reach, x + reach);
    setWindowLine(window, y - 1 - row, x - reach, x + reach);
  }
}

export function addSpriteWindow(): void {
  hasSpriteWindow = true;
}

/** Keeps what `bits` stand for to a region. */
export function restrictTo(region: Region, bits: u32): void {
  hiddenInside = region == Region.Outside ? hiddenInside | bits : hiddenInside & ~bits;
  hiddenOutside = region == Region.Inside ? hiddenOutside | bits : hiddenOutside & ~bits;
}

/** Ends the picture, and returns the bits of DISPCNT that it needs. */
export function finishWindows(): u32 {
  if (shaped != 0 && shaped != 3) {
    const other = shaped & 1;
    const table = openScanlineTable(WIN0H, 4) + other * 2;
    for (let line = 0; line < SCREEN_HEIGHT; line++) store<u16>(table + line * 4, sides >> (other * 16));
  }
  const inside = ~hiddenInside & 0x3f;
  finished[0] = sides;
  finished[1] = ends;
  finished[2] = inside * 0x01000101 + ((~hiddenOutside & 0x3f) << 16);
  // There is an outside only while a window is on, even an empty one.
  const control =
    (windowsInUse == WINDOWS ? SHOW_WINDOW * 3 : SHOW_WINDOW) | (hasSpriteWindow ? SHOW_SPRITE_WINDOW : 0);
  const isNeeded = (hiddenInside | hiddenOutside) != 0;
  windowsInUse = shaped = 0;
  sides = ends = hiddenInside = hiddenOutside = 0;
  hasSpriteWindow = false;
  return isNeeded ? control : 0;
}

/** Call it in VBlank. */
export function writeWindows(): void {
  for (let index = 0; index < 3; index++) write32(WIN0H + index * 4, finished[index]);
}
