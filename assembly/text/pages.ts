// What a dialogue needs of text: pages, and typing that passes over tags.

import { uses } from "../graphics/features";
import { SPACE, Scratch } from "./passage";
import { TAG_START, colorAt, found, tagAt } from "./tags";
import { TextStyle } from "./text-style";

/** A text that is cut into pages one at a time, so that a long one costs no more in any frame. */
export class Pages {
  page: string = "";

  constructor(private rest: string) {}

  get isLast(): boolean {
    return this.rest.length == 0;
  }

  /**
   * Goes on to the next, of at most some lines. A blank line ends one too. A colour goes on from page to page.
   * @rom
   */
  turn(style: TextStyle, lines: i32): void {
    const text = this.rest;
    const passage = Scratch.passage;
    passage.set(text, 0, style, max(lines, 1));
    let last = 0;
    while (last + 1 < passage.lineCount && !passage.isBlank(last + 1)) last++;
    const end = passage.endOf(last);
    let next = end;
    while (next < text.length && text.charCodeAt(next) <= SPACE) next++;
    const color = uses.textTags && next < text.length ? colorAt(text, end, style.tags) : null;
    this.page = text.slice(0, end);
    this.rest = color ? `<${color.name}>${text.slice(next)}` : text.slice(next);
  }
}

/** The `count` that shows one more character or icon than this one does. */
export function typeOneMore(text: string, count: i32, style: TextStyle): i32 {
  count = pastColors(text, count, style);
  const isIcon = uses.textTags && text.charCodeAt(count) == TAG_START && tagAt(text, count, style.tags) !== null;
  return pastColors(text, isIcon ? found.end : min(count + 1, text.length), style);
}

function pastColors(text: string, count: i32, style: TextStyle): i32 {
  while (uses.textTags && text.charCodeAt(count) == TAG_START) {
    const tag = tagAt(text, count, style.tags);
    if (tag === null || tag.icon !== null) break;
    count = found.end;
  }
  return count;
}
