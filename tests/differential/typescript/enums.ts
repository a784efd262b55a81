// Enums, and a namespace that merges with one.
enum Suit {
  Clubs = "C",
  Hearts = "H",
  Spades = "S",
}
enum Rank {
  Two = 2,
  Three,
  Jack = 11,
  Queen,
  Ace = 14,
}
namespace Rank {
  export function label(r: Rank) {
    return r > 10 ? Rank[r][0] : String(r);
  }
}
const enum Flag {
  None = 0,
  Wild = 1 << 0,
  Gold = 1 << 1,
  All = Wild | Gold,
}
class Card {
  constructor(
    readonly rank: Rank,
    readonly suit: Suit,
    public flags = Flag.None,
  ) {}
  toString(): `${string}${Suit}` {
    return `${Rank.label(this.rank)}${this.suit}`;
  }
  static compare = (a: Card, b: Card) => b.rank - a.rank || a.suit.localeCompare(b.suit);
}
const ranks = Object.values(Rank).filter((v): v is Rank => typeof v === "number");
const deck = Object.values(Suit).flatMap((s) => ranks.map((r) => new Card(r, s)));
function mulberry(a: number) {
  return () => {
    a |= 0;
    a = (a + 0x6d2b79f5) | 0;
    let t = Math.imul(a ^ (a >>> 15), 1 | a);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return ((t ^ (t >>> 14)) >>> 0) / 4294967296;
  };
}
const rnd = mulberry(42);
for (let i = deck.length - 1; i > 0; i--) {
  const j = Math.floor(rnd() * (i + 1));
  [deck[i], deck[j]] = [deck[j], deck[i]];
}
const hand = deck.splice(-5).sort(Card.compare);
console.log(`${hand}`, hand.join(" "), deck.length, Object.keys(Rank));
const counts = hand.reduce<Partial<Record<Rank, number>>>((c, { rank }) => ({ ...c, [rank]: (c[rank] ?? 0) + 1 }), {});
console.log(
  counts,
  Object.values(counts).toSorted((a, b) => b - a),
  Math.max(...hand.map((c) => c.rank)),
);
hand[0].flags |= Flag.All;
hand[0].flags &= ~Flag.Wild;
console.log(hand[0].flags, hand[0]);
const parse = (s: string) => Rank[s as keyof typeof Rank];
console.log(parse("Queen"), "Ace" in Rank, 5 in Rank);
for (const k in Suit) console.log(k, Suit[k as keyof typeof Suit]);
import label = Rank.label;
console.log(label(Rank.Jack));
export {};
