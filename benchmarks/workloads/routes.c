// The cheapest way to each square of a grid, with `number` for every index and cost.
#include "workload.h"
#define N 32
static int grid[N * N], costs[N * N];
void setup(void) { for (int i = 0; i < N * N; i++) grid[i] = next() & 15; }
void run(void) {
  for (int round = 0; round < 8; round++)
    for (int y = 1; y < N; y++)
      for (int x = 1; x < N; x++) {
        int left = costs[y * N + x - 1], above = costs[(y - 1) * N + x];
        costs[y * N + x] = (left < above ? left : above) + grid[y * N + x] + round;
      }
}
uint32_t checksum(void) {
  uint32_t sum = 0;
  for (int i = 0; i < N * N; i++) sum = mix(sum, costs[i]);
  return sum;
}
