import { Flip } from "./flip";

/** All that it takes to draw a one-part sprite again, without reading ROM. */
@unmanaged
export class Shortcut {
  /** The sprite's address, or 0. */
  key!: usize;
  /** As a number, which unlike an object is not checked at each use. */
  frame!: usize;
  attributes!: u32;
  /** An entry's, with its `packedLoad`. */
  place!: u32;
  /** Pixels from the position drawn at to the part's top-left corner, as it is and then flipped. */
  x!: i8;
  flippedX!: i8;
  y!: i8;
  flippedY!: i8;

  @inline leftFor(flip: Flip): i32 {
    return load<i8>(changetype<usize>(this) + (flip & Flip.X), offsetof<Shortcut>("x"));
  }

  @inline topFor(flip: Flip): i32 {
    return load<i8>(changetype<usize>(this) + (flip >> 1), offsetof<Shortcut>("y"));
  }
}

const BITS: usize = 6;
const COUNT = 1 << i32(BITS);
/** Addresses decide the places, so with fewer, a small edit could have two sprites push each other out all the time. */
const WAYS = 4;
const BYTES = <i32>offsetof<Shortcut>();
const records = new StaticArray<u32>((COUNT * BYTES) / 4);
/** The numbers of those that are of animations. */
const animated = new StaticArray<u8>(COUNT);

/** It is worked out for every sprite drawn, where even a multiplication would count. */
function indexOf(key: usize): i32 {
  return (<i32>((key ^ (key >> BITS)) >> 2)) & (COUNT - 1);
}

function shortcutAt(index: i32): Shortcut {
  return changetype<Shortcut>(changetype<usize>(records) + index * BYTES);
}

/**
 * The first of a key's places that holds it or is free, or else the last.
 * @inline
 */
function placeOf(key: usize): i32 {
  const first = indexOf(key);
  let way = 0;
  while (way < WAYS - 1 && shortcutAt(first ^ way).key != key && shortcutAt(first ^ way).key != 0) way++;
  return first ^ way;
}

/** A shortcut lasts until sprite memory is shared out again or, if it is of an animation, until time moves on. */
export class Shortcuts {
  private animatedCount: i32 = 0;

  /** The shortcut of a key if it is in one of its two likeliest places, or else some other. */
  @inline find(key: usize): Shortcut {
    const likeliest = shortcutAt(indexOf(key));
    return likeliest.key == key ? likeliest : shortcutAt(indexOf(key) ^ 1);
  }

  /** The same, from all of its places. */
  @inline search(key: usize): Shortcut {
    return shortcutAt(placeOf(key));
  }

  /** A shortcut for the caller to fill in. */
  make(key: usize, isAnimated: boolean): Shortcut {
    const index = placeOf(key);
    if (isAnimated && this.animatedCount == COUNT) this.forgetAnimations();
    if (isAnimated) unchecked((animated[this.animatedCount++] = <u8>index));
    shortcutAt(index).key = key;
    return shortcutAt(index);
  }

  /** Call it whenever an animation may have come to show another frame. */
  forgetAnimations(): void {
    for (let index = this.animatedCount - 1; index >= 0; index--) shortcutAt(unchecked(animated[index])).key = 0;
    this.animatedCount = 0;
  }

  forgetAll(): void {
    for (let index = 0; index < COUNT; index++) shortcutAt(index).key = 0;
  }
}

export const shortcuts = new Shortcuts();
