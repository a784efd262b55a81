class Reg {
  static #all: Reg[] = [];
  static readonly MAX = 3;
  static {
    Reg.#all.push(new Reg("zero"));
  }
  private constructor(readonly id: string) {}
  static make(id: string) {
    const r = new this(id);
    this.#all.push(r);
    return r;
  }
  static get count() {
    return Reg.#all.length;
  }
  static has(o: object) {
    return #all in o;
  }
}
Reg.make("a");
console.log(Reg.count, Reg.MAX);
abstract class Ent {
  static kind = "ent";
  abstract readonly speed: number;
  describe() {
    return `${(this.constructor as typeof Ent).kind} ${this.speed} ${this.constructor.name}`;
  }
}
class Bat extends Ent {
  static override kind = "bat";
  speed = 2;
}
class Rat extends Ent {
  get speed() {
    return 0.5;
  }
}
console.log([Bat, Rat].map((C) => new C().describe()));
class B {
  n = 1;
  constructor() {
    this.init();
  }
  init() {
    console.log("B");
  }
}
class D extends B {
  n = 5;
  tag = "t";
  override init() {
    console.log("D", this.n);
  }
}
console.log(new D().n);
class T {
  v = 1;
  f() {
    return this.v;
  }
}
const tt = new T();
const bound = tt.f.bind(tt);
tt.v = 7;
console.log(bound(), tt.f.call({ v: 3 } as T));
function tag(s: TemplateStringsArray, ...v: unknown[]) {
  return s.join("|") + v.length;
}
console.log(tag`a${1}b${"x"}c`);
const opt: { f?: (n: number) => number; deep?: { list?: number[] } } = {};
console.log(opt.f?.(1), opt.deep?.list?.[0], opt.deep?.list?.length ?? -1);
opt.deep = { list: [4] };
opt.f ??= (n) => n + 1;
console.log(opt.f(1), opt.deep.list![0]);
const sym = Symbol("s");
const so = { [sym]: 1, k: 2 };
console.log(so[sym], Object.keys(so));
type Unit = `${number}px`;
const w: Unit = "3px";
console.log(parseInt(w) + 1);
let u: string | undefined;
console.log(u?.length, `${u}`, typeof u);
u = "ab";
console.log(u.length);
const nested = [
  [1, 2],
  [3, 4],
].map(([a, b]) => ({ a, b, sum: a + b }));
console.log(nested);
console.log(
  (() => {
    let n = 0;
    const inc = () => ++n;
    inc();
    return [inc(), n++, n];
  })(),
);
