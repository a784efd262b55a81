// Embers rise and are taken out of their list, which keeps its order, as they go cold.
#include <string.h>
#include "workload.h"
typedef struct { int32_t x, y, vx, vy, heat; } Ember;
// Only pointers are moved, as that is several times quicker than moving the embers.
static Ember pool[256], *spare[256], *embers[256];
static int count, spares;

void setup(void) {
  for (; spares < 256; spares++) spare[spares] = &pool[spares];
}
void run(void) {
  for (int frame = 0; frame < 120; frame++) {
    for (int i = 0; i < 4; i++) {
      Ember *e = embers[count++] = spare[--spares];
      e->x = 120 << 8, e->y = 150 << 8;
      e->vx = (next() & 255) - 128;
      e->vy = -(next() & 255);
      e->heat = 12 + (next() & 31);
    }
    for (int i = count - 1; i >= 0; i--) {
      Ember *e = embers[i];
      e->vy -= 3, e->x += e->vx, e->y += e->vy;
      if (--e->heat) continue;
      spare[spares++] = e;
      memmove(&embers[i], &embers[i + 1], (--count - i) * sizeof e);
    }
  }
}
uint32_t checksum(void) {
  uint32_t sum = 0;
  for (int i = 0; i < count; i++) sum = mix(mix(sum, embers[i]->x), embers[i]->y);
  return sum;
}
