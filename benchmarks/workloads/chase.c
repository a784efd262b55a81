// Subclasses move by their own rules on `number`s, and the nearest is sought.
#include "workload.h"
static uint32_t total;
typedef struct Enemy { void (*update)(struct Enemy *, int); int x, y, dir; } Enemy;
static Enemy enemies[60];
static int sign(int value) { return (value > 0) - (value < 0); }
static void walk(Enemy *e, int time) { e->x += e->dir * 2; if (e->x < 0 || e->x > 255) e->dir = -e->dir; }
static void fly(Enemy *e, int time) { e->y = (e->y + time % 8 - 3 + 128) % 128; }
static void chase(Enemy *e, int time) { e->x += sign(120 - e->x), e->y += sign(80 - e->y); }
void setup(void) {
  for (int i = 0; i < 60; i++) {
    enemies[i].update = i % 3 == 0 ? walk : i % 3 == 1 ? fly : chase;
    enemies[i].x = next() & 255, enemies[i].y = next() & 127, enemies[i].dir = 1;
  }
}
void run(void) {
  for (int time = 0; time < 50; time++) {
    int sum = 0, least = 1 << 30;
    Enemy *best = 0;
    for (Enemy *e = enemies; e < enemies + 60; e++) {
      e->update(e, time);
      sum += (e->x >> 4) + 16 * (e->y >> 4);
      int distance = (e->x - 100) * (e->x - 100) + (e->y - 60) * (e->y - 60);
      if (distance < least) least = distance, best = e;
    }
    total = mix(total, sum + best->x);
  }
}
uint32_t checksum(void) { return total; }
