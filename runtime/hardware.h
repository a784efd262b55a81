// The registers and BIOS calls that the runtime uses.
#pragma once

typedef unsigned char u8;
typedef signed char s8;
typedef unsigned short u16;
typedef short s16;
typedef unsigned int u32;
typedef int s32;
typedef unsigned long long u64;
typedef long long s64;
typedef float f32;
typedef double f64;

#define IO16(offset) (*(volatile u16 *)(0x04000000 + (offset)))
#define IO32(offset) (*(volatile u32 *)(0x04000000 + (offset)))

#define DISPCNT IO16(0x000)
#define DISPSTAT IO16(0x004)
#define VCOUNT IO16(0x006)
#define SOUND_MIXING IO16(0x082)
#define SAMPLE_OUTPUTS 0x3300
#define SOUND_MASTER IO16(0x084)
#define DMA_SOURCE(n) IO32(0x0B0 + 12 * (n))
#define DMA_DESTINATION(n) IO32(0x0B4 + 12 * (n))
#define DMA_COUNT_AND_CONTROL(n) IO32(0x0B8 + 12 * (n))
#define DMA_CONTROL(n) IO16(0x0BA + 12 * (n))
#define TIMER_CONTROL(n) IO16(0x102 + 4 * (n))
#define KEY_INTERRUPT IO16(0x132)
#define IE IO16(0x200)
#define IF IO16(0x202)
#define IME IO16(0x208)
#define BIOS_INTERRUPT_FLAGS (*(volatile u16 *)0x03007FF8)
#define BIOS_INTERRUPT_HANDLER (*(void (*volatile *)(void))0x03007FFC)

#define FORCED_BLANK 0x0080
#define VBLANK 0x0001
#define VBLANK_REQUESTS_INTERRUPT 0x0008
#define DMA_HALFWORDS 0x80000000
#define DMA_WORDS 0x84000000
#define DMA_FIXED_SOURCE 0x01000000

#define PALETTE 0x05000000
#define VRAM 0x06000000
#define OAM 0x07000000

#define INLINE static inline __attribute__((always_inline))
#define NORETURN __attribute__((noreturn, cold))
// ARM code in IWRAM, which is dropped if nothing calls it.
#define FAST(name) __attribute__((target("arm"), section(".iwram." #name), noinline)) name
#define EWRAM(name) __attribute__((section(".ewram." #name))) name
#define BARRIER() __asm__ volatile("" ::: "memory")

// The only way to clear IME. A console can still take an interrupt an instruction or two after the store, so the
// register is read back before the guarded work begins.
INLINE void disable_interrupts(void) {
  BARRIER();
  IME = 0;
  (void)IME;
  BARRIER();
}

// Begins a critical section, which restore_interrupts ends with what this returns.
INLINE u32 hold_interrupts(void) {
  u32 enabled = IME;
  disable_interrupts();
  return enabled;
}

INLINE void restore_interrupts(u32 enabled) {
  BARRIER();
  IME = enabled;
}

INLINE void enable_interrupts(void) { restore_interrupts(1); }

// Stops the CPU until an enabled interrupt is requested, whatever IME says. For Thumb code.
INLINE void halt(void) { __asm__ volatile("swi 2" ::: "r0", "r1", "r2", "r3", "memory"); }
