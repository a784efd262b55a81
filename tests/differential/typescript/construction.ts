// What is used before its declaration has run.
{
  class A {
    constructor() {
      this.init();
    }
    init() {}
  }
  class B extends A {
    n = 5;
    s = "x";
    l = [1];
    override init() {
      console.log(this.n, this.s, this.l);
    }
  }
  new B();
}

{
  abstract class A {
    label: string;
    constructor() {
      this.label = this.describe();
      this.reset();
    }
    abstract describe(): string;
    reset() {}
  }
  class B extends A {
    cache?: number[];
    size = 3;
    count = 0;
    on = true;
    constructor(readonly name: string) {
      super();
    }
    describe() {
      return `${this.name} ${this.size ?? "none"} ${this.on}`;
    }
    override reset() {
      this.count++;
      this.cache ??= [1];
    }
  }
  const b = new B("b");
  console.log(b.label, b.describe(), b.size * 2, b.count, b.cache);
}

{
  function t(f: () => unknown) {
    try {
      console.log(f());
    } catch (e) {
      console.log(`${e}`);
    }
  }
  function early(on: boolean) {
    return on ? list.length + new K().n : -1;
  }
  console.log(early(false));
  try {
    early(true);
  } catch (e) {
    console.log(`${e}`);
  }
  const list = [1, 2];
  try {
    early(true);
  } catch (e) {
    console.log(`${e}`);
  }
  class K {
    n = 1;
  }
  console.log(early(true));
  function local(soon: boolean) {
    const show = () => `${a} ${b}`;
    if (soon) show();
    const { a, b } = { a: "x", b: [1] };
    return show;
  }
  t(() => local(true)());
  t(() => local(false)());
}

{
  interface Named {
    label?: string;
    hp: number;
  }
  const label = (n: Named) => {
    n.label = "set";
  };
  class Base {
    hp = 1;
    constructor(on: boolean) {
      if (on) label(this);
    }
  }
  class Sub extends Base {
    extra = 2;
  }
  const all: Named[] = [new Sub(true), new Sub(false), new Base(true)];
  console.log(
    all.map((n) => n.label),
    all.map((n) => "label" in n),
  );
}

export {};
