// What the parts of the runtime and the compiled game know of each other.
#pragma once
#include "hardware.h"

// Every collected object follows one of these. Class 0 marks free space.
struct cw_header {
  u16 class_id;
  u16 next_to_scan; // the collector's own
  u32 size;
};
#define HEADER_OF(object) ((struct cw_header *)((char *)(object) - sizeof(struct cw_header)))

// Zeroed memory from which objects are cut.
struct cw_free_run {
  u32 next, limit;
};
// ARM code makes an address near the start of IWRAM in one cycle, where loading a symbol's takes three. linker.ld keeps
// the first three words there for this and `cw_widened`, and the game's busiest objects follow.
#define cw_run (*(struct cw_free_run *)0x03000000)

// A site is a line of the game: the number of a place, above the line's.
#define SITE_LINE_BITS 18
struct cw_place {
  const char *file, *function;
};
// In a debug build, each of the game's functions remembers the line that called it.
struct cw_frame {
  struct cw_frame *caller;
  u32 call_site;
};
// The line from which the game last called library code that may crash.
extern u32 cw_site;
extern struct cw_frame *cw_frame;

// The compiler generates these for each game.
void cw_main(void);
void cw_mark_globals(void);
void cw_relocate_globals(void);
extern const struct cw_place cw_places[];
extern const u32 cw_layouts[], cw_static_roots[], cw_initial_data[];

// linker.ld defines these.
extern char cw_iwram_heap_start[], cw_iwram_heap_end[], cw_ewram_heap_start[], cw_ewram_heap_end[];
extern char cw_stack_top[], cw_stack_limit[];

u32 cw_allocateSlowly(u32 size, u32 class_id, u32 site);
u32 cw_allocateOutOfLine(u32 size, u32 class_id, u32 site);
u32 cw_allocatePinned(u32 size, u32 site);
void cw_freePinned(u32 pointer);
void cw_pin(u32 object, u32 site);
void cw_unpin(u32 object);
void cw_collect(void);
void cw_mark(u32 object);
// For visitors: marks what a word refers to, which may then be moved; and asks to be called again with `from`.
void cw_markSlot(u32 slot);
void cw_visitLater(u32 from);
// For a buffer that is marked apart, and that has an inner pointer every `stride` bytes from `first` on.
void cw_visitLinked(u32 slot, u32 first, u32 stride);
u32 cw_relocate(u32 reference);

// The write barrier, in a game that makes garbage from frame to frame. See cards.c.
#define CARD_BYTES 128
#define CARDS (0x40000 / CARD_BYTES)
extern u8 cw_cards[CARDS], cw_phase;
enum { RESTING, MARKING, SWEEPING };
#define cw_useCards() __asm__ volatile(".global cw_cards")
#define cw_touch(base, offset) cw_touch_card((base) + (offset))
INLINE void cw_touch_card(u32 address) {
  // Left to itself, GCC would load a mask in place of this shift.
  u32 top = address << 14;
  __asm__("" : "+r"(top));
  cw_cards[top / (CARD_BYTES << 14)] = 1;
}
#define cw_touchRange(start, length) (cw_phase == MARKING ? cw_touch_range(start, length) : (void)0)
void cw_touch_range(u32 start, u32 length);

void cw_copyMemory(u32 destination, u32 source, u32 length);
void cw_fillMemory(u32 destination, u32 value, u32 length);

void cw_decompress(u32 destination, u32 stream);

void cw_log(u32 string, u32 level);
void cw_logUnless(u32 condition, u32 string);
void cw_log_text(const char *text, u32 level);
// Writes as much of a UTF-16 string as fits before `end` as UTF-8. Advances `*index`, and returns the end of the text.
char *cw_encode(char *text, const char *end, u32 string, u32 *index);

// Logs a warning as a crash is logged, with the line to blame.
void cw_warn(u32 site, u32 message, const u32 *values);
void cw_noteOverflowSite(u32 kind, u32 site);
void cw_countOverflow(u32 kind, u32 picture, u32 message, u32 first, u32 second, u32 third, u32 site);

void cw_waitForVBlank(u32 job);
u32 cw_vblankCount(void);
u32 cw_measureBusyCycles(u32 running_timer);
void cw_sleepUntil(u32 buttons);
void cw_restart(u32 buttons);
u32 cw_milliseconds(void);
u32 cw_entropy(void);
void cw_setInterruptHandler(u32 source, u32 handler);
// Set by the parts that need them, so that a game without those parts does not link them.
extern void (*cw_on_idle)(void);
extern void (*cw_on_interrupt)(u32 flags);

void cw_quieten_console(void);
void cw_quieten_hardware(void);
// `format` may hold %d, %u, %x and %s, the last for an AssemblyScript string.
NORETURN void cw_fail(u32 site, const char *format, u32 first, u32 second);
NORETURN void cw_show_crash(const char *text);
NORETURN void cw_crash(u32 message, u32 first, u32 second, u32 third, u32 site);
NORETURN void cw_failAssertion(u32 message, u32 site);
NORETURN void cw_failThrow(u32 message, u32 site);
NORETURN void cw_failCheck(u32 message, u32 site);
NORETURN void cw_failIndex(u32 index, u32 length, u32 site);
NORETURN void cw_failDivision(u32 dividend, u32 form, u32 site);
NORETURN void cw_failUnreachable(u32 site);
NORETURN void cw_failMisaligned(u32 address, u32 bytes, u32 site);
NORETURN void cw_failStack(u32 site);

#define LARGEST_OBJECT 0x40000
INLINE u32 cw_footprint(u32 size) { return (size + sizeof(struct cw_header) + 7) & ~7; }

INLINE u32 cw_allocate(u32 size, u32 class_id, u32 site) {
  u32 start = cw_run.next, end = start + cw_footprint(size);
  if (__builtin_expect(size > LARGEST_OBJECT || end > cw_run.limit, 0)) {
    return cw_allocateSlowly(size, class_id, site);
  }
  cw_run.next = end;
  struct cw_header *header = (struct cw_header *)start;
  header->class_id = class_id;
  header->size = size;
  return start + sizeof *header;
}
