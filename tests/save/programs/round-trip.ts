// Whatever is saved comes back the same.
import { Body, Fixed, Rectangle, SaveFile, Vector } from "cartwright";

function again<T>(object: T): T {
  const file = new SaveFile<T>("test");
  assert(file.save(object, 255));
  return file.load(255)!;
}

enum Mode {
  Easy,
  Hard,
}
class Lives {
  lives: i8 = 3;
}
class Numbers extends Lives {
  level: i32 = 1;
  x: Fixed = 0;
  done: boolean = false;
  low: i64 = 0;
  high: u64 = 0;
  count: u32 = 0;
  mode: Mode = Mode.Easy;
  name: string = "";
  at: Vector = new Vector();
}
const numbers = new Numbers();
numbers.lives = -128;
numbers.level = 70000;
numbers.x = -1.5;
numbers.done = true;
numbers.low = i64.MIN_VALUE;
numbers.high = u64.MAX_VALUE;
numbers.count = 4000000000;
numbers.mode = Mode.Hard;
numbers.name = "hé🎮, and more than thirty-one characters";
numbers.at.y = 4;
const n = again(numbers);
console.log(n.lives, n.level, n.x, n.done, n.low, n.high, n.count, n.mode, n.at.y, n.name);
// > -128 70000 -1.5 true -9223372036854775808 18446744073709551615 4000000000 1 4 hé🎮, and more than thirty-one characters

class Floats {
  single: f32 = 0;
  double: f64 = 0;
  all: f64[] = [];
}
const edges: f64[] = [0.1, -0.0, -7, 2 ** 30, 1e-40, 5e-324, f64.MAX_VALUE, -Infinity, NaN];
let areFloatsExact = true;
for (const edge of edges) {
  const floats = new Floats();
  floats.single = <f32>edge;
  floats.double = edge;
  floats.all = [edge];
  const f = again(floats);
  if (!Object.is(f.single, <f32>edge) || !Object.is(f.double, edge) || !Object.is(f.all[0], edge))
    areFloatsExact = false;
}
console.log(areFloatsExact);
// > true

class Item {
  price: i32 = 1;
}
class Lists {
  rows: i32[][] = [];
  flags: boolean[] = [];
  bytes: Uint8Array = new Uint8Array(0);
  speeds: Fixed[] = [];
  words: (string | null)[] = [];
  held: Item | null = new Item();
  holes: StaticArray<Item> = new StaticArray<Item>(2);
  deck: StaticArray<i16> = new StaticArray<i16>(5);
  grid: StaticArray<Int8Array> = [new Int8Array(3), new Int8Array(3)];
}
const lists = new Lists();
lists.rows = [[1], [], [2, -3]];
lists.flags = [true, false];
lists.bytes = new Uint8Array(700);
lists.bytes[699] = 255;
lists.speeds = [0.5];
lists.words = [null, "a"];
lists.held = null;
lists.holes[1] = new Item();
lists.deck = [1, -2];
lists.grid[1] = new Int8Array(1);
const l = again(lists);
console.log(
  l.rows.join("/"),
  l.flags.join(),
  l.bytes.length,
  l.bytes[699],
  l.speeds.join(),
  l.words[0] == null,
  l.words[1]!,
);
// > 1//2,-3 true,false 700 255 0.5 true a
console.log(l.held == null, l.holes[1].price, l.deck.join(), l.grid[0].length, l.grid[1].length);
// > true 1 1,-2 3 1

class Sword extends Item {
  edge: i32 = 0;
}
class Blade extends Sword {}
class Box<T> extends Item {
  constructor(public content: T) {
    super();
  }
}
interface Friend {
  greet(): string;
}
abstract class Animal implements Friend {
  abstract greet(): string;
}
class Dog extends Animal {
  constructor(
    private readonly name: string,
    readonly tricks: string[],
  ) {
    super();
    dogsMade++;
  }
  greet(): string {
    return this.name + " can " + this.tricks.join(" and ");
  }
}
class Robot implements Friend {
  serial: i32 = 0;
  greet(): string {
    // Nothing but an overriding method knows of this class.
    bag.items.push(new Box<f32>(0.5));
    return `unit ${this.serial}`;
  }
}
let dogsMade = 0;
class Bag {
  items: Item[] = [];
  equipped: Item | null = null;
  friends: Friend[] = [];
  area: Rectangle = new Rectangle(0, 0, 1, 1);
}
const bag = new Bag();
const sword = new Sword();
sword.edge = 7;
bag.items = [new Item(), sword, new Blade(), new Box<string>("ring")];
bag.equipped = sword;
const robot = new Robot();
robot.serial = 9;
bag.friends = [new Dog("Rex", ["sit", "beg"]), robot];
bag.friends[1].greet();
bag.area = Body.at(3, 4, 5, 6);
const b = again(bag);
console.log(
  b.items[0] instanceof Sword,
  (b.items[1] as Sword).edge,
  b.items[1] instanceof Blade,
  b.items[2] instanceof Blade,
);
// > false 7 false true
console.log((b.items[3] as Box<string>).content, b.items.length, b.equipped == b.items[1], b.area.x, b.area.height);
// > ring 5 true 3 6
console.log(b.friends[0].greet(), b.friends[1].greet(), dogsMade, b.items[4] instanceof Box);
// > Rex can sit and beg unit 9 1 true

class Purse extends Map<string, i32> {
  get gold(): i32 {
    return this.get("gold")!;
  }
}
class Tables {
  purse: Purse = new Purse();
  counts: Map<string, i32> = new Map<string, i32>().set("gone", 1);
  owners: Map<Item, Map<u8, Fixed>> = new Map<Item, Map<u8, Fixed>>();
  seen: Set<string> = new Set<string>();
  steps: Set<i16> = new Set<i16>();
  weights: Map<f64, boolean> = new Map<f64, boolean>();
  favourite: Item = new Item();
}
const tables = new Tables();
tables.purse.set("gold", 3);
tables.counts.clear();
tables.counts.set("b", -2).set("a", 1);
tables.owners.set(tables.favourite, new Map<u8, Fixed>().set(200, -0.25));
tables.seen.add("cave").add("town");
tables.steps.add(-300).add(2);
tables.weights.set(0.5, true);
const t = again(tables);
console.log(t.purse instanceof Purse, t.purse.gold);
// > true 3
console.log(t.counts.keys().join(), t.counts.values().join(), t.owners.get(t.favourite)!.get(200)!, t.seen.has("town"));
// > b,a -2,1 -0.25 true
console.log(
  t.steps.values().join(),
  t.steps.has(-300),
  t.weights.get(0.5)!,
  again(tables.counts).size,
  again([sword])[0].edge,
);
// > -300,2 true true 2 7

class Room {
  next: Room | null = null;
  constructor(readonly number: i32) {}
}
const entrance = new Room(0);
let end = entrance;
for (let number = 1; number < 40; number++) end = end.next = new Room(number);
end.next = entrance;
const loop = again(entrance);
let room = loop;
for (let step = 0; step < 39; step++) room = room.next!;
console.log(room.number, room.next == loop);
// > 39 true
