// The everyday standard library, and small syntax.
const foes = [
  { name: "bat", health: 2 },
  { name: "ogre", health: 30 },
];
console.log(foes.find((foe) => foe.health > 5)?.name, foes.find(({ health }) => health > 99)?.name ?? "none");
const grid = Array.from({ length: 2 }, (_, y) => Array.from({ length: 3 }, (_, x) => x + y * 3));
console.log(grid.flatMap((row) => row.slice(1)).join(), Math.max(...grid[1]), Math.min(4, 2, 8));

const list = [1, 2];
list.push(3, 4);
list.splice(1, 1, 7, 8);
console.log(
  list.join(),
  list.toSorted((a, b) => b - a).join(),
  list.at(-1),
  list.findLast((n) => n > 4),
);

const weights = new Map([
  ["rope", 3],
  ["lamp", 2],
]);
weights.forEach((weight, name) => console.log(name, weight));
console.log(weights.get("anvil") === undefined, [...new Set([3, 1, 3])].join());
console.log(String(7).padStart(3, "0"), Number("42") + 1, (2.345).toFixed(1), parseInt("12px"), "ab".repeat(2));

class Purse {
  #coins = 0;
  static made = 0;
  static {
    Purse.made = 10;
  }
  add(coins: i32): this {
    this.#coins += coins;
    return this;
  }
  get coins() {
    return this.#coins;
  }
}
console.log(new Purse().add(2).add(3).coins, Purse.made);

enum Way {
  Up,
  Down,
}
search: for (const row of grid)
  for (const cell of row)
    if (cell == 4) {
      console.log(Way[Way.Down], cell);
      break search;
    }

function pick<T, K extends keyof T>(from: T[], key: K): T[K][] {
  return from.map((one) => one[key]);
}
console.log(pick(foes, "name").join(), JSON.stringify(foes[0]));
