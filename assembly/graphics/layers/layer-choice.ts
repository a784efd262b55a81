// Chooses which of a picture's layers are shown, and how they hold their colours. Usually that is all of them, each with
// banks of its own.

import { BACKGROUND_BYTES, HARDWARE_LAYERS, PALETTE_BANKS } from "../../assets/video-memory";
import { uses } from "../features";
import { Overflow, reportOverflow } from "../overflow";
import { layerPalettes, maySharePalettes } from "../palettes/palette-memory";
import { MOST_COLORS, Sharing } from "../palettes/shared-palette";
import { LayerDraw, MOST_DRAWS } from "./layer-draw";
import { memoryPlan } from "./memory-plan";

/** The picture's layers, from back to front. Each is made when a picture first needs it. */
export const draws = new StaticArray<LayerDraw | null>(MOST_DRAWS);

export function drawAt(index: i32): LayerDraw {
  return changetype<LayerDraw>(unchecked(draws[index]));
}

/** Sets of layers have a bit for each draw. */
export class LayerChoice {
  /** Whether the picture is not quite what was asked for, so that `report` has something to say. */
  isShort: boolean = false;
  /** Whether a layer whose tiles lie in RAM has found no place. */
  lacksOwnLayer: boolean = false;
  /** The backgrounds that were asked for, if too many, and the limit. */
  private backgroundsWanted: i32 = 0;
  private limit: i32 = 0;
  private bytesWanted: i32 = 0;
  private colorsWanted: i32 = 0;

  /** Leaves in `memoryPlan` what fits of the first `count` draws, in at most `limit` backgrounds. */
  choose(count: i32, limit: i32): void {
    this.isShort = this.lacksOwnLayer = false;
    this.limit = limit;
    const all = (1 << count) - 1;
    if (!(this.plan(all) && memoryPlan.fitColors(Sharing.None) && memoryPlan.fitTiles())) this.makeDo(all, count);
  }

  /** @rom */
  private makeDo(set: i32, count: i32): void {
    this.backgroundsWanted = this.bytesWanted = this.colorsWanted = 0;
    if (count > 0 && drawAt(count - 1).isOwn) {
      if (this.fits(set, Sharing.Wide)) return;
      // It can be drawn just as well with sprites, so nothing else gives way to it.
      this.isShort = this.lacksOwnLayer = true;
      set >>= 1;
    }
    if (backgroundsFor(set) > this.limit) this.backgroundsWanted = backgroundsFor(set);
    while (!this.fits(set, Sharing.Nearest)) {
      if (this.plan(set) && !this.tilesFit() && this.bytesWanted == 0) this.bytesWanted = memoryPlan.leastBytes;
      set &= ~this.leastMissed(set);
      this.isShort = true;
    }
    if (layerPalettes.way == Sharing.None || !layerPalettes.sharing.approximates) return;
    this.colorsWanted = memoryPlan.countColors();
    this.isShort = true;
  }

  /** Starts a plan, if there are backgrounds enough. */
  private plan(set: i32): boolean {
    if (backgroundsFor(set) > this.limit) return false;
    memoryPlan.count = 0;
    for (let index = 0; set >> index != 0; index++) if ((set >> index) & 1) memoryPlan.add(drawAt(index));
    return true;
  }

  private tilesFit(): boolean {
    memoryPlan.forgetColors();
    return memoryPlan.fitTiles();
  }

  private fits(set: i32, lastWay: Sharing): boolean {
    if (!this.plan(set) || !this.tilesFit()) return false;
    if (memoryPlan.fitColors(Sharing.None)) return true;
    if (!maySharePalettes()) return false;
    for (let way = memoryPlan.countColors() > MOST_COLORS ? Sharing.NearestWide : Sharing.Gaps; way <= lastWay; way++) {
      if (memoryPlan.fitColors(way) && memoryPlan.fitTiles()) return true;
    }
    return false;
  }

  /**
   * The layer to leave out. The hindmost hides the backdrop and the foremost is likely a panel, so it is the one between
   * them with the fewest tiles, or the fewest of those whose going is enough.
   */
  private leastMissed(set: i32): i32 {
    let best = 0;
    let least = i32.MAX_VALUE;
    for (let index = 0; set >> index != 0; index++) {
      const bit = 1 << index;
      if ((set & bit) == 0) continue;
      const draw = drawAt(index);
      let loss = draw.layer.peakTiles;
      if ((set & (bit - 1)) == 0 || draw.isFloor) loss += 2 << 12;
      else if (set >> index == 1) loss += 1 << 12;
      if (!this.plan(set & ~bit) || !this.tilesFit()) loss += 4 << 12;
      if (loss >= least) continue;
      least = loss;
      best = bit;
    }
    return best;
  }

  /**
   * Call it in each picture that is short. `dropped` counts the layers that were drawn past `MOST_DRAWS`.
   * @rom
   */
  report(dropped: i32): void {
    if (this.backgroundsWanted > 0) {
      const message = "Too many layers: the picture needs %d and the limit is %d, so some are left out";
      reportOverflow(Overflow.Layers, message, this.backgroundsWanted + dropped, this.limit);
    }
    if (this.bytesWanted > 0) {
      const message = "Too many layer tiles: the picture needs %d bytes and the limit is %d, so layers are left out";
      reportOverflow(Overflow.LayerTiles, message, this.bytesWanted, BACKGROUND_BYTES);
    }
    if (this.colorsWanted > MOST_COLORS) {
      const message = "Too many layer colours: the picture has %d and the limit is %d, so some take the nearest";
      reportOverflow(Overflow.LayerColors, message, this.colorsWanted, MOST_COLORS);
    } else if (this.colorsWanted > 0) {
      const message = "Too many layer colours: the picture's %d do not fall into %d banks, so some take the nearest";
      reportOverflow(Overflow.LayerColors, message, this.colorsWanted, PALETTE_BANKS);
    }
    if (uses.ownLayer && this.lacksOwnLayer) {
      const message =
        "Too little room for a text layer: %d of %d backgrounds and %d bytes are in use, so it is drawn with sprites";
      reportOverflow(
        Overflow.OwnLayer,
        message,
        memoryPlan.count,
        min(this.limit, HARDWARE_LAYERS),
        memoryPlan.leastBytes,
      );
    }
  }
}

/** An affine layer takes two. */
function backgroundsFor(set: i32): i32 {
  let count = 0;
  for (let index = 0; set >> index != 0; index++) if ((set >> index) & 1) count += drawAt(index).isAffine ? 2 : 1;
  return count;
}

export const layerChoice = new LayerChoice();
