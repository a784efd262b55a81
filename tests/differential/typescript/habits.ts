// Habits of JavaScript that TypeScript lets through.
{
  const steps: (() => void)[] = [
    async () => {
      await null;
      await null;
      await null;
      console.log("one");
    },
    () =>
      Promise.resolve()
        .then(() => {})
        .then(() => {})
        .then(() => console.log("two")),
  ];
  void (async () => {
    for (const s of steps) {
      await s();
      console.log("after");
    }
  })();
  const hs: ((k: string) => void)[] = [(k) => k == "a"];
  const r: unknown = hs[0]("a");
  console.log(r);
}

{
  const seen = new Set<number>();
  const has = seen.has.bind(seen);
  [1, 2].forEach(seen.add, seen);
  console.log([1, 3].filter(has));
  const out: number[] = [];
  const push = out.push.bind(out);
  push(4);
  console.log(out);
  const m = new Map([["a", 1]]);
  console.log(["a"].map(m.get, m));
}

{
  const o: Record<string, number> = { a: 1 };
  for (const k in o) if (o.hasOwnProperty(k)) console.log(k);
  console.log(o.propertyIsEnumerable("a"), o.valueOf() === o);
}

{
  const deepFreeze = <T extends object>(o: T): Readonly<T> => {
    for (const k of Object.getOwnPropertyNames(o)) {
      const v = o[k as keyof T];
      if (v && typeof v === "object") deepFreeze(v);
    }
    return Object.freeze(o);
  };
  const C = deepFreeze({ a: { b: [1] }, n: 2 });
  console.log(C);
}

{
  class Vec {
    static readonly ZERO = new Vec(0, 0);
    static readonly DIRS = [new Vec(1, 0), Vec.ZERO.add({ x: 0, y: 1 })];
    constructor(
      public x: number,
      public y: number,
    ) {}
    add({ x, y }: Pick<Vec, "x" | "y">): Vec;
    add(x: number, y?: number): Vec;
    add(a: number | { x: number; y: number }, b = typeof a == "number" ? a : 0) {
      return typeof a == "number" ? new Vec(this.x + a, this.y + b) : new Vec(this.x + a.x, this.y + a.y);
    }
    *[Symbol.iterator]() {
      yield this.x;
      yield this.y;
    }
    get len() {
      return Math.hypot(...this);
    }
    static from = (a: readonly number[]) => new Vec(...(a as [number, number]));
  }
  const [x, y] = Vec.from([3, 4]).add(1).add(Vec.DIRS[1]);
  console.log(x, y, new Vec(3, 4).len, Object.keys(Vec), Vec.ZERO);
  class Color {
    static readonly all: Color[] = [];
    static readonly Red = new Color("r");
    static readonly Blue = new Color("b");
    private constructor(readonly n: string) {
      Color.all.push(this);
    }
    static of(k: "Red" | "Blue") {
      return Color[k];
    }
  }
  console.log(Color.all, Color.of("Blue").n, Object.values(Color).length);
  switch (Color.of("Red")) {
    case Color.Red:
      console.log("red");
  }
}

{
  class S {
    static i: S | undefined;
    n = 0;
    constructor() {
      if (S.i) return S.i;
      S.i = this;
    }
  }
  const a = new S();
  a.n = 4;
  console.log(new S().n, new S() === a);
}

{
  const rows = [
    { n: "b", s: 2, ok: true },
    { n: "a", s: 2, ok: false },
    { n: "C", s: 1.5, ok: true },
  ];
  const by =
    <T>(...fs: ((x: T) => string | number | boolean)[]) =>
    (a: T, b: T) => {
      for (const f of fs) {
        const x = f(a),
          y = f(b);
        if (x !== y) return x > y ? 1 : -1;
      }
      return 0;
    };
  console.log(
    rows
      .toSorted(
        by(
          (r) => r.ok,
          (r) => r.s,
          (r) => r.n,
        ),
      )
      .map((r) => r.n),
    rows.toSorted((a, b) => +b.ok - +a.ok || Number(a.n > b.n)).map((r) => r.n),
    [0.3, 0.1, 0.2].sort((a, b) => a - b),
    [
      [1, 2],
      [1, 1],
    ].sort((a, b) => (a > b ? 1 : -1)),
  );
}

{
  class Cmds {
    n = 1;
    doLook() {
      return "look" + this.n;
    }
    doTake(w?: string) {
      return `take ${w}`;
    }
    run(v: string, ...a: string[]) {
      const f = (this as unknown as Record<string, unknown>)["do" + v];
      return typeof f === "function" ? f.call(this, ...a) : "?";
    }
    run2(v: string) {
      const k = "do" + v;
      return k in this ? (this as unknown as Record<string, () => string>)[k]() : "??";
    }
  }
  const c = new Cmds();
  console.log(c.run("Take", "it"), c.run("Look"), c.run("Fly"), c.run2("Look"), c.run2("Fly"), JSON.stringify(c));
}

{
  const o: Record<string, number> = Object.create(null);
  o.a = 1;
  o.a /= 2;
  for (const k in o) if (Object.prototype.hasOwnProperty.call(o, k)) console.log(k, o[k]);
  const p = Object.create(null) as { [k: string]: string[] };
  (p.x ??= []).push("y");
  console.log(p.x);
}

{
  class Bad extends Error {
    constructor(m: string) {
      super(m);
      Object.setPrototypeOf(this, Bad.prototype);
    }
  }
  console.log(new Bad("a") instanceof Bad);
}

{
  const fmt = (t: string, v: Record<string, unknown>) =>
    t
      .split("{")
      .map((p, i) => {
        if (!i) return p;
        const [k, rest] = p.split("}");
        return `${v[k] ?? "?"}${rest}`;
      })
      .join("");
  class H {
    name = "h";
    get hp() {
      return 3;
    }
  }
  console.log(
    fmt("{a} {b} {c} {z}", { a: 1, b: [1, 2], c: false }),
    fmt("{name} {hp}", new H() as unknown as Record<string, unknown>),
  );
  const prop =
    <T, K extends keyof T>(k: K) =>
    (o: T) =>
      o[k];
  console.log(
    [new H()].map(prop("hp")),
    ["ab"].map(prop("length")),
    [[1]].map(prop("length")),
    [new Set([1])].map(prop("size")),
  );
}

{
  console.log(new Date(0).getFullYear(), new Date(1e12).getHours());
}

export {};
