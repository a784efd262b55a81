// Mixes a frame of sound in each VBlank's interrupt, so it goes on whatever the game is doing.
// DMA 1 and 2 feed the two Direct Sound channels from a double buffer, at the pace of timer 0.
#include "mixer.h"
#include "frame.h"
#include "game.h"

#define FIFO_A 0x040000A0
#define FIFO_B 0x040000A4
#define TIMER_RELOAD IO16(0x100)
#define TIMER_RUNS 0x0080
#define SOUND_ON 0x0080
#define GAME_BOY_VOLUME_BITS 0x0003
#define A_LEFT_AND_B_RIGHT 0x9A0C
// It asks for an interrupt, which is not enabled, so that save-eeprom.c can see in IF when it has just run.
#define DMA_FEEDS_FIFO 0xF640

#define FRAME_CYCLES 280896
#define BLOCK_SAMPLES 304
#define UNIT_STEP 0x10000

struct source {
  u32 position, step, volumes;
};
typedef void mix_loop(u32 *sums, u32 *end, const struct source *sources);
mix_loop cw_mix_first_one, cw_mix_first_two, cw_mix_two_more, cw_mix_first_two_slow, cw_mix_two_more_slow;

static struct voice voices[VOICES];
static u32 sums[BLOCK_SAMPLES];
static u8 staging[2][PADDING_BYTES] __attribute__((aligned(4)));
static u8 output[2][OUTPUT_BYTES] __attribute__((aligned(4)));

// The rate that is playing, and the one to change to at the next VBlank.
static u32 samples_a_frame;
static volatile u32 wanted_samples_a_frame;
static volatile u8 is_held;
static u8 playing_half, is_mixing;
static void (*volatile sequencer)(void);

// A voice above twice the output rate would not fit in its staging area, so only the samples that it uses are fetched.
static __attribute__((noinline)) void stage_sparsely(const struct voice *voice, u8 *staged, u32 count) {
  for (u32 position = voice->position, fraction = voice->fraction; count--; fraction &= UNIT_STEP - 1) {
    if (position >= voice->end && voice->loop_length) {
      position = voice->end - voice->loop_length + (position - voice->end) % voice->loop_length;
    }
    *staged++ = position < voice->end ? voice->samples[position] : SILENCE;
    fraction += voice->step;
    position += fraction >> 16;
  }
}

// Replaces the `excess` samples that were staged from beyond the voice's end, which lies at `end`.
static __attribute__((noinline)) void stage_ending(const struct voice *voice, u8 *end, u32 excess) {
  u32 length = voice->loop_length;
  if (!length) {
    cw_fillMemory((u32)end, SILENCE, excess);
  } else if (!((length | voice->end) & 3)) {
    cw_copyWords((u32)end, (u32)voice->samples + voice->end - length, (excess + 3) / 4);
  }
}

// How far past its position a voice gets in a block, with 16 bits of fraction.
INLINE u32 travel_of(const struct voice *voice, u32 count) { return voice->fraction + voice->step * count; }

// Brings a block's worth of a voice's samples to IWRAM, where reading one takes half the time.
INLINE void stage(struct voice *voice, u8 *staged, u32 count, u32 travel, struct source *source, u32 is_slow) {
  u32 step = voice->step, fraction = voice->fraction, needed = (travel >> 16) + 1;
  if (voice->decode) {
    voice->decode(voice, staged, needed);
  } else if (step > 2 * UNIT_STEP) {
    stage_sparsely(voice, staged, count);
    step = UNIT_STEP, fraction = 0;
  } else {
    u32 skipped = voice->position & 3;
    cw_copyWords((u32)staged, (u32)voice->samples + voice->position - skipped, (skipped + needed + 3) / 4);
    staged += skipped;
    u32 remaining = voice->end - voice->position;
    if (needed > remaining && (!voice->loop_length || voice->loop_length >= PADDING_BYTES)) {
      stage_ending(voice, staged + remaining, needed - remaining);
    }
  }
  if (is_slow) {
    source->position = (u32)staged;
    // A step just short of 1 that starts just short of a carry carries every time.
    source->step = step == UNIT_STEP ? ~0u : fraction << 16 | step;
  } else {
    source->position = (u32)staged << 17 | fraction << 1;
    source->step = step << 1;
  }
}

INLINE void advance(struct voice *voice, u32 travel) {
  u32 position = voice->position + (travel >> 16);
  if (position >= voice->end) {
    if (!voice->loop_length) voice->samples = 0;
    else if (position - voice->end < voice->loop_length) position -= voice->loop_length;
    else position = voice->end - voice->loop_length + (position - voice->end) % voice->loop_length;
  }
  voice->position = position;
  voice->fraction = travel & (UNIT_STEP - 1);
}

// Takes the quietest of the music's voices out of a list, and returns its volumes.
static __attribute__((noinline)) u32 pass_over_quietest(struct voice **first, struct voice **end, u32 count) {
  struct voice **quietest = first;
  u32 least = ~0u;
  for (struct voice **at = first; at < end; at++) {
    u32 loudness = (*at)->left + (*at)->right;
    if (*at < voices + MOST_HEARD && loudness < least) quietest = at, least = loudness;
  }
  struct voice *voice = *quietest;
  for (; quietest > first; quietest--) quietest[0] = quietest[-1];
  advance(voice, travel_of(voice, count));
  return AT(u32, &voice->left, 0);
}

static void FAST(mix_block)(u8 *left, u32 count) {
  // The voices that are faster than the output come before `slow`, and the others from there on.
  struct voice *audible[2 * VOICES], **const slow = audible + VOICES, **first = slow, **end = slow;
  u32 total = 0;
  for (struct voice *voice = voices; voice < voices + VOICES; voice++) {
    if (!voice->samples) continue;
    u32 volumes = AT(u32, &voice->left, 0);
    total += volumes;
    // A decoder must see every sample, even of a voice that is not heard.
    if (!volumes && !voice->decode) advance(voice, travel_of(voice, count));
    else if (voice->step > UNIT_STEP) *--first = voice;
    else *end++ = voice;
  }
  while (end - first > MOST_HEARD) total -= pass_over_quietest(first++, end, count);
  u32 heard = end - first;
  if (!heard) {
    cw_fillMemory((u32)left, 0, count);
    cw_fillMemory((u32)left + OUTPUT_BYTES, 0, count);
    cw_mixer_gain = UNIT_GAIN;
    return;
  }

  // Each side's sum has 16 bits, so when the volumes add up to more than 256 they give up their lowest bits.
  u32 gain = cw_mixer_gain, loudest = (u16)total > total >> 16 ? (u16)total : total >> 16, shift = 8;
  if (loudest > 256 || gain != UNIT_GAIN) {
    while ((loudest * gain >> 16) + heard / 2 > 255) gain >>= 1, shift--;
  }

  struct source sources[2];
  u32 staged = 0, is_slow = 0, is_first = 1;
  total = 0;
  for (; heard; first++) {
    struct voice *voice = *first;
    if (!staged) is_slow = voice->step <= UNIT_STEP && !(heard & 1);
    u32 travel = travel_of(voice, count);
    struct source *source = staged ? &sources[1] : &sources[0];
    stage(voice, staged ? staging[1] : staging[0], count, travel, source, is_slow);
    total += source->volumes = (voice->left * gain + 0x8000) >> 16 | ((voice->right * gain + 0x8000) & ~0xFFFF);
    advance(voice, travel);
    staged++;
    if (--heard & 1) continue;
    mix_loop *mix = is_slow ? cw_mix_two_more_slow : cw_mix_two_more;
    if (is_first) mix = is_slow ? cw_mix_first_two_slow : staged == 1 ? cw_mix_first_one : cw_mix_first_two;
    mix(sums, sums + count, sources);
    staged = is_first = 0;
  }
  cw_limit(sums, count, left, total, shift);
}

INLINE void restart_dma(void) {
  for (int side = 0; side < 2; side++) {
    DMA_CONTROL(1 + side) = 0;
    DMA_SOURCE(1 + side) = (u32)output[side];
    DMA_CONTROL(1 + side) = DMA_FEEDS_FIFO;
  }
}

static __attribute__((noinline)) void change_rate(u32 samples) {
  samples_a_frame = samples;
  // With the timer stopped, neither DMA can trigger as it is turned off.
  TIMER_CONTROL(0) = 0;
  DMA_CONTROL(1) = 0;
  DMA_CONTROL(2) = 0;
  if (!samples_a_frame) return;
  cw_fillMemory((u32)output, 0, sizeof output);
  SOUND_MASTER = SOUND_ON;
  SOUND_MIXING = (SOUND_MIXING & GAME_BOY_VOLUME_BITS) | A_LEFT_AND_B_RIGHT;
  DMA_DESTINATION(1) = FIFO_A;
  DMA_DESTINATION(2) = FIFO_B;
  restart_dma();
  playing_half = 0;
  // The FIFOs ask for data every 16 samples. A long first period puts VBlank half way between two requests, so the
  // DMAs are restarted at the same sample even when the interrupt is a few scanlines late.
  u32 cycles = FRAME_CYCLES / samples_a_frame;
  TIMER_RELOAD = -(6 * cycles);
  TIMER_CONTROL(0) = TIMER_RUNS;
  TIMER_RELOAD = -cycles;
}

void FAST(cw_dispatch)(u32 flags) {
  if (flags & VBLANK) {
    u32 wanted = is_held ? 0 : wanted_samples_a_frame;
    if (samples_a_frame != wanted) change_rate(wanted);
    else if (samples_a_frame && !(playing_half ^= 1)) restart_dma();
    present_frame();
    // Mixing can outlast VBlank, and has all of the next frame to finish in.
    if (cw_on_interrupt) cw_on_interrupt(flags);
    if (!is_held && !is_mixing) {
      is_mixing = 1;
      u32 site = cw_site;
      if (sequencer) sequencer();
      cw_site = site;
      u8 *left = output[0] + (playing_half ? 0 : samples_a_frame);
      u32 count = samples_a_frame > BLOCK_SAMPLES ? samples_a_frame / 2 : samples_a_frame;
      if (count) mix_block(left, count);
      if (count != samples_a_frame) mix_block(left + count, count);
      is_mixing = 0;
    }
  } else if (cw_on_interrupt) {
    cw_on_interrupt(flags);
  }
}

// `samples` a frame is 96, 176, 224, 304, 352, 448, 528 or 608, whose periods divide a frame exactly; 0 stops it.
void cw_startMixer(u32 samples) { wanted_samples_a_frame = samples; }

// Sleep holds off the interrupt that rewinds the DMAs, so the mixer stops for it, with the music and every voice in its
// place. Returns whether the mixer runs when it is not held.
u32 cw_hold_sound(u32 holds) {
  is_held = holds;
  return wanted_samples_a_frame;
}

u32 cw_mixerVoices(void) { return (u32)voices; }

void cw_setSequencer(u32 code) { sequencer = (void (*)(void))code; }
