// Hands out runs of memory, and decides when to collect.
#include "heap.h"

#define RUN_BYTES 1024
// IWRAM is quick to clear, so a run there may be longer. It is opened a step at a time, to note where blocks start.
#define LONG_RUN_BYTES 4096
#define RUN_STEP_BYTES 768
// An object larger than this gets a block of its own, and leaves the current run to smaller ones.
#define SMALL_OBJECT_BYTES 256
// A collection costs about this many cycles for each object that survives, so allowing as many bytes to be allocated
// for each keeps its cost near a cycle a byte.
#define BYTES_PER_SURVIVOR 128
// What it costs to clear, fill and read an object in EWRAM, beyond doing so in IWRAM.
#define SPILL_CYCLES_PER_BYTE 3
#define LEAST_ALLOWANCE 8192
#define CROWDED_FREE_BYTES (96 << 10)
#define CLOSE_FIT_BYTES 32
#define CYCLES_PER_LINE 1232
#define CYCLES_PER_HOLE 100
#define BYTES_SWEPT_PER_CYCLE 8
// Work in a frame's spare time stops at this line, so that its longest step still ends before VBlank.
#define LAST_SPARE_LINE 152

struct cw_free_run cw_handler_runs[INTERRUPT_SOURCES];
volatile u8 cw_heap_is_locked, cw_handlers_running;
struct pinned *cw_pinned;
u32 cw_high_water, cw_deadline;
struct census cw_census;
u8 cw_phase;

// The bytes handed out since the last collection, and how many make the next one due.
static u32 spent, allowance;
// A game that waits for frames is collected while it waits, so only what it has spent since then hurries it.
static u32 spent_at_wait, allowance_between_waits;
// Moving objects is a last resort, so in a crowded heap the large holes must be saved for the large objects. Those are
// also worth an early collection, to be placed among all the holes that there are.
static u8 is_crowded;
static u32 survivors;
// The holes before this link are all smaller than `passed_bytes`, so that a search for as much can start here.
static struct hole **passed_link;
static u32 passed_bytes;
// How far `cw_run` may be opened, or 0.
static u32 run_end;

INLINE void lock(void) {
  cw_heap_is_locked = 1;
  BARRIER();
}

INLINE void unlock(void) {
  BARRIER();
  cw_heap_is_locked = 0;
  if (cw_on_interrupt) cw_on_interrupt(0);
}

int FAST(cw_is_late)(void) {
  if (!cw_deadline) return 0;
  return cw_vblanks == cw_deadline || VCOUNT - (u32)LAST_SPARE_LINE < FIRST_VBLANK_LINE - LAST_SPARE_LINE;
}

static void set_allowance(void) {
  u32 free_bytes = cw_census.free_bytes;
  // Objects in IWRAM are several times faster to use, so a game whose garbage fits there is kept from spilling over.
  survivors = cw_census.objects;
  allowance = survivors * BYTES_PER_SURVIVOR;
  // Garbage that spills over anyway gains nothing from an early collection.
  if (allowance > cw_census.free_iwram_bytes) allowance *= 3;
  if (allowance < LEAST_ALLOWANCE) allowance = LEAST_ALLOWANCE;
  if (allowance < cw_census.free_iwram_bytes * 3 / 4) allowance = cw_census.free_iwram_bytes * 3 / 4;
  // As the heap fills, garbage must not spread long-lived objects thinly over the last of it. But thousands of objects
  // take so long to mark that they get more.
  is_crowded = free_bytes < CROWDED_FREE_BYTES;
  u32 most = is_crowded && survivors * 16 < free_bytes ? free_bytes / 8 : free_bytes / (is_crowded ? 4 : 3);
  if (allowance > most) allowance = most;
  // Work that fills IWRAM without a wait is likely to go on, and to use what it makes.
  u32 fast_bytes = cw_census.free_iwram_bytes - cw_census.free_iwram_bytes / 16;
  int stays_fast = survivors * BYTES_PER_SURVIVOR < fast_bytes * SPILL_CYCLES_PER_BYTE && fast_bytes >= LEAST_ALLOWANCE / 2;
  allowance_between_waits = stays_fast && fast_bytes < most ? fast_bytes : allowance;
}

static void begin_sweep(void) {
  cw_run = (struct cw_free_run){0, 0};
  run_end = 0;
  if (cw_on_interrupt) cw_fillMemory((u32)cw_handler_runs, 0, sizeof cw_handler_runs);
  cw_begin_sweep();
  passed_bytes = ~0u;
  spent = spent_at_wait = 0;
  cw_phase = SWEEPING;
}

static void sweep_step(void) {
  if (!cw_sweep_step()) return;
  set_allowance();
  cw_phase = RESTING;
}

static void sweep(void) {
  while (cw_phase == SWEEPING && !cw_is_late()) sweep_step();
}

// Until the sweep is over, the game has only the holes that it has made so far. So it waits, once, for a whole frame's
// spare time if what is left of this one's will not do.
static int should_put_off_sweep(void) {
  static u8 was_put_off;
  u32 line = VCOUNT, lines_left = (line < FIRST_VBLANK_LINE ? 0 : LINES_PER_FRAME) + FIRST_VBLANK_LINE - line;
  u32 cycles = cw_census.holes * CYCLES_PER_HOLE + (cw_high_water - (u32)cw_ewram_heap_start) / BYTES_SWEPT_PER_CYCLE;
  return was_put_off = cw_deadline && !was_put_off && lines_left * CYCLES_PER_LINE < cycles;
}

static void collect_while_waiting(void);

// Goes on with the collection, or begins one, until it is over or late.
static __attribute__((noinline)) void advance(void) {
  if (cw_phase == RESTING) {
    cw_on_idle = collect_while_waiting;
    cw_begin_marking();
    cw_phase = MARKING;
  }
  if (cw_phase == MARKING) {
    if (!cw_mark_all() || should_put_off_sweep()) return cw_suspend_marking();
    begin_sweep();
  }
  sweep();
}

// Marks that are under way would keep what has died since they began.
static __attribute__((noinline)) void collect(void) {
  sweep();
  cw_phase = RESTING;
  advance();
}

static void collect_while_waiting(void) {
  if ((cw_phase != RESTING || spent >= allowance) && !cw_handlers_running) {
    lock();
    // Without the write barrier, marking cannot stop. If memory is about to run out, this is the best time to finish.
    int may_stop = cw_scan_cards && spent < cw_census.free_bytes - cw_census.free_bytes / 8;
    cw_deadline = may_stop || cw_phase == SWEEPING ? cw_vblanks + 1 : 0;
    if (!cw_is_late()) advance();
    cw_deadline = 0;
    unlock();
  } else if (spent == spent_at_wait && cw_holes && cw_holes->header.size > SMALL_OBJECT_BYTES && cw_phase == RESTING) {
    // There is nothing to do until `find_room` is next called.
    cw_on_idle = 0;
  }
  spent_at_wait = spent;
}

void cw_collect(void) {
  if (cw_handlers_running) return;
  lock();
  collect();
  unlock();
}

// From a hole that fits on, finds the smallest that does, or one that is nearly as good.
static __attribute__((noinline)) struct hole **best_fit(struct hole **best, u32 size) {
  u32 close_enough = size + (size < SMALL_OBJECT_BYTES ? RUN_BYTES : CLOSE_FIT_BYTES);
  for (struct hole **link = best; *link && (*best)->header.size > close_enough; link = &(*link)->next) {
    if ((*link)->header.size >= size && (*link)->header.size < (*best)->header.size) best = link;
  }
  return best;
}

// For less than would repay a call.
INLINE void zero_short(u32 at, u32 end) {
  do {
    ((volatile u32 *)at)[0] = 0;
    ((volatile u32 *)at)[1] = 0;
  } while ((at += 8) < end);
}

// Runs get shorter as a collection nears, since it discards what is left of the last.
INLINE u32 long_run_bytes(void) {
  s32 half = (s32)(allowance_between_waits - spent) / 16 * 8;
  return half < RUN_BYTES || cw_on_interrupt ? RUN_BYTES : half < LONG_RUN_BYTES ? half : LONG_RUN_BYTES;
}

// Cuts zeroed memory from a hole that has `least` bytes, taking a whole run for a small object.
INLINE struct cw_free_run take(u32 least, int is_small) {
  struct hole **link = least >= passed_bytes ? passed_link : &cw_holes, *hole;
  while ((hole = *link) && hole->header.size < least - sizeof hole->header) link = &hole->next;
  passed_link = link;
  passed_bytes = least;
  if (!hole) return (struct cw_free_run){0, 0};
  if (is_crowded) hole = *(link = best_fit(link, least - sizeof hole->header));
  u32 start = (u32)hole, end = start + sizeof hole->header + hole->header.size;
  u32 most = !is_small ? least : start > (u32)cw_ewram_heap_end ? long_run_bytes() : RUN_BYTES;
  struct hole *next = hole->next;
  if (end - start >= most + cw_footprint(sizeof hole->next)) {
    struct hole *rest = (struct hole *)(start + most);
    make_free((u32)rest, end);
    rest->next = next;
    if (!next) cw_last_link = &rest->next;
    next = rest;
    end = (u32)rest;
    note_start(granule_of(end));
  } else if (!next) {
    cw_last_link = link;
  }
  *link = next;
  if (end > cw_high_water && end <= (u32)cw_ewram_heap_end) cw_high_water = end;
  spent += end - start;
  cw_fillMemory(start, 0, end - start);
  return (struct cw_free_run){start, end};
}

static NORETURN void fail_for_memory(u32 size, u32 site) {
  u32 largest = 0;
  for (struct hole *hole = cw_holes; hole; hole = hole->next) {
    if (hole->header.size > largest) largest = hole->header.size;
  }
  cw_fail(site, "Out of memory: %u bytes were asked for, and the largest free block has %u", size, largest);
}

enum effort { NO_EFFORT, COLLECTED, COMPACTED };

// Does the least that may give a hole of `bytes`, having done `effort` already. Returns what has now been done.
static __attribute__((noinline)) enum effort make_room(u32 bytes, enum effort effort, u32 size, u32 site) {
  if (cw_phase == SWEEPING) return sweep_step(), effort;
  if (cw_handlers_running) fail_for_memory(size, site);
  if (cw_phase == MARKING) return advance(), effort;
  if (effort == NO_EFFORT) return collect(), COLLECTED;
  if (effort == COMPACTED || cw_census.free_bytes < bytes) fail_for_memory(size, site);
  cw_compact();
  begin_sweep();
  sweep();
  return COMPACTED;
}

static u32 FAST(find_room)(u32 size, u32 class_id, u32 site) {
  u32 bytes = cw_footprint(size > LARGEST_OBJECT ? LARGEST_OBJECT : size);
  int is_small = !CW_STRESS && bytes <= SMALL_OBJECT_BYTES;
  lock();
  cw_on_idle = collect_while_waiting;
  // A handler may have stopped the game anywhere, with pointers in no state to be found. Before the first collection
  // there are no objects to lose.
  int may_collect = !cw_handlers_running || !cw_high_water;
  int is_due = spent - spent_at_wait >= allowance_between_waits || (is_crowded && bytes > RUN_BYTES && spent >= survivors * 8);
  enum effort effort = NO_EFFORT;
  if (may_collect && (CW_STRESS || is_due)) collect(), effort = COLLECTED;
  struct cw_free_run run;
  while (!(run = take(bytes, is_small)).next) effort = make_room(bytes, effort, size, site);
  *(struct cw_header *)run.next = (struct cw_header){class_id, 0, size};
  if (is_small) {
    run_end = run.limit - run.next > 2 * RUN_STEP_BYTES ? run.limit : 0;
    cw_run = (struct cw_free_run){run.next + bytes, run_end ? run.next + RUN_STEP_BYTES : run.limit};
  }
  unlock();
  return run.next + sizeof(struct cw_header);
}

// With no interrupt handler to race against, the two usual cases need no lock.
u32 FAST(cw_allocateSlowly)(u32 size, u32 class_id, u32 site) {
  if (CW_STRESS || cw_on_interrupt || size > LONG_RUN_BYTES) return find_room(size, class_id, site);
  u32 start = cw_run.next, bytes = cw_footprint(size), end;
  if (start + bytes <= run_end) {
    note_start(granule_of(start));
    end = start + bytes + RUN_STEP_BYTES;
    if (end > run_end) end = run_end;
  } else {
    // Where survivors are scattered, the next hole is small and will do as it is. The last needs more book-keeping.
    struct hole *hole = cw_holes;
    if (!hole || hole->header.size < size || hole->header.size > SMALL_OBJECT_BYTES || !hole->next) {
      return find_room(size, class_id, site);
    }
    start = (u32)hole, end = (u32)&hole->next + hole->header.size;
    cw_holes = hole->next;
    passed_bytes = ~0u;
    run_end = 0;
    spent += end - start;
    zero_short((u32)&hole->next, end);
  }
  *(struct cw_header *)start = (struct cw_header){class_id, 0, size};
  cw_run = (struct cw_free_run){start + bytes, end};
  return start + sizeof(struct cw_header);
}

u32 cw_allocateOutOfLine(u32 size, u32 class_id, u32 site) { return cw_allocate(size, class_id, site); }

u32 cw_allocatePinned(u32 size, u32 site) {
  u32 with_links = size > LARGEST_OBJECT ? size : size + sizeof(struct pinned);
  struct pinned *block = (struct pinned *)cw_allocate(with_links, BUFFER_CLASS, site);
  lock();
  *block = (struct pinned){cw_pinned, 0, 0, 0, size};
  if (cw_pinned) cw_pinned->previous = block;
  cw_pinned = block;
  unlock();
  return (u32)(block + 1);
}

void cw_freePinned(u32 pointer) {
  struct pinned *block = (struct pinned *)pointer - 1;
  if (!is_in_heap((u32)block)) return;
  lock();
  *(block->previous ? &block->previous->next : &cw_pinned) = block->next;
  if (block->next) block->next->previous = block->previous;
  unlock();
}

void cw_pin(u32 object, u32 site) {
  u32 *holder = (u32 *)cw_allocatePinned(sizeof object, site);
  *holder = object;
  ((struct pinned *)holder - 1)->is_pin = 1;
}

void cw_unpin(u32 object) {
  struct pinned *block = cw_pinned;
  while (block && !(block->is_pin && *(u32 *)(block + 1) == object)) block = block->next;
  if (block) cw_freePinned((u32)(block + 1));
}
