// Small programs that combine many features.
{
  type Events = { hit: [dmg: number, crit?: boolean]; say: [who: string, ...words: string[]]; tick: [] };
  class Emitter<E extends Record<string, unknown[]>> {
    private l: { [K in keyof E]?: Array<(...a: E[K]) => void> } = {};
    on<K extends keyof E>(k: K, f: (...a: E[K]) => void) {
      (this.l[k] ??= []).push(f);
      return () => this.off(k, f);
    }
    off<K extends keyof E>(k: K, f: (...a: E[K]) => void) {
      this.l[k] = this.l[k]?.filter((g) => g !== f);
    }
    once<K extends keyof E>(k: K, f: (...a: E[K]) => void) {
      const off = this.on(k, (...a) => {
        off();
        f(...a);
      });
    }
    emit<K extends keyof E>(k: K, ...a: E[K]) {
      this.l[k]?.slice().forEach((f) => f(...a));
    }
    names() {
      return Object.keys(this.l) as (keyof E)[];
    }
  }
  const em = new Emitter<Events>();
  const off = em.on("hit", (d, c = false) => console.log(d / 2, c));
  em.once("say", (who, ...ws) => console.log(`${who}: ${ws.join(" ")}`));
  em.on("tick", () => console.log("tick"));
  em.emit("hit", 5);
  em.emit("hit", 3, true);
  off();
  em.emit("hit", 1);
  em.emit("say", "a", "b", "c");
  em.emit("say", "z");
  em.emit("tick");
  console.log(em.names());
}

{
  interface State {
    readonly hp: number;
    items: readonly string[];
    pos: { x: number; y: number };
    target?: string;
    flags: Partial<Record<"a" | "b", boolean>>;
  }
  type Action =
    | { type: "dmg"; n: number }
    | { type: "pick"; item: string }
    | { type: "move"; d: Partial<State["pos"]> }
    | { type: "aim"; at?: string }
    | { type: "flag"; k: "a" | "b" };
  const assertNever = (x: never): never => {
    throw new Error("bad " + JSON.stringify(x));
  };
  function reduce(s: State, a: Action): State {
    switch (a.type) {
      case "dmg":
        return { ...s, hp: Math.max(0, s.hp - a.n) };
      case "pick":
        return { ...s, items: [...s.items, a.item] };
      case "move":
        return { ...s, pos: { ...s.pos, ...a.d } };
      case "aim":
        return { ...s, target: a.at };
      case "flag":
        return { ...s, flags: { ...s.flags, [a.k]: !s.flags[a.k] } };
      default:
        return assertNever(a);
    }
  }
  function undoable<S, A>(r: (s: S, a: A) => S, init: S) {
    let past: S[] = [],
      now = init,
      future: S[] = [];
    return {
      get state() {
        return now;
      },
      dispatch(a: A) {
        past = [...past, now];
        now = r(now, a);
        future = [];
        return this;
      },
      undo() {
        const p = past.pop();
        if (p !== undefined) {
          future.unshift(now);
          now = p;
        }
        return this;
      },
      redo() {
        if (future.length) {
          past.push(now);
          [now, ...future] = future;
        }
        return this;
      },
    };
  }
  const st = undoable(reduce, { hp: 10, items: [], pos: { x: 0, y: 0 }, flags: {} });
  st.dispatch({ type: "dmg", n: 2.5 })
    .dispatch({ type: "pick", item: "key" })
    .dispatch({ type: "move", d: { y: 3 } })
    .dispatch({ type: "aim", at: "bat" })
    .dispatch({ type: "flag", k: "b" });
  console.log(JSON.stringify(st.state));
  st.dispatch({ type: "aim" });
  console.log(st.state);
  st.undo().undo().undo().redo();
  console.log(st.state);
  try {
    st.dispatch({ type: "zzz" } as unknown as Action);
  } catch (e) {
    console.log(String(e));
  }
}

{
  class Heap<T> implements Iterable<T> {
    private d: T[] = [];
    constructor(private less: (a: T, b: T) => boolean) {}
    get size() {
      return this.d.length;
    }
    push(x: T) {
      let i = this.d.push(x) - 1;
      while (i > 0) {
        const p = (i - 1) >> 1;
        if (!this.less(this.d[i], this.d[p])) break;
        [this.d[i], this.d[p]] = [this.d[p], this.d[i]];
        i = p;
      }
    }
    pop(): T | undefined {
      const top = this.d[0],
        last = this.d.pop();
      if (this.d.length && last !== undefined) {
        this.d[0] = last;
        for (let i = 0; ;) {
          let m = i;
          for (const c of [2 * i + 1, 2 * i + 2]) if (c < this.d.length && this.less(this.d[c], this.d[m])) m = c;
          if (m == i) break;
          [this.d[i], this.d[m]] = [this.d[m], this.d[i]];
          i = m;
        }
      }
      return top;
    }
    *[Symbol.iterator]() {
      while (this.size) yield this.pop()!;
    }
  }
  type P = readonly [x: number, y: number];
  type Key = `${number},${number}`;
  const key = ([x, y]: P): Key => `${x},${y}`;
  const unkey = (k: Key) => k.split(",").map(Number) as unknown as P;
  const grid = `
S..#.
.#...
...#E`
    .trim()
    .split("\n")
    .map((r) => [...r]);
  const DIRS = { n: [0, -1], e: [1, 0], s: [0, 1], w: [-1, 0], se: [1, 1] } as const satisfies Record<string, P>;
  const dist: Record<Key, number> = { "0,0": 0 },
    prev = new Map<Key, Key>();
  const h = new Heap<[number, P]>((a, b) => a[0] < b[0]);
  h.push([0, [0, 0]]);
  for (const [d, p] of h)
    for (const [dx, dy] of Object.values(DIRS)) {
      const q: P = [p[0] + dx, p[1] + dy];
      const cell = grid[q[1]]?.[q[0]];
      if (!cell || cell === "#") continue;
      const nd = d + Math.hypot(dx, dy);
      if (nd < (dist[key(q)] ?? Infinity)) {
        dist[key(q)] = nd;
        prev.set(key(q), key(p));
        h.push([nd, q]);
      }
    }
  const out: P[] = [];
  for (let k: Key | undefined = "4,2"; k; k = prev.get(k)) out.unshift(unkey(k));
  console.log(out, dist["4,2"].toFixed(3), h.pop());
  const dp = Array.from({ length: 3 }, () => Array<number>(3).fill(Infinity));
  dp[0][0] = 0;
  console.log(dp);
  let best = Infinity,
    bi = -1;
  [3, 1, 2].forEach((v, i) => {
    if (v < best) [best, bi] = [v, i];
  });
  console.log(best, bi);
}

{
  class LRU<K, V> extends Map<K, V> {
    constructor(
      private cap: number,
      private onEvict?: (k: K, v: V) => void,
    ) {
      super();
    }
    override get(k: K) {
      if (!super.has(k)) return undefined;
      const v = super.get(k)!;
      super.delete(k);
      super.set(k, v);
      return v;
    }
    override set(k: K, v: V) {
      this.delete(k);
      super.set(k, v);
      if (this.size > this.cap) {
        const [ok, ov] = this.entries().next().value!;
        this.delete(ok);
        this.onEvict?.(ok, ov);
      }
      return this;
    }
  }
  const l = new LRU<string, number>(2, (k, v) => console.log("evict", k, v));
  l.set("a", 1).set("b", 2.5);
  l.get("a");
  l.set("c", 3);
  console.log([...l.keys()], l.get("zz"));
  class List<T> {
    private head?: { v: T; next?: List<T>["head"] };
    static from<T>(xs: Iterable<T>) {
      const l = new List<T>();
      for (const v of xs) l.head = { v, next: l.head };
      return l;
    }
    [Symbol.iterator](): Iterator<T> {
      let n = this.head;
      return {
        next() {
          if (!n) return { done: true, value: undefined };
          const value = n.v;
          n = n.next;
          return { value };
        },
      };
    }
    map<U>(f: (x: T) => U) {
      return List.from(Array.from(this, f));
    }
  }
  console.log(
    [
      ...List.from("abc")
        .map((s) => s.charCodeAt(0))
        .map((n) => [n]),
    ],
    Math.max(...List.from([1, 2])),
    new Set(List.from([1, 1])),
  );
  interface Trie {
    end?: true;
    kids: { [c: string]: Trie | undefined };
  }
  const root: Trie = { kids: {} };
  for (const w of ["at", "an", "a"]) [...w].reduce((n, c) => (n.kids[c] ??= { kids: {} }), root).end = true;
  function* words(n: Trie, p = ""): Generator<string> {
    if (n.end) yield p;
    for (const c in n.kids) yield* words(n.kids[c]!, p + c);
  }
  console.log([...words(root)], JSON.stringify(root));
  class Ring<T> {
    private b: (T | undefined)[];
    private i = 0;
    constructor(n: number) {
      this.b = new Array(n);
    }
    push(x: T) {
      const old = this.b[this.i];
      this.b[this.i] = x;
      this.i = (this.i + 1) % this.b.length;
      return old;
    }
    all() {
      return this.b.filter((x): x is T => x !== undefined);
    }
  }
  const r = new Ring<number>(3);
  console.log(
    r.push(0),
    r.all(),
    [1, 2, 3].map((x) => r.push(x)),
  );
}

{
  interface Command {
    readonly label: string;
    run(): void;
    undo(): void;
    merge?(next: Command): boolean;
  }
  const doc = { text: "", sel: [0, 0] as [number, number], meta: {} as Record<string, string | number | undefined> };
  class Type implements Command {
    label = "type";
    constructor(public s: string) {}
    run() {
      doc.text += this.s;
    }
    undo() {
      doc.text = doc.text.slice(0, -this.s.length);
    }
    merge(n: Command) {
      return n instanceof Type && !!(this.s += n.s);
    }
  }
  function setProp<T extends object, K extends keyof T>(o: T, k: K, v: T[K]): Command {
    const had = k in o,
      old = o[k];
    return {
      get label() {
        return `set ${String(k)}`;
      },
      run: () => {
        o[k] = v;
      },
      undo() {
        if (had) o[k] = old;
        else delete o[k];
      },
    };
  }
  const macro = (...cs: Command[]): Command => ({
    label: cs.map((c) => c.label).join("+"),
    run: () => cs.forEach((c) => c.run()),
    undo: () => cs.toReversed().forEach((c) => c.undo()),
  });
  const done: Command[] = [];
  const exec = (c: Command) => {
    c.run();
    if (!done.at(-1)?.merge?.(c)) done.push(c);
  };
  exec(new Type("a"));
  exec(new Type("b"));
  exec(macro(setProp(doc, "sel", [1, 2]), setProp(doc.meta, "k", 1), new Type("!")));
  console.log(
    doc,
    done.map((c) => c.label),
  );
  while (done.length) {
    done.pop()!.undo();
    console.log(doc);
  }
}

export {};
