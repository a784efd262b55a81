// Each move makes a new vector, where C adds in place.
#include <stdlib.h>
#include "workload.h"
static uint32_t total;
typedef struct { int x, y; } Vector;
typedef struct { Vector pos, vel; int hp; } Mob;
static Mob mobs[64];
static int clamp(int value, int low, int high) { return value < low ? low : value > high ? high : value; }
void setup(void) {
  for (Mob *m = mobs; m < mobs + 64; m++) {
    m->pos.x = next() & 127, m->pos.y = next() & 127;
    m->vel.x = (next() & 3) - 1, m->vel.y = (next() & 3) - 2;
    m->hp = 10;
  }
}
void run(void) {
  for (int frame = 0; frame < 40; frame++) {
    for (Mob *m = mobs; m < mobs + 64; m++) {
      m->pos.x += m->vel.x, m->pos.y += m->vel.y;
      if (m->pos.x != clamp(m->pos.x, 0, 127)) m->vel.x = -m->vel.x;
      if (m->pos.y != clamp(m->pos.y, 0, 127)) m->vel.y = -m->vel.y;
    }
    Mob *near[64];
    int count = 0, x = 0;
    for (Mob *m = mobs; m < mobs + 64; m++) if (abs(m->pos.x - 64) + abs(m->pos.y - 64) < 40) near[count++] = m;
    for (int i = 0; i < count; i++) near[i]->hp--;
    for (Mob *m = mobs; m < mobs + 64; m++) if (m->hp < 0) { x = m->pos.x; break; }
    total = mix(total, count + x);
  }
}
uint32_t checksum(void) { return total; }
