// Each of these once came out differently on the console.
import { opaque, show } from "./digest";

class Cell {
  constructor(public value: i32) {}
}

@unmanaged
class Pin {
  value: i32 = 1;
}

let latest: Cell | null = null;
const PIN = new Pin();
const CLONED = new Cell(1);

class Source {
  cell: Cell | null = null;
}

class Copy {
  same: Cell | null = null;
}

// asc builds a long template in a static array.
show("a template with many parts", `a${opaque(1)}b${opaque(2)}c${opaque(3)}d`);

function convertedLoad(): f64 {
  const area = memory.data<u8>([1, 2, 3, 4, 5, 6, 7, 8]);
  const widened: f64 = load<i16>(area + opaque(1));
  return widened;
}
show("a misaligned load that is converted at once", convertedLoad());

function localArrays(): i32 {
  let sum = 0;
  for (let round = 0; round < opaque(4); round++) {
    const cells = new Array<Cell>(2);
    unchecked((cells[opaque(0)] = new Cell(round)));
    unchecked((cells[opaque(1)] = new Cell(10)));
    latest = new Cell(100);
    sum += unchecked(cells[opaque(0)]).value + unchecked(cells[opaque(1)]).value;
  }
  return sum + latest!.value;
}
show("elements of an array that never escapes", localArrays());

function copiedPointers(): i32 {
  const pins = new Array<Pin>(1);
  pins[0] = PIN;
  StaticArray.fromArray(pins)[opaque(0)].value = 5;
  const source = new Source();
  const copy = new Copy();
  source.cell = CLONED;
  memory.copy(changetype<usize>(copy), changetype<usize>(source), offsetof<Source>());
  copy.same!.value = 70;
  return PIN.value + CLONED.value;
}
show("constants reached through copied memory", copiedPointers());

function copiedObjects(): i32 {
  let least: Cell | null = null;
  let previous: Cell | null = null;
  let sum = 0;
  for (let round = 0; round < opaque(6); round++) {
    const cell: Cell | null = round % 3 == 0 ? null : new Cell((round * 7) % 5);
    if (cell && (!least || cell.value < least.value)) least = cell;
    if (previous) sum = sum * 10 + previous.value;
    previous = cell;
  }
  return sum * 10 + least!.value;
}
show("objects that may be null, kept from one round to the next", copiedObjects());

function sharedObjects(): i32 {
  let chosen = new Cell(1);
  let sum = 0;
  for (let round = 0; round < opaque(4); round++) {
    const cell = new Cell(round);
    if (round == opaque(2)) chosen = cell;
    cell.value += 10;
    sum += chosen.value;
  }
  const one = new Cell(5);
  const other = new Cell(5);
  return sum * 10 + i32((opaque(1) ? one : other) === other);
}
show("a change to an object that two locals hold", sharedObjects());
