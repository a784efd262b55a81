// Water seeps between the plots of a 24 x 16 garden, and plants drink it.
#include "workload.h"
#define W 24
#define H 16
typedef struct { int32_t water, growth; uint8_t isPlanted; } Plot;
static Plot plots[H][W];

static void seep(Plot *from, Plot *to) {
  int flow = (from->water - to->water) >> 3;
  from->water -= flow;
  to->water += flow;
}
void setup(void) {
  for (int y = 0; y < H; y++)
    for (int x = 0; x < W; x++) plots[y][x].water = next() & 255, plots[y][x].isPlanted = (next() & 3) == 0;
}
void run(void) {
  for (int day = 0; day < 20; day++)
    for (int y = 0; y < H; y++)
      for (int x = 0; x < W; x++) {
        Plot *plot = &plots[y][x];
        if (x + 1 < W) seep(plot, &plots[y][x + 1]);
        if (y + 1 < H) seep(plot, &plots[y + 1][x]);
        if (plot->isPlanted && plot->water > 100) plot->water -= 4, plot->growth++;
      }
}
uint32_t checksum(void) {
  uint32_t sum = 0;
  for (int y = 0; y < H; y++)
    for (int x = 0; x < W; x++) sum = mix(mix(sum, plots[y][x].water), plots[y][x].growth);
  return sum;
}
