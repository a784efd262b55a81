class Range implements Iterable<number> {
  constructor(
    private a: number,
    private b: number,
  ) {}
  [Symbol.iterator](): Iterator<number> {
    let i = this.a;
    return {
      next: () => (i < this.b ? { value: i++, done: false } : { value: undefined, done: true }),
      return: () => {
        console.log("closed");
        return { value: undefined, done: true };
      },
    };
  }
}
for (const v of new Range(0, 5)) {
  if (v == 2) break;
  console.log(v);
}
const [x, y] = new Range(3, 9);
console.log(x, y, Math.max(...new Range(1, 4)), Array.from(new Range(0, 2)), new Set(new Range(0, 2)));
function* take<T>(n: number, it: Iterable<T>) {
  if (n <= 0) return;
  for (const v of it) {
    yield v;
    if (--n == 0) return;
  }
}
function* mapG<T, U>(it: Iterable<T>, f: (v: T) => U) {
  for (const v of it) yield f(v);
}
function* nat() {
  let n = 0;
  try {
    while (true) yield n++;
  } finally {
    console.log("done");
  }
}
function* zip<A, B>(a: Iterable<A>, b: Iterable<B>): Generator<[A, B]> {
  const i = a[Symbol.iterator](),
    j = b[Symbol.iterator]();
  for (;;) {
    const p = i.next(),
      q = j.next();
    if (p.done || q.done) return;
    yield [p.value, q.value];
  }
}
console.log(
  [
    ...take(
      3,
      mapG(nat(), (n) => "n" + n),
    ),
  ],
  [...zip("abc", [1, 2])],
  [...zip(new Set([1]), new Map([["k", true]]))],
);
const obj = {
  items: [1, 2],
  *[Symbol.iterator]() {
    yield* this.items;
    yield* "xy";
  },
};
console.log([...obj]);
class Co {
  *run(n: number): Generator<string, void, boolean> {
    const stop = yield "a" + n;
    if (!stop) yield* this.run(n + 1);
  }
}
const g = new Co().run(0);
console.log(g.next().value, g.next(false).value, g.next(true).done);
