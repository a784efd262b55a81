// What JavaScript's library throws, shows and converts by itself.
{
  function t(f: () => unknown) {
    try {
      console.log(f());
    } catch (e) {
      console.log(e instanceof RangeError, e instanceof TypeError, (e as Error).message);
    }
  }
  t(() => ([] as number[]).reduce((a, b) => a + b));
  t(() => [1].with(9, 2));
  t(() => "a".repeat(-1));
  t(() => (1.5).toFixed(200));
  t(() => new Array(-1).length);
  t(() => (5).toString(1));
}

{
  function foo() {}
  class K {}
  console.log(foo, [() => 1], { m() {}, a: () => 2 }, K);
}

{
  class M {
    constructor(public v: number) {}
    [Symbol.toPrimitive](hint: string) {
      return hint == "string" ? "M" + this.v : this.v;
    }
  }
  console.log(`${new M(2)}`, +new M(3), new M(1) + "");
}

{
  function t(f: () => unknown) {
    try {
      console.log(f());
    } catch (e) {
      console.log(`${e}`);
    }
  }
  for (const n of [-1, 2, 200]) {
    t(() => "a".repeat(n).length);
    t(() => (1.5).toPrecision(n));
    t(() => n.toExponential(n));
    t(() => new Uint8Array(n).length);
    t(() => String.fromCodePoint(n).length);
    t(() => {
      const a = [1];
      a.length = n;
      return a.length;
    });
    t(() => (9).toString(n));
  }
}

{
  console.log(String.raw`a\n${1}b`);
}

{
  const f = (a: number, b: number) => a + b;
  console.log(f.length, f.name);
}

{
  const base = {
    hi() {
      return "hi";
    },
  };
  const o = {
    p: "x",
    tag(s: TemplateStringsArray) {
      return this.p + s[0];
    },
  };
  console.log(o.tag`q`, base.hi());
}

{
  const r = new WeakRef({ a: 1 });
  console.log(r.deref()?.a);
}

{
  const d = new Date(86400000 * 365);
  console.log(d.getUTCFullYear(), d.toISOString(), JSON.stringify({ d }), +d);
}

{
  class V {
    get [Symbol.toStringTag]() {
      return "V";
    }
    static [Symbol.hasInstance](x: unknown) {
      return x === 1;
    }
  }
  console.log(`${new V()}`, (1 as unknown) instanceof V);
}

{
  class P {
    x = 1;
    toString() {
      return "P!";
    }
  }
  console.log(new P(), [new P()], {
    toString() {
      return "o";
    },
  });
}

{
  const e = new AggregateError([1], "m");
  console.log(e.errors, e.message);
  try {
    throw new EvalError("v");
  } catch (e) {
    console.log(`${e}`);
  }
  try {
    throw new ReferenceError("v");
  } catch (e) {
    console.log(`${e}`);
  }
}

export {};
