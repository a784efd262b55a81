// Each imp's state is a tagged union that is replaced at each change, where C has two fields.
#include "workload.h"
enum { IDLE, WALK, HIT };
typedef struct Imp { int x, kind, count, id; void (*onHit)(struct Imp *); } Imp;
static Imp imps[48];
static int hits;
static void hit(Imp *imp) { hits += imp->id; }
void setup(void) {
  for (int i = 0; i < 48; i++) imps[i].x = next() & 127, imps[i].count = next() & 7, imps[i].id = i, imps[i].onHit = hit;
}
void run(void) {
  for (int frame = 0; frame < 200; frame++)
    for (Imp *imp = imps; imp < imps + 48; imp++)
      switch (imp->kind) {
      case IDLE:
        if (--imp->count < 0) imp->kind = WALK, imp->count = next() & 31;
        break;
      case WALK:
        if (imp->x == imp->count) imp->kind = HIT, imp->count = 3, imp->onHit(imp);
        else imp->x += imp->x < imp->count ? 1 : -1;
        break;
      default:
        if (--imp->count == 0) imp->kind = IDLE, imp->count = 5;
      }
}
uint32_t checksum(void) {
  uint32_t sum = hits;
  for (int i = 0; i < 48; i++) sum = mix(sum, imps[i].x);
  return sum;
}
