// Turns what is not marked into holes. It reads only the bitmap, so its work is in proportion to the holes.
#include "heap.h"

#define POISON 0xDD
#define HOLES_PER_STEP 32
#define NONE (~0u)

struct hole *cw_holes, **cw_last_link;
u8 EWRAM(cw_starts)[BITMAP_WORDS];

// The part of the heap that is being swept.
static struct {
  // The address that granule 0 would have, and the part's end.
  u32 base, end;
  // The granule to go on from, and the first word of the bitmap that need not be read.
  u32 at, end_word;
} part;
static u8 is_in_iwram;

static void enter(u32 start, u32 used_end, u32 end) {
  part.at = granule_of(start);
  part.base = start - part.at * GRANULE_BYTES;
  part.end = end;
  part.end_word = ((used_end < end ? used_end : end - 1) - part.base) / GRANULE_BYTES / 32 + 1;
}

INLINE u32 lowest_bit(u32 bits) {
  // There is no instruction for it. A single bit times this number has a different top for each bit.
  static u8 positions[] = {0,  1,  28, 2,  29, 14, 24, 3, 30, 22, 20, 15, 25, 17, 4,  8,
                           31, 27, 13, 23, 21, 19, 16, 7, 26, 12, 18, 6,  11, 5,  10, 9};
  return positions[(bits & -bits) * 0x077CB531u >> 27];
}

INLINE struct hole **add_hole(struct hole **link, u32 start, u32 end) {
  if (CW_STRESS) cw_fillMemory(start, POISON, (is_in_iwram || end < cw_high_water ? end : cw_high_water) - start);
  make_free(start, end);
  if (end - start < sizeof(struct hole)) return link;
  cw_census.free_bytes += end - start;
  *link = (struct hole *)start;
  return &(*link)->next;
}

// Returns NONE if there is more to do, or else the address from which the rest of the part is free.
static __attribute__((noinline)) u32 FAST(sweep_some)(void) {
  u32 word = part.at / 32, bits = cw_bitmap[word] | ((1u << part.at % 32) - 1), edges = bits ^ (bits << 1 | 1);
  u32 start = part.end, holes_left = HOLES_PER_STEP;
  struct hole **link = cw_last_link;
  for (;;) {
    if (edges) {
      u32 bit = lowest_bit(edges), address = part.base + (32 * word + bit) * GRANULE_BYTES;
      edges &= edges - 1;
      cw_starts[word] = bit + 1;
      if (!(bits >> bit & 1)) {
        start = address;
        continue;
      }
      link = add_hole(link, start, address);
      start = part.end;
      if (--holes_left) continue;
      part.at = 32 * word + bit;
      start = NONE;
      break;
    }
    if (++word >= part.end_word) break;
    u32 carry = bits >> 31;
    // The block that started here may be gone.
    if (!carry) cw_starts[word] = 0;
    bits = cw_bitmap[word];
    edges = bits ^ (bits << 1 | carry);
  }
  cw_last_link = link;
  return start;
}

void cw_begin_sweep(void) {
  cw_holes = 0;
  cw_last_link = &cw_holes;
  cw_census.holes = cw_census.free_bytes = 0;
  is_in_iwram = 1;
  enter((u32)cw_iwram_heap_start, (u32)cw_iwram_heap_end, (u32)cw_iwram_heap_end);
}

int cw_sweep_step(void) {
  u32 rest = sweep_some();
  if (rest < part.end) cw_last_link = add_hole(cw_last_link, rest, part.end);
  *cw_last_link = 0;
  if (rest == NONE) return cw_census.holes += HOLES_PER_STEP, 0;
  if (!is_in_iwram) return 1;
  is_in_iwram = 0;
  cw_census.free_iwram_bytes = cw_census.free_bytes;
  enter((u32)cw_ewram_heap_start, cw_high_water, (u32)cw_ewram_heap_end);
  return 0;
}
