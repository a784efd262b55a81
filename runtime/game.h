// Takes the place of wasm2c's own runtime: all that the compiled game's functions refer to.
#pragma once
#include "numbers.h"
#include "runtime.h"
#include "save.h"

#define FUNC_PROLOGUE
#define FUNC_EPILOGUE
#define UNREACHABLE __builtin_unreachable()

// Linear memory is the console's address space.
// The compound literal keeps GCC from adding the offset as an integer, which hides it from the addressing modes.
#define AT(type, base, offset) (*(type *)((char *){(char *)(base)} + (offset)))

// Types for accesses that may touch anything. Each family of accesses gets a structure of its own instead, from which
// C's aliasing rules tell GCC that a store to one field leaves the others as they were.
typedef u64 __attribute__((aligned(4))) word_aligned_u64;
typedef f64 __attribute__((aligned(4))) word_aligned_f64;
typedef u8 __attribute__((may_alias)) any_u8;
typedef u16 __attribute__((may_alias)) any_u16;
typedef u32 __attribute__((may_alias)) any_u32;
typedef f32 __attribute__((may_alias)) any_f32;
typedef u64 __attribute__((may_alias, aligned(4))) any_word_aligned_u64;
typedef f64 __attribute__((may_alias, aligned(4))) any_word_aligned_f64;

u64 cw_load_bytes(u32 address, u32 count);
void cw_store_bytes(u32 address, u32 count, u64 value);

// For addresses that may be misaligned, which the CPU would silently round down.
#define IS_ALIGNED(type, address) __builtin_expect(((address) & (__alignof__(type) - 1)) == 0, 1)
#define LOAD_ANYWHERE(type, address) \
  (IS_ALIGNED(type, address) ? AT(type, address, 0) : (type)cw_load_bytes(address, sizeof(type)))
#define STORE_ANYWHERE(type, address, value) \
  (IS_ALIGNED(type, address) ? (void)(AT(type, address, 0) = (value)) : cw_store_bytes(address, sizeof(type), value))

// The build names the chip, so that only its driver and its ID string are linked.
extern const struct save_chip SAVE_CHIP;
#define cw_saveChip() ((u32)&SAVE_CHIP)

#define cw_keepAlive(pointer) __asm__ volatile("" ::"g"(pointer))
#define cw_setSite(site) (cw_site = (site))
#define cw_getSite() cw_site
#define cw_currentSite(site) ((site) ?: cw_site)
// Zeroed words that last until the end of the C block.
#define ON_STACK(words) ((u32)(any_u32[words]){0})

INLINE void cw_leave_frame(struct cw_frame *frame) {
  cw_frame = frame->caller;
  cw_site = frame->call_site;
}
#define cw_enterFrame()                                                                         \
  struct cw_frame cw_this_frame __attribute__((cleanup(cw_leave_frame))) = {cw_frame, cw_site}; \
  cw_frame = &cw_this_frame
// Where a debugger stops for a line. Nothing that reads or writes memory is moved across it. Each routine that
// has such lines says which parameters must last until then.
#define cw_beginLine() ({ __asm__ volatile("nop" ::: "memory"); KEEP_PARAMETERS })

INLINE void cw_checkStack(u32 site) {
  char *stack;
  __asm__ volatile("mov %0, sp" : "=r"(stack));
  if (stack < cw_stack_limit) cw_failStack(site);
}

// An interrupt handler may use DMA 3 too, so no interrupt may fall between these writes.
INLINE void cw_transfer(u32 destination, u32 source, u32 count_and_control) {
  u32 enabled = hold_interrupts();
  DMA_SOURCE(3) = source;
  DMA_DESTINATION(3) = destination;
  DMA_COUNT_AND_CONTROL(3) = count_and_control;
  restore_interrupts(enabled);
}
#define cw_copyWords(destination, source, count) cw_transfer(destination, source, DMA_WORDS | (count))
INLINE void cw_fillWords(u32 destination, u32 value, u32 count) {
  volatile u32 source = value;
  cw_transfer(destination, (u32)&source, DMA_WORDS | DMA_FIXED_SOURCE | count);
}
#define cw_copyHalfwords(destination, source, count) cw_transfer(destination, source, DMA_HALFWORDS | (count))
