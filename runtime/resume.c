// Asks the dev page for what the game was doing before a reload. Only a build for that page calls these.
#include "runtime.h"

#define DEBUG_LEVEL 4
#define MOST_KEPT 16

enum { LEVEL, AT, KEEP };

// The page reads these objects at the next reload, so they must not be collected.
// The list takes no IWRAM, so that the heap there is about as large as in a release.
static u32 EWRAM(kept)[MOST_KEPT];
static u32 count, lasting;
static int has_entered;

// The page answers while the line is logged. tools/web/page/dev/bookmarks.ts is its side.
static u32 ask(u32 kind, u32 first, u32 second) {
  volatile u32 request[] = {kind, first, second};
  char line[10];
  line[0] = 1, line[9] = 0;
  for (int digit = 0; digit < 8; digit++) line[8 - digit] = "0123456789abcdef"[(u32)request >> 4 * digit & 15];
  cw_log_text(line, DEBUG_LEVEL);
  return request[1];
}

u32 cw_resumeLevel(void) { return ask(LEVEL, -1, 0); }

void cw_resumeAt(u32 level) {
  if (!has_entered) lasting = count;
  has_entered = 1;
  count = lasting;
  ask(AT, level, 0);
}

void cw_resumeKeep(u32 object, u32 class_id, u32 site) {
  for (u32 index = 0; index < count; index++) {
    if (kept[index] == object) return;
  }
  if (count == MOST_KEPT) cw_fail(site, "resume.keep holds at most %d objects; resume.at lets go of a level's", MOST_KEPT, 0);
  kept[count++] = object;
  ask(KEEP, object, class_id);
}

void cw_markKept(void) {
  for (u32 index = 0; index < count; index++) cw_mark(kept[index]);
}
