abstract class Shape {
  static count = 0;
  constructor(readonly name: string) {
    Shape.count++;
  }
  abstract area(): number;
  toString() {
    return `${this.name}:${this.area().toFixed(2)}`;
  }
}
class Circle extends Shape {
  #r: number;
  constructor(r: number) {
    super("circle");
    this.#r = r;
  }
  area() {
    return Math.PI * this.#r ** 2;
  }
  get r() {
    return this.#r;
  }
  set r(v) {
    this.#r = v;
  }
  static unit = new Circle(1);
}
class Rect extends Shape {
  constructor(
    public w: number,
    public h = w,
  ) {
    super("rect");
  }
  area() {
    return this.w * this.h;
  }
}
const shapes: Shape[] = [new Circle(2), new Rect(3), new Rect(2, 0.5), Circle.unit];
console.log(shapes.join(" "), Shape.count);
console.log(shapes.filter((s): s is Circle => s instanceof Circle).map((c) => c.r));
const ctors: Record<string, new (n: number) => Shape> = { circle: Circle, rect: Rect };
for (const [k, C] of Object.entries(ctors)) console.log(k, `${new C(4)}`);
class Stack<T> {
  private items: T[] = [];
  push(x: T) {
    this.items.push(x);
    return this;
  }
  pop(): T | undefined {
    return this.items.pop();
  }
  get size() {
    return this.items.length;
  }
  *[Symbol.iterator]() {
    yield* this.items;
  }
}
const s = new Stack<string>().push("a").push("b");
const n = new Stack<number>();
n.push(1.5).push(2);
console.log([...s], [...n], s.pop(), n.pop(), n.pop(), n.pop(), s.size);
interface Walker {
  walk(): string;
  fly?(): string;
}
class Duck implements Walker {
  walk() {
    return "waddle";
  }
  fly() {
    return "flap";
  }
}
const ws: Walker[] = [
  new Duck(),
  { walk: () => "crawl" },
  {
    walk() {
      return "hop" + (this.fly?.() ?? "!");
    },
  },
];
console.log(ws.map((w) => w.walk() + (w.fly?.() ?? "-")).join());
enum Dir {
  Up,
  Down = 5,
  Left,
}
enum Tone {
  A = "a",
  B = "b",
}
console.log(Dir[5], Dir.Left, Object.values(Tone), Object.keys(Dir).length);
namespace Util {
  export const k = 3;
  export function twice(x: number) {
    return x * 2 * k;
  }
}
console.log(Util.twice(2));
