// Sleep and soft reset.
#include "runtime.h"

#define KEYINPUT IO16(0x130)
#define SOUND_TONE_MIXING IO16(0x080)
#define BUTTONS_INTERRUPT 0x1000
#define INTERRUPT_WHEN_ALL_ARE_DOWN 0xC000

extern char cw_header[];
// Null in a game that has no mixer.
__attribute__((weak)) u32 cw_hold_sound(u32 holds);

static u16 display;

static void show_display(void) { DISPCNT = display; }

static void wait_for_release(u32 buttons) {
  do cw_waitForVBlank(0);
  while (~KEYINPUT & buttons);
}

// Returns in VBlank, like the moment at which it should be called.
static void stop_until(u32 buttons) {
  u16 sources = IE, keys = KEY_INTERRUPT;
  KEY_INTERRUPT = INTERRUPT_WHEN_ALL_ARE_DOWN | buttons;
  // A console stays in Stop until the buttons are down. An emulator may return at once, and then rests a frame at a time.
  for (u32 up = buttons; up;) {
    IE = BUTTONS_INTERRUPT;
    __asm__ volatile("swi 3" ::: "r0", "r1", "r2", "r3", "memory");
    up = KEYINPUT & buttons;
    IE = VBLANK;
    IF = VBLANK;
    halt();
  }
  KEY_INTERRUPT = keys;
  IF = BUTTONS_INTERRUPT;
  IE = sources;
}

void cw_sleepUntil(u32 buttons) {
  u32 mixes = cw_hold_sound && cw_hold_sound(1);
  u16 tones = SOUND_TONE_MIXING, samples = SOUND_MIXING;
  // The master switch would save a little more, but it wipes the tone channels.
  SOUND_TONE_MIXING = 0;
  SOUND_MIXING = samples & ~SAMPLE_OUTPUTS;
  display = DISPCNT;
  DISPCNT = display | FORCED_BLANK;
  wait_for_release(buttons);
  disable_interrupts();
  stop_until(buttons);
  enable_interrupts();
  wait_for_release(buttons);
  cw_waitForVBlank((u32)show_display);
  SOUND_TONE_MIXING = tones;
  // The mixer turns its outputs on as it starts.
  if (!mixes) SOUND_MIXING = samples;
  if (cw_hold_sound) cw_hold_sound(0);
}

void cw_restart(u32 buttons) {
  cw_quieten_hardware();
  *(volatile u16 *)PALETTE = 0;
  DISPCNT = 0;
  while (~KEYINPUT & buttons) {}
  // Start-up assumes nothing of the state that it finds, so the BIOS's own reset would add nothing.
  __asm__ volatile("bx %0" ::"r"(cw_header) : "memory");
}
