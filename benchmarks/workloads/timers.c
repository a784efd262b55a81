// A scheduler keeps closures, which start others and look values up in a Map.
#include <string.h>
#include "workload.h"
static uint32_t total;
typedef struct { int at, every, id; void (*run)(int); } Timer;
static Timer timers[128];
static int count, now, hp[30];
static void report(int id) { total = mix(total, hp[id]); }
static void hurt(int id) { hp[id]--; timers[count++] = (Timer){now + 3, 0, id, report}; }
void setup(void) { for (int id = 0; id < 30; id++) hp[id] = 100, timers[count++] = (Timer){id, 5 + (id & 3), id, hurt}; }
void run(void) {
  for (int frame = 0; frame < 200; frame++) {
    now++;
    for (int i = count - 1; i >= 0; i--) {
      Timer *t = &timers[i];
      if (t->at > now) continue;
      t->run(t->id);
      if (t->every) t->at += t->every;
      else memmove(t, t + 1, (--count - i) * sizeof *t);
    }
  }
}
uint32_t checksum(void) { return total; }
