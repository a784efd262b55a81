// VBlank, and the time that it keeps.
#include "frame.h"

void (*cw_on_idle)(void);
void (*cw_on_interrupt)(u32 flags);

volatile u32 cw_vblanks;
void (*volatile cw_pending_job)(void);

__attribute__((weak)) void FAST(cw_dispatch)(u32 flags) {
  if (flags & VBLANK) present_frame();
  if (cw_on_interrupt) cw_on_interrupt(flags);
}

// Measuring the CPU's load replaces it.
__attribute__((weak)) void cw_waitForVBlank(u32 job) {
  // The BIOS halts with interrupts on. With them off, mGBA sleeps through one that arrives just before the halt.
  for (u32 before = finish_frame(job); cw_vblanks == before;) {
    __asm__ volatile("swi 5" ::: "r0", "r1", "r2", "r3", "memory");
  }
}

u32 cw_vblankCount(void) { return cw_vblanks; }

// Scanlines since the VBlank before boot.
static u64 scanlines(void) {
  u32 frames, line;
  do {
    frames = cw_vblanks;
    line = VCOUNT;
  } while (frames != cw_vblanks || (IME && IF & IE & VBLANK));
  line += line < FIRST_VBLANK_LINE ? LINES_PER_FRAME - FIRST_VBLANK_LINE : -FIRST_VBLANK_LINE;
  return (u64)frames * LINES_PER_FRAME + line;
}

// A scanline is 1,232 cycles of 2^24 a second.
u32 cw_milliseconds(void) { return scanlines() * 1232000 >> 24; }

u32 cw_entropy(void) { return scanlines() + 1; }
