// Measures the time that the CPU spends halted. A game that asks gets this wait in place of the plain one.
#include "frame.h"

#define CYCLES_PER_FRAME 280896
#define CYCLES_PER_COUNT 64
// The way into the BIOS and back is work, but the timer counts it. Measured in mGBA.
#define CYCLES_PER_HALT 110

static u32 timer, idle_cycles, started_at, busy_cycles;
static u8 is_whole_frame;

static void halt_and_count(void) {
  u16 before = IO16(0x100 + 4 * timer);
  halt();
  idle_cycles += (u16)(IO16(0x100 + 4 * timer) - before) * CYCLES_PER_COUNT - CYCLES_PER_HALT;
}

void cw_waitForVBlank(u32 job) {
  u32 before = finish_frame(job);
  // Interrupts wait until the timer has been read, so that their time is not counted as idle.
  for (disable_interrupts(); cw_vblanks == before; disable_interrupts()) {
    halt_and_count();
    enable_interrupts();
    // The interrupt arrives a few cycles later.
    while (IE & IF) {}
  }
  enable_interrupts();
  u32 now = cw_vblanks;
  if (is_whole_frame) busy_cycles = (now - started_at) * CYCLES_PER_FRAME - idle_cycles;
  is_whole_frame = timer != 0;
  started_at = now;
  idle_cycles = 0;
}

u32 cw_measureBusyCycles(u32 running_timer) {
  timer = running_timer;
  return busy_cycles;
}
