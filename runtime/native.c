// What a game's own C expects to have been done before it runs.
#include "runtime.h"

extern u32 cw_ewram_data_start[], cw_ewram_data_end[], cw_ewram_data_image[];
extern void (*cw_constructors_start[])(void), (*cw_constructors_end[])(void);

void cw_startNative(void) {
  const u32 *from = cw_ewram_data_image;
  for (u32 *to = cw_ewram_data_start; to < cw_ewram_data_end;) *to++ = *from++;
  for (void (**constructor)(void) = cw_constructors_start; constructor < cw_constructors_end;) (*constructor++)();
}
