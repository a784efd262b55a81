// Colours and icons within a line, written as `<gold>key</gold>` and `<coin>`.

import { Sprite } from "../assets/sprite";

export const TAG_START = 60;
const TAG_END = 62;
export const SLASH = 47;
/** With the style's own, these are all that a palette bank holds. */
const MOST_COLORS = 14;

/** One of a style's tags, and the rest of them. */
export class Tag {
  /** A console colour. */
  color: u32 = 0;

  constructor(
    readonly name: string,
    readonly icon: Sprite | null,
    readonly next: Tag | null,
  ) {}

  /** Pixels that the pen moves. */
  get advance(): i32 {
    const icon = this.icon;
    return icon ? icon.frameAt(0).width + 1 : 0;
  }
}

/** The list with a tag of this name and icon. It has a new head if lines must be laid out again. */
export function withTag(first: Tag | null, name: string, icon: Sprite | null, color: u32): Tag {
  // A newer tag hides an older one of its name.
  let known = first;
  while (known !== null && known.name != name) known = known.next;
  if (known !== null && known.icon === icon) {
    known.color = color;
    return first!;
  }
  const added = new Tag(name, icon, first);
  added.color = color;
  return added;
}

/**
 * `charCodeAt`, without a call.
 * @inline
 */
function unitAt(text: string, index: i32): i32 {
  return index < text.length ? <i32>load<u16>(changetype<usize>(text) + index * 2) : -1;
}

/** The tag that `tagAt` last found: the unit after it, and whether it closes a colour. */
export namespace found {
  // oxlint-disable prefer-const -- The linter does not follow a namespace's variables.
  export let end = 0;
  export let closes = false;
}

/**
 * The tag whose "<" is at an index. What is not a known tag is plain text.
 * @rom
 */
export function tagAt(text: string, index: i32, first: Tag | null): Tag | null {
  const closes = unitAt(text, index + 1) == SLASH;
  const start = index + 1 + i32(closes);
  const initial = unitAt(text, start);
  for (let each = first; each !== null; each = each!.next) {
    const tag: Tag = each;
    const name = tag.name;
    if (unitAt(name, 0) != initial) continue;
    let same = 0;
    while (same < name.length && unitAt(text, start + same) == unitAt(name, same)) same++;
    if (same < name.length || (closes && tag.icon !== null)) continue;
    let end = start + same;
    if (tag.icon !== null && unitAt(text, end) == SLASH) end++;
    if (unitAt(text, end) != TAG_END) continue;
    found.end = end + 1;
    found.closes = closes;
    return tag;
  }
  return null;
}

/**
 * The colour that is open at an index.
 * @rom
 */
export function colorAt(text: string, index: i32, first: Tag | null): Tag | null {
  let open: Tag | null = null;
  for (let at = 0; at < index; at++) {
    const tag = unitAt(text, at) == TAG_START ? tagAt(text, at, first) : null;
    if (tag !== null && tag.icon === null) open = found.closes ? null : tag;
  }
  return open;
}

/** The tags that one passage has. */
export class Marks {
  readonly colors: Tag[] = [];
  /** A nibble for each of them, from the second up: the pixel value that it is painted with. */
  values: u64 = 0;
  readonly icons: Tag[] = [];
  /** For each icon, the index of its tag, and the pen's x and y there. */
  readonly places: i32[] = [];

  clear(): void {
    this.colors.length = this.icons.length = this.places.length = 0;
  }

  /** The place of a colour in `values`, or 0 for the style's own. */
  tintOf(tag: Tag | null): i32 {
    if (tag === null) return 0;
    const tint = this.colors.indexOf(tag) + 1;
    return tint > 0 || this.colors.length == MOST_COLORS ? tint : this.colors.push(tag);
  }

  /** Icons come in order, and again each time that the passage is painted. */
  noteIcon(tag: Tag, index: i32, x: i32, y: i32): void {
    const places = this.places;
    if (places.length > 0 && places[places.length - 3] >= index) return;
    this.icons.push(tag);
    places.push(index);
    places.push(x);
    places.push(y);
  }
}
