// What JavaScript does by itself with an object's methods, keys and iterators.

// valueOf.
{
  class V {
    constructor(
      public x = 0,
      public y = 0,
    ) {}
    valueOf() {
      return this.x;
    }
  }
  console.log(new V(3) > new V(2));
  console.log(+new V(4), Number(new V(5)), "" + new V(6), `${new V(7)}`);
}

// toJSON.
{
  class Fault extends Error {
    code = 1;
  }
  class Spot {
    x = 1;
    toJSON() {
      return [this.x];
    }
  }
  console.log(JSON.stringify(new Fault("x")), JSON.stringify({ at: new Spot() }));
}

// Loose equality.
{
  const vals: unknown[] = [0, "", "0", 1, "1", true, false, null, undefined, NaN];
  console.log(vals.map((a) => vals.map((b) => +(a == b)).join("")).join(" "));
}

// Symbols.
{
  const NONE = Symbol("none");
  const vals: (number | typeof NONE)[] = [12, 13, 14, NONE];
  console.log(
    vals.map((v) => (v === NONE ? "n" : v + 1)),
    vals.filter((v) => typeof v === "number").length,
    Symbol.for("a") === Symbol.for("a"),
    Symbol.keyFor(Symbol.for("a")),
    Symbol.keyFor(NONE),
    String(NONE),
    NONE,
    JSON.stringify([NONE]),
  );
}

// A collection's iterators see it change.
{
  const m = new Map([
    ["a", 1],
    ["b", 2],
  ]);
  const it = m.keys();
  m.set("c", 3);
  console.log(it.next(), [...it]);
  const s = new Set([1]);
  const v = s.values();
  s.add(2);
  s.delete(1);
  console.log([...v], [...v]);
  const [first] = m.values();
  const [[k]] = m;
  console.log(first, k);
}

// So do those that are handed out.
{
  class World {
    private m = new Map<number, string>([
      [1, "a"],
      [2, "b"],
      [3, "c"],
    ]);
    get all(): Iterable<string> {
      return this.m.values();
    }
    ids() {
      return this.m.keys();
    }
    remove(i: number) {
      this.m.delete(i);
    }
  }
  const w = new World();
  for (const e of w.all) {
    console.log(e);
    w.remove(2);
  }
  console.log(Array.from(w.ids()), Math.max(...w.ids()), new Set(w.ids()).size);
  const [x] = w.ids();
  console.log(x);
  function sum(xs: Iterable<number>) {
    let t = 0;
    for (const x of xs) t += x;
    return t;
  }
  const s = new Set([1, 2]);
  console.log(
    sum(s.values()),
    sum(s.keys()),
    sum(s),
    sum([4]),
    sum(new Map([[1, 5]]).values()),
    s.values().next().value,
    Array.from(s.values(), (v) => v * 2),
    Object.fromEntries(new Map([["a", 1]]).entries()),
  );
}

// Iterators that a loop leaves.
{
  class Range implements IterableIterator<number> {
    constructor(
      private i: number,
      private n: number,
    ) {}
    next(): IteratorResult<number> {
      return this.i < this.n ? { value: this.i++, done: false } : { value: undefined, done: true };
    }
    return(): IteratorResult<number> {
      console.log("ret");
      return { value: undefined, done: true };
    }
    [Symbol.iterator]() {
      return this;
    }
  }
  const [a, b] = new Range(0, 5);
  console.log(
    a,
    b,
    Math.max(...new Range(1, 4)),
    new Set(new Range(0, 2)),
    Array.from(new Range(0, 2), (x) => x * 2),
  );
  function* w() {
    const r = yield* new Range(0, 9);
  }
  const it = w();
  it.next();
  it.return();
  const ai = [1, 2, 3][Symbol.iterator]();
  ai.next();
  console.log([...ai]);
  const si = "ab"[Symbol.iterator]();
  console.log(si.next().value);
  const e = [5, 6, 7].values();
  for (const v of e) break;
  console.log([...e]);
}

// yield* of any iterator.
{
  const sink = {
    [Symbol.iterator]() {
      let n = 0;
      return {
        next(v?: string) {
          console.log("in", v);
          return n++ < 2 ? { value: n, done: false as const } : { value: "end", done: true as const };
        },
      };
    },
  };
  function* g() {
    const r = yield* sink;
    console.log(r);
  }
  const it = g();
  it.next("a");
  it.next("b");
  it.next("c");
}

// Asking whether something is iterable.
for (const value of [[1], new Set([1]), [1].keys(), { size: 1 }]) console.log(Symbol.iterator in value);

// Arrays by keys that are text.
{
  function eq(a: unknown, b: unknown): boolean {
    if (a === b) return true;
    if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
    const ka = Object.keys(a),
      kb = Object.keys(b);
    return (
      ka.length === kb.length &&
      ka.every((k) => eq((a as Record<string, unknown>)[k], (b as Record<string, unknown>)[k]))
    );
  }
  function clone<T>(v: T): T {
    if (Array.isArray(v)) return v.map(clone) as T;
    if (v && typeof v === "object") return Object.fromEntries(Object.entries(v).map(([k, x]) => [k, clone(x)])) as T;
    return v;
  }
  const s = { a: [1, 2], o: { n: "x", p: null } };
  const c = clone(s);
  console.log(eq(s, c));
  c.a.push(3);
  c.o.n += "y";
  console.log(eq(s, c), c, s);
}

// A key that comes back.
{
  const o: { a?: number; b: string } = { a: 1, b: "x" };
  delete o.a;
  console.log("a" in o, o, Object.keys(o));
  o.a = 2;
  console.log(JSON.stringify(o));
}

// An optional element.
{
  const pair: [number, string?] = [1];
  const { 0: first, length } = pair;
  console.log(pair[1], first, length);
}

// Undefined sorts last.
{
  console.log(
    [3, undefined, 1].sort((a, b) => a! - b!),
    [3, undefined, 1].sort(),
  );
}

// A character that is not there.
{
  console.log("abc".charCodeAt(9), isNaN("abc".charCodeAt(3)), "abc".charCodeAt(5) || 7, `${"a".charCodeAt(0)}`);
}

// A key says which kind of number goes with it.
{
  interface Ev {
    hit: number;
    name: string;
    at: { x: number };
  }
  class Bus<E> {
    private m = new Map<keyof E, Array<(p: never) => void>>();
    on<K extends keyof E>(k: K, f: (p: E[K]) => void) {
      this.m.set(k, [...(this.m.get(k) ?? []), f]);
    }
    emit<K extends keyof E>(k: K, p: E[K]) {
      for (const f of this.m.get(k) ?? []) (f as (p: E[K]) => void)(p);
    }
  }
  const b = new Bus<Ev>();
  b.on("hit", (d) => {
    console.log(d / 2);
    b.emit("name", "n" + d);
  });
  b.on("name", (s) => console.log(s.length));
  b.on("at", ({ x }) => console.log(x / 4));
  b.emit("hit", 3);
  b.emit("at", { x: 2 });
  function rec<K extends keyof Ev>(k: K, v: Ev[K]): string {
    return k === "hit" ? rec("name", `${v}`) + "!" : k + JSON.stringify(v);
  }
  console.log(rec("hit", 2));
}

// So do types that are taken from others.
{
  type A = { k: "a"; n: number } | { k: "b"; m: number };
  const x: Extract<A, { k: "a" }> = { k: "a", n: 1 };
  const y: Exclude<A, { k: "a" }> = { k: "b", m: 1 };
  console.log(x.n / 2, y.m / 2);
  function f(a: number): number {
    return a;
  }
  const r: ReturnType<typeof f> = 1;
  const ps: Parameters<typeof f> = [1];
  const g: typeof f = (a) => a / 2;
  console.log(r / 2, ps[0] / 2, g(1));
  const hs: { [E in A as E["k"]]: (e: E) => number } = { a: (e) => e.n / 2, b: ({ m }) => m / 2 };
  console.log(hs.a({ k: "a", n: 3 }), hs.b({ k: "b", m: 5 }));
  class P {
    hp: number = 1;
  }
  const h: P["hp"] = 1;
  const pp: Partial<P> = { hp: 1 };
  console.log(h / 2, pp.hp! / 2);
}

// Async generators.
{
  async function* ticks(n: number) {
    try {
      for (let i = 0; i < n; i++) {
        const r: string | undefined = yield i;
        if (r) console.log("got", r);
      }
    } finally {
      await 0;
      console.log("closed");
    }
  }
  async function* both() {
    yield* ticks(2);
    yield* [Promise.resolve(8), 9];
  }
  (async () => {
    for await (const v of both()) console.log(v);
    const t = ticks(5);
    console.log(await Promise.all([t.next(), t.next("a"), t.return(undefined), t.next()]));
    for await (const v of ticks(3)) break;
  })();
  Promise.resolve()
    .then(() => console.log("m1"))
    .then(() => console.log("m2"))
    .then(() => console.log("m3"));
}

// Thenables.
{
  const t = {
    then(res: (v: number) => void) {
      console.log("then");
      res(4);
    },
  };
  (async () => {
    console.log(await t);
  })();
  Promise.resolve()
    .then(() => console.log("a"))
    .then(() => console.log("b"));
  const [x, y] = await0();
  function await0() {
    return [1, "s"] as const;
  }
  Promise.all([Promise.resolve(x), y, (async () => true)()]).then(([a, b, c]) => console.log(a + 1, b.length, c));
}

export {};
