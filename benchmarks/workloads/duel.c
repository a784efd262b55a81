// A battle sorts, reduces and filters each turn, and rounds fractions where C shifts.
#include "workload.h"
static uint32_t total;
typedef struct { int turns, bonus; } Buff;
typedef struct { int hp, atk, def, speed, count; Buff buffs[8]; } Fighter;
static Fighter party[12];
static int size;
void setup(void) {
  for (Fighter *f = party; size < 12; f++, size++)
    f->hp = 500, f->atk = 20 + (next() & 15), f->def = 5 + (next() & 7), f->speed = next() & 31;
}
void run(void) {
  for (int turn = 0; turn < 60; turn++) {
    Fighter *order[12];
    for (int i = 0, to; i < size; i++) {
      for (to = i; to > 0 && order[to - 1]->speed < party[i].speed; to--) order[to] = order[to - 1];
      order[to] = &party[i];
    }
    for (int i = 0; i < size; i++) {
      Fighter *f = order[i], *target = &party[next() % size];
      int atk = f->atk, kept = 0;
      for (int k = 0; k < f->count; k++) atk += f->buffs[k].bonus;
      int damage = ((atk * 3 + 1) >> 1) - target->def;
      if (damage < 1) damage = 1;
      target->hp = ((target->hp - damage) >> 1) + 250;
      if (!(next() & 3)) f->buffs[f->count++] = (Buff){3, 4};
      for (int k = 0; k < f->count; k++) if (--f->buffs[k].turns > 0) f->buffs[kept++] = f->buffs[k];
      f->count = kept;
      f->speed = (f->speed + damage) % 32;
      total = mix(total, target->hp);
    }
  }
}
uint32_t checksum(void) { return total; }
