// Types match by shape; options, records, tuples and spread.
interface Named {
  name: string;
  greet(other: string): string;
}
class Guard {
  constructor(
    public rank: i32,
    public name: string,
  ) {}
  greet(other: string) {
    return `Halt, ${other}`;
  }
}
const parrot = {
  name: "Polly",
  greet(other: string) {
    return `${this.name} wants ${other}`;
  },
};
const crowd: Named[] = [new Guard(2, "Bors"), parrot];
parrot.name = "Pol";
for (const one of crowd) console.log(one.name, one.greet("Wick"));

interface Shot {
  speed?: i32;
  pierce?: boolean;
  name: string;
}
function fire({ speed = 3, pierce = false, name }: Shot, count?: i32) {
  return `${name} ${speed} ${pierce} x${count ?? 1}`;
}
const arrow: Shot = { name: "arrow", speed: 0 };
console.log(fire(arrow), fire({ ...arrow, pierce: true }, 2), fire({ name: "stone" }));

const PRICES = { herb: 8, sword: 120, rope: 15 } as const;
type Item = keyof typeof PRICES;
const bag: Record<Item, i32> = { herb: 2, sword: 0, rope: 1 };
const buy = (item: Item) => (bag[item]++, PRICES[item]);
console.log(buy("sword") + buy("herb"), Object.keys(bag).join("/"));
for (const [item, count] of Object.entries(bag)) console.log(item, count);

const flags: Record<string, boolean> = {};
flags["met " + parrot.name] = true;
flags.rich = false;
delete flags.rich;
for (const flag in flags) console.log(flag, flags[flag], flags["other"] ?? "unset");

function nearest(places: [string, i32][]): [name: string, distance: i32] {
  return places.reduce((best, place) => (place[1] < best[1] ? place : best));
}
const [town, miles] = nearest([
  ["Ash", 9],
  ["Elm", 4],
  ["Oak", 6],
]);
console.log(town, miles);
