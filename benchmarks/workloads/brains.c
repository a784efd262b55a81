// Generators on `number`s delegate to one another, where C has a state machine.
#include "workload.h"
static uint32_t total;
typedef struct { int x, y, shots, extra, state, step; } Foe;
static Foe foes[40];
void setup(void) { for (int i = 0; i < 40; i++) foes[i].extra = next() & 7; }
static void think(Foe *f) {
  for (;;) switch (f->state) {
    case 0:
      if (f->step < 8 + f->extra) { f->step++, f->x++; return; }
      f->step = 0, f->state = 1;
    case 1:
      if (f->step < 3) { f->step++; return; }
      f->shots++, f->step = 0, f->state = 2;
    case 2:
      if (f->step < 8) { f->step++, f->x--; return; }
      f->y = (f->y + f->extra) % 50, f->step = 0, f->state = 0;
  }
}
void run(void) {
  for (int frame = 0; frame < 100; frame++) {
    for (int i = 0; i < 40; i++) think(&foes[i]);
    Foe *f = &foes[frame % 40];
    total = mix(total, f->x + f->y + f->shots);
  }
}
uint32_t checksum(void) { return total; }
