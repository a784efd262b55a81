// Keys that come and go, accessors among computed keys, and members that are only asked after.
{
  const k = ["a", "b"][1];
  let n = 1;
  const o = {
    [k]: 5,
    get twice() {
      return n * 2;
    },
    set twice(v: number) {
      n = v;
    },
  };
  o.twice = 4;
  console.log(o.twice, o[k], Object.keys(o), JSON.stringify(o));
}

{
  const o: Record<string, number> = {
    a: 1,
    get b() {
      return this.a + 1;
    },
  };
  o["c" + 1] = 4;
  console.log(o.b, Object.entries(o));
}

{
  interface O {
    a?: number;
    b: string;
  }
  const o: O = { b: "x" };
  o.a = undefined;
  console.log("a" in o, Object.keys(o), { ...o });
  const p: O = { a: undefined, b: "y" };
  console.log("a" in p, { a: 1, ...p });
}

{
  interface O {
    a?: number;
    b: string;
    c?: string;
  }
  const o: O = { b: "x", a: 1 };
  delete o.a;
  console.log("a" in o);
  o.a = undefined;
  console.log("a" in o, Object.hasOwn(o, "a"));
  delete o.a;
  console.log("a" in o);
  const mk = (n: number): Partial<O> => (n == 0 ? {} : n == 1 ? { a: undefined } : { a: 5 });
  for (const n of [0, 1, 2])
    console.log({ a: 1, ...mk(n) }, { ...mk(n) }, { ...mk(1), ...mk(n) }, Object.assign({ a: 2 } as Partial<O>, mk(n)));
  class C {
    t?: string;
    u = 1;
  }
  class D extends C {}
  const cs = [new C(), new D()];
  console.log("t" in cs[1]);
  for (const c of cs) c.t = undefined;
  console.log("t" in cs[1], Object.keys(cs[0]).length);
}

{
  const proto = {
    greet() {
      return "hi " + this.name;
    },
    name: "p",
  };
  const kid = { ...proto, name: "k" };
  console.log(kid.greet());
  const { greet } = kid;
  console.log(greet.call(proto));
  const acc = {
    _v: 1,
    get v() {
      return this._v;
    },
    set v(x) {
      this._v = x * 2;
    },
  };
  acc.v += 1;
  acc.v++;
  const snap = { ...acc };
  acc.v = 0;
  console.log(snap, acc.v);
  const g = {
    *[Symbol.iterator]() {
      yield* this.items;
    },
    items: [1, 2],
    async load() {
      return this.items.length;
    },
  };
  console.log([...g]);
  void g.load().then(console.log);
}

{
  class Base {
    kind = "b";
    v = 1;
  }
  class X extends Base {
    x = 1;
  }
  class Y extends Base {
    y = 2;
  }
  const all: Base[] = [new X(), new Y()];
  for (const b of all) {
    if ((b as X).x) console.log("x");
    if ((b as Y).y !== undefined) console.log("y");
  }
}

{
  type Sh = { k: "c"; r: number } | { k: "s"; w: number };
  const ss: Sh[] = [
    { k: "c", r: 1 },
    { k: "s", w: 2 },
  ];
  for (const s of ss) {
    console.log((s as { r?: number }).r, (s as Extract<Sh, { k: "s" }>).w ?? "no");
  }
  const m = ss[0];
  Object.assign(m, { k: "s", w: 9 });
  if (m.k == "s") console.log(m.w);
  const st: { mode: "a" | "b"; n?: number } = { mode: "a" };
  st.mode = "b";
  type U = { mode: "a" } | { mode: "b"; n?: number };
  const u = st as U;
  if (u.mode == "b") console.log(u.n);
}

{
  class H {
    hp = 1;
  }
  const tagged = Object.assign(new H(), { tag: "x" });
  console.log(tagged.tag, tagged.hp);
}

{
  class H {
    hp = 1;
  }
  interface Marked {
    mark?: number;
    hp: number;
  }
  const m: Marked = new H();
  console.log(m.mark);
  m.mark = 3;
  console.log(m.mark, m);
}

{
  class H {
    hp = 1;
  }
  interface Marked {
    mark?: number;
    hp: number;
  }
  const ms: Marked[] = [{ hp: 2 }, new H()];
  for (const m of ms) m.mark = 3;
  console.log(ms);
}

{
  enum A {
    X = "x".length,
    Y = X * 2,
    Z = 1 << 4,
  }
  enum A {
    W = 99,
  }
  console.log(A.Y, A[A.Z]);
  enum H {
    N = 0,
    S = "s",
  }
  console.log(H, Object.entries(H));
  enum F {
    Half = 0.5,
    Neg = -1,
  }
  console.log(F[0.5], F[-1], F.Half * 2);
  const names: Record<A.Z | A.W, string> = { [A.Z]: "z", [A.W]: "w" };
  console.log(names);
  enum D {
    U,
    R,
    D,
    L,
  }
  let d = D.L;
  d = (d + 1) % 4;
  console.log(D[d], Object.keys(D).length * 0.5, D["R"]);
}

export {};
