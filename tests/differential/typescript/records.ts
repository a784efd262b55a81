const machine = { idle: { start: "run" }, run: { stop: "idle", jump: "air" }, air: { land: "run" } } as const;
type State = keyof typeof machine;
let st: State = "idle";
function send(ev: string) {
  const t = machine[st] as Record<string, State | undefined>;
  st = t[ev] ?? st;
  return st;
}
console.log(["jump", "start", "jump", "land", "stop"].map(send).join());
interface Stats {
  hp: number;
  atk: number;
  def: number;
}
const base: Readonly<Stats> = { hp: 10, atk: 3, def: 1 };
function apply(s: Stats, ...mods: Partial<Stats>[]): Stats {
  const r = { ...s };
  for (const m of mods) for (const k of Object.keys(m) as (keyof Stats)[]) r[k] += m[k] ?? 0;
  return r;
}
console.log(apply(base, { hp: 5 }, { atk: 0.5, def: 1 }, {}), { ...base, ...{ hp: 1 } });
const counts: Record<string, number> = {};
for (const w of "a b a c b a".split(" ")) counts[w] = (counts[w] || 0) + 1;
delete counts.c;
console.log(
  counts,
  "c" in counts,
  Object.entries(counts)
    .sort(([, a], [, b]) => a - b)
    .map(([k, v]) => k + v),
);
const byId: Record<number, { n: string }> = { 10: { n: "ten" }, 2: { n: "two" } };
byId[7] = { n: "seven" };
for (const k in byId) console.log(k, byId[+k].n);
function counter(start = 0) {
  let n = start;
  return {
    get value() {
      return n;
    },
    inc() {
      n++;
      return this;
    },
    reset: () => {
      n = start;
    },
  };
}
const c = counter(5);
c.inc().inc();
console.log(c.value);
c.reset();
console.log(c.value);
type Action = { type: "add"; item: string; n?: number } | { type: "drop"; item: string } | { type: "clear" };
const reduce = (s: ReadonlyMap<string, number>, a: Action): Map<string, number> => {
  switch (a.type) {
    case "add":
      return new Map(s).set(a.item, (s.get(a.item) ?? 0) + (a.n ?? 1));
    case "drop":
      return new Map([...s].filter(([k]) => k !== a.item));
    case "clear":
      return new Map();
    default: {
      const never: never = a;
      return never;
    }
  }
};
const acts: Action[] = [
  { type: "add", item: "a" },
  { type: "add", item: "b", n: 3 },
  { type: "add", item: "a" },
  { type: "drop", item: "b" },
];
console.log(acts.reduce(reduce, new Map<string, number>()));
const pair: [string, number, boolean?] = ["k", 1];
const [k1, v1, f1] = pair;
console.log(k1, v1, f1, pair.length);
function assertIs(x: unknown): asserts x is string {
  if (typeof x !== "string") throw new TypeError("no");
}
const un: unknown = "yes";
assertIs(un);
console.log(un.length);
class Node1<T> {
  next: Node1<T> | null = null;
  constructor(public v: T) {}
}
let head: Node1<number> | null = null;
for (const v of [1, 2, 3]) {
  const nn = new Node1(v);
  nn.next = head;
  head = nn;
}
for (let nd = head; nd; nd = nd.next) console.log(nd.v);
type Ctor<T> = new (...a: never[]) => T;
class Pos {
  x = 1;
}
class Vel {
  dx = 2;
}
class Entity {
  private cs = new Map<Ctor<unknown>, unknown>();
  add<T extends object>(c: T) {
    this.cs.set(c.constructor as Ctor<T>, c);
    return this;
  }
  get<T>(C: Ctor<T>): T | undefined {
    return this.cs.get(C) as T | undefined;
  }
}
const e = new Entity().add(new Pos());
console.log(e.get(Pos)?.x, e.get(Vel)?.dx, Pos.name);
