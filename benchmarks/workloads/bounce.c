// Balls whose positions and speeds are fields declared as `number`.
#include "workload.h"
typedef struct { int x, y, vx, vy; } Ball;
static Ball balls[60];
static int bounces;
void setup(void) {
  for (Ball *b = balls; b < balls + 60; b++) b->x = next() % 3840, b->y = next() % 2560, b->vx = (next() & 62) - 31;
}
void run(void) {
  for (int frame = 0; frame < 100; frame++)
    for (Ball *b = balls; b < balls + 60; b++) {
      b->vy += 2, b->x += b->vx, b->y += b->vy;
      if (b->x < 0 || b->x > 3840) b->vx = -b->vx, bounces++;
      if (b->y > 2560) b->y = 2560, b->vy = -(b->vy * 3 >> 2) - 1;
      b->x = b->x < -8 ? -8 : b->x > 3848 ? 3848 : b->x;
    }
}
uint32_t checksum(void) {
  uint32_t sum = bounces;
  for (int i = 0; i < 60; i++) sum = mix(mix(sum, balls[i].x), balls[i].y);
  return sum;
}
