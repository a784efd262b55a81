// What styles and affine layers add to the backgrounds of a picture, and the order in which the console must have them.

import { usesAffineLayers } from "../../assets/features";
import { FULL_PARALLAX, Layer } from "../../assets/level";
import { SHOW_BACKGROUND } from "../../hardware/display";
import { crash } from "../../hardware/runtime";
import { OwnPalette } from "../palettes/own-palette";
import { Priority } from "../priority";
import { Scanlines } from "../effects/scanlines";
import { usesScanlines, usesStyles } from "../switches";
import { Region } from "../effects/windows";

export class LayerLook {
  /** Which of the console's backgrounds shows it. Among those of one priority, the lowest number is in front. */
  number: i32 = 0;
  priority: i32 = 0;
  isTranslucent: boolean = false;
  hasMosaic: boolean = false;
  region: Region = Region.Everywhere;
  /** What stands in for the tileset's palette. */
  palette: OwnPalette | null = null;
  shifts: Scanlines | null = null;
  isAffine: boolean = false;
  isFloor: boolean = false;

  private laidOutPalette: OwnPalette | null = null;
  private wasShifted: boolean = false;

  /** Starts a picture's look as that of a layer without a style. */
  reset(layer: Layer): void {
    const isFar = layer.parallaxX < FULL_PARALLAX && layer.cells != 0;
    this.priority = layer.foreground ? Priority.Foreground : isFar ? Priority.Back : Priority.Middle;
    this.isTranslucent = this.hasMosaic = this.isFloor = false;
    this.region = Region.Everywhere;
    this.palette = null;
    this.shifts = null;
    this.isAffine = usesAffineLayers && layer.isAffine;
  }

  /** Whether it needs other memory than in the picture before. Call it once in a picture. */
  needsLayout(): boolean {
    const isShifted = this.shifts !== null;
    const hasChanged = this.palette !== this.laidOutPalette || isShifted != this.wasShifted;
    this.laidOutPalette = this.palette;
    this.wasShifted = isShifted;
    return hasChanged;
  }
}

const looks: StaticArray<LayerLook> = [new LayerLook(), new LayerLook(), new LayerLook(), new LayerLook()];

/** Whether the game keeps looks at all. */
export function usesLooks(): boolean {
  return usesStyles || usesAffineLayers;
}

export function lookAt(depth: i32): LayerLook {
  return unchecked(looks[depth]);
}

export function isShifted(depth: i32): boolean {
  return usesStyles && usesScanlines && lookAt(depth).shifts !== null;
}

/** Gives `count` layers numbers and priorities that show them in the order drawn. It returns their bits of DISPCNT. */
export function orderLayers(count: i32): u32 {
  const control = numberLayers(count);
  // What is drawn after a foreground is one too.
  for (let depth = 1; depth < count; depth++) {
    const behind = lookAt(depth - 1).priority;
    if (behind < Priority.Middle) lookAt(depth).priority = min(lookAt(depth).priority, behind);
  }
  for (let depth = count - 1; depth > 0; depth--) {
    const look = lookAt(depth - 1);
    look.priority = min(max(look.priority, lookAt(depth).priority + stepBehind(depth)), Priority.Back);
  }
  for (let depth = 1; depth < count; depth++) {
    lookAt(depth).priority = min(lookAt(depth).priority, lookAt(depth - 1).priority - stepBehind(depth));
  }
  return control;
}

/** 1 if the layer behind this one would win a tie of priorities. */
function stepBehind(depth: i32): i32 {
  return i32(lookAt(depth - 1).number < lookAt(depth).number);
}

/** Mode 0 has four plain backgrounds. In mode 1, 0 and 1 are plain and 2 is affine. In mode 2, 2 and 3 are affine. */
function numberLayers(count: i32): u32 {
  let mode = 0;
  for (let depth = 0; depth < count; depth++) mode += i32(lookAt(depth).isAffine);
  if (mode > 2) crash("Out of affine layers: %d are drawn, and the limit is %d", mode, 2, 0);
  if (count + mode > 4) {
    crash("Out of backgrounds: %d layers, of which %d affine, and the limit is then %d", count, mode, 4 - mode);
  }
  let control: u32 = mode;
  let nextPlain = mode == 0 ? 3 : 1;
  // A floor is always background 2.
  const isSwapped = mode == 2 && lookAt(0).isFloor;
  for (let depth = 0; depth < count; depth++) {
    const look = lookAt(depth);
    if (mode == 2) look.number = isSwapped ? 2 + depth : 3 - depth;
    else look.number = look.isAffine ? 2 : nextPlain--;
    control |= SHOW_BACKGROUND << look.number;
  }
  return control;
}
