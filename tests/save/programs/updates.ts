// A save that an earlier build of the game wrote.
import { Fixed, OldSave, SaveFile, SaveStatus } from "cartwright";

function updated<Old, New>(old: Old): New {
  assert(new SaveFile<Old>("test").save(old));
  return new SaveFile<New>("test").load()!;
}

class Pet {
  health: i32 = 1;
}
class OldStats {
  health: i32 = 1;
}
class Stats {
  health: i32 = 0;
  mana: i32 = 0;
}
const HERO = new Stats();
HERO.mana = 50;
class Game1 {
  gone: Pet[] = [new Pet()];
  best: StaticArray<i32> = [5, 6];
  seen: Uint8Array = new Uint8Array(1);
  party: StaticArray<OldStats> = [new OldStats()];
  hero: OldStats = new OldStats();
  pet: Pet | null = null;
  pets: (Pet | null)[] = [null];
  oldest: Pet = this.gone[0];
  gold: i32 = 500;
  bag: string[] = ["key"];
}
class Game2 {
  added: i32 = 7;
  gold: Fixed = 0;
  best: StaticArray<i32> = [1, 2, 3];
  seen: Uint8Array = new Uint8Array(4);
  party: StaticArray<Stats> = [HERO, new Stats()];
  hero: Stats = HERO;
  pet: Pet = new Pet();
  pets: Pet[] = [];
  oldest: Pet | null = null;
  bag: string[] = ["map", "lamp"];
}
const game1 = new Game1();
game1.oldest.health = 4;
const game = updated<Game1, Game2>(game1);
console.log(
  game.added,
  game.gold,
  game.best.join(),
  game.seen.length,
  game.bag.join(),
  game.pet.health,
  game.pets[0].health,
);
// > 7 500 5,6,3 4 key 1 1
console.log(game.hero.health, game.hero.mana, HERO.health, game.party.length, game.party[0].mana, game.oldest!.health);
// > 1 50 0 2 50 4

class Kinds1 {
  a: u8 = 250;
  b: Fixed = -3;
  c: f64 = 2.5;
  d: Fixed = 0.75;
  e: boolean = true;
  f: f32 = 0.5;
  g: i64 = -(1 << 40);
  h: u8[] = [1, 200];
  i: Int8Array = new Int8Array(1).fill(-5);
  j: i32[] = [3, 3, 4];
  k: Set<i32> = new Set<i32>().add(9);
  l: Map<i32, i32> = new Map<i32, i32>().set(1, 2);
}
class Kinds2 {
  a: i64 = 0;
  b: i8 = 0;
  c: Fixed = 0;
  d: f32 = 0;
  e: i32 = 0;
  f: f64 = 0;
  g: f64 = 0;
  h: Uint16Array = new Uint16Array(0);
  i: Fixed[] = [];
  j: Set<u8> = new Set<u8>();
  k: f32[] = [];
  l: Map<u8, Fixed> = new Map<u8, Fixed>();
}
const k = updated<Kinds1, Kinds2>(new Kinds1());
console.log(
  k.a,
  k.b,
  k.c,
  k.d,
  k.e,
  k.f,
  k.g == -1099511627776,
  k.h.join(),
  k.i.join(),
  k.j.values().join(),
  k.k[0] == 9,
  k.l.get(1)!,
);
// > 250 -3 2.5 0.75 1 0.5 true 1,200 -5 3,4 true 2

class Wide {
  big: i32 = 70000;
  low: i32 = -4;
  part: Fixed = 2.75;
  far: i32 = 9000000;
  huge: f64 = 1e300;
  word: string = "x";
  list: i32[] = [1, 300];
  things: i32[] = [1];
  keys: Map<i32, i32> = new Map<i32, i32>().set(255, 1).set(256, 2);
}
class Narrow {
  big: i16 = 0;
  low: u8 = 9;
  part: i32 = 0;
  far: Fixed = 0;
  huge: f32 = 0;
  word: i32 = 8;
  list: u8[] = [];
  things: string[] = ["first"];
  keys: Map<u8, i32> = new Map<u8, i32>();
}
new SaveFile<Wide>("test").save(new Wide());
const narrowFile = new SaveFile<Narrow>("test");
const narrow = narrowFile.load()!;
// > The save has no value that fits the field "big"
// > The save has no value that fits the field "low"
// > The save has no value that fits the field "part"
// > The save has no value that fits the field "far"
// > The save has no value that fits the field "huge"
// > The save has no value that fits the field "word"
// > The save has no value that fits the field "list"
// > The save has no value that fits the field "things"
// > The save has no value that fits the field "keys"
console.log(
  narrow.big,
  narrow.low,
  narrow.part,
  narrow.far == Fixed.MAX_VALUE,
  narrow.huge == f32.MAX_VALUE,
  narrow.word,
);
// > 32767 0 3 true true 8
console.log(narrow.list.join(), narrow.things.join(), narrow.keys.values().join(), narrowFile.misfits.length);
// > 1,255 first 1 9

class Knight1 {
  constructor(readonly most: i32) {}
}
class Knight2 {
  speed: Fixed = 1.5;
  health: i32 = this.most;
  title: string;
  luck: i32;
  constructor(
    readonly most: i32,
    readonly horse: Pet,
    public rank: i32 = 3,
    luck: i32 = 4,
  ) {
    this.title = "Sir";
    this.luck = luck;
  }
}
const knight = updated<Knight1, Knight2>(new Knight1(20));
// > The save has no value that fits the field "horse"
console.log(knight.most, knight.speed, knight.health, knight.title, knight.luck, knight.rank, knight.horse.health);
// > 20 1.5 20 Sir 4 3 1

class Thing {
  price: i32 = 1;
}
class Axe extends Thing {
  edge: i32 = 2;
}
class Torch extends Thing {
  fuel: i32 = 3;
}
class Cat {
  lives: i32 = 9;
}
class Shop1 {
  stock: Thing[] = [new Axe(), new Torch()];
  pet: Cat = new Cat();
}
class Ware {
  price: i32 = 0;
}
class Hatchet extends Ware {
  edge: i32 = 0;
  weight: i32 = 5;
}
abstract class Beast {}
class Hound extends Beast {
  bark: i32 = 0;
}
class Feline extends Beast {
  lives: i32 = 0;
}
class Shop2 {
  stock: Ware[] = [];
  pet: Beast = new Hound();
}
const shop = updated<Shop1, Shop2>(new Shop1());
// > The save has no value that fits the field "stock"
console.log(
  (shop.stock[0] as Hatchet).edge,
  shop.stock[1] instanceof Hatchet,
  shop.stock[1].price,
  (shop.pet as Feline).lives,
);
// > 2 false 1 9

class Coins {
  coins: u8 = 250;
}
class Wallet {
  pennies: i32 = 0;
}
function migrate(old: OldSave): Wallet {
  const wallet = new Wallet();
  wallet.pennies = 100 * <i32>old.read<Coins>().coins + old.version + old.read<Wallet>().pennies;
  return wallet;
}
const first = new SaveFile<Coins>("test");
first.save(new Coins());
const latest = new SaveFile<Wallet>("test", 3, migrate);
latest.save(latest.load()!);
console.log(
  latest.load()!.pennies,
  first.load() == null,
  first.status() == SaveStatus.Newer,
  first.save(new Coins()),
  first.full,
);
// > 25001 true true false false
