// oxlint-disable prefer-const -- They are set from other files, which a namespace allows.

/**
 * Each is set by the part of the API that needs it. In a game that never reaches that part, the compiler removes all the
 * code and memory that it guards. What assets need is in assets/features.ts.
 */
export namespace uses {
  export let sprites = false;
  export let layers = false;
  export let bitmap = false;
  export let styles = false;
  export let effects = false;
  export let colors = false;
  export let scanlines = false;
  export let tileEdits = false;
  export let heldFrames = false;
  export let scripts = false;
  export let uploads = false;
  /** Sprites whose pixels lie in RAM, as those of text do. */
  export let ownSprites = false;
  export let ownLayer = false;
  /** Outlines and shadows. */
  export let textTrim = false;
  export let textWindows = false;
  /** Colours and icons within a line. */
  export let textTags = false;
  export let textIcons = false;
  /** Sprites that count as a part of the text layer. */
  export let layerSprites = false;
}
