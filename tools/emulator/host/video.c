// Decides whether a store to video memory or a display register would go wrong on a console.
#include "host.h"

enum { IO = 4, PALETTE = 5, VRAM = 6, OAM = 7 };
enum { FORCED_BLANK = 0x0080, ANY_LAYER = 0x1F00, ANY_WINDOW = 0xE000, IN_HBLANK = 0x0002 };
enum { BITMAP_PAGES_END = 0x14000 };

static const char *const regionNames[] = {
    [IO] = "a display register", [PALETTE] = "the palette", [VRAM] = "VRAM", [OAM] = "OAM"};

static bool isBeamDrawing(void) { return gba->video.vcount < SCREEN_HEIGHT && !(ioRegister(DISPSTAT) & IN_HBLANK); }

static bool controlTears(unsigned next) {
  if (next & FORCED_BLANK) return false;
  return !(ioRegister(DISPCNT) & FORCED_BLANK) || next & ANY_LAYER;
}

static bool registerTears(unsigned offset) {
  if (offset < BG0CNT) return false;
  if (offset < BG0HOFS) return isBackgroundShown((offset - BG0CNT) / 2);
  if (offset < BG2PA) return isBackgroundShown((offset - BG0HOFS) / 4);
  if (offset < WIN0H) return isBackgroundShown(2 + (offset - BG2PA) / 16);
  if (offset < MOSAIC) return ioRegister(DISPCNT) & ANY_WINDOW;
  return offset < DISPLAY_REGISTERS_END;
}

static bool vramTears(uint32_t address) {
  // 96 KiB in a 128 KiB window: the sprites' 32 KiB appear twice.
  uint32_t offset = address & 0x1FFFF;
  if (offset >= 0x18000) offset -= 0x8000;
  bool bitmapMode = (ioRegister(DISPCNT) & 7) >= 3;
  return !(bitmapMode && offset < BITMAP_PAGES_END) && isOnDisplay(offset);
}

static bool halfwordTears(uint32_t address) {
  if (address >> 24 == IO) return registerTears(address & 0xFFFFFF);
  return address >> 24 != VRAM || vramTears(address);
}

static bool tears(uint32_t address, unsigned size, uint32_t value) {
  unsigned control = ioRegister(DISPCNT);
  if (address == 0x04000000) return controlTears(size == 1 ? (control & 0xFF00) | value : value);
  if (control & FORCED_BLANK) return false;
  return address == 0x04000001 || halfwordTears(address) || (size == 4 && halfwordTears(address + 2));
}

void checkVideoStore(uint32_t address, unsigned size, uint32_t value) {
  unsigned region = address >> 24;
  if (region == IO && address >= 0x04000000 + DISPLAY_REGISTERS_END) return;
  if (region == OAM || (address & ~1u) == 0x04000000) checkSpritesSoFar();
  if (size == 1 && region != IO) {
    fault("video-byte-store", address, "byte store to %s, which takes only 16 and 32 bits", regionNames[region]);
  }
  if (isBeamDrawing()) {
    if (tears(address, size, value)) {
      fault("tearing", address, "%s wrote to %s while line %d was being drawn", gba->performingDMA ? "DMA" : "the CPU",
            regionNames[region], gba->video.vcount);
    } else if (region == VRAM && !(ioRegister(DISPCNT) & FORCED_BLANK)) {
      return; // What is not on display has no say in what is, so a long copy needs one survey.
    }
  }
  displayChanged();
}
