// Records are copied by a spread and indexed by a union of strings, where C has arrays and an enum.
#include <string.h>
#include "workload.h"
static uint32_t total;
typedef struct { int slot, bonus, cursed; } Item;
typedef struct { int base[4]; Item items[6]; int count; } Hero;
static Hero heroes[16];
void setup(void) {
  for (int i = 0; i < 16; i++) {
    heroes[i] = (Hero){{5, 6, 7, i}, {}, 6};
    for (int j = 0; j < 6; j++) { int r = next(); heroes[i].items[j] = (Item){r & 3, r >> 2 & 7, !(r & 96)}; }
  }
}
void run(void) {
  for (int frame = 0; frame < 30; frame++) for (Hero *h = heroes; h < heroes + 16; h++) {
    int stats[4];
    memcpy(stats, h->base, sizeof stats);
    for (Item *item = h->items; item < h->items + h->count; item++) stats[item->slot] += item->cursed ? -item->bonus : item->bonus;
    for (int k = 0; k < 4; k++) total = mix(total, stats[k]);
    h->base[frame & 3]++;
  }
}
uint32_t checksum(void) { return total; }
