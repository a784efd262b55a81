// From power-on, or from whatever a flash cart's menu left behind, to the game's first line.
#include "runtime.h"

extern char cw_iwram_start[], cw_iwram_end[], cw_iwram_image[], cw_iwram_zero_start[];
extern char cw_ewram_zero_start[], cw_ewram_zero_end[];
void cw_choose_wait_states(void);
void cw_interrupt(void);

#define DMA_REPEAT_AND_TIMING 0x3200
#define HIDDEN_SPRITE 0x0200

static void transfer(u32 destination, const volatile void *source, u32 bytes, u32 mode) {
  if (bytes == 0) return;
  BARRIER();
  DMA_SOURCE(3) = (u32)source;
  DMA_DESTINATION(3) = destination;
  DMA_COUNT_AND_CONTROL(3) = DMA_WORDS | mode | (bytes / 4 & 0xFFFF);
  // The transfer takes two cycles to begin.
  while (DMA_CONTROL(3) & 0x8000) {}
  BARRIER();
}

static void fill(u32 destination, u32 value, u32 bytes) {
  volatile u32 source = value;
  transfer(destination, &source, bytes, DMA_FIXED_SOURCE);
}

// Blanks the screen, and stops everything that runs without the CPU.
void cw_quieten_console(void) {
  disable_interrupts();
  IE = 0;
  DISPCNT = FORCED_BLANK;
  DISPSTAT = 0;
  for (int channel = 0; channel < 4; channel++) {
    // Disabling a repeating DMA just as it triggers can lock the console up.
    DMA_CONTROL(channel) &= ~DMA_REPEAT_AND_TIMING;
    TIMER_CONTROL(channel) = 0;
    DMA_CONTROL(channel) = 0;
  }
  SOUND_MASTER = 0;
  SOUND_MIXING = 0;
  KEY_INTERRUPT = 0;
  for (u32 offset = 0x008; offset < 0x056; offset += 2) {
    if (offset != 0x04E) IO16(offset) = 0;
  }
  // Backgrounds 2 and 3 are drawn through a matrix in some modes.
  for (u32 matrix = 0x020; matrix <= 0x030; matrix += 0x10) {
    IO16(matrix) = 0x100;
    IO16(matrix + 6) = 0x100;
  }
  IF = 0xFFFF;
}

// A game that uses the cartridge's pins replaces it.
void cw_quieten_hardware(void) __attribute__((weak, alias("cw_quieten_console")));

// Records of an address, a number of bytes and those bytes, ending with a null address.
static void copy_initial_data(void) {
  for (const u32 *record = cw_initial_data; record[0]; record += 2 + record[1] / 4) {
    transfer(record[0], record + 2, record[1], 0);
  }
}

void cw_boot(void) {
  cw_quieten_console();
  transfer((u32)cw_iwram_start, cw_iwram_image, cw_iwram_end - cw_iwram_start, 0);
  cw_choose_wait_states();

  fill((u32)cw_iwram_zero_start, 0, cw_iwram_heap_start - cw_iwram_zero_start);
  fill((u32)cw_ewram_zero_start, 0, cw_ewram_zero_end - cw_ewram_zero_start);
  copy_initial_data();
  fill(PALETTE, 0, 0x400);
  fill(VRAM, 0, 0x18000);
  fill(OAM, HIDDEN_SPRITE, 0x400);
  DISPCNT = 0;

  BIOS_INTERRUPT_FLAGS = 0;
  BIOS_INTERRUPT_HANDLER = cw_interrupt;
  DISPSTAT = VBLANK_REQUESTS_INTERRUPT;
  IE = VBLANK;
  enable_interrupts();

  cw_main();
  for (;;) cw_waitForVBlank(0);
}
