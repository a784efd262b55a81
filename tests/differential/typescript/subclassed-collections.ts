// Subclasses of JavaScript's own classes.

// A cache.
{
  class LRU<K, V> extends Map<K, V> {
    constructor(private cap: number) {
      super();
    }
    override get(k: K) {
      const v = super.get(k);
      if (v !== undefined) {
        this.delete(k);
        super.set(k, v);
      }
      return v;
    }
    override set(k: K, v: V) {
      super.set(k, v);
      if (this.size > this.cap) this.delete(this.keys().next().value!);
      return this;
    }
  }
  const c = new LRU<string, number>(2);
  c.set("a", 1).set("b", 2);
  c.get("a");
  c.set("c", 3);
  console.log([...c.keys()].join(), c.get("zz"));
  const g = new Map<string, number>([["x", 0]]);
  console.log(g.get("x"), g.get("y") ?? 4);
}

// A map with defaults.
{
  class DefaultMap<K, V> extends Map<K, V> {
    constructor(private make: (k: K) => V) {
      super();
    }
    override get(k: K): V {
      if (!this.has(k)) this.set(k, this.make(k));
      return super.get(k)!;
    }
  }
  const d = new DefaultMap<string, number[]>(() => []);
  d.get("a").push(1);
  d.get("a").push(2);
  const e = new DefaultMap<number, number>((k) => k * 2);
  function show(m: Map<string, number[]>) {
    console.log(m.get("q"), m.size);
  }
  show(d);
  show(new Map());
  console.log(e.get(4), [...d]);
}

// Constructors that take items.
{
  class Bag extends Map<string, number> {
    add(k: string, n = 1) {
      return this.set(k, (this.get(k) ?? 0) + n);
    }
    get total() {
      let t = 0;
      this.forEach((v) => (t += v));
      return t;
    }
  }
  class Tags extends Set<string> {
    override add(t: string) {
      return super.add(t.toLowerCase());
    }
    override has(t: string) {
      return super.has(t.toLowerCase());
    }
  }
  class Stack<T> extends Array<T> {
    peek() {
      return this[this.length - 1];
    }
    override push(...xs: T[]) {
      console.log("push", xs.length);
      return super.push(...xs);
    }
  }
  const b = new Bag([["x", 2]]).add("a").add("a", 2);
  const t = new Tags(["A", "a", "B"]);
  const s = new Stack<string>();
  s.push("a", "b");
  console.log(b.total, [...t], t.has("b"), s.peek(), s.length);
}

// Errors.
{
  class E extends Error {}
  class F extends E {
    code = 4;
  }
  class G extends RangeError {
    constructor() {
      super();
    }
  }
  const f = new F("m", { cause: new E("inner") });
  console.log(
    f.message,
    (f.cause as Error).message,
    f.name,
    new E().message === "",
    new E("x").cause,
    String(new G()),
    f.stack !== "x",
  );
  class M extends Map<string, number> {
    constructor(n: number) {
      super([["n", n]]);
    }
  }
  console.log(new M(3).get("n"));
}

export {};
