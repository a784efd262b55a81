type Result<T, E = string> = { ok: true; value: T } | { ok: false; error: E };
const ok = <T>(value: T): Result<T, never> => ({ ok: true, value });
function parse(s: string): Result<number> {
  const n = Number(s);
  return Number.isNaN(n) ? { ok: false, error: `bad ${s}` } : ok(n);
}
function map<T, U>(r: Result<T>, f: (v: T) => U): Result<U> {
  return r.ok ? ok(f(r.value)) : r;
}
for (const s of ["12", "x", "1.5e2", ""]) {
  const r = map(
    map(parse(s), (n) => n * 2),
    (n) => `<${n}>`,
  );
  console.log(r.ok ? r.value : r.error);
}
type Tree<T> = { value: T; left?: Tree<T>; right?: Tree<T> };
function insert<T>(t: Tree<T> | undefined, value: T): Tree<T> {
  if (!t) return { value };
  return value < t.value ? { ...t, left: insert(t.left, value) } : { ...t, right: insert(t.right, value) };
}
function* walk<T>(t?: Tree<T>): Generator<T> {
  if (!t) return;
  yield* walk(t.left);
  yield t.value;
  yield* walk(t.right);
}
console.log([...walk([5, 2, 8, 1, 9].reduce<Tree<number> | undefined>((t, v) => insert(t, v), undefined))]);
let w: Tree<string> | undefined;
for (const x of "hello world".split("")) w = insert(w, x);
console.log([...walk(w)].join(""));
type Json = string | number | boolean | null | Json[] | { [k: string]: Json };
function depth(j: Json): number {
  if (Array.isArray(j)) return 1 + Math.max(0, ...j.map(depth));
  if (j && typeof j === "object") return 1 + Math.max(0, ...Object.values(j).map(depth));
  return 0;
}
const doc: Json = { a: [1, 2, { b: null, c: [true, "x"] }], d: 2.5 };
console.log(depth(doc), JSON.stringify(doc), JSON.stringify(doc, null, 1).length);
function pick<T extends object, K extends keyof T>(o: T, ...keys: K[]): Pick<T, K> {
  const out = {} as Pick<T, K>;
  for (const k of keys) out[k] = o[k];
  return out;
}
console.log(JSON.stringify(pick({ a: 1, b: "two", c: [3] }, "a", "c")));
function groupBy<T, K extends string>(xs: T[], f: (x: T) => K): Partial<Record<K, T[]>> {
  const g: Partial<Record<K, T[]>> = {};
  for (const x of xs) (g[f(x)] ??= []).push(x);
  return g;
}
console.log(JSON.stringify(groupBy([1, 2, 3, 4], (x) => (x % 2 ? "odd" : "even"))));
const memoize = <A, R>(f: (a: A) => R) => {
  const c = new Map<A, R>();
  return (a: A): R => {
    if (!c.has(a)) c.set(a, f(a));
    return c.get(a)!;
  };
};
const fib: (n: number) => number = memoize((n: number) => (n < 2 ? n : fib(n - 1) + fib(n - 2)));
console.log(fib(70));
const pipe =
  <T>(...fs: ((x: T) => T)[]) =>
  (x: T) =>
    fs.reduce((v, f) => f(v), x);
console.log(
  pipe<string>(
    (s) => s + "a",
    (s) => s.repeat(2),
  )("b"),
  pipe<number>(
    (x) => x + 1,
    (x) => x / 4,
  )(1),
);
