// Ripples spread over a 48 x 32 pond, whose two arrays swap places at each step.
#include "workload.h"
#define W 48
#define H 32
static int16_t first[W * H], second[W * H], *current = first, *previous = second;

static void step(void) {
  for (int y = 1; y < H - 1; y++)
    for (int x = 1; x < W - 1; x++) {
      int at = y * W + x;
      int height = ((current[at - 1] + current[at + 1] + current[at - W] + current[at + W]) >> 1) - previous[at];
      previous[at] = height - (height >> 5);
    }
  int16_t *swapped = current;
  current = previous;
  previous = swapped;
}
void setup(void) {}
void run(void) {
  for (int frame = 0; frame < 12; frame++) {
    int y = 1 + (next() & 15), x = 1 + (next() & 31);
    current[y * W + x] = 1000;
    step();
  }
}
uint32_t checksum(void) {
  uint32_t sum = 0;
  for (int i = 0; i < W * H; i++) sum = mix(sum, current[i]);
  return sum;
}
