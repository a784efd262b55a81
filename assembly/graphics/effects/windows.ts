// The console has two windows with edges and one shaped by sprites. Here they all make one area, with an inside and an
// outside.

import { WIN0H } from "../../hardware/addresses";
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../hardware/display";
import { write32 } from "../../hardware/memory";
import { clamp } from "../../math/scalars";
import { uses } from "../features";
import { Overflow, blameOverflow, reportOverflow } from "../overflow";
import { ScanlineEffect, scanlineTable } from "./scanline-table";
import { Scanlines } from "./scanlines";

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

/** The halfword for two edges, of which the second is just outside; 0 if nothing lies between them. */
function span(start: i32, end: i32, limit: i32): u32 {
  start = clamp<i32>(start, 0, limit);
  end = clamp<i32>(end, 0, limit);
  return start < end ? (start << 8) | end : 0;
}

/** The least span that holds two others. */
function spanOfBoth(first: u32, second: u32): u32 {
  return min(first & 0xff00, second & 0xff00) | max(first & 0xff, second & 0xff);
}

function areaOf(across: u32, down: u32): i32 {
  return ((across & 255) - (across >> 8)) * ((down & 255) - (down >> 8));
}

function setLine(column: usize, line: i32, left: i32, right: i32): void {
  if (<u32>line < <u32>SCREEN_HEIGHT) store<u16>(column + line * 4, span(left, right, SCREEN_WIDTH));
}

export class Windows {
  hasSpriteWindow: boolean = false;
  private count: i32 = 0;
  /** A halfword for each window: the sides and the ends of the box round it. */
  private sides: u32 = 0;
  private ends: u32 = 0;
  /** A bit for each window whose sides are in the scanline table. */
  private shaped: i32 = 0;
  private hiddenInside: u32 = 0;
  private hiddenOutside: u32 = 0;

  private finishedSides: u32 = 0;
  private finishedEnds: u32 = 0;
  private finishedContents: u32 = 0;

  addRectangle(x: i32, y: i32, width: i32, height: i32): void {
    this.add(span(x, x + width, SCREEN_WIDTH), span(y, y + height, SCREEN_HEIGHT));
  }

  /** Holds the pixels whose middles lie within `radius` of the corner at `x`, `y`. */
  addCircle(x: i32, y: i32, radius: i32): void {
    radius = clamp<i32>(radius, 0, 16384);
    const column = this.addShaped(
      span(x - radius, x + radius, SCREEN_WIDTH),
      span(y - radius, y + radius, SCREEN_HEIGHT),
    );
    if (column == 0) return;
    const rows = min(radius, max(y, SCREEN_HEIGHT - y));
    let reach = radius;
    for (let row = 0; row < rows; row++) {
      while (reach > 0 && reach * (reach - 1) + row * (row + 1) >= radius * radius) reach--;
      setLine(column, y + row, x - reach, x + reach);
      setLine(column, y - 1 - row, x - reach, x + reach);
    }
  }

  addShape(lefts: Scanlines, rights: Scanlines): void {
    let top = 0;
    let bottom = SCREEN_HEIGHT;
    while (top < bottom && lefts.get(top) >= rights.get(top)) top++;
    while (top < bottom && lefts.get(bottom - 1) >= rights.get(bottom - 1)) bottom--;
    if (top == bottom) return;
    // Its box is needed only if it has to be a rectangle, so every eighth line is enough.
    let left = SCREEN_WIDTH - 1;
    let right = 1;
    for (let line = top; line < bottom; line += 8) {
      left = min(left, lefts.get(line));
      right = max(right, rights.get(line));
    }
    const column = this.addShaped(span(left, right, SCREEN_WIDTH), span(top, bottom, SCREEN_HEIGHT));
    if (column != 0)
      for (let line = top; line < bottom; line++) setLine(column, line, lefts.get(line), rights.get(line));
  }

  /** Keeps what `bits` stand for to a region. */
  restrict(region: Region, bits: u32): void {
    this.hiddenInside = region == Region.Outside ? this.hiddenInside | bits : this.hiddenInside & ~bits;
    this.hiddenOutside = region == Region.Inside ? this.hiddenOutside | bits : this.hiddenOutside & ~bits;
  }

  /** The number of the window that a box has to itself, or -1 if it has none. */
  private add(across: u32, down: u32): i32 {
    if (across == 0 || down == 0) return -1;
    const window = this.count++;
    if (window >= WINDOWS) return this.join(across, down);
    this.sides |= across << (window * 16);
    this.ends |= down << (window * 16);
    return window;
  }

  /** The window's column of the scanline table, or 0 if it is to be only the box. */
  private addShaped(across: u32, down: u32): usize {
    uses.scanlines = true;
    const window = this.add(across, down);
    if (window < 0 || !scanlineTable.claim(ScanlineEffect.Windows)) return 0;
    this.shaped |= 1 << window;
    return scanlineTable.open(WIN0H, 4) + window * 2;
  }

  /**
   * Makes one rectangle of the two boxes, among the three, that gain the least by it. Returns what `add` does.
   * @rom
   */
  private join(across: u32, down: u32): i32 {
    blameOverflow(Overflow.Windows);
    const sides = this.sides;
    const ends = this.ends;
    const first = growthOf(sides & 0xffff, ends & 0xffff, across, down);
    const second = growthOf(sides >> 16, ends >> 16, across, down);
    if (growthOf(sides & 0xffff, ends & 0xffff, sides >> 16, ends >> 16) < min(first, second)) {
      this.sides = spanOfBoth(sides & 0xffff, sides >> 16) | (across << 16);
      this.ends = spanOfBoth(ends & 0xffff, ends >> 16) | (down << 16);
      this.shaped = 0;
      return 1;
    }
    const shift: u32 = first <= second ? 0 : 16;
    const others: u32 = ~(0xffff << shift);
    this.sides = (sides & others) | (spanOfBoth((sides >> shift) & 0xffff, across) << shift);
    this.ends = (ends & others) | (spanOfBoth((ends >> shift) & 0xffff, down) << shift);
    this.shaped &= shift == 0 ? 2 : 1;
    return -1;
  }

  /** Ends the picture, and returns the bits of DISPCNT that it needs. */
  finish(): u32 {
    const count = this.count;
    if (count > WINDOWS) {
      const message = "Too many windows: the picture has %d and the limit is %d, so the nearest share a rectangle";
      reportOverflow(Overflow.Windows, message, count, WINDOWS);
    }
    if (uses.scanlines && scanlineTable.effect == ScanlineEffect.Windows) this.fillRectangles();
    const hiddenInside = this.hiddenInside;
    const hiddenOutside = this.hiddenOutside;
    this.finishedSides = this.sides;
    this.finishedEnds = this.ends;
    this.finishedContents = (~hiddenInside & 0x3f) * 0x01000101 + ((~hiddenOutside & 0x3f) << 16);
    // There is an outside only while a window is on, even an empty one.
    const control =
      (count >= WINDOWS ? SHOW_WINDOW * 3 : SHOW_WINDOW) | (this.hasSpriteWindow ? SHOW_SPRITE_WINDOW : 0);
    this.count = this.shaped = 0;
    this.sides = this.ends = this.hiddenInside = this.hiddenOutside = 0;
    this.hasSpriteWindow = false;
    return (hiddenInside | hiddenOutside) != 0 ? control : 0;
  }

  /** The table has the sides of both windows, shaped or not. */
  private fillRectangles(): void {
    for (let window = 0; window < WINDOWS; window++) {
      if ((this.shaped >> window) & 1) continue;
      const column = scanlineTable.open(WIN0H, 4) + window * 2;
      const sides = this.sides >> (window * 16);
      for (let line = 0; line < SCREEN_HEIGHT; line++) store<u16>(column + line * 4, sides);
    }
  }

  /** Call it in VBlank. */
  write(): void {
    write32(WIN0H, this.finishedSides);
    write32(WIN0H + 4, this.finishedEnds);
    write32(WIN0H + 8, this.finishedContents);
  }
}

/** The pixels that one box round two others has beyond theirs. */
function growthOf(across: u32, down: u32, otherAcross: u32, otherDown: u32): i32 {
  const whole = areaOf(spanOfBoth(across, otherAcross), spanOfBoth(down, otherDown));
  return whole - areaOf(across, down) - areaOf(otherAcross, otherDown);
}

export const windows = new Windows();
