// Loops over generators that count and that filter.
#include "workload.h"
typedef struct { int hp, x; } Foe;
static Foe foes[64];
static uint32_t total;
void setup(void) { for (int i = 0; i < 64; i++) foes[i].hp = next() & 63, foes[i].x = next() & 255; }
void run(void) {
  for (int frame = 0; frame < 100; frame++) {
    for (int i = 0; i < 64; i++)
      if (foes[i].hp > 8) foes[i].x += frame & 3;
    for (int i = 0; i < 40; i++) total += foes[i].x;
  }
}
uint32_t checksum(void) { return total; }
