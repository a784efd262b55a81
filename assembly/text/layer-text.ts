// Compares each picture's text and windows with the last one's, call by call, and paints again only the cells that differ.

import { uses } from "../graphics/features";
import { layers } from "../graphics/layers/layers";
import { Cells } from "./cells";
import { coverSprites, drawIcons, drawWaitingSprites } from "./icons";
import { Panel } from "./panel";
import { Passage } from "./passage";
import { TextCanvas } from "./text-canvas";
import { TextColors } from "./text-colors";
import { TextStyle } from "./text-style";
import { paintPassage } from "./tile-painter";
import { paintTrimmed } from "./trim";
import { WindowStyle } from "./window-style";

/** Some text, or a window, which counts as one unit. */
class Entry {
  readonly passage: Passage = new Passage();
  /** The cells that it has painted. */
  readonly footprint: Cells = new Cells();
  x: i32 = 0;
  y: i32 = 0;
  ink: u64 = 0;
  trim: i32 = 0;
  isWindow: boolean = false;
  panel: Panel | null = null;
  count: i32 = 0;
  painted: i32 = 0;
}

class TextLayer extends TextCanvas {
  private readonly entries: Entry[] = [];
  private drawn: i32 = 0;
  private shown: i32 = 0;
  /** The cells that hold text which has gone. */
  private readonly stale: Cells = new Cells();
  /** The cells that entries have painted over while the picture is finished. */
  private readonly fresh: Cells = new Cells();
  private readonly unneeded: Cells = new Cells();

  constructor() {
    super(new TextColors());
  }

  draw(text: string | null, value: i64, x: i32, y: i32, style: TextStyle, count: i32): i32 {
    const entry = this.next();
    const passage = entry.passage;
    const ink = this.colors.inkOf(style);
    const trim = style.hasTrim ? this.colors.trimOf(style) : 0;
    const isSame = passage.matches(text, value, style);
    if (!isSame) passage.set(text, value, style);
    entry.count = passage.limit(count);
    const looksSame = ink == entry.ink && trim == entry.trim && !(uses.textWindows && entry.isWindow);
    if (!isSame || !looksSame || x != entry.x || y != entry.y || entry.count < entry.painted) this.remove(entry);
    if (uses.textTags && passage.hasTags) {
      if (this.colors.tint(passage)) this.remove(entry);
      if (uses.textIcons) drawIcons(passage, x, y, count, true, null);
    }
    entry.x = x;
    entry.y = y;
    entry.ink = ink;
    entry.trim = trim;
    entry.isWindow = false;
    return passage.width;
  }

  drawWindow(x: i32, y: i32, width: i32, height: i32, style: WindowStyle): void {
    uses.textWindows = true;
    if (uses.layerSprites) coverSprites(x, y, width, height);
    const entry = this.next();
    if (entry.panel === null) entry.panel = new Panel();
    if (entry.panel!.set(style.skin, x, y, width, height, this.colors) || !entry.isWindow) this.remove(entry);
    entry.isWindow = true;
    entry.count = 1;
  }

  @inline private next(): Entry {
    if (this.drawn == this.entries.length) this.addEntry();
    return unchecked(this.entries[this.drawn++]);
  }

  /** @rom */
  private addEntry(): void {
    this.entries.push(new Entry());
  }

  private remove(entry: Entry): void {
    this.stale.addAll(entry.footprint);
    entry.footprint.clear();
    entry.painted = 0;
  }

  paint(): boolean {
    if (uses.layerSprites) drawWaitingSprites();
    const drawn = this.drawn;
    for (let index = drawn; index < this.shown; index++) this.remove(this.entries[index]);
    this.shown = drawn;
    this.drawn = 0;
    if (drawn == 0) return false;

    const stale = this.stale;
    if (!stale.isEmpty) this.erase(stale);
    for (let index = 0; index < drawn; index++) {
      const entry = unchecked(this.entries[index]);
      if (!stale.isEmpty && entry.footprint.overlaps(stale))
        this.paintEntry(entry, 0, entry.painted, stale, this.unneeded);
      if (entry.count == entry.painted) continue;
      this.paintEntry(entry, entry.painted, entry.count, null, this.fresh);
      entry.painted = entry.count;
      entry.footprint.addAll(this.fresh);
      // Later text is in front, so it must be painted again here.
      stale.addAll(this.fresh);
      this.fresh.clear();
    }
    stale.clear();
    return true;
  }

  protected addPainted(cells: Cells): void {
    for (let index = 0; index < this.shown; index++) cells.addAll(this.entries[index].footprint);
  }

  private paintEntry(entry: Entry, from: i32, count: i32, clip: Cells | null, footprint: Cells): void {
    this.clip = clip;
    this.footprint = footprint;
    if (uses.textWindows && entry.isWindow) {
      entry.panel!.paint(this);
    } else if (uses.textTrim && entry.trim != 0) {
      paintTrimmed<TextLayer>(this, entry.passage, from, count, entry.x, entry.y, entry.ink, entry.trim);
    } else {
      if (from == 0) entry.passage.rewind();
      paintPassage<TextLayer>(this, entry.passage, count, entry.x, entry.y, entry.ink);
    }
  }
}

function textLayer(): TextLayer {
  if (layers.own === null) makeTextLayer();
  return changetype<TextLayer>(layers.own);
}

/** @rom */
function makeTextLayer(): void {
  layers.own = new TextLayer();
}

/** Draws `text`, or `value` if that is null, and returns its width. */
export function drawLayerText(text: string | null, value: i64, x: i32, y: i32, style: TextStyle, count: i32): i32 {
  return textLayer().draw(text, value, x, y, style, count);
}

export function drawWindow(x: i32, y: i32, width: i32, height: i32, style: WindowStyle): void {
  textLayer().drawWindow(x, y, width, height, style);
}
