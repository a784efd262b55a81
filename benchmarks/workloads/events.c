// Events are a tagged union in a queue, and go to listeners that are closures.
#include "workload.h"
static uint32_t total;
typedef struct { enum { DAMAGE, HEAL, MOVE } kind; int target, first, second; } Event;
typedef struct { int hp, x, y; } Unit;
static Unit units[32];
static Event queue[64];
static int queued, listener_count, hits;
static void (*listeners[4])(const Event *);
static void apply(const Event *e) {
  Unit *u = &units[e->target];
  switch (e->kind) {
    case DAMAGE: u->hp -= e->first; if (u->hp < 0) u->hp = 0; break;
    case HEAL: u->hp += e->first; if (u->hp > 100) u->hp = 100; break;
    default: u->x += e->first; u->y += e->second;
  }
}
static void count(const Event *e) { if (e->kind == DAMAGE) total = mix(total, ++hits); }
void setup(void) {
  for (int i = 0; i < 32; i++) units[i].hp = 100;
  listeners[listener_count++] = apply;
  listeners[listener_count++] = count;
}
void run(void) {
  for (int frame = 0; frame < 40; frame++) {
    for (int i = 0; i < 48; i++) {
      int r = next(), target = r & 31, kind = r >> 5 & 3;
      queue[queued++] = kind == 0   ? (Event){DAMAGE, target, r >> 8 & 15}
                        : kind == 1 ? (Event){HEAL, target, 3}
                                    : (Event){MOVE, target, (r >> 8 & 3) - 1, 1};
    }
    for (int i = 0; i < queued; i++) for (int j = 0; j < listener_count; j++) listeners[j](&queue[i]);
    queued = 0;
    int sum = 0;
    for (int i = 0; i < 32; i++) sum += units[i].hp + units[i].x - units[i].y;
    total = mix(total, sum);
  }
}
uint32_t checksum(void) { return total; }
