// Unions, tuples, records and literals that an earlier build of the game wrote. The later types are only ever loaded.
import { Fixed, SaveFile } from "cartwright";

enum Sort {
  Small,
  Large,
}
type Item1 = { kind: "potion"; amount: i32 } | { kind: "gold"; amount: i32 } | { kind: "map"; amount: i32 };
type Chest1 = { sort: Sort.Small; holds: i32 } | { sort: Sort.Large; holds: i32 };
class Game1 {
  bag: Item1[] = [
    { kind: "potion", amount: 1 },
    { kind: "map", amount: 2 },
    { kind: "gold", amount: 3 },
  ];
  chests: Chest1[] = [
    { sort: Sort.Large, holds: 4 },
    { sort: Sort.Small, holds: 5 },
  ];
  mode: "easy" | "hard" = "hard";
  badges: ("fast" | "kind")[] = ["fast", "kind"];
  place: [string, i32] = ["cave", 2];
  times: [string, i32][] = [["well", 9]];
  swapped: [string, i32] = ["a", 1];
  stats = { "max hp": 7, luck: 1 };
  tally: { wins?: i32; losses?: i32 } = { wins: 6 };
  counts: Record<string, i32> = { slime: 4 };
  note: { text: string; author?: string } = { text: "hi", author: "Ann" };
  #secret = 8;
}
const game1 = new Game1();
game1.counts["bat"] = 5;
new SaveFile<Game1>("test").save(game1);

type Item2 = { kind: "gold"; amount: i32 } | { kind: "potion"; amount: i32; flavour?: string };
type Chest2 = { sort: Sort.Small; holds: i32 } | { sort: Sort.Large; holds: Fixed; lock?: i32 };
class Base {}
class Game2 extends Base {
  bag: Item2[] = [];
  chests: Chest2[] = [];
  mode: "easy" | "normal" = "normal";
  badges: "kind"[] = [];
  place: [string, i32, Fixed] = ["home", 0, 1.5];
  times: [string, i32, boolean][] = [];
  swapped: [i32, string] = [3, "b"];
  stats = { "max hp": 0, speed: 2 };
  tally: Record<string, i32> = {};
  counts: { slime: i32; bat: i32 } = { slime: 0, bat: 0 };
  note: { text: string; author?: string } = { text: "" };
  #secret = 0;
  get secret(): i32 {
    return this.#secret;
  }
}
const game = new SaveFile<Game2>("test").load()!;
// > The save has no value that fits the field "bag"
// > The save has no value that fits the field "mode"
// > The save has no value that fits the field "badges"
// > The save has no value that fits the field "times"
// > The save has no value that fits the field "swapped"
console.log(game.bag.map((item) => (item.kind == "potion" ? `${item.flavour} potion` : `${item.amount} gold`)).join());
// > undefined potion,3 gold
console.log(game.chests.map((chest) => (chest.sort == Sort.Large ? `${chest.holds} ${chest.lock}` : "small")).join());
// > 4 undefined,small
console.log(game.mode, game.badges.join(), game.place.join(), game.times.join(), game.swapped.join());
// > normal kind cave,2,1.5 well,9,false 3,b
console.log(game.stats, game.tally, game.counts, game.note.author, game.secret);
// > { 'max hp': 7, speed: 2 } { wins: 6 } { slime: 4, bat: 5 } Ann 8

interface Pet {
  name: string;
  call(): string;
}
class Dog implements Pet {
  name = "Rex";
  call(): string {
    return "woof";
  }
}
class Kennel {
  pets: Pet[] = [new Dog()];
}
interface Friend {
  greet(): string;
}
class Hound implements Friend {
  name = "";
  greet(): string {
    return `${this.name} barks`;
  }
}
new SaveFile<Kennel>("test").save(new Kennel());
console.log(new SaveFile<{ pets: Friend[] }>("test").load()!.pets[0].greet());
// > Rex barks
