// The write barrier's side of marking. Each store of a reference marks its card, which stands for 128 bytes of EWRAM
// and the same of IWRAM. What lies there is then scanned as the stack is, so it does not matter whose memory it is.
#include "heap.h"

#define IWRAM_CARDS (0x8000 / CARD_BYTES)

u8 EWRAM(cw_cards)[CARDS] __attribute__((aligned(4)));

void cw_clear_cards(void) { cw_fillMemory((u32)cw_cards, 0, CARDS); }

void cw_touch_range(u32 start, u32 length) {
  for (u32 at = start & -CARD_BYTES; at < start + length; at += CARD_BYTES) cw_touch(at, 0);
}

static __attribute__((noinline)) u32 FAST(next_touched)(u32 card) {
  for (; card < CARDS; card++) {
    while (card % 4 == 0 && card < CARDS - 4 && !*(u32 *)&cw_cards[card]) card += 4;
    if (cw_cards[card]) break;
  }
  return card;
}

static void scan(u32 start) { cw_mark_words((u32 *)start, (u32 *)(start + CARD_BYTES)); }

int cw_scan_cards(void) {
  for (u32 card = 0; (card = next_touched(card)) < CARDS; card++) {
    if (cw_is_late()) return 0;
    cw_cards[card] = 0;
    scan(0x02000000 + card * CARD_BYTES);
    if (card < IWRAM_CARDS) scan(0x03000000 + card * CARD_BYTES);
    if (!cw_trace()) return 0;
  }
  return 1;
}
