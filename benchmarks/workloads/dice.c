// A random generator whose product outgrows 32 bits.
#include "workload.h"
static uint32_t total;
static int state = 1, counts[6];
void setup(void) {}
void run(void) {
  for (int i = 0; i < 1000; i++) {
    state = (long long)state * 16807 % 2147483647;
    counts[state % 6]++;
  }
  for (int i = 0; i < 6; i++) total = mix(total, counts[i]);
}
uint32_t checksum(void) { return total; }
