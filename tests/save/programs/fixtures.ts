// Opens fixtures/every-kind*.sav.gz or fixtures/full.sav.gz.
import { Fixed, SaveFile, SaveStatus, Vector } from "cartwright";

class Item {
  kind: u8 = 0;
  name: string | null = null;
}
class Base {
  lives: i8 = 3;
}
/** As it was saved. */
class Progress extends Base {
  level: i32 = 1;
  x: Fixed = 0;
  done: boolean = false;
  low: i64 = 0;
  high: u64 = 0;
  count: u32 = 0;
  f: f32 = 0;
  d: f64 = 0;
  name: string = "";
  at: Vector = new Vector();
  held: Item | null = new Item();
  items: Item[] = [];
  rows: i32[][] = [];
  flags: boolean[] = [];
  bytes: Uint8Array = new Uint8Array(0);
  grid: StaticArray<i16> = new StaticArray<i16>(0);
  speeds: Fixed[] = [];
  signed: i8[] = [];
  huge: u64[] = [];
  words: string[][] = [];
  times: f64[] = [];
  shelves: (Item | null)[][] = [];
}
class Gear {
  kind: Fixed = 0;
  weight: i32 = 2;
}
class Updated {
  level: Fixed = 0;
  x: f32 = 0;
  held: Gear = new Gear();
  items: Gear[] = [];
  grid: StaticArray<i32> = [7, 8, 9];
  bytes: u16[] = [];
  rows: Fixed[][] = [];
  name: i32 = 5;
}
class World {
  tiles: Uint8Array = new Uint8Array(0);
}

function describe(p: Progress): string {
  const numbers = `${p.lives} ${p.level} ${p.x} ${p.done} ${<u64>p.low} ${p.high} ${p.count} ${p.f} ${p.d} ${p.name} ${p.at.y}`;
  const objects = `${p.held == null} ${p.items[0].name == null} ${p.items[1].name!} ${p.shelves[0][0] == null} ${p.shelves[0][1]!.kind} ${p.shelves[1].length}`;
  const lists = `${p.rows.join("/")} ${p.flags.join()} ${p.bytes.length} ${p.bytes[699]} ${p.grid.join()} ${p.speeds.join()} ${p.signed.join()} ${p.huge.join()} ${p.words.join("/")} ${p.times[0]}`;
  return `${numbers}; ${objects}; ${lists}`;
}

const farm = new SaveFile<World>("farm");
const world = farm.load(1);
if (world) {
  console.log(farm.save(world, 1), farm.full, farm.load(1)!.tiles.length);
  console.log(farm.erase(0), farm.save(world, 1), farm.save(world, 2), farm.load(3)!.tiles.length);
} else {
  const file = new SaveFile<Progress>("test");
  const described = describe(file.load(255)!);
  console.log(described);
  // > -2 70000 -1.5 true 9223372036854775808 18446744073709551615 4000000000 0.25 0.1 hé🎮 4; true true key true 200 1; 1//2,3 true,false 700 255 1,-2 0.5 -128,5 18446744073709551615,1 a,b/c 1.5
  const u = new SaveFile<Updated>("test").load(255)!;
  // > The save has no value that fits the field "name"
  console.log(u.level, u.x, u.held.weight, u.items[1].kind, u.grid.join(), u.bytes[699], u.rows.join("/"), u.name);
  // > 70000 -1.5 2 200 1,-2,9 255 1//2,3 5
  console.log(file.save(file.load(255)!, 255), describe(file.load(255)!) == described);
  // > true true
  console.log(file.status(1) == SaveStatus.None, file.status(2) == SaveStatus.Newer, file.save(new Progress(), 2));
  // > true true false
}
console.log("end");
