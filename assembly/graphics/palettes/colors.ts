import { Palette } from "../../assets/palette";
import { Fixed } from "../../math/fixed";
import { clamp } from "../../math/scalars";
import { mixConsoleColors, toConsoleColor } from "./color";
import { uses } from "../features";
import { OwnPalette } from "./own-palette";
import { PaletteCopies, PaletteCopy } from "./palette-copies";

function weightOf(amount: Fixed): u32 {
  return clamp<i32>((Fixed.raw(amount) + 4) >> 3, 0, 32);
}

/**
 * Changes to the colours of whatever is drawn with it, as `style.colors`, and of nothing else. A colour is named by the
 * 0xRRGGBB that it has in the source art. A change stays until another is made to that colour, or `reset`.
 */
export class Colors {
  /** For each change, a console colour in the upper half and what it becomes in the lower. */
  private readonly changes: u32[] = [];
  /** A weight in the upper half, and the colour that all are blended with in the lower. */
  private wash: u32 = 0;
  private revision: i32 = 0;
  private readonly copies: PaletteCopies = new PaletteCopies();

  constructor() {
    uses.colors = true;
  }

  /** Shows `color` as `replacement`. */
  replace(color: u32, replacement: u32): void {
    this.change(toConsoleColor(color), toConsoleColor(replacement));
  }

  /** Shows `color` mixed with `toward`, by an `amount` from 0 to 1. */
  blend(color: u32, toward: u32, amount: Fixed): void {
    const source = toConsoleColor(color);
    this.change(source, mixConsoleColors(source, toConsoleColor(toward), weightOf(amount)));
  }

  /** Mixes every colour with `toward`, by an `amount` from 0 to 1, after the other changes. */
  blendAll(toward: u32, amount: Fixed): void {
    const wash = (weightOf(amount) << 16) | toConsoleColor(toward);
    if (wash != this.wash) this.revision++;
    this.wash = wash;
  }

  /** Moves each colour of a ring `steps` places on. With a rising count, such as `frameCount() / 8`, they flow. */
  cycle(ring: u32[], steps: i32): void {
    const count = ring.length;
    if (count == 0) return;
    let to = steps % count;
    if (to < 0) to += count;
    for (let from = 0; from < count; from++) {
      this.replace(ring[to], ring[from]);
      if (++to == count) to = 0;
    }
  }

  /** Undoes every change. */
  reset(): void {
    this.changes.length = 0;
    this.wash = 0;
    this.revision++;
  }

  /** @internal What the picture being drawn uses in place of `source`, whose colours lie at `sourceColors`. */
  appliedTo(source: Palette, sourceColors: usize): OwnPalette {
    const copy = this.copies.find(source, sourceColors, this.revision);
    if (copy.isStale) this.fill(copy);
    // The game may let go of this object before the commit.
    copy.queueUpload();
    return copy;
  }

  private change(color: u32, replacement: u32): void {
    const changes = this.changes;
    const change = (color << 16) | replacement;
    const index = this.indexOf(color);
    if (index < 0) changes.push(change);
    else if (changes[index] == change) return;
    else changes[index] = change;
    this.revision++;
  }

  private indexOf(color: u32): i32 {
    const changes = this.changes;
    let index = changes.length - 1;
    while (index >= 0 && unchecked(changes[index]) >> 16 != color) index--;
    return index;
  }

  private fill(copy: PaletteCopy): void {
    const wash = this.wash;
    for (let entry = <i32>copy.source.bankCount * 16 - 1; entry >= 0; entry--) {
      let color = <u32>load<u16>(copy.sourceColors + entry * 2);
      const index = this.indexOf(color);
      if (index >= 0) color = this.changes[index] & 0xffff;
      copy.setColor(entry, wash >> 16 == 0 ? color : mixConsoleColors(color, wash & 0xffff, wash >> 16));
    }
    copy.noteChange();
  }
}
