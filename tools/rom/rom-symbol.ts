/** What an asset takes when it is shown alone: all the layers of a level or an image, or a sprite's largest frame. */
export interface VideoNeed {
  memory: "background" | "sprite";
  bytes: number;
}

/** A piece of constant data in ROM. It is word-aligned, and left out of the ROM when nothing refers to it. */
export interface RomSymbol {
  /**
   * Any unique text. A game reaches the symbol `levels.meadow` through
   * `export declare namespace levels { const meadow: Level; }` in the generated `assets.ts`.
   */
  name: string;
  bytes: Uint8Array;
  /** Words of `bytes` that the linker replaces with another symbol's address, plus `addend`. */
  pointers: readonly { offset: number; target: string; addend?: number }[];
  /** On the record that a game names: the file that it came from, as a path from the assets folder. */
  source?: string;
  /** Likewise, if it is art. */
  vram?: VideoNeed;
}
