// Classes that are made when the game runs, and static fields that a subclass assigns.

// A class that a function makes has its variables and static members.
{
  function kind(name: string, hp: number) {
    let made = 0;
    return class Kind {
      static label = name.toUpperCase();
      static all: Kind[] = [];
      static get count() {
        return made;
      }
      static create() {
        return new this();
      }
      life = hp;
      constructor(readonly tag = name + made) {
        made++;
        Kind.all.push(this);
      }
      hit(n: number) {
        return (this.life -= n) <= 0 ? `${name} dies` : `${this.life}/${hp}`;
      }
      *moves() {
        yield name;
        yield* [String(made)];
      }
      get me() {
        return () => Kind.label + this.tag;
      }
    };
  }
  const kinds = [
    ["bat", 2],
    ["orc", 5],
  ].map(([n, h]) => kind(n as string, h as number));
  const [Bat, Orc] = kinds;
  const b = new Bat(),
    o = Orc.create();
  new Bat("x");
  console.log(
    b.hit(2),
    o.hit(2),
    Bat.label,
    Bat.count,
    Orc.count,
    Bat.all.map((k) => k.tag),
    b instanceof Bat,
    b instanceof Orc,
    o.constructor === Orc,
    Bat === Orc,
    Bat.name,
    [...o.moves()],
    b.me(),
    typeof Bat,
    b,
    JSON.stringify(o),
  );
  class Boss extends Orc {
    static boss = true;
    constructor() {
      super("boss");
    }
    override hit(n: number) {
      return "B" + super.hit(n / 2);
    }
    static override create() {
      console.log("mk");
      return super.create();
    }
  }
  const z = Boss.create();
  console.log(z.hit(3), z instanceof Boss, z instanceof Orc, z instanceof Bat, Orc.count, Boss.label, Boss.count);
}

// Mixins.
{
  type Ctor<T = {}> = new (...args: any[]) => T;
  function Health<B extends Ctor>(Base: B, max = 3) {
    return class extends Base {
      #hp = max;
      hurt() {
        return --this.#hp;
      }
      get full() {
        return this.#hp === max;
      }
    };
  }
  function Moving<B extends Ctor<{ x: number }>>(Base: B) {
    class Mover extends Base {
      #hp = "m";
      speed: number;
      constructor(...args: any[]) {
        super(...args);
        this.speed = this.x / 2;
      }
      move() {
        this.x += this.speed;
        return this.#hp;
      }
    }
    return Mover;
  }
  const Named = <B extends Ctor>(Base: B) =>
    class extends Base {
      static tag = "n";
      toString() {
        return "named";
      }
    };
  class Thing {
    static made = 0;
    constructor(
      public x: number,
      public name = "t",
    ) {
      Thing.made++;
    }
    hi() {
      return this.name;
    }
  }
  class Wall {
    w = 1;
  }
  class Hero extends Named(Moving(Health(Thing, 5))) {
    constructor() {
      super(3, "hero");
    }
    override hi() {
      return super.hi() + "!" + this.hurt();
    }
  }
  class Kid extends Hero {}
  const Crate = Health(Wall);
  const h = new Kid(),
    c = new Crate();
  const M = Moving(Thing);
  const m = new M(1);
  console.log(
    h.hi(),
    h.move(),
    h.x,
    h.full,
    c.full,
    c.hurt(),
    c.w,
    m.move(),
    m.x,
    `${h}`,
    Hero.made,
    Kid.tag,
    h instanceof Thing,
    h instanceof Hero,
    c instanceof Wall,
    m instanceof Hero,
    h instanceof M,
  );
  const all: Thing[] = [h, m, new Thing(0)];
  console.log(all.map((t) => t.hi()));
  function f(x: Hero) {
    return x.speed;
  }
  console.log(f(h));
  for (const t of all) if (t instanceof Hero) console.log(t.hurt());
}

// Classes within a function.
{
  function main() {
    const log: string[] = [];
    class Oops extends Error {
      constructor() {
        super("oops");
        log.push("made");
      }
    }
    abstract class A<T> {
      constructor(protected v: T) {
        log.push("A");
      }
      abstract show(): string;
      twin(): A<T> {
        return new B(this.v);
      }
    }
    class B<T> extends A<T> {
      show() {
        return `${this.v}${late}`;
      }
      static readonly K = 2;
      static {
        log.push("static" + this.K);
      }
    }
    const late = "!";
    try {
      throw new Oops();
    } catch (e) {
      console.log(e instanceof Oops, e instanceof Error, (e as Error).message);
    }
    console.log(new B(1).twin().show(), new B("s").show(), log);
    const fs = [];
    for (let i = 0; i < 2; i++) {
      class L {
        v() {
          return i;
        }
      }
      fs.push(new L());
    }
    console.log(fs.map((f) => f.v()));
    class Bag extends Map<string, number> {
      n() {
        return this.size + log.length;
      }
    }
    console.log(new Bag([["a", 1]]).n());
  }
  main();
  main();
}

// Inherited static fields.
{
  class S {
    static instance?: S;
    static speed: number = 1;
    static get<T extends S>(this: { new (): T; instance?: S }) {
      return (this.instance ??= new this()) as T;
    }
  }
  class A extends S {
    a = 1;
  }
  class B extends S {
    b = 2;
  }
  class A2 extends A {}
  console.log(A.get().a, B.get().b, A2.get() === A.get(), S.instance);
  A.speed = 3;
  S.speed = 2;
  console.log(A.speed / 2, A2.speed, B.speed);
  function m() {
    class P {
      static n = 0;
      static inc() {
        return ++this.n;
      }
      static get twice() {
        return this.n * 2;
      }
      static set v(x: number) {
        this.n = x;
      }
    }
    class Q extends P {}
    Q.inc();
    Q.inc();
    console.log(P.n, Q.n, Q.twice);
    Q.v = 7;
    console.log(P.n, Q.n);
  }
  m();
}

export {};
