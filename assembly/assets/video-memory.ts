// The budget of video memory. The packers read these numbers from this file, so each is a plain literal.

/** For the tiles and maps of all layers. */
export const BACKGROUND_BYTES = 65536;
export const HARDWARE_LAYERS = 4;
/** A hardware map is 32x32 halfwords. */
export const MAP_BYTES = 2048;
/** A hardware map counts its tiles from the start of a block of this size. */
export const TILE_BLOCK_BYTES = 16384;
/** How many tiles it can name from there. */
export const REACHABLE_TILES = 1024;
/** The cells that the screen can touch at any scroll position. */
export const WINDOW_COLUMNS = 31;
export const WINDOW_ROWS = 21;

export const HARDWARE_SPRITES = 128;
/** Sprite tiles are counted in units, each the size of a 16-colour tile. */
export const SPRITE_UNITS = 1024;
export const UNIT_BYTES = 32;

/** Of sixteen colours each, for the sprites and again for the layers. */
export const PALETTE_BANKS = 16;
