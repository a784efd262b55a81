// Flash chips with 4 KiB sectors. Interrupts stay on throughout, so music plays on.
#include "save.h"

#define SECTOR_BYTES 4096
#define BANK_BYTES 0x10000

#define ERASE 0x80
#define ERASE_SECTOR 0x30
#define ENTER_ID_MODE 0x90
#define PROGRAM 0xA0
#define SELECT_BANK 0xB0
#define RESET 0xF0

#define SANYO 0x62
#define SANYO_128K 0x13

static void command_at(u32 offset, u8 code) {
  SAVE_MEMORY[0x5555] = 0xAA;
  SAVE_MEMORY[0x2AAA] = 0x55;
  SAVE_MEMORY[offset] = code;
}

static void command(u8 code) { command_at(0x5555, code); }

static int becomes(u32 offset, u8 wanted, struct patience patience) {
  u8 actual;
  do cw_read_save_bytes(offset, &actual, 1);
  while (actual != wanted && is_patient(&patience));
  return actual == wanted;
}

static void settle(void) {
  for (struct patience settling = MILLISECONDS(20); is_patient(&settling);) {}
}

// Puts the chip in a known state. An emulator also takes the game's first command to mean that the chip is flash.
static void reset(void) {
  command(ENTER_ID_MODE);
  settle();
  command(RESET);
  settle();
  // Sanyo's chip goes on showing its ID until it is told again. No block starts with these bytes.
  u8 id[2];
  cw_read_save_bytes(0, id, 2);
  if (id[0] != SANYO || id[1] != SANYO_128K) return;
  SAVE_MEMORY[0x5555] = RESET;
  settle();
}

static void read_bank(u32 offset, u8 *bytes, u32 length) {
  static u8 is_reset;
  if (!is_reset) reset();
  is_reset = 1;
  cw_read_save_bytes(offset, bytes, length);
}

static void write_bank(u32 offset, const u8 *bytes, u32 length) {
  command(ERASE);
  command_at(offset, ERASE_SECTOR);
  int works = becomes(offset, 0xFF, MILLISECONDS(2000));
  while (works && length--) {
    command(PROGRAM);
    SAVE_MEMORY[offset + length] = bytes[length];
    works = becomes(offset + length, bytes[length], MILLISECONDS(10));
  }
  if (!works) reset();
}

static u32 select_bank(u32 offset) {
  command(SELECT_BANK);
  SAVE_MEMORY[0] = offset / BANK_BYTES;
  return offset % BANK_BYTES;
}

static void read_banked(u32 offset, u8 *bytes, u32 length) {
  read_bank(0, bytes, 0);
  read_bank(select_bank(offset), bytes, length);
}

static void write_banked(u32 offset, const u8 *bytes, u32 length) { write_bank(select_bank(offset), bytes, length); }

SAVE_ID(flash64k_id, "FLASH512_V131");
SAVE_ID(flash128k_id, "FLASH1M_V103");
const struct save_chip cw_flash64k = {SECTOR_BYTES, 16, read_bank, write_bank, flash64k_id};
const struct save_chip cw_flash128k = {SECTOR_BYTES, 32, read_banked, write_banked, flash128k_id};
