// Surveys which parts of VRAM the picture is made from: the map entries within the screen, their tiles, and the
// tiles of sprites that reach the screen. Windows and layers in front are not taken to hide anything.
#include "host.h"

#include <string.h>

enum { VRAM_SIZE = 0x18000, SPRITE_TILES = 0x10000, TILE_4BPP = 32, TILE_8BPP = 64 };

static bool shownHalfwords[VRAM_SIZE / 2];
static bool surveyed;

static void show(uint32_t offset, unsigned size) { memset(&shownHalfwords[offset / 2], true, size / 2); }

// Backgrounds cannot reach the sprites' part of VRAM.
static void showBackgroundTile(unsigned control, unsigned tile, unsigned size) {
  uint32_t offset = (control >> 2 & 3) * 0x4000 + tile * size;
  if (offset < SPRITE_TILES) show(offset, size);
}

static uint32_t mapBase(unsigned control) { return (control >> 8 & 31) * 0x800; }

static void surveyTextBackground(unsigned layer) {
  unsigned control = ioRegister(BG0CNT + layer * 2);
  unsigned left = ioRegister(BG0HOFS + layer * 4), top = ioRegister(BG0HOFS + layer * 4 + 2);
  unsigned columns = control & 0x4000 ? 64 : 32, rows = control & 0x8000 ? 64 : 32;
  for (unsigned row = top / 8; row <= (top + SCREEN_HEIGHT - 1) / 8; row++) {
    for (unsigned column = left / 8; column <= (left + SCREEN_WIDTH - 1) / 8; column++) {
      unsigned x = column % columns, y = row % rows;
      unsigned block = x / 32 + y / 32 * (columns / 32);
      uint32_t entry = mapBase(control) + block * 0x800 + (y % 32 * 32 + x % 32) * 2;
      if (entry >= SPRITE_TILES) continue;
      show(entry, 2);
      showBackgroundTile(control, gba->video.vram[entry / 2] & 0x3FF, control & 0x80 ? TILE_8BPP : TILE_4BPP);
    }
  }
}

// A 28-bit signed number with 8 fraction bits.
static int32_t affineOrigin(unsigned offset) {
  return (int32_t)((ioRegister(offset) | ioRegister(offset + 2) << 16) << 4) >> 4;
}

static void surveyAffineBackground(unsigned layer) {
  unsigned control = ioRegister(BG0CNT + layer * 2), matrix = BG2PA + (layer - 2) * 16;
  int16_t pa = ioRegister(matrix), pb = ioRegister(matrix + 2);
  int16_t pc = ioRegister(matrix + 4), pd = ioRegister(matrix + 6);
  int32_t originX = affineOrigin(matrix + 8), originY = affineOrigin(matrix + 12);
  unsigned side = 16 << (control >> 14);
  bool wraps = control & 0x2000;
  uint32_t previous = UINT32_MAX;
  for (int line = 0; line < SCREEN_HEIGHT; line++) {
    for (int pixel = 0; pixel < SCREEN_WIDTH; pixel++) {
      unsigned x = (originX + pa * pixel + pb * line) >> 11, y = (originY + pc * pixel + pd * line) >> 11;
      if (!wraps && (x >= side || y >= side)) continue;
      uint32_t entry = mapBase(control) + (y & (side - 1)) * side + (x & (side - 1));
      if (entry == previous || entry >= SPRITE_TILES) continue;
      previous = entry;
      show(entry, 2);
      showBackgroundTile(control, ((uint8_t *)gba->video.vram)[entry], TILE_8BPP);
    }
  }
}

static void surveySprite(unsigned index) {
  struct sprite sprite;
  if (!readSprite(index, &sprite) || !sprite.reachesScreen) return;
  const uint16_t *attributes = sprite.attributes;

  // Tile numbers count 32 bytes, so an 8-bit tile takes two. In the two-dimensional layout a row has 32.
  bool linear = ioRegister(DISPCNT) & 0x40, eightBit = attributes[0] & 0x2000;
  unsigned first = attributes[2] & (eightBit && !linear ? 0x3FE : 0x3FF), perRow = sprite.across << eightBit;
  for (unsigned row = 0; row < sprite.down; row++) {
    for (unsigned i = 0; i < perRow; i++) {
      unsigned tile = linear ? first + row * perRow + i : (first & ~31u) + row * 32 + (first + i) % 32;
      show(SPRITE_TILES + tile % 1024 * TILE_4BPP, TILE_4BPP);
    }
  }
}

bool isBackgroundShown(unsigned layer) {
  static const uint8_t layersOfMode[8] = {0xF, 0x7, 0xC, 0x4, 0x4, 0x4};
  unsigned control = ioRegister(DISPCNT);
  return (control >> 8 & layersOfMode[control & 7]) >> layer & 1;
}

static void survey(void) {
  memset(shownHalfwords, false, sizeof shownHalfwords);
  unsigned control = ioRegister(DISPCNT), mode = control & 7;
  for (unsigned layer = 0; mode < 3 && layer < 4; layer++) {
    if (!isBackgroundShown(layer)) continue;
    if (mode == 0 || layer < 2) surveyTextBackground(layer);
    else surveyAffineBackground(layer);
  }
  for (unsigned sprite = 0; control & 0x1000 && sprite < SPRITE_COUNT; sprite++) surveySprite(sprite);
  surveyed = true;
}

void displayChanged(void) { surveyed = false; }

bool isOnDisplay(uint32_t vramOffset) {
  if (!surveyed) survey();
  return shownHalfwords[vramOffset / 2];
}
