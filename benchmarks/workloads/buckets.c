// 96 drifters are sorted into the cells of an endless grid each frame, and those that share a cell are tested in pairs.
#include "workload.h"
#define SLOTS 128
typedef struct { int32_t x, y, vx, vy; } Drifter;
typedef struct Cell { struct Cell *next; int32_t key, count; Drifter *items[16]; } Cell;
static Drifter drifters[96];
static Cell cells[96], *slots[SLOTS];
static int used;
static uint32_t total;

static int distance(int a, int b) { return a < b ? b - a : a - b; }
static Cell *cellFor(int32_t key) {
  Cell **slot = &slots[key * 2654435761u >> 25], *cell = *slot;
  while (cell && cell->key != key) cell = cell->next;
  if (cell) return cell;
  cell = &cells[used++];
  cell->next = *slot, cell->key = key, cell->count = 0;
  return *slot = cell;
}
void setup(void) {
  for (Drifter *d = drifters; d < drifters + 96; d++)
    d->x = next() & 255, d->y = next() & 127, d->vx = (next() & 3) - 1, d->vy = (next() & 3) - 2;
}
void run(void) {
  for (int frame = 0; frame < 40; frame++) {
    for (int i = 0; i < SLOTS; i++) slots[i] = 0;
    used = 0;
    for (Drifter *d = drifters; d < drifters + 96; d++) {
      d->x += d->vx, d->y += d->vy;
      Cell *cell = cellFor((d->y >> 5) * 1024 + (d->x >> 5));
      cell->items[cell->count++] = d;
    }
    int touches = 0;
    for (Cell *cell = cells; cell < cells + used; cell++)
      for (int i = 0; i < cell->count; i++)
        for (int j = i + 1; j < cell->count; j++) {
          Drifter *a = cell->items[i], *b = cell->items[j];
          if (distance(a->x, b->x) < 8 && distance(a->y, b->y) < 8) touches++;
        }
    total = mix(total, touches);
  }
}
uint32_t checksum(void) { return total; }
