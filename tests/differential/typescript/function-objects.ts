// Functions that are compared, given properties, or called with another `this`.

// Identity.
{
  let count = 0;
  const ls = new Set<() => void>();
  for (let i = 0; i < 3; i++)
    ls.add(() => {
      count++;
    });
  ls.forEach((l) => l());
  const arr: (() => number)[] = [];
  function add() {
    arr.push(() => 1);
    return arr[arr.length - 1];
  }
  add();
  const second = add();
  console.log(count, arr.indexOf(second));
  function sub() {
    const h = () => {
      count++;
    };
    ls.add(h);
    return () => ls.delete(h);
  }
  const off = sub();
  sub();
  off();
  console.log(ls.size);
}

// Properties.
{
  function throttle<A extends unknown[]>(f: (...a: A) => void, n: number) {
    let k = 0;
    function t(...a: A) {
      if (k++ % n === 0) f(...a);
    }
    t.reset = () => {
      k = 0;
    };
    t.n = n;
    return t;
  }
  const a = throttle((s: string) => console.log(s), 2),
    b = throttle(() => console.log("b"), 3);
  a("1");
  a("2");
  a("3");
  a.reset();
  a("4");
  b();
  console.log(a.n, b.n, a.name, throttle.name);
  const cmds = [function jump() {}, function duck() {}];
  console.log(cmds.map((c) => c.name));
}

// Properties of closures.
{
  interface Tween {
    (t: number): number;
    label: string;
  }
  function make(k: number): Tween {
    const f = (t: number) => t * k;
    f.label = "x" + k;
    return f;
  }
  const a = make(2),
    b = make(3);
  console.log(a(2), a.label, b.label);
}

// A method that is replaced.
{
  class A {
    n = 0;
    tick(k = 1) {
      return (this.n += k);
    }
    name() {
      return "a";
    }
  }
  class B extends A {
    override tick(k = 1) {
      return super.tick(k * 10);
    }
  }
  const xs = [new A(), new B(), new A()];
  for (const x of xs.slice(0, 2)) {
    const old = x.tick.bind(x);
    x.tick = (k) => {
      console.log("spy", k);
      return old(k);
    };
  }
  xs[2].name = function (this: A) {
    return "n" + this.n;
  };
  console.log(
    xs.map((x) => x.tick(2)),
    xs.map((x) => x.name()),
    Object.keys(xs[2]).includes("n"),
  );
}

// A method that is bound.
{
  class T {
    n = 0;
    constructor() {
      this.tick = this.tick.bind(this);
    }
    tick() {
      return ++this.n;
    }
  }
  const t = new T();
  const f = t.tick;
  f();
  console.log(f());
}

// The last argument of `map` and the like.
{
  class A {
    k = 2;
    xs = [1, 2, 3];
    mul(x: number) {
      return x * this.k;
    }
    run() {
      console.log(
        this.xs.map(this.mul, this),
        this.xs.filter(function (this: A, x) {
          return x > this.k;
        }, this),
        Array.from(this.xs, this.mul, this),
      );
      new Set([5]).forEach(function (this: A, v) {
        console.log(v + this.k);
      }, this);
    }
  }
  new A().run();
}

// A cast keeps `this`.
{
  interface H {
    n: number;
    hit?(k: number): number;
    cb: unknown;
  }
  const h: H = {
    n: 2,
    hit(k) {
      return this.n * k;
    },
    cb: function (this: H) {
      return this.n;
    },
  };
  const hs: (H | undefined)[] = [h];
  console.log(h.hit!(3), h.hit!(4), (h.cb as () => number)(), hs[0]?.hit!(5), h["hit"]!(6));
  class A {
    v = 1;
    f() {
      return this.v;
    }
  }
  const a = new A();
  console.log(a.f());
}

// An optional call skips the rest of its chain.
{
  type N = { v: number; next?: N | null; f?: () => N; l?: N[] };
  const n: N = { v: 0, next: { v: 1, next: null }, l: [] };
  let c = 0;
  console.log(n.next?.next?.v, n.f?.().v, n.l?.[c++]?.v ?? "no", n.next?.l?.[c++], c, n.v || 5, n.v ?? 5);
  n.v ||= 3;
  n.next!.v &&= 7;
  n.f ??= () => n;
  delete n.next?.next;
  console.log(n.f().v, n.next);
}

// instanceof.
{
  const f = (v: number | (() => number)) => (v instanceof Function ? v() : v);
  console.log(
    f(1),
    f(() => 2),
  );
  const o: unknown = [1];
  console.log(o instanceof Array, o instanceof Object, o instanceof Map, o instanceof Error, o instanceof Promise);
}

export {};
