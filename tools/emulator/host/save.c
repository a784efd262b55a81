// Reports each change to save memory, from which a test can work out what a power cut would have left.
#include "host.h"

#include <fcntl.h>
#include <mgba-util/vfs.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_SAVE = 128 << 10, BLANK = 0xFF };

bool saveIsWornOut;
static uint8_t known[LARGEST_SAVE];

void loadSave(const char *path) {
  memset(known, BLANK, sizeof known);
  if (!path) return;
  struct VFile *file = VFileOpen(path, O_RDONLY);
  if (!file) perror(path), exit(1);
  ssize_t size = file->read(file, known, sizeof known);
  file->close(file);
  // As for a player, mGBA learns the kind of chip from the game's first use of it.
  core->loadSave(core, VFileMemChunk(known, size));
}

void noticeSaveChanges(void) {
  uint8_t *actual = gba->memory.savedata.data;
  size_t first = 0, end = actual ? GBASavedataSize(&gba->memory.savedata) : 0;
  if (!end || !memcmp(actual, known, end)) return;
  if (saveIsWornOut) {
    memcpy(actual, known, end);
    return;
  }
  while (actual[first] == known[first]) first++;
  while (actual[end - 1] == known[end - 1]) end--;
  memcpy(known + first, actual + first, end - first);
  printf("saved %zu ", first);
  printHex(known + first, end - first);
  putchar('\n');
}

// The 128 KiB flash is Sanyo's, which stays in ID mode until it is told a second time. mGBA's leaves at once.
static bool showsId;

static bool asksForLargeFlash(void) {
  static const char id[] = "FLASH1M_V";
  for (uint32_t at = 0; at + sizeof id <= romFileSize; at += 4) {
    if (!memcmp((const char *)gba->memory.rom + at, id, sizeof id - 1)) return true;
  }
  return false;
}

bool flashTakesStore(uint32_t address, uint8_t value) {
  enum { COMMAND_ADDRESS = 0x0E005555, RESET = 0xF0 };
  bool isReset = address == COMMAND_ADDRESS && value == RESET, showedId = showsId;
  if (isReset) showsId = !showedId && gba->memory.savedata.command == FLASH_COMMAND_ID && asksForLargeFlash();
  return !showedId;
}

uint32_t flashAnswer(uint32_t address, uint32_t stored) { return !showsId ? stored : address & 1 ? 0x13 : 0x62; }
