// Finds what is alive. The stack and registers are scanned conservatively, so compiled code keeps no record of its
// pointers; globals and objects are traced exactly. The work is in proportion to what survives.
//
// It can stop while the game runs a frame. Nothing is freed meanwhile, new objects start unmarked, and cards.c learns
// where references have been stored. It is done once it gets through those, the stack and the globals in one go.
#include "heap.h"

#define END_OF_LIST 0xFFFF
// How much is done between two looks at the time.
#define OBJECTS_PER_STEP 16
#define ELEMENTS_PER_STEP 32
#define WORDS_PER_STEP 64

u32 EWRAM(cw_bitmap)[BITMAP_WORDS];
u32 cw_resume_at;
void (*cw_on_slot)(u32 *slot);

// Objects that are marked but not yet scanned, linked through their headers, so that the list cannot overflow.
static u32 to_scan;
// The object that is being scanned, and how far that has come.
static u32 unfinished, scanned;
static const u32 *next_root, *pinned_word, *pinned_end;
static u16 collection;
static u8 was_suspended;

// Returns the list with the object added, if it was not marked already.
INLINE u32 mark(u32 object, u32 list) {
  struct cw_header *header = HEADER_OF(object);
  // Null and ROM stop here. Objects made at build time stop at their bits, which are always set.
  if ((u32)header >> 25 != 1) return list;
  u32 granule = granule_of((u32)header), bit = 1 << granule % 8;
  u8 *bits = (u8 *)cw_bitmap + granule / 8;
  if (*bits & bit) return list;
  *bits |= bit;
  header->next_to_scan = list;
  return granule;
}

void FAST(cw_mark)(u32 object) { to_scan = mark(object, to_scan); }

void FAST(cw_markSlot)(u32 slot) {
  if (cw_on_slot) cw_on_slot((u32 *)slot);
  else cw_mark(*(u32 *)slot);
}

void cw_visitLinked(u32 slot, u32 first, u32 stride) {
  u32 buffer = *(u32 *)slot;
  if (!cw_on_slot || !buffer) return;
  for (u32 at = first; at < HEADER_OF(buffer)->size; at += stride) cw_on_slot((u32 *)(buffer + at));
  cw_on_slot((u32 *)slot);
}

void cw_visitLater(u32 from) { cw_resume_at = from; }

// Marks some of what a container holds. Returns where to go on, or 0 at its end.
static __attribute__((noinline)) u32 FAST(scan_container)(u32 object, u32 layout, u32 from) {
  if (layout > STATIC_ARRAY_LAYOUT) return visit(layout, object, from);
  const u32 *elements = (u32 *)object;
  u32 length = HEADER_OF(object)->size / 4;
  if (layout == ARRAY_LAYOUT) {
    const struct array *array = (struct array *)object;
    cw_mark(array->buffer);
    // Taking from the front moves the array's start, so the place to go on from is counted in its buffer.
    elements = (u32 *)array->buffer;
    u32 start = array->elements - elements;
    if (from < start) from = start;
    length = start + array->length;
  }
  u32 end = cw_deadline && length > from + ELEMENTS_PER_STEP ? from + ELEMENTS_PER_STEP : length, list = to_scan;
  for (; from < end; from++) list = mark(elements[from], list);
  to_scan = list;
  return end < length ? end : 0;
}

// Marks all that can be reached from the list.
int FAST(cw_trace)(void) {
  u32 list = to_scan, object = unfinished, found = 0;
  for (;;) {
    if (object) {
      u32 layout = cw_layouts[HEADER_OF(object)->class_id];
      if (layout & IS_MASK) {
        const u32 *field = (u32 *)object;
        for (layout &= ~IS_MASK; layout; layout >>= 1, field++) {
          for (; !(layout & 15); layout >>= 4) field += 4;
          if (!(layout & 3)) layout >>= 2, field += 2;
          if (!(layout & 1)) layout >>= 1, field++;
          list = mark(*field, list);
        }
      } else if (layout) {
        to_scan = list;
        while ((scanned = scan_container(object, layout, scanned)) && !cw_is_late()) {}
        list = to_scan;
        if (scanned) break;
        // A container may have been a whole step by itself.
        cw_census.objects += found, found = 0;
      }
      object = 0;
    }
    if (list == END_OF_LIST || (found % OBJECTS_PER_STEP == 0 && cw_deadline && cw_is_late())) break;
    struct cw_header *header = (struct cw_header *)address_of(list);
    set_bits(list, cw_footprint(header->size) / GRANULE_BYTES);
    list = header->next_to_scan;
    object = (u32)(header + 1);
    found++;
  }
  to_scan = list;
  unfinished = object;
  cw_census.objects += found;
  return !object && list == END_OF_LIST;
}

struct cw_header *FAST(cw_block_before)(u32 address) {
  u32 end = (u32)(address > (u32)cw_ewram_heap_end ? cw_iwram_heap_start : cw_ewram_heap_start), start;
  u32 granule = granule_of(address - 1), first_word = granule_of(end) / 32;
  for (u32 word = granule / 32; word > first_word; word--) {
    u32 known = cw_starts[word];
    if (!known || (known += 32 * word - 1) > granule) continue;
    end = address_of(known);
    break;
  }
  do end = end_of((struct cw_header *)(start = end));
  while (end < address);
  return (struct cw_header *)start;
}

INLINE int is_marked(u32 address) {
  u32 granule = granule_of(address);
  return ((u8 *)cw_bitmap)[granule / 8] >> granule % 8 & 1;
}

static __attribute__((noinline)) void mark_round(u32 address) {
  struct cw_header *block = cw_block_before(address), *next = (struct cw_header *)end_of(block);
  if (block->class_id) cw_mark((u32)(block + 1));
  if ((u32)next == address && is_in_heap(address) && next->class_id) cw_mark((u32)(next + 1));
}

// Marks the objects that these words point into or just past, if they are pointers.
void FAST(cw_mark_words)(const u32 *word, const u32 *end) {
  for (; word < end; word++) {
    u32 value = *word;
    if (value >> 25 == 1 && !(is_marked(value - 1) && is_marked(value)) && may_be_pointer(value)) mark_round(value);
  }
}

void cw_scan_stack(void (*scan)(const u32 *word, const u32 *end)) {
  u32 registers[8];
  __asm__ volatile("stmia %0!, {r4-r7}\n"
                   "mov r0, r8\n mov r1, r9\n stmia %0!, {r0, r1}\n"
                   "mov r0, r10\n mov r1, r11\n stmia %0!, {r0, r1}"
                   : "+l"((u32 *){registers})
                   :
                   : "r0", "r1", "memory");
  // What this function and its callers saved lies above `registers`.
  scan(registers, (u32 *)cw_stack_top);
}

static int scan_pinned(void) {
  for (struct pinned *block = cw_pinned;; block = block->next) {
    while (pinned_word < pinned_end) {
      if (cw_is_late()) return 0;
      const u32 *first = pinned_word;
      pinned_word = pinned_end - first > WORDS_PER_STEP ? first + WORDS_PER_STEP : pinned_end;
      cw_mark_words(first, pinned_word);
    }
    if (!block) return 1;
    if (block->scanned_in == collection) continue;
    block->scanned_in = collection;
    cw_mark((u32)block);
    pinned_word = (u32 *)(block + 1);
    pinned_end = pinned_word + block->size / 4;
  }
}

// Clears the bits of a heap up to `end`, and sets those of what lies before it in the same word.
static void reset_bits(u32 start, u32 end) {
  u32 first = granule_of(start), *word = &cw_bitmap[first / 32];
  cw_fillMemory((u32)word, 0, ((end - start) / GRANULE_BYTES + first % 32 + 31) / 32 * 4);
  *word = (1u << first % 32) - 1;
}

static void set_bits_before(u32 start) {
  u32 first = granule_of(start), region = first & EWRAM_GRANULES;
  cw_fillMemory((u32)&cw_bitmap[region / 32], 0xFF, (first - region) / 32 * 4);
}

void cw_clear_marks(void) {
  reset_bits((u32)cw_ewram_heap_start, cw_high_water);
  reset_bits((u32)cw_iwram_heap_start, (u32)cw_iwram_heap_end);
}

void cw_begin_marking(void) {
  if (!cw_high_water) {
    cw_high_water = (u32)cw_ewram_heap_start;
    set_bits_before(cw_high_water);
    set_bits_before((u32)cw_iwram_heap_start);
    if (is_in_heap((u32)cw_iwram_heap_start)) make_free((u32)cw_iwram_heap_start, (u32)cw_iwram_heap_end);
  }
  cw_clear_marks();
  to_scan = END_OF_LIST;
  unfinished = scanned = was_suspended = cw_census.objects = 0;
  next_root = cw_static_roots;
  pinned_word = pinned_end = 0;
  // Zero is for blocks that have never been scanned.
  if (!++collection) collection++;
}

void cw_suspend_marking(void) {
  if (!was_suspended) cw_clear_cards();
  was_suspended = 1;
}

int cw_mark_all(void) {
  if (!cw_trace()) return 0;
  while (*next_root) {
    unfinished = *next_root++;
    if (!cw_trace() || cw_is_late()) return 0;
  }
  if (!scan_pinned() || cw_is_late()) return 0;
  cw_mark_globals();
  if (!cw_trace() || cw_is_late()) return 0;
  // These guess at pointers, which is quick for those that lead to what is marked already.
  cw_scan_stack(cw_mark_words);
  return cw_trace() && (!was_suspended || cw_scan_cards());
}
