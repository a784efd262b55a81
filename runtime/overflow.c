// Warns, once for each kind, that a picture has asked for more than the console has, and counts such pictures.
#include "runtime.h"

#define KINDS 20

struct overflow {
  u32 site, picture;
  u8 number; // from 1, once it has been logged
};
static struct overflow EWRAM(overflows)[KINDS];
static u8 EWRAM(logged);

// In the order of the warnings, which is how `cartwright profile` matches them up.
u32 EWRAM(cw_overflow_counts)[KINDS];

void cw_noteOverflowSite(u32 kind, u32 site) { overflows[kind].site = site ? site : cw_site; }

void cw_countOverflow(u32 kind, u32 picture, u32 message, u32 first, u32 second, u32 third, u32 site) {
  if (overflows[kind].picture == picture) return;
  overflows[kind].picture = picture;
  if (!overflows[kind].number) {
    overflows[kind].number = ++logged;
    cw_warn(overflows[kind].site ? overflows[kind].site : site, message, (u32[]){first, second, third});
  }
  cw_overflow_counts[overflows[kind].number - 1]++;
}
