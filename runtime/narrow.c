// Which of the narrow families of numbers.h have widened.
#include "numbers.h"


void cw_widen(u32 bit) {
  u32 enabled = hold_interrupts();
  cw_widened |= bit;
  restore_interrupts(enabled);
}
