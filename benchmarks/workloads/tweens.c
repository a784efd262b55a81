// Each tween is a closure that calls another, in a list that is filtered each frame.
#include "workload.h"
static uint32_t total;
typedef struct { int from, to, frames, time, *target; } Tween;
static int xs[32], count;
static Tween tweens[64];
static int floor_divide(int a, int b) { return a % b < 0 ? a / b - 1 : a / b; }
void setup(void) {}
void run(void) {
  for (int frame = 0; frame < 100; frame++) {
    int *x = &xs[frame & 31], to = next() & 255, frames = 20 + (next() & 15), kept = 0;
    tweens[count++] = (Tween){*x, to, frames, 0, x};
    for (Tween *t = tweens; t < tweens + count; t++) {
      *t->target = t->from + floor_divide((t->to - t->from) * ++t->time, t->frames);
      if (t->time < t->frames) tweens[kept++] = *t;
    }
    count = kept;
    total = mix(total, *x + count);
  }
}
uint32_t checksum(void) { return total; }
