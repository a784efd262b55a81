// Keeps the link port transferring in multiplayer mode. It is C so that it need not wait for the collector.
#include "link.h"

#define SIOMULTI 0x120
#define SIOCNT IO16(0x128)
#define SIOMLT_SEND IO16(0x12A)
#define RCNT IO16(0x134)
#define TIMER_RELOAD(n) IO16(0x100 + 4 * (n))

#define GENERAL_PURPOSE 0x8000
#define MULTIPLAYER_AT_115200 0x2003
#define WANTS_INTERRUPT 0x4000
#define IS_CHILD 0x04
#define ALL_READY 0x08
#define ERROR 0x40
#define BUSY 0x80
#define NOTHING 0xFFFF
#define SERIAL 0x80
#define TIMER_RUNS_WITH_INTERRUPT 0xC0

// Four consoles take some 10,500 cycles to transfer, and the rest is the children's time to put their next word in place.
#define CYCLES_PER_TRANSFER 19000
#define FRAMES_BEFORE_RESTART 32

// Null in a game with no handlers of its own.
__attribute__((weak)) void cw_run_handlers(u32 flags);

static u16 timer, timer_interrupt, quiet_frames, next_word, has_started;
static volatile u16 sources, due, is_serving;

static __attribute__((noinline)) void restart_port(void) {
  RCNT = GENERAL_PURPOSE;
  RCNT = 0;
  SIOCNT = MULTIPLAYER_AT_115200 | WANTS_INTERRUPT;
  SIOMLT_SEND = next_word = NOTHING;
  quiet_frames = has_started = 0;
}

// Takes the words of the last transfer and puts the next in place. The registers come first, as the others do not wait.
INLINE void turn_over(u32 is_parent) {
  SIOMLT_SEND = next_word;
  u32 words[] = {IO32(SIOMULTI), IO32(SIOMULTI + 4)}, status = SIOCNT;
  if (is_parent) {
    SIOCNT = MULTIPLAYER_AT_115200 | BUSY;
    // A late start must not shorten the pause that follows.
    TIMER_CONTROL(timer) = 0;
    TIMER_CONTROL(timer) = TIMER_RUNS_WITH_INTERRUPT;
  }
  if (!(status & (ERROR | BUSY)) && (!is_parent || has_started)) cw_link_hear(status >> 4 & 3, (const u16 *)words);
  next_word = cw_link_next_word();
  has_started = is_parent;
  quiet_frames = 0;
}

// A child is driven by the port's interrupt and the parent by the timer's. Turning the cable round changes the roles.
static __attribute__((noinline)) void begin_frame(void) {
  cw_link_count_frame();
  // A transfer that was cut short can leave the port busy.
  if (++quiet_frames == FRAMES_BEFORE_RESTART) restart_port();
  u32 status = SIOCNT;
  if (status & BUSY) return;
  TIMER_CONTROL(timer) = status & IS_CHILD ? 0 : TIMER_RUNS_WITH_INTERRUPT;
  if ((status & (IS_CHILD | WANTS_INTERRUPT)) == IS_CHILD) restart_port();
}

INLINE void serve(u32 flags) {
  u32 may_start = flags & timer_interrupt && (SIOCNT & (IS_CHILD | ALL_READY | BUSY)) == ALL_READY;
  if (may_start || flags & SERIAL) turn_over(may_start);
  if (flags & VBLANK) begin_frame();
}

// Takes the place of the one in handlers.c. Other interrupts may come meanwhile, but the link's own wait their turn.
void FAST(cw_serve_interrupt)(u32 flags) {
  u32 enabled = hold_interrupts();
  due |= flags & sources;
  while (due && !is_serving) {
    u32 taken = due;
    due = 0;
    is_serving = 1;
    restore_interrupts(enabled);
    serve(taken);
    disable_interrupts();
    is_serving = 0;
  }
  restore_interrupts(enabled);
  // The collector passes no flags, to let the handlers that it held back run.
  if (cw_run_handlers && (!flags || flags & ~(sources & ~VBLANK))) cw_run_handlers(flags);
}

void cw_openLink(u32 free_timer) {
  u32 enabled = hold_interrupts();
  timer = free_timer;
  timer_interrupt = 8 << timer;
  sources = SERIAL | timer_interrupt | VBLANK;
  cw_link_reset();
  restart_port();
  TIMER_RELOAD(timer) = -CYCLES_PER_TRANSFER;
  cw_on_interrupt = cw_serve_interrupt;
  IE |= sources;
  restore_interrupts(enabled);
}

// The port stays in multiplayer mode, since leaving it would stop the other consoles' transfers too.
void cw_closeLink(void) {
  u32 enabled = hold_interrupts();
  IE &= ~(SERIAL | timer_interrupt);
  sources = due = 0;
  TIMER_CONTROL(timer) = 0;
  SIOMLT_SEND = NOTHING;
  cw_link_reset();
  restore_interrupts(enabled);
}
