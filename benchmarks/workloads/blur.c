// Each cell of a grid of `number`s takes in its neighbours, which a generator lists.
#include "workload.h"
#define W 24
#define H 16
static int cells[W * H];
void setup(void) { for (int i = 0; i < W * H; i++) cells[i] = next() & 255; }
void run(void) {
  for (int round = 0; round < 10; round++)
    for (int y = 0; y < H; y++)
      for (int x = 0; x < W; x++) {
        int sum = 0;
        if (x > 0) sum += cells[y * W + x - 1];
        if (x < W - 1) sum += cells[y * W + x + 1];
        if (y > 0) sum += cells[(y - 1) * W + x];
        if (y < H - 1) sum += cells[(y + 1) * W + x];
        cells[y * W + x] = (cells[y * W + x] + sum) & 255;
      }
}
uint32_t checksum(void) {
  uint32_t sum = 0;
  for (int i = 0; i < W * H; i++) sum = mix(sum, cells[i]);
  return sum;
}
