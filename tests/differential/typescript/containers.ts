// Long runs of changes to arrays and tables, which cross every size at which one grows, slides or is rebuilt.
let seed = 7;
function below(limit: number): number {
  seed = (seed * 75 + 74) % 65537;
  return seed % limit;
}

// The console cuts a long line into pieces.
function show(text: string): void {
  for (let at = 0; at < text.length; at += 200) console.log(text.slice(at, at + 200));
}

class Item {
  constructor(public id: number) {}
}

function lists(): void {
  let items: Item[] = [];
  const numbers: number[] = [];
  const flags: boolean[] = [];
  for (let step = 0; step < 360; step++) {
    const choice = below(step % 120 < 70 ? 12 : 7);
    const [at, count] = [below(items.length + 3) - 2, below(4) - 1];
    if (choice < 2) console.log(`${items.shift()?.id} ${numbers.shift()} ${flags.shift()}`);
    else if (choice === 2) {
      items.splice(at, count);
      numbers.splice(at, count);
      flags.splice(at, count);
    } else if (choice === 3) console.log(`${items.splice(at >> 2, 2).length} ${numbers.splice(at >> 2, 2).join()}`);
    else if (choice === 4 && count === 0) {
      items.unshift(new Item(step));
      numbers.unshift(step);
    } else if (choice === 5 && count === 0) items = items.filter(({ id }) => id % 11 !== 0);
    else {
      items.push(new Item(step));
      numbers.push(step / 2);
      flags.push(step % 3 === 0);
    }
    if (step % 40 === 39) show(`${items.map(({ id }) => id).join()} ${numbers.join()} ${flags.join()}`);
  }
  numbers.splice(3);
  console.log(numbers.join());
}
lists();

function weeding(): void {
  const many: number[] = [];
  for (let i = 0; i < 700; i++) many.push(i);
  console.log(many.filter((each) => each % 50 !== 0).length, many.filter((each) => each > 695).join());
  console.log(many.filter((each) => many.pop()! > each + 690).join(), many.length);
  const sparse: Item[] = [];
  sparse[2] = new Item(2);
  console.log(sparse[1] === undefined, sparse[2].id);
}
weeding();

function tables(): void {
  const byNumber = new Map<number, Item>();
  const byName = new Map<string, number>();
  const seen = new Set<number>();
  let sum = 0;
  for (let step = 0; step < 700; step++) {
    const key = below(150);
    const name = "key".slice(key % 4) + key;
    if (below(10) < (step < 350 ? 1 : 9))
      sum += +byNumber.delete(key / 4) + +byName.delete(name) + +seen.delete(key << 20);
    else {
      byNumber.set(key / 4, new Item(step));
      byName.set(name, (byName.get(name) ?? 0) + 1);
      seen.add(key << 20);
    }
    sum += byNumber.get(below(150) / 4)?.id ?? -1;
    if (step % 175 === 174) show(`${sum} ${[...byNumber.keys()]} ${[...byName.values()]} ${[...seen]}`);
  }
  let visits = "";
  for (const [name] of byName) {
    visits += ` ${name}`;
    if (visits.length > 60) break;
    byName.clear();
    byName
      .set(name, 0)
      .set(`${name}+`, 1)
      .delete(visits.length % 2 ? name : "");
  }
  console.log(visits, byName.size, byName.has("key0"));
  for (const key of seen) if (seen.delete(key) && key > 0) seen.add(-key);
  console.log(seen.size);
}
tables();

// The rows beside the first and the last are read only where they exist.
function neighbours(height: number): void {
  const rows: Item[][] = [];
  for (let y = 0; y < height; y++) rows.push([0, 1, 2, 3, 4, 5].map((x) => new Item(x * y + 1)));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < 6; x++) {
      if (y > 0) rows[y][x].id += rows[y - 1][x].id;
      if (y + 1 < height) rows[y][x].id ^= rows[y + 1][x].id;
    }
  }
  console.log(rows.map((row) => row.map(({ id }) => id).join()).join(" "));
}
for (let height = 0; height < 4; height++) neighbours(height);

export {};
