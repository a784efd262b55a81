// Reads OAM, and finds the lines on which a console would run out of time before it had drawn every sprite.
#include "host.h"

enum { FREES_HBLANK = 0x0020, FORCED_BLANK = 0x0080, SPRITES_ON = 0x1000 };

// GBATEK gives the cycles for drawing. Passing over an entry that is not on the line takes time as well, which has to
// fit in the whole of the line; those figures are NanoBoyAdvance's.
enum { PASSING_CYCLES = 2 };
static const struct budget {
  unsigned drawing, total;
} wholeLine = {1210, 1232}, untilHBlank = {954, 964};

// Positions wrap, so a sprite that starts beyond the screen may come back in at its other edge.
static bool reaches(unsigned start, unsigned length, unsigned screen, unsigned period) {
  return start < screen || start + length > period;
}

bool readSprite(unsigned index, struct sprite *sprite) {
  static const uint8_t tilesAcross[3][4] = {{1, 2, 4, 8}, {2, 4, 4, 8}, {1, 1, 2, 4}};
  static const uint8_t tilesDown[3][4] = {{1, 2, 4, 8}, {1, 1, 2, 4}, {2, 4, 4, 8}};
  enum { AFFINE = 1, HIDDEN = 2, DOUBLE_SIZE = 3 };
  const uint16_t *attributes = &gba->video.oam.raw[index * 4];
  unsigned style = attributes[0] >> 8 & 3, shape = attributes[0] >> 14, size = attributes[1] >> 14;
  if (style == HIDDEN || shape == 3) return false;
  unsigned across = tilesAcross[shape][size], down = tilesDown[shape][size], top = attributes[0] & 255;
  unsigned tilePixels = style == DOUBLE_SIZE ? 16 : 8, width = across * tilePixels, height = down * tilePixels;
  *sprite = (struct sprite){
      .attributes = attributes,
      .across = across,
      .down = down,
      .top = top,
      .height = height,
      .cycles = style & AFFINE ? 10 + 2 * width : width,
      .reachesScreen =
          reaches(attributes[1] & 511, width, SCREEN_WIDTH, 512) && reaches(top, height, SCREEN_HEIGHT, 256),
  };
  return true;
}

static void checkLines(unsigned first, unsigned end) {
  unsigned control = ioRegister(DISPCNT);
  if (control & FORCED_BLANK || !(control & SPRITES_ON)) return;
  const struct budget *budget = control & FREES_HBLANK ? &untilHBlank : &wholeLine;
  uint16_t cycles[SCREEN_HEIGHT] = {0}, drawn[SCREEN_HEIGHT] = {0};
  struct sprite sprite;
  for (unsigned index = 0; index < SPRITE_COUNT; index++) {
    if (!readSprite(index, &sprite)) continue;
    for (unsigned row = 0; row < sprite.height; row++) {
      unsigned line = (sprite.top + row) % 256;
      if (line < first || line >= end) continue;
      unsigned drawing = cycles[line] += sprite.cycles, passed = index - drawn[line]++;
      unsigned total = drawing + passed * PASSING_CYCLES;
      if (!sprite.reachesScreen || (drawing <= budget->drawing && total <= budget->total)) continue;
      uint32_t address = 0x07000000 + index * 8;
      if (drawing > budget->drawing) {
        fault("sprite-overflow", address,
              "the sprites on line %u need %u cycles up to OAM entry %u, and a console has %u", line, drawing, index,
              budget->drawing);
      } else {
        fault("sprite-overflow", address,
              "the sprites on line %u need %u cycles up to OAM entry %u, with %u for each of the %u entries before it "
              "that are not on the line, and a console has %u",
              line, total, index, PASSING_CYCLES, passed, budget->total);
      }
      return;
    }
  }
}

static unsigned linesChecked;

void checkSpritesSoFar(void) {
  unsigned begun = gba->video.vcount + 1;
  if (begun > SCREEN_HEIGHT || begun <= linesChecked) return;
  checkLines(linesChecked, begun);
  linesChecked = begun;
}

void checkSpritesAtVBlank(void) {
  checkLines(linesChecked, SCREEN_HEIGHT);
  linesChecked = 0;
}
