// Finds the squares that a unit can walk to, with a queue and a hash set of those already seen.
#include "workload.h"
#define W 32
#define SLOTS 256
static const int steps[] = {-1, 1, -W, W};
static uint8_t rocks[W * W];
static int32_t seen[SLOTS], waiting[128];
static uint32_t total;

// No square is 0. Returns whether this one is new.
static int add(int32_t square) {
  uint32_t slot = square * 2654435761u >> 24;
  for (; seen[slot]; slot = (slot + 1) % SLOTS)
    if (seen[slot] == square) return 0;
  seen[slot] = square;
  return 1;
}
static int reach(int start, int most) {
  int head = 0, tail = 0;
  for (int i = 0; i < SLOTS; i++) seen[i] = 0;
  add(waiting[tail++] = start);
  while (head < tail && tail < most) {
    int square = waiting[head++];
    total = mix(total, square);
    for (int i = 0; i < 4; i++) {
      int beside = square + steps[i];
      if (!rocks[beside] && add(beside)) waiting[tail++] = beside;
    }
  }
  return tail;
}
void setup(void) {
  for (int i = 0; i < W * W; i++) {
    int x = i & 31, y = i >> 5;
    rocks[i] = x == 0 || y == 0 || x == W - 1 || y == W - 1 || (next() & 7) == 0;
  }
}
void run(void) {
  for (int unit = 0; unit < 24; unit++) {
    int count = reach((4 + unit) * W + 8 + (next() & 15), 100);
    total = mix(total, count);
  }
}
uint32_t checksum(void) { return total; }
