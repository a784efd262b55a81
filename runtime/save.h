// A cartridge's save chip, as a row of equal blocks. assembly/save/storage/chip.ts mirrors the first two fields.
#pragma once
#include "hardware.h"

struct save_chip {
  u32 block_bytes, blocks;
  // Offsets and lengths are multiples of 8, and stay within a block.
  void (*read)(u32 offset, u8 *bytes, u32 length);
  // Writes from the start of a block, losing the rest of it. The block's first byte is spoilt first, and is
  // written last. The caller reads the block back to learn whether it worked.
  void (*write)(u32 offset, const u8 *bytes, u32 length);
  // Emulators and flash carts search the ROM for this.
  const char *id;
};

#define SAVE_ID(name, text) static const char name[16] __attribute__((aligned(4))) = text
#define SAVE_MEMORY ((volatile u8 *)0x0E000000)

// Save memory is not reliably read by code that is itself on the cartridge.
void cw_read_save_bytes(u32 offset, u8 *bytes, u32 length);

// Counts scanlines, for a time limit that needs no timer.
struct patience {
  u32 lines_left, line;
};
#define MILLISECONDS(count) ((struct patience){14 * (count), VCOUNT})
INLINE int is_patient(struct patience *patience) {
  u32 line = VCOUNT;
  if (line != patience->line) patience->lines_left--;
  patience->line = line;
  return patience->lines_left != 0;
}
