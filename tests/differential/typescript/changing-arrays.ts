// Loops hold an array's length and start in registers, whatever a trip may do to the array or to the heap.
class Item {
  next: Item | null = null;
  constructor(public value: i32) {}
}

function made(count: i32): Item[] {
  const list: Item[] = [];
  for (let value = 0; value < count; value++) list.push(new Item(value));
  return list;
}

const shown = (list: Item[]): string => list.map(({ value }) => value).join();
const kept: Item[] = [];

function change(list: Item[], how: i32): void {
  if (how === 0) list.pop();
  else if (how === 1) list.shift();
  else if (how === 2) list.push(new Item(40), new Item(41), new Item(42));
  else if (how === 3) list.splice(1, 2);
  else list.length = 0;
}

for (let how = 0; how < 5; how++) {
  let sum = 0;
  const list = made(8);
  const visit = (item: Item): boolean => {
    sum += item.value;
    if (item.value === 2) change(list, how);
    return item.value === 77;
  };
  if (how & 1) list.forEach((item) => visit(item));
  else
    console.log(
      list.some(visit),
      list.every((item) => !visit(item)),
    );
  console.log(
    sum,
    shown(list),
    list.reduce((total, item) => total + (visit(item) ? 0 : item.value), 0),
  );

  kept.length = 0;
  kept.push(...made(8));
  const alias = [made(2), kept][how < 9 ? 1 : 0];
  for (const item of kept) {
    sum += item.value;
    if (item.value === 3) change(alias, how);
  }
  for (let index = kept.length - 1; index >= 0; index--) if (kept[index].value % 3 === 0) alias.splice(index, 1);
  for (const item of alias) if (item.value < 3) kept.push(new Item(item.value + 1));
  console.log(sum, shown(kept));
}

// Nothing but the loop has these arrays, and each trip may collect.
function chain(count: i32): string {
  let last: Item | null = null;
  const list = made(count);
  for (let index = 0; index < count; index++) {
    const copy = new Item(list[index].value * 2);
    copy.next = last;
    last = copy;
  }
  made(count).forEach((item) => {
    const copy = new Item(item.value);
    copy.next = last;
    last = copy;
  });
  for (const item of made(count)) if (item.value & 1) kept.push(new Item(item.value + 50));
  const all: Item[] = [];
  for (let at = last as Item | null; at; at = at.next) all.push(at);
  return shown(all);
}
for (let count = 0; count < 12; count += 5) console.log(chain(count), shown(kept));
