// The part of the VBlank interrupt that every game has.
#pragma once
#include "runtime.h"

#define LINES_PER_FRAME 228
#define FIRST_VBLANK_LINE 160

extern volatile u32 cw_vblanks;
extern void (*volatile cw_pending_job)(void);

// Called by the interrupt handler, with interrupts open again. The mixer replaces it with one that also makes sound.
void cw_dispatch(u32 flags);

// Linked only into a game that has scanline effects.
__attribute__((weak)) void cw_restart_scanlines(void);

INLINE void present_frame(void) {
  if (cw_restart_scanlines) cw_restart_scanlines();
  void (*job)(void) = cw_pending_job;
  cw_pending_job = 0;
  cw_vblanks++;
  if (job) job();
}

// Leaves `job` for the next VBlank, and returns the count that cw_vblanks has until then.
INLINE u32 finish_frame(u32 job) {
  disable_interrupts();
  u32 before = cw_vblanks;
  cw_pending_job = (void (*)(void))job;
  enable_interrupts();
  // The frame is on its way, so work that runs past VBlank only takes time from the next one.
  if (cw_on_idle) cw_on_idle();
  return before;
}
