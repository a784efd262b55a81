// Slides objects together, when there is room for a new one but only in pieces. The game would have crashed otherwise,
// so this may take several frames.
//
// An object moves only if every word of RAM that could point into it is known to be a reference, which can be changed.
// To find those, its header counts the words that could, less the ones that are known.
#pragma GCC optimize("Os")
#include "heap.h"

#define STAYS 0xFFFF
// How many of the gaps in front of objects that stay are kept for later ones that fit.
#define GAPS 8

extern char cw_iwram_start[], cw_ewram_end[];

struct span {
  u32 start, end;
};

static void for_each_object(void (*use)(struct cw_header *)) {
  const struct span parts[] = {{(u32)cw_iwram_heap_start, (u32)cw_iwram_heap_end},
                               {(u32)cw_ewram_heap_start, (u32)cw_ewram_heap_end}};
  for (const struct span *part = parts; part < parts + 2; part++) {
    for (u32 at = part->start; at < part->end;) {
      struct cw_header *block = (struct cw_header *)at;
      at = end_of(block);
      if (block->class_id) use(block);
    }
  }
}

static void count(u32 word, s32 change) {
  if (!may_be_pointer(word)) return;
  struct cw_header *block = cw_block_before(word);
  block->next_to_scan += change;
  if (end_of(block) == word && is_in_heap(word)) ((struct cw_header *)word)->next_to_scan += change;
}

static void count_words(const u32 *word, const u32 *end) {
  for (; word < end; word++) {
    if (*word >> 25 == 1) count(*word, 1);
  }
}

static void clear_count(struct cw_header *block) { block->next_to_scan = 0; }

static void count_contents(struct cw_header *block) {
  count_words((u32 *)(block + 1), (u32 *)(block + 1) + block->size / 4);
}

// What lies past an array's length would hold objects in place for nothing.
static void clear_spare_elements(struct cw_header *block) {
  struct array *array = (struct array *)(block + 1);
  if (cw_layouts[block->class_id] != ARRAY_LAYOUT) return;
  for (u32 index = array->length; index < array->capacity / 4; index++) {
    if (may_be_pointer(array->elements[index])) array->elements[index] = 0;
  }
}

static void discount(u32 *slot) { count(*slot, -1); }

static void forward(u32 *slot) {
  if (!may_be_pointer(*slot)) return;
  struct cw_header *block = cw_block_before(*slot);
  if (block->next_to_scan != STAYS) *slot += address_of(block->next_to_scan) - (u32)block;
}

// Arrays, typed arrays and views begin with their buffer, and then a pointer into it.
static int points_into_buffer(const struct cw_header *block) {
  const struct array *view = (struct array *)(block + 1);
  if (block->size < 8 || !may_be_pointer(view->buffer)) return 0;
  const struct cw_header *buffer = HEADER_OF(view->buffer);
  return buffer->class_id == BUFFER_CLASS && (u32)view->elements - view->buffer <= buffer->size;
}

static void visit_slots_by_layout(struct cw_header *block) {
  u32 layout = cw_layouts[block->class_id], *fields = (u32 *)(block + 1);
  if (layout == STATIC_ARRAY_LAYOUT) {
    for (u32 index = 0; index < block->size / 4; index++) cw_on_slot(&fields[index]);
  } else if (layout == ARRAY_LAYOUT) {
    struct array *array = (struct array *)fields;
    for (u32 index = 0; index < array->length; index++) cw_on_slot(&array->elements[index]);
    layout = IS_MASK | 1;
  }
  if (!(layout & IS_MASK)) return;
  if (layout & 1 && points_into_buffer(block)) layout |= 2;
  for (layout &= ~IS_MASK; layout; layout >>= 1, fields++) {
    if (layout & 1) cw_on_slot(fields);
  }
}

// Most visitors give only the references, and not where they are. Those objects stay, as a Map's keys must.
static void visit_slots_by_visitor(struct cw_header *block) {
  u32 layout = cw_layouts[block->class_id];
  if (layout & IS_MASK || layout <= STATIC_ARRAY_LAYOUT) return;
  for (u32 from = 0; (from = visit(layout, (u32)(block + 1), from));) {}
}

static void for_each_holder(void (*use)(struct cw_header *)) {
  for_each_object(use);
  for (const u32 *root = cw_static_roots; *root; root++) use(HEADER_OF(*root));
}

u32 cw_relocate(u32 reference) {
  cw_on_slot(&reference);
  return reference;
}

static void for_each_slot(void (*use)(u32 *slot)) {
  cw_on_slot = use;
  // Visitors go first, since they may follow references.
  for_each_holder(visit_slots_by_visitor);
  for_each_holder(visit_slots_by_layout);
  cw_relocate_globals();
  cw_on_slot = 0;
}

static u32 size_of(struct span span) { return span.end - span.start; }

// Turns each object's count into the granule that it goes to.
static void plan(u32 at, u32 end) {
  struct span gaps[GAPS] = {{0, 0}};
  for (u32 free = at; at < end;) {
    struct cw_header *block = (struct cw_header *)at;
    u32 bytes = cw_footprint(block->size);
    at += bytes;
    if (!block->class_id) continue;
    struct span *smallest = gaps, *fit = 0;
    for (struct span *gap = gaps; gap < gaps + GAPS; gap++) {
      if (size_of(*gap) < size_of(*smallest)) smallest = gap;
      if (size_of(*gap) >= bytes && (!fit || gap->start < fit->start)) fit = gap;
    }
    if (block->next_to_scan) {
      block->next_to_scan = STAYS;
      if ((u32)block - free > size_of(*smallest)) *smallest = (struct span){free, (u32)block};
      free = at;
    } else {
      u32 *place = fit ? &fit->start : &free;
      block->next_to_scan = granule_of(*place);
      *place += bytes;
    }
  }
}

static void move(struct cw_header *block) {
  u32 granule = block->next_to_scan == STAYS ? granule_of((u32)block) : block->next_to_scan;
  u32 bytes = cw_footprint(block->size);
  if (address_of(granule) != (u32)block) cw_copyMemory(address_of(granule), (u32)block, bytes);
  set_bits(granule, bytes / GRANULE_BYTES);
  note_start(granule);
}

static __attribute__((noinline)) void slide(void) {
  for_each_holder(clear_spare_elements);
  for_each_object(count_contents);
  for_each_slot(discount);
  plan((u32)cw_iwram_heap_start, (u32)cw_iwram_heap_end);
  plan((u32)cw_ewram_heap_start, (u32)cw_ewram_heap_end);
  for_each_slot(forward);
  cw_clear_marks();
  cw_fillMemory((u32)cw_starts, 0, sizeof cw_starts);
  for_each_object(move);
}

void cw_compact(void) {
  // With no VBlank to restart them, the sound's DMA would play noise and the scanlines' would run off its table.
  u32 enabled = hold_interrupts(), mixing = SOUND_MIXING;
  SOUND_MIXING = mixing & ~SAMPLE_OUTPUTS;
  while (cw_restart_scanlines && VCOUNT != FIRST_VBLANK_LINE) {}
  if (cw_restart_scanlines) DMA_CONTROL(0) = 0;

  for_each_object(clear_count);
  cw_scan_stack(count_words);
  count_words((u32 *)cw_iwram_start, (u32 *)cw_iwram_heap_start);
  count_words((u32 *)0x02000000, (u32 *)cw_ewram_heap_start);
  count_words((u32 *)cw_ewram_heap_end, (u32 *)cw_ewram_end);
  slide();

  // The interrupt that has been waiting writes to video memory.
  while (VCOUNT != FIRST_VBLANK_LINE) {}
  restore_interrupts(enabled);
  SOUND_MIXING = mixing;
}
