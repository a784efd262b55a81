// The Direct Sound mixer, as the SDK and the sample decoders see it. assembly/audio/mixer.ts mirrors the voice.
#pragma once
#include "runtime.h"

// Music takes voices from the first on, and effects from the last back.
#define VOICES 24
// Beyond this many, the quietest of the music's go on unheard.
#define MOST_HEARD 16
#define MOST_SAMPLES_A_FRAME 608
// One side's two frames, and what the DMA reads ahead when it starts.
#define OUTPUT_BYTES (2 * MOST_SAMPLES_A_FRAME + 16)
#define SILENCE 128
// The most samples that a voice uses up in one block of mixing at twice the output rate, and a word for alignment.
// PCM data must go on for this long after its end. If it loops, that must be with the loop, unless the loop is at least
// this long and both its ends are word-aligned.
#define PADDING_BYTES 616

struct voice {
  // Unsigned 8-bit samples at a word-aligned address, or null when the voice is idle.
  const u8 *samples;
  // The next sample, with 16 bits of fraction beside it, and what is added to those for each sample of output.
  u32 position, fraction, step;
  // Where the sound ends or loops, and how far back it then goes; 0 if it plays once.
  u32 end, loop_length;
  // From 0 to 256.
  u16 left, right;
  // For data that is not PCM: writes the `count` samples from `position` on, which is at most PADDING_BYTES.
  void (*decode)(struct voice *, u8 *destination, u32 count);
  u32 decoder_state[3];
};

// The limiter multiplies every volume by this, which has 16 bits of fraction.
#define UNIT_GAIN 0x10000
extern u32 cw_mixer_gain;

// Turns sums into both sides' samples, and lowers the gain as far as keeps them from clipping. `volumes` is the total of
// those that were mixed, each side in a half, and a sum is 2 ** `shift` times its sample.
void cw_limit(const u32 *sums, u32 count, u8 *left, u32 volumes, u32 shift);
