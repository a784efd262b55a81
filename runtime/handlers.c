// Interrupt handlers written in AssemblyScript.
#include "heap.h"

// One that has no use for its source's number need not take it.
static void (*handlers[INTERRUPT_SOURCES])(u32 source);
static volatile u16 handled, running, waiting;

// Runs the handlers that are due, unless the heap is being rearranged: its owner calls again when that is done.
void FAST(cw_run_handlers)(u32 flags) {
  u32 enabled = hold_interrupts();
  waiting |= flags & handled;
  for (u32 due; !cw_heap_is_locked && (due = waiting & ~running);) {
    u32 source = 0;
    while (!(due >> source & 1)) source++;
    waiting &= ~(1 << source);
    running |= 1 << source;
    // The code that was interrupted may be half way through an allocation, so each handler has a run of its own.
    struct cw_free_run interrupted = cw_run;
    u32 site = cw_site;
    cw_run = cw_handler_runs[source];
    cw_handlers_running++;
    restore_interrupts(enabled);
    handlers[source](source);
    disable_interrupts();
    cw_handlers_running--;
    cw_handler_runs[source] = cw_run;
    cw_run = interrupted;
    cw_site = site;
    running &= ~(1 << source);
  }
  restore_interrupts(enabled);
}

// The link cable replaces it with one that first serves the port.
void cw_serve_interrupt(u32 flags);
__asm__(".weak cw_serve_interrupt\n.set cw_serve_interrupt, cw_run_handlers");

void cw_setInterruptHandler(u32 source, u32 handler) {
  u32 enabled = hold_interrupts(), bit = 1 << source;
  handlers[source] = (void (*)(u32))handler;
  cw_on_interrupt = cw_serve_interrupt;
  handled = handler ? handled | bit : handled & ~bit;
  waiting &= handled;
  IE = handler ? IE | bit : (IE & ~bit) | VBLANK;
  restore_interrupts(enabled);
}
