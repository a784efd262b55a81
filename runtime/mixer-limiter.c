// Makes room when the mix is too loud for the output: the gain falls at once, holds, and then creeps back.
#include "mixer.h"

#define SOUND_TONE_MIXING IO16(0x080)
#define WAVE_VOLUME IO16(0x072)
#define TONES_PLAYING 0x000F
#define ENVELOPE_RISES 0x0800
#define WAVE 2

#define BOTH_HALVES 0x10001
#define FULL_SCALE 128
#define HOLD_BLOCKS 20
// Half a decibel down for each try, and a quarter of that up for each block.
#define ATTACK_SHIFT 4
#define RELEASE_SHIFT 6

struct shifting {
  u32 offset, kept_bits, overflow_bits, shift;
};
// A sample is ((sum + offset) >> shift & mask) * factor + bias, in 256ths. Neither half of sum + offset may pass `highest`.
struct scaling {
  u32 offset, highest, shift, mask, factor, bias;
};
const u32 *cw_output_shifted(const u32 *sums, const u32 *end, u8 *left, const struct shifting *);
const u32 *cw_output_scaled(const u32 *sums, const u32 *end, u8 *left, const struct scaling *);

u32 cw_mixer_gain = UNIT_GAIN;
static u32 blocks_to_hold;

// The hardware adds the Game Boy channels to the samples, and each at full volume takes nearly a quarter of the range.
static __attribute__((noinline)) u32 room_beside_tones(void) {
  static const u8 envelopes[] = {0x62, 0x68, 0, 0x78}, wave_levels[] = {0, 15, 8, 4, 12, 12, 12, 12};
  u32 routes = SOUND_TONE_MIXING, heard = SOUND_MASTER & (routes >> 8 | routes >> 12), levels = 0;
  for (u32 channel = 0; channel < 4; channel++) {
    if (!(heard >> channel & 1)) continue;
    if (channel == WAVE) levels += wave_levels[WAVE_VOLUME >> 13];
    else levels += IO16(envelopes[channel]) & ENVELOPE_RISES ? 15 : IO16(envelopes[channel]) >> 12;
  }
  return 2 * levels < FULL_SCALE / 2 ? FULL_SCALE - 2 * levels : FULL_SCALE / 2;
}

// Scales the rest of a block by factor / 256, and by less each time that a sample would pass `ceiling`.
static __attribute__((noinline)) void scale(const u32 *sums, const u32 *end, u8 *left, u32 silence, u32 shift,
                                            u32 ceiling, u32 factor) {
  for (u32 halvings = 0;;) {
    u32 bits = shift + halvings, reach = (ceiling - 1) * 256 / factor;
    // No sum is further than 2 ** 15 from silence.
    if (reach > 0x8000 >> bits) reach = 0x8000 >> bits;
    u32 bias = (u16)(FULL_SCALE + factor / 2 - reach * factor);
    struct scaling scaling = {(reach << bits) * BOTH_HALVES - silence, (2 * reach << bits << 16) - 1, bits,
                              (0xFFFF >> bits) * BOTH_HALVES,          factor,                        bias * BOTH_HALVES};
    const u32 *reached = cw_output_scaled(sums, end, left, &scaling);
    if (reached == end) {
      if (factor != 256 || halvings) blocks_to_hold = HOLD_BLOCKS;
      cw_mixer_gain = cw_mixer_gain * factor >> (8 + halvings);
      return;
    }
    left += reached - sums;
    sums = reached;
    factor -= factor >> ATTACK_SHIFT;
    // So the factor keeps its precision, and what it multiplies still fits in nine bits.
    if (factor <= 128 && bits < 8) factor *= 2, halvings++;
  }
}

void FAST(cw_limit)(const u32 *sums, u32 count, u8 *left, u32 volumes, u32 shift) {
  const u32 *end = sums + count;
  u32 silence = SILENCE * volumes, ceiling = SOUND_MASTER & TONES_PLAYING ? room_beside_tones() : FULL_SCALE;
  if (ceiling < FULL_SCALE) {
    scale(sums, end, left, silence, shift, ceiling, 256);
  } else {
    u32 middle = FULL_SCALE << shift | 1 << shift >> 1;
    struct shifting shifting = {middle * BOTH_HALVES - silence, 0x00FF00FF << shift,
                                (u16)(0xFF00 << shift) * BOTH_HALVES, shift};
    const u32 *reached = cw_output_shifted(sums, end, left, &shifting);
    if (reached != end) scale(reached, end, left + (reached - sums), silence, shift, ceiling, 256 - (256 >> ATTACK_SHIFT));
  }
  if (blocks_to_hold) blocks_to_hold--;
  else if ((cw_mixer_gain += cw_mixer_gain >> RELEASE_SHIFT) > UNIT_GAIN) cw_mixer_gain = UNIT_GAIN;
}
