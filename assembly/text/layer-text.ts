// Compares each picture's text with the last one's, call by call, and paints again only the cells that differ.

import { toConsoleColor } from "../graphics/palettes/color";
import { drawOwnLayer } from "../graphics/layers/layers";
import { Passage } from "./passage";
import { Cells, TextCanvas } from "./text-canvas";
import { TextColors } from "./text-colors";
import { TextStyle } from "./text-style";
import { paintPassage } from "./tile-painter";

class Entry {
  readonly passage: Passage = new Passage();
  /** The cells that it has painted. */
  readonly footprint: Cells = new Cells();
  x: i32 = 0;
  y: i32 = 0;
  ink: u64 = 0;
  count: i32 = 0;
  painted: i32 = 0;
}

class TextLayer {
  private readonly entries: Entry[] = [];
  private drawn: i32 = 0;
  private shown: i32 = 0;
  /** The cells that hold text which has gone. */
  private readonly stale: Cells = new Cells();
  /** The cells that entries have painted over while the picture is finished. */
  private readonly fresh: Cells = new Cells();
  private readonly unneeded: Cells = new Cells();

  constructor(
    private readonly colors: TextColors,
    private readonly canvas: TextCanvas,
  ) {}

  draw(text: string | null, value: i64, x: i32, y: i32, style: TextStyle, count: i32): i32 {
    if (this.drawn == this.entries.length) this.entries.push(new Entry());
    const entry = unchecked(this.entries[this.drawn++]);
    const passage = entry.passage;
    const font = style.font;
    const ink = font.palette ? this.colors.valuesOf(font) : <u64>this.colors.valueOf(toConsoleColor(style.color));
    const isSame = passage.matches(text, value, style);
    if (!isSame) passage.set(text, value, style);
    entry.count = passage.limit(count);
    if (!isSame || x != entry.x || y != entry.y || ink != entry.ink || entry.count < entry.painted) this.remove(entry);
    entry.x = x;
    entry.y = y;
    entry.ink = ink;
    return passage.width;
  }

  private remove(entry: Entry): void {
    this.stale.addAll(entry.footprint);
    entry.footprint.clear();
    entry.passage.rewind();
    entry.painted = 0;
  }

  finish(): void {
    const drawn = this.drawn;
    for (let index = drawn; index < this.shown; index++) this.remove(this.entries[index]);
    this.shown = drawn;
    this.drawn = 0;
    if (drawn == 0) return;

    const stale = this.stale;
    if (!stale.isEmpty) this.canvas.erase(stale);
    for (let index = 0; index < drawn; index++) {
      const entry = unchecked(this.entries[index]);
      if (!stale.isEmpty && entry.footprint.overlaps(stale)) {
        entry.passage.rewind();
        this.paint(entry, entry.painted, stale, this.unneeded);
      }
      if (entry.count == entry.painted) continue;
      this.paint(entry, entry.count, null, this.fresh);
      entry.painted = entry.count;
      entry.footprint.addAll(this.fresh);
      // Later text is in front, so it must be painted again here.
      stale.addAll(this.fresh);
      this.fresh.clear();
    }
    stale.clear();
    drawOwnLayer(this.canvas, 0, 0);
  }

  private paint(entry: Entry, count: i32, clip: Cells | null, footprint: Cells): void {
    this.canvas.clip = clip;
    this.canvas.footprint = footprint;
    paintPassage<TextCanvas>(this.canvas, entry.passage, count, entry.x, entry.y, entry.ink);
  }
}

/** Being lazy, it adds nothing to the build of a game without text. */
class Shared {
  @lazy static layer: TextLayer | null = null;
}

/** Adds the picture's text, if it has any, in front of its other layers. Null in a game without text on a layer. */
export let finishLayerText: (() => void) | null = null;

/** Draws `text`, or `value` if that is null, and returns its width. */
export function drawLayerText(text: string | null, value: i64, x: i32, y: i32, style: TextStyle, count: i32): i32 {
  if (Shared.layer === null) {
    const colors = new TextColors();
    Shared.layer = new TextLayer(colors, new TextCanvas(colors));
    finishLayerText = finish;
  }
  return changetype<TextLayer>(Shared.layer).draw(text, value, x, y, style, count);
}

function finish(): void {
  changetype<TextLayer>(Shared.layer).finish();
}
