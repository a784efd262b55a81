// Generators that are handed to other functions, which may or may not be the only ones to hold them.
export {};

function* range(count: number): Generator<number> {
  for (let at = 0; at < count; at++) yield at;
}

function* tidy(count: number): Generator<number> {
  try {
    yield* range(count);
  } finally {
    console.log("closed");
  }
}

function* mapped<T, U>(items: Iterable<T>, change: (item: T) => U): Generator<U> {
  for (const item of items) yield change(item);
}

function* first<T>(items: Iterable<T>, count: number): Generator<T> {
  for (const item of items) {
    yield item;
    if (--count === 0) return;
  }
}

function* relayed<T>(items: Iterable<T>): Generator<T> {
  yield* first(items, 2);
}

function sum(items: Iterable<number>, limit: number): number {
  let total: number = 0;
  for (const item of items) if ((total += item) > limit) break;
  return total;
}

console.log(
  [
    ...first(
      mapped(range(100), (x) => `#${x * 3}`),
      4,
    ),
  ],
  [...relayed(range(9))],
  sum(range(50), 20),
);
console.log(
  [
    ...first(
      mapped(tidy(9), (x) => x + 1),
      2,
    ),
  ],
  [...relayed(tidy(9))],
);

const started = range(6);
started.next();
console.log([...first(started, 2)], started.next());
const shared = range(9);
console.log(sum(shared, 2), shared.next(), sum([4, 5], 99));

const paused = mapped(tidy(5), (x) => -x - 1);
console.log(paused.next(), paused.return(7), paused.next());
const plain = mapped(range(5), (x) => x * x);
console.log(plain.next(), plain.next(), plain.return(7), plain.next());

let kept: Generator<number> = range(0);
function keepAndPeek(items: Generator<number>): number {
  for (const item of (kept = items)) return item;
  return -1;
}
console.log(keepAndPeek(range(4)), kept.next());

function twice(items: Iterable<number>): number[] {
  const seen: number[] = [];
  for (let round = 0; round < 2; round++) for (const item of items) seen.push(item);
  return seen;
}
function later(items: Iterable<number>): () => number[] {
  return () => [...items];
}
const drain = later(range(3));
console.log(twice(range(3)), drain(), drain());

const peek = (items: Generator<number>): number => {
  for (const item of items) return item;
  return -1;
};
const held = [range(3), range(2)];
held[0].next();
console.log(peek(range(3)), held.map(peek), held[0].next(), peek.call(undefined, held[1]));
