// What the allocator and the parts of the collector share.
//
// The heap is what the program leaves of IWRAM and of EWRAM. Every byte of it lies in a block with a header, so it can
// be walked from any block's start: free space is a block of class 0, and zeroed memory reads as a row of those.
#pragma once
#include "frame.h"

struct hole {
  struct cw_header header;
  struct hole *next;
};

// Free blocks that are large enough for an object, in address order, IWRAM's first. The sweep adds to the list's end.
extern struct hole *cw_holes, **cw_last_link;

// What `heap.alloc` and `__pin` keep alive. The caller's memory follows.
struct pinned {
  struct pinned *next, *previous;
  u16 is_pin, scanned_in;
  u32 size;
};
extern struct pinned *cw_pinned;

// A bit for each 8 bytes, which says that they are alive.
#define GRANULE_BYTES 8
#define EWRAM_GRANULES (0x40000 / GRANULE_BYTES)
// One word more stands for the end of IWRAM.
#define BITMAP_WORDS ((EWRAM_GRANULES + 0x8000 / GRANULE_BYTES) / 32 + 1)
extern u32 cw_bitmap[BITMAP_WORDS];
// For each word of the bitmap, 1 more than a granule in it at which a block starts, or else 0. So the block round any
// address is only a short walk away.
extern u8 cw_starts[BITMAP_WORDS];
// The end of the EWRAM that has ever been handed out, past which the collector need not look. It is zero until the
// first collection, which lays the heap out.
extern u32 cw_high_water;

INLINE u32 granule_of(u32 address) { return (address & 0x3FFFF) / GRANULE_BYTES | (address >> 9 & EWRAM_GRANULES); }
INLINE u32 address_of(u32 granule) {
  return 0x02000000 + (granule & (EWRAM_GRANULES - 1)) * GRANULE_BYTES + ((granule & EWRAM_GRANULES) << 9);
}
INLINE void note_start(u32 granule) { cw_starts[granule / 32] = granule % 32 + 1; }

INLINE void set_bits(u32 granule, u32 count) {
  u32 *word = &cw_bitmap[granule / 32], bits = ~0u << granule % 32;
  for (count += granule % 32; __builtin_expect(count > 32, 0); count -= 32, bits = ~0u) *word++ |= bits;
  *word |= bits & ~0u >> (32 - count);
}

INLINE int is_in_heap(u32 header) {
  return header - (u32)cw_iwram_heap_start < (u32)(cw_iwram_heap_end - cw_iwram_heap_start) ||
         header - (u32)cw_ewram_heap_start < (u32)(cw_ewram_heap_end - cw_ewram_heap_start);
}

// Whether a word could point into an object, or just past one.
INLINE int may_be_pointer(u32 word) {
  return word >> 25 == 1 && is_in_heap(word - 1) && (word > (u32)cw_ewram_heap_end || word <= cw_high_water);
}

INLINE u32 end_of(const struct cw_header *block) { return (u32)block + cw_footprint(block->size); }

INLINE void make_free(u32 start, u32 end) {
  *(struct cw_header *)start = (struct cw_header){0, 0, end - start - sizeof(struct cw_header)};
}

// An entry of cw_layouts is 0 for a class without references, a mask with a bit for each word that is one, either of
// these two, or the address of a visitor, which marks them.
#define IS_MASK 0x80000000
#define ARRAY_LAYOUT 1
#define STATIC_ARRAY_LAYOUT 2
#define BUFFER_CLASS 1

struct array {
  u32 buffer, *elements, capacity, length;
};

// A visitor may stop early, and leave here the number to call it with again.
extern u32 cw_resume_at;
INLINE u32 visit(u32 visitor, u32 object, u32 from) {
  cw_resume_at = 0;
  ((void (*)(u32, u32))visitor)(object, from);
  return cw_resume_at;
}

// The count of VBlanks at which the spare time is over, or 0 for work that must be finished.
extern u32 cw_deadline;
int cw_is_late(void);

struct census {
  u32 objects, holes, free_bytes, free_iwram_bytes;
};
extern struct census cw_census;

// marker.c. Those that return an int return 0 if they were late, and can be called again.
void cw_begin_marking(void);
int cw_mark_all(void);
// Call before the game runs on with the marking unfinished.
void cw_suspend_marking(void);
int cw_trace(void);
void cw_clear_marks(void);
void cw_mark_words(const u32 *word, const u32 *end);
// Calls `scan` on the stack, with the registers in it.
void cw_scan_stack(void (*scan)(const u32 *word, const u32 *end));
// The block that holds the byte before an address for which `may_be_pointer` holds.
struct cw_header *cw_block_before(u32 address);
// Takes the place of marking in `cw_markSlot`.
extern void (*cw_on_slot)(u32 *slot);

// cards.c, which is linked only into a game that has the write barrier.
__attribute__((weak)) int cw_scan_cards(void);
__attribute__((weak)) void cw_clear_cards(void);

// sweeper.c
void cw_begin_sweep(void);
// Makes a few more holes. Returns whether the whole heap is swept.
int cw_sweep_step(void);

// compactor.c. Call it straight after a whole collection, and then sweep again.
void cw_compact(void);

#define INTERRUPT_SOURCES 14
extern struct cw_free_run cw_handler_runs[INTERRUPT_SOURCES];
extern volatile u8 cw_heap_is_locked, cw_handlers_running;
