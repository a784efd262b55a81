// The game of life on nested arrays that are mapped anew each turn, with a table of directions.
#include <string.h>
#include "workload.h"
static uint32_t total;
static int grid[20][32], after[20][32];
static const int DIRS[8][2] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}};
void setup(void) { for (int y = 0; y < 20; y++) for (int x = 0; x < 32; x++) grid[y][x] = next() & 1; }
static int neighbours(int x, int y) {
  int count = 0;
  for (int d = 0; d < 8; d++) {
    int column = x + DIRS[d][0], row = y + DIRS[d][1];
    if (column >= 0 && column < 32 && row >= 0 && row < 20) count += grid[row][column];
  }
  return count;
}
void run(void) {
  for (int turn = 0; turn < 4; turn++) {
    for (int y = 0; y < 20; y++) for (int x = 0; x < 32; x++) {
      int count = neighbours(x, y);
      after[y][x] = count == 3 || (count == 2 && grid[y][x] == 1);
    }
    memcpy(grid, after, sizeof grid);
    for (int y = 0; y < 20; y++) for (int x = 0; x < 32; x++) total = mix(total, grid[y][x]);
  }
}
uint32_t checksum(void) { return total; }
