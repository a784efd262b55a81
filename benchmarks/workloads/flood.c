// A breadth-first search whose queue holds objects, and whose neighbours come from a generator.
#include "workload.h"
static uint32_t total;
typedef struct { int x, y; } Point;
static char walls[24][32];
static int dist[768];
static Point queue[768];
void setup(void) { for (int y = 0; y < 24; y++) for (int x = 0; x < 32; x++) walls[y][x] = (next() & 7) == 0 && x + y > 0; }
void run(void) {
  for (int round = 0; round < 3; round++) {
    int head = 0, tail = 0, most = -1;
    for (int i = 0; i < 768; i++) dist[i] = -1;
    queue[tail++] = (Point){0, 0};
    dist[0] = 0;
    while (head < tail) {
      Point p = queue[head++], around[4];
      int count = 0;
      if (p.x > 0) around[count++] = (Point){p.x - 1, p.y};
      if (p.x < 31) around[count++] = (Point){p.x + 1, p.y};
      if (p.y > 0) around[count++] = (Point){p.x, p.y - 1};
      if (p.y < 23) around[count++] = (Point){p.x, p.y + 1};
      for (Point *n = around; n < around + count; n++) {
        int i = n->y * 32 + n->x;
        if (walls[n->y][n->x] || dist[i] >= 0) continue;
        dist[i] = dist[p.y * 32 + p.x] + 1;
        queue[tail++] = *n;
      }
    }
    for (int i = 0; i < 768; i++) if (dist[i] > most) most = dist[i];
    total = mix(total, most);
  }
}
uint32_t checksum(void) { return total; }
