/** Programs that mean the same to TypeScript and to Cartwright. Each is a file of its own, and logs what it finds. */
export const PROGRAMS: Record<string, string> = {
  text: `
    let n = 5; let half = 0.5; let whole: number = 3; let missing: string | null = null;
    console.log("score " + 5); console.log(5); console.log("a", n, true, half, whole, null, missing);
    console.log(n + " lives" + n + 1, 1 + n + "x", "" + whole + half + (n > 2), "is " + missing);
    let text = "n"; text += n; text += -1.25; console.log(text, (n + "!").length);
    class Named { toString(): string { return "named"; } }
    console.log("a " + new Named() + [1, 2]);`,

  constructors: `
    class Base { size = 2; }
    class World extends Base {
      readonly title = "w"; readonly cells: i32[]; readonly name: string; readonly last: string;
      constructor(public depth: i32) {
        super();
        this.cells = [this.size, this.depth];
        this.name = this.title + this.cells.length;
        this.last = this.name + this.cells[1];
      }
    }
    console.log(new World(7).last);`,

  names: `
    function share(part: i32, of: i32, override: boolean): i32 { return override ? 0 : of - part; }
    const of = [1, 2];
    for (const part of of) console.log(share(part, of.length, false));`,

  narrowing: `
    class Save { level = 4; next(): i32 { return this.level + 1; } }
    function load(found: boolean): Save | null { return found ? new Save() : null; }
    function show(save: Save): void { console.log("level", save.level); }
    const some = load(true); const none = load(false);
    if (some) console.log(some.level, some.next());
    if (none) console.log(none.level); else console.log("none");
    if (some === null) console.log("lost"); else show(some);
    if (some != null && some.level > 3 && !none) { some.level++; show(some); }
    console.log(some ? some.level : 0, !none ? 0 : none.level, none == null || none.level > 0);
    while (some && some.level < 7) some.level++;
    function later(): i32 { if (!some) return -1; const held = some; return held.level; }
    let either = some; either = none;
    console.log(later(), either == null, none?.level ?? 9);`,

  "for-of": `
    for (const n of [1, 2, 3]) { if (n == 2) continue; console.log(n); }
    const growing = [1, 2];
    for (let n of growing) { if (n < 3) growing.push(n + 2); n *= 2; console.log(n); }
    const bytes = new Uint8Array(3); bytes[1] = 200;
    for (const [i, b] of bytes.entries()) console.log(i, b);
    for (const i of growing.keys()) { if (i == 2) break; console.log("key", i); }
    for (const c of "aé😀z") console.log(c.length, c.charCodeAt(0));
    let last = 0; for (last of growing); console.log(last);
    let calls = 0;
    function rows(): i32[][] { calls++; return [[1, 2], [3, 4]]; }
    for (const row of rows()) for (const cell of row) { const row2 = cell; console.log(row2, calls); }
    for (const [a, b] of rows()) console.log(a + b);
    function first<T>(items: T[], fallback: T): T { for (const item of items) return item; return fallback; }
    console.log(first(["x"], "y"), first<i32>([], 7));`,

  tables: `
    const ages = new Map<string, i32>(); ages.set("a", 1).set("b", 2).set("c", 3); ages.delete("b");
    for (const [name, age] of ages) console.log(name, age);
    for (const [, age] of ages.entries()) console.log(age);
    for (const name of ages.keys()) console.log(name);
    for (const age of ages.values()) console.log(age);
    let seed = 1;
    function next(): i32 { seed = (seed * 75 + 74) % 65537; return seed; }
    for (let round = 0; round < 12; round++) {
      const set = new Set<i32>(); const map = new Map<string, i32>();
      for (let i = 0; i < round * 2; i++) { set.add(i); map.set("k" + i, i); }
      let line = ""; let fresh = 100;
      for (const n of set) {
        line += n + " ";
        for (let k = next() % 4; k > 0; k--) set.delete(next() % 24);
        if (next() % 3 == 0 && fresh < 110) { set.add(fresh++); set.add(fresh++); }
        if (next() % 40 == 0) set.clear();
      }
      for (const [key, value] of map) { line += key; map.delete(key); map.delete("k" + (value + 2)); }
      console.log(line, map.size);
    }`,

  nullish: `
    class Link {
      next: Link | null = null; hp = 3; alive = true; name: string | null = null; items = [7];
      done: (() => void) | null = null;
      hit(n: i32) { this.hp -= n; return this.next; }
      label() { return this.name ?? "none"; }
    }
    let calls = 0;
    function count(n: i32) { calls++; return n; }
    function probe(link: Link | null) {
      link?.hit(count(1));
      link?.done?.();
      console.log(link?.hp ?? -1, link?.next?.hp ?? -2, link?.items[0] ?? 0, link?.items?.[3] ?? 9, calls);
      console.log(link?.name ?? link?.label() ?? "nobody", link?.next == null, (link?.next ?? new Link()).hp);
      if (link?.alive && !link?.next?.alive) console.log("last");
      console.log(link?.name?.length ? "named" : "unnamed", link?.hit(0)?.label().length ?? 0);
    }
    const head = new Link(); probe(null); probe(head);
    head.next = new Link(); head.name = ""; head.done = () => { console.log("done"); }; probe(head);
    const scores = new Map<string, i32>(); const links = new Map<i32, Link>(); links.set(1, head);
    for (const word of ["a", "b", "a"]) scores.set(word, (scores.get(word) ?? 0) + 1);
    console.log(scores.get("a") ?? 0, links.get(1)?.hp ?? 0, links.get(2)?.hp ?? 0, links.get(2)?.name ?? "no");
    console.log(scores.get("x") ?? scores.get("y") ?? scores.get("b") ?? 7, links.get(2)?.hp ?? links.get(3)?.hp ?? 8);
    const stack = [0];
    console.log(stack[-1] ?? 4, stack.at(-1) ?? 5, stack.at(-2) ?? 5, stack.pop() ?? 6, stack.pop() ?? 6, stack[0] ?? 0.5);
    function pick() { calls++; return head; }
    pick().name ??= "kept"; pick().next!.name ??= "set"; console.log(head.name, head.next!.name, calls);
    function length(text: string | null) : i32 { text ??= "four"; return text.length; }
    let cache: Link | null = null; console.log((cache ??= new Link()).hp, length(null), length("x"));
    let zero = 0; zero ||= 4; zero ||= 5; zero &&= zero + 2; stack.push(0); stack[count(0)] ||= 8;
    console.log(zero, stack[0], calls, zero > 1 ?.5 : 1.5);`,

  inference: `
    class Vec { constructor(public x = 0, public y = 0) {} plus(o: Vec) { return new Vec(this.x + o.x, this.y + o.y); } }
    class Hero {
      static count = 2; lives = 3; speed = 0.5; name = "Ada"; alive = true; at = new Vec(1, 2); twice = this.lives * 2;
      path = [new Vec()];
      get title() { return this.name + this.lives; }
      step() { this.lives--; }
      pace() { return 1.5; }
      static make() { return new Hero(); }
    }
    class Slow extends Hero { speed = 1; pace() { return 1; } }
    class Box<T> { items = new Array<T>(); top() { return this.items[this.items.length - 1]; } }
    function fib(n: i32) { if (n < 2) return n; return fib(n - 1) + fib(n - 2); }
    function even(n: i32) { return n == 0 ? true : odd(n - 1); }
    function odd(n: i32) { if (n == 0) return false; return even(n - 1); }
    function find(all: Vec[], x: i32) { for (const v of all) { const { x: own } = v; if (own == x) return v; } return null; }
    function orNew(v: Vec | null) { if (!v) return new Vec(9); return v; }
    function mixed(n: i32) { switch (n) { case 0: return 1; default: return 2.5; } }
    function same<T>(value: T) { const copy = value; return copy; }
    function nested() { function inner(n: i32) { return n + 1; } return inner(1); }
    const tools = { two: () => { return 2; } }; (() => { console.log(nested(), tools.two()); })();
    const double = (n: i32) => n * 2;
    const greet = (name: string) => { const text = "hi " + name; return text; };
    const hero = Hero.make(); hero.step(); const slow: Hero = new Slow();
    const box = new Box<string>(); box.items.push("top");
    console.log(hero.title, hero.speed, hero.twice, hero.at.plus(hero.at).y, Hero.count, slow.pace(), slow.speed, box.top());
    console.log(fib(10), even(7), find(hero.path, 0) != null, find(hero.path, 1) == null, orNew(null).x, mixed(0), mixed(1));
    console.log(double(4), greet("you"), same("s"), same(2), [1, 2].map((n) => n * 1.5).join(" ").length > 0);
    console.log([1, 2].map((n) => "n" + n).join(), hero.path.map((v) => { return v.x + 1; })[0], [1, 2].reduce((a, b) => a + b, 0));`,

  destructuring: `
    class Point { x = 1; y = 2; tags = ["a", "b", "c"]; sum() { const { x, y } = this; return x + y; } }
    let made = 0;
    function make() { made++; return new Point(); }
    export const { x, y: top, tags: [firstTag, , third] } = make();
    function body() {
      let [a, b] = [1, 2]; [a, b] = [b, a + b];
      const [head, ...rest] = make().tags; const list = [5, 6, 7];
      [list[0], list[2]] = [list[2], list[0]];
      console.log(a, b, head, rest.join(""), list.join("")); [a, , b] = list; console.log(a, b);
    }
    function norm({ x, y }: Point, [scale]: i32[]) { return (x + y) * scale; }
    body(); console.log(x, top, firstTag, third, made, make().sum(), norm(make(), [3]));`,

  spread: `
    const a = [1, 2]; const none: i32[] | null = null; const set = new Set<i32>(); set.add(8); set.add(9);
    const all = [0, ...a, ...none ?? a, ...set, 3]; const copy = [...a]; copy[0] = 7;
    function sum(first: i32, ...rest: i32[]) { let total = first; for (const n of rest) total += n; return total; }
    console.log(all.join(), a[0], copy[0], sum(1, ...a, 4), [..."hey"].reverse().join(""), [...a].length);`,

  declarations: `
    import type { Shared } from "./shared"; import { type Kind, Mood } from "./shared";
    type Way = "up" | "down";
    interface Point { x: i32; y: i32 }
    interface Spawn extends Point { readonly name: string }
    type Chain = { value: i32; next: Chain | null };
    function feel(mood: Mood) { switch (mood) { case Mood.Calm: return 1; default: return 2; } }
    function far(p: Point) { return p.x + p.y; }
    function size(box: { w: i32; h: i32 }): { area: i32 } { return { area: box.w * box.h }; }
    function pair(n: i32) { return { n, text: "n" + n }; }
    const spawn: Spawn = { x: 1, y: 2, name: "bat" }; const way: Way = "up"; const kind: Kind = "b";
    const chain: Chain = { value: 1, next: { value: 2, next: null } }; const shared: Shared = { id: 4 };
    const player = { at: { x: 0, y: 5 }, speed: 1.5, name: "p" }; player.at.x += 2;
    const boxes = [{ h: 2, w: 3 }, { h: 4, w: 5 }]; const { n, text } = pair(3);
    console.log(Mood.Angry, feel(Mood.Calm), feel(Mood.Angry), way, kind, far(spawn), far({ x: 3, y: 4 }), spawn.name);
    console.log(chain.next?.value ?? 0, shared.id, player.at.x, player.speed, size(boxes[1]).area, n, text);`,

  closures: `
    function times(count: i32, action: (n: i32) => void) { for (let i = 0; i < count; i++) action(i); }
    function total(items: i32[], scale: i32) { let sum = 0; items.forEach((n) => { sum += n * scale; }); return sum; }
    function depth(n: i32): i32 { let sum = n; if (n > 0) [1, 2].forEach((k) => { const inner = depth(n - 1); sum += inner * k + n; }); return sum; }
    function grid(rows: i32[][], limit: i32) {
      let text = "";
      if (limit > 0) { const gap = " " + limit; rows.forEach((row, y) => { row.filter((n) => n > limit).forEach((n) => { text += gap + y + n; }); }); }
      return text;
    }
    class Swarm {
      speed = 2; xs = [3, 1, 2];
      moved() { return this.xs.map((x) => x + this.speed); }
      nearest(to: i32) { return this.xs.slice(0).sort((a, b) => (a - to) * (a - to) - (b - to) * (b - to))[0]; }
      boost() { times(3, (n) => { this.speed += n; }); }
    }
    function lowest(rows: i32[][]) { let low = 99; rows.forEach((row) => { row.forEach((n) => { if (n < low) low = n; }); }); return low; }
    console.log(lowest([[5, 4], [6]]));
    const swarm = new Swarm(); swarm.boost();
    console.log(total([1, 2], 10), depth(3), grid([[1, 5], [7]], 2), swarm.moved().join(), swarm.nearest(0));
    for (let frame = 0; frame < 2; frame++) console.log(swarm.xs.some((x) => x == frame));
    let later = (): i32 => 0;
    { let count = 10; const names = ["a"]; later = () => ++count + names.length; count++; }
    console.log(later(), later());`,
};

export const SHARED = `
  export enum Mood { Calm = "calm", Angry = "angry" }
  interface Shared { id: i32 }
  export type { Shared };
  export type Kind = "a" | "b" | null;`;

/** Programs with what only Cartwright has, so that Node cannot say, and their logs. */
export const OWN_PROGRAMS: [name: string, source: string, log: string[]][] = [
  [
    "sdk",
    `import { Fixed, List } from "cartwright";
    import * as sdk from "cartwright";
    console.log(sdk.clamp(12, 0, 9), new sdk.Vector(1, 2).y);
    const bytes: StaticArray<u8> = [250, 3];
    for (const byte of bytes) console.log(byte);
    const list = changetype<List<i32>>(memory.data<i32>([2, 40, 50]));
    console.log([...list], list.map((item) => item + 1), list.includes(50));
    const SPEED: Fixed = 1.5;
    class Ship { speed = SPEED; half() { return this.speed * 0.5; } }
    function scaled(ships: Ship[], by: Fixed) { return ships.map((ship) => ship.speed * by); }
    function find(): Ship | null { return null; }
    const speeds = new Map<i32, Fixed>();
    const { speed } = new Ship();
    console.log("v " + speed, new Ship().half(), find()?.speed ?? 0.25, speeds.get(1) ?? 2, scaled([new Ship()], 3));`,
    ["9 2", "250", "3", "[ 40, 50 ] [ 41, 51 ] true", "v 1.5 0.75 0.25 2 [ 4.5 ]"],
  ],
  [
    "division",
    `import { Fixed } from "cartwright";
    let one = 1, four = 4, minus = -7;
    const share: Fixed = one / four, exact: number = one / four, percent: Fixed = (one / four) * 100;
    const STEP = 1 / 64;
    console.log(7 / 2, minus / 2, Math.floor(minus / 2), Math.ceil(four / 3), Math.round(7 / four), share, exact, percent, STEP);`,
    ["3 -3 -4 2 2 0.25 0.25 25 0.015625"],
  ],
  [
    "mixtures",
    `import { Fixed } from "cartwright";
    const half: Fixed = 0.5;
    const object = { gold: 2000000000, speed: half };
    const pairs: [string, i32, Fixed][] = [["a", 100000000, 0.5]];
    class Box {}
    const boxes: (Box | null)[] = [new Box()]; boxes.length = 0; boxes.length = 1;
    console.log(JSON.stringify(object), pairs, boxes[0] == null);`,
    [`{"gold":2000000000,"speed":0.5} [ [ 'a', 100000000, 0.5 ] ] true`],
  ],
  [
    "sizes",
    `let most = 2147483647; most++;
    let byte: u8 = 250; const sum = byte + 10; byte += 10;
    let wide: number = 2147483647; wide++;
    let grows = 0; grows += 0.5;
    let health = 1; health = Math.max(0, health - 2);
    console.log(most, sum, byte, wide, grows, health, new Array<i32>(2)[1]);`,
    ["-2147483648 260 4 2147483648 0.5 0 0"],
  ],
];
