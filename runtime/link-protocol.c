// Ordered, checked messages over a cable that may lose, repeat or garble any word.
//
// Each console sends packets without a pause. A packet is made of words with 15 bits of content:
//   a header, the only word whose top bit is clear: the number of messages, and the top two bits of each
//   two words with a field for each player; see `field_for`
//   two words for each message
//   two words of CRC-30 over the sender's number and the rest
// Messages are numbered, and are sent again from the oldest that some console has not acknowledged.
#include "link.h"

#define WORD_BITS 15
#define CONTENT 0x7FFF
#define IN_BODY 0x8000
#define MOST_MESSAGES 4
#define COUNT_SHIFT 8
#define PACKET_WORDS(messages) (5 + 2 * (messages))
#define CRC_POLYNOMIAL 0x38E74301
#define CRC_SEED 0x2A57C0D0

#define NUMBER_BITS 5
#define NUMBERS (1 << NUMBER_BITS)
#define FIELD_BITS 7
// With one fewer than there are numbers, a repeated message cannot be taken for a new one.
#define OUTBOX_MESSAGES (NUMBERS - 1)
// A packet, the one that the other console had just begun, and its answer.
#define ANSWER_WORDS (3 * PACKET_WORDS(MOST_MESSAGES) + 6)
// A short packet has the better chance on a bad line.
#define SHORT_PACKETS_AFTER_LOSS 8
#define TIMEOUT_FRAMES 60

// A console moves one step on when it hears that the other has come as far.
enum stage {
  ABSENT,
  HEARD,     // tells the other at which number its messages start
  SYNCED,    // also knows where the other's start
  CONNECTED, // acknowledges messages
  LOST,      // passes for absent, and stays so until the game has seen it
};

struct peer {
  volatile u8 stage;
  u8 silent_frames;
  u8 acknowledged, expected;
  volatile u8 received, taken;
  u8 filled, length;
  u32 crc;
  u16 packet[PACKET_WORDS(MOST_MESSAGES)];
};

static struct peer peers[PLAYERS];
static volatile u32 EWRAM(inboxes)[PLAYERS][NUMBERS];
static volatile u32 EWRAM(outbox)[NUMBERS];

static struct {
  volatile u8 player;
  // Places in the outbox.
  volatile u8 oldest, end;
  u8 next;
  // Time is counted in words.
  u8 now, sent_at[NUMBERS];
  u8 short_packets;
  u8 sent, length;
  u32 crc;
  u16 packet[PACKET_WORDS(MOST_MESSAGES)];
} self;

void cw_link_reset(void) {
  cw_fillMemory((u32)peers, 0, sizeof peers);
  cw_fillMemory((u32)&self, 0, sizeof self);
}

static u32 FAST(add_to_crc)(u32 crc, u32 word) {
  crc ^= word & CONTENT;
  // C cannot use the bit that a shift drops, and takes twice as long.
  __asm__(".rept %c2\n movs %0, %0, lsr #1\n eorcs %0, %0, %1\n .endr"
          : "+&r"(crc)
          : "r"(CRC_POLYNOMIAL), "i"(WORD_BITS)
          : "cc");
  return crc;
}

INLINE int is_listening(const struct peer *peer) { return peer->stage != ABSENT && peer->stage != LOST; }

static void drop(struct peer *peer) {
  if (is_listening(peer)) peer->stage = peer->stage == CONNECTED ? LOST : ABSENT;
}

// The sender's own field has the number of the packet's first message. The others have a stage and its number.
INLINE u32 field_for(u32 player) {
  const struct peer *peer = &peers[player];
  if (player == self.player) return self.next % NUMBERS;
  if (!is_listening(peer)) return ABSENT;
  return peer->stage << NUMBER_BITS | (peer->stage == CONNECTED ? peer->expected : peer->acknowledged) % NUMBERS;
}

// Forgets the messages that every console has, and goes back to the oldest of the rest if an answer is overdue.
INLINE void choose_next_message(void) {
  u8 end = self.end, kept = 0;
  for (const struct peer *peer = peers; peer < peers + PLAYERS; peer++) {
    if (is_listening(peer) && (u8)(end - peer->acknowledged) > kept) kept = end - peer->acknowledged;
  }
  u8 oldest = end - kept;
  self.oldest = oldest;
  if ((u8)(end - self.next) > kept) self.next = oldest;
  if (self.next != oldest && (u8)(self.now - self.sent_at[oldest % NUMBERS]) > ANSWER_WORDS) {
    self.short_packets = SHORT_PACKETS_AFTER_LOSS;
    self.next = oldest;
  }
}

static __attribute__((noinline)) void build_packet(void) {
  choose_next_message();
  u32 count = (u8)(self.end - self.next), most = self.short_packets ? 1 : MOST_MESSAGES;
  if (self.short_packets) self.short_packets--;
  if (count > most) count = most;
  u16 *word = self.packet + 1;
  for (u32 player = 0; player < PLAYERS; player += 2) *word++ = field_for(player) | field_for(player + 1) << FIELD_BITS;
  u32 header = count << COUNT_SHIFT;
  for (u32 index = 0; index < count; index++) {
    self.sent_at[self.next % NUMBERS] = self.now;
    u32 message = outbox[self.next++ % NUMBERS];
    *word++ = message;
    *word++ = message >> WORD_BITS;
    header |= message >> 2 * WORD_BITS << 2 * index;
  }
  self.packet[0] = header;
  self.length = PACKET_WORDS(count);
  self.now += self.length;
  self.sent = 0;
  self.crc = CRC_SEED + self.player;
}

u32 FAST(cw_link_next_word)(void) {
  if (self.sent == self.length) build_packet();
  u32 index = self.sent++;
  // Adding the CRC's own low half shifts the high half down, and adding that leaves zero.
  u32 word = index + 2 < self.length ? self.packet[index] : self.crc;
  self.crc = add_to_crc(self.crc, word);
  return index ? (u16)word | IN_BODY : word;
}

INLINE u32 field_in(const u16 *packet, u32 player) {
  return packet[1 + player / 2] >> player % 2 * FIELD_BITS & ((1 << FIELD_BITS) - 1);
}

INLINE void take_messages(struct peer *peer, u32 sender) {
  const u16 *packet = peer->packet, *word = packet + 3;
  u32 first = field_in(packet, sender);
  for (u32 index = 0; index < packet[0] >> COUNT_SHIFT; index++, word += 2) {
    // A message for which there is no room goes unacknowledged, so it will come again.
    if ((first + index - peer->expected) % NUMBERS || (u8)(peer->received - peer->taken) == NUMBERS) continue;
    u32 top = packet[0] >> 2 * index;
    u32 message = (word[0] & CONTENT) | (word[1] & CONTENT) << WORD_BITS | top << 2 * WORD_BITS;
    inboxes[sender][peer->received % NUMBERS] = message;
    peer->received++;
    peer->expected++;
  }
}

static __attribute__((noinline)) void take_packet(u32 sender) {
  struct peer *peer = &peers[sender];
  u32 field = field_in(peer->packet, self.player), theirs = field >> NUMBER_BITS, number = field % NUMBERS;
  u32 ours = peer->stage;
  if (ours == LOST) return;
  // Two consoles in step are never more than a stage apart, so one of them has started again.
  if (ours > theirs + 1 || theirs > ours + 1) return drop(peer);
  if (ours == ABSENT || theirs != ABSENT) peer->silent_frames = 0;
  if (ours == ABSENT) peer->acknowledged = self.end;
  if (theirs == HEARD || theirs == SYNCED) peer->expected = number;
  if (ours != CONNECTED && theirs >= ours) peer->stage = ours + 1;
  if (theirs != CONNECTED) return;
  u32 newly = (number - peer->acknowledged) % NUMBERS;
  if (newly <= (u8)(self.end - peer->acknowledged)) peer->acknowledged += newly;
  take_messages(peer, sender);
}

static __attribute__((noinline)) void change_seat(u32 player) {
  for (struct peer *peer = peers; peer < peers + PLAYERS; peer++) drop(peer);
  self.player = player;
}

void FAST(cw_link_hear)(u32 player, const u16 *words) {
  if (player != self.player) change_seat(player);
#pragma GCC unroll 1
  for (u32 sender = 0; sender < PLAYERS; sender++) {
    if (sender == player) continue;
    struct peer *peer = &peers[sender];
    u32 word = words[sender];
    if (word >> COUNT_SHIFT <= MOST_MESSAGES) {
      peer->length = PACKET_WORDS(word >> COUNT_SHIFT);
      peer->filled = 0;
      peer->crc = CRC_SEED + sender;
    }
    if (peer->filled == peer->length) continue;
    peer->packet[peer->filled++] = word;
    peer->crc = add_to_crc(peer->crc, word);
    if (peer->filled == peer->length && !peer->crc) take_packet(sender);
  }
}

void cw_link_count_frame(void) {
  for (struct peer *peer = peers; peer < peers + PLAYERS; peer++) {
    if (++peer->silent_frames > TIMEOUT_FRAMES) drop(peer);
  }
}

// The rest is for the game. Each counter has a single writer, so none of it holds interrupts off.

u32 cw_linkPlayer(void) { return self.player; }

u32 cw_linkIsConnected(u32 player) {
  struct peer *peer = &peers[player];
  u32 stage = peer->stage;
  if (stage == LOST) peer->stage = ABSENT;
  return stage == CONNECTED;
}

u32 cw_linkSend(u32 message) {
  u32 listeners = 0;
  for (const struct peer *peer = peers; peer < peers + PLAYERS; peer++) listeners += peer->stage == CONNECTED;
  if (!listeners || (u8)(self.end - self.oldest) == OUTBOX_MESSAGES) return 0;
  outbox[self.end % NUMBERS] = message;
  self.end++;
  return 1;
}

u32 cw_linkWaiting(u32 player) { return (u8)(peers[player].received - peers[player].taken); }

u32 cw_linkReceive(u32 player) {
  u32 message = inboxes[player][peers[player].taken % NUMBERS];
  peers[player].taken++;
  return message;
}
