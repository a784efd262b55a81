// EEPROM, which is read and written 8 bytes at a time, a bit to a halfword, by DMA 3.
#include "game.h"

#define EEPROM 0x0DFFFF00
#define WORD_BYTES 8
#define READ 3
#define WRITE 2
#define IGNORED_BITS 4
#define LONGEST_REQUEST (2 + 14 + 64 + 1)

#define DMA_ENABLED 0x8000
#define SOUND_DMA_RAN 0x0200

static u16 *add_bits(u16 *next, u32 value, u32 count) {
  while (count--) *next++ = value >> count & 1;
  return next;
}

static void wait_for_next_line(void) {
  for (u32 line = VCOUNT; VCOUNT == line;) {}
}

// Another DMA must not cut into a transfer, and stopping the sound's would be heard. It leaves six scanlines or more
// between its runs, so this returns just after one, with interrupts off.
static void wait_for_quiet_bus(void) {
  for (;; enable_interrupts()) {
    u32 line = VCOUNT;
    IF = SOUND_DMA_RAN;
    for (u32 now; now = VCOUNT, DMA_CONTROL(1) & DMA_ENABLED && !(IF & SOUND_DMA_RAN);) line = now;
    disable_interrupts();
    if (VCOUNT - line <= 1) return;
  }
}

static void exchange(const u16 *request, const u16 *end, u16 *reply) {
  u32 enabled = IME;
  wait_for_quiet_bus();
  // Each transfer fits between the start of a line and its HBlank, where scanline effects have their DMA.
  wait_for_next_line();
  cw_copyHalfwords(EEPROM, (u32)request, end - request);
  if (reply) {
    wait_for_next_line();
    cw_copyHalfwords((u32)reply, EEPROM, IGNORED_BITS + 64);
  }
  restore_interrupts(enabled);
}

static void read_words(u32 address_bits, u32 offset, u8 *bytes, u32 length) {
  u16 bits[LONGEST_REQUEST];
  for (u32 done = 0; done < length; done += WORD_BYTES) {
    u16 *end = add_bits(add_bits(bits, READ, 2), (offset + done) / WORD_BYTES << 1, address_bits + 1);
    exchange(bits, end, bits);
    for (u32 bit = 0; bit < 64; bit++) bytes[done + bit / 8] = bytes[done + bit / 8] << 1 | (bits[IGNORED_BITS + bit] & 1);
  }
}

static int write_word(u32 address_bits, u32 offset, const u8 *bytes) {
  u16 bits[LONGEST_REQUEST], *end = add_bits(add_bits(bits, WRITE, 2), offset / WORD_BYTES, address_bits);
  for (u32 index = 0; index < WORD_BYTES; index++) end = add_bits(end, bytes[index], 8);
  exchange(bits, add_bits(end, 0, 1), 0);
  struct patience patience = MILLISECONDS(20);
  while (!(*(volatile u16 *)EEPROM & 1)) {
    if (!is_patient(&patience)) return 0;
  }
  return 1;
}

static void write_words(u32 address_bits, u32 offset, const u8 *bytes, u32 length) {
  // The rest of the first word goes with the spoilt byte, so that the last write changes that byte alone.
  u8 spoilt[WORD_BYTES];
  for (u32 index = 0; index < WORD_BYTES; index++) spoilt[index] = index ? bytes[index] : ~bytes[0];
  int works = write_word(address_bits, offset, spoilt);
  while (works && length) length -= WORD_BYTES, works = write_word(address_bits, offset + length, bytes + length);
}

static void read_small(u32 offset, u8 *bytes, u32 length) { read_words(6, offset, bytes, length); }
static void write_small(u32 offset, const u8 *bytes, u32 length) { write_words(6, offset, bytes, length); }
static void read_large(u32 offset, u8 *bytes, u32 length) { read_words(14, offset, bytes, length); }
static void write_large(u32 offset, const u8 *bytes, u32 length) { write_words(14, offset, bytes, length); }

SAVE_ID(eeprom_id, "EEPROM_V124");
const struct save_chip cw_eeprom512 = {64, 8, read_small, write_small, eeprom_id};
const struct save_chip cw_eeprom8k = {256, 32, read_large, write_large, eeprom_id};
