// Generators that are called by name, or whose code takes the place of a `yield*`.
function* count(from: i32, by = 1, ...extras: i32[]): Generator<i32, string> {
  for (let at = from; at < from + 3; at += by) {
    if (at === 7) return "seven";
    yield at;
  }
  for (const extra of extras) yield extra;
  return `from ${from}`;
}

function* rest(frames: i32) {
  while (frames-- > 0) yield;
}

function* ping(depth: i32): Generator<string> {
  for (let turn = 0; turn < 2; turn++) {
    yield `ping ${depth}`;
    if (depth > 0) yield* pong(depth - 1);
  }
}

function* pong(depth: i32): Generator<string> {
  for (let turn = 0; turn < 1; turn++) {
    yield* ping(depth);
    yield `pong ${depth}`;
  }
}

function* mixed() {
  for (const start of [0, 5, 10]) {
    const said = yield* count(start, start === 10 ? 2 : undefined, start * 2);
    yield said;
    yield* rest(2);
  }
  return 99;
}

class Walker {
  steps = 0;

  *walk({ far }: { far: i32 }) {
    const note = () => ++this.steps;
    for (let step = 0; step < far; step++) yield note();
    if (this.steps > 3) throw new RangeError(`tired at ${this.steps}`);
  }

  *wander() {
    for (let far = 1; far < 5; far++) {
      try {
        yield* this.walk({ far });
      } catch (error) {
        yield (error as Error).message;
        if (far === 4) throw error;
      }
    }
  }
}

function* outer() {
  for (let round = 0; round < 2; round++) yield* mixed();
}

console.log([...outer()].map(String).join());
console.log([...ping(2)].join());

const wanderer = new Walker().wander();
try {
  for (let step = wanderer.next(); !step.done; step = wanderer.next()) console.log(step.value);
} catch (error) {
  console.log((error as Error).name, wanderer.next().done, wanderer.next().value);
}

const ended = count(0);
for (let step = 0; step < 6; step++) console.log(JSON.stringify(ended.next()));

const left = count(20);
for (const each of left) if (each > 20) break;
console.log(left.next().value);

const kept = count(30);
const keeper = () => kept;
function* borrow() {
  for (let round = 0; round < 2; round++) console.log(yield* keeper());
}
for (const each of borrow()) if (each === 31) break;
console.log(kept.next().done, [...borrow()].length);

const minds = [rest(1), outer(), ping(0)];
const few = [rest(3), rest(1), (function* () {})()];
for (let frame = 0; frame < 4; frame++) {
  console.log(minds.map((mind) => String(mind.next().value)).join(), few.map((mind) => mind.next().done).join());
}

// A loop over a small generator becomes the generator's own code.
function* around(at: number) {
  if (at > 0) yield at - 1;
  yield at + 0.5;
  if (at === 3) return;
  yield* count(at * 10);
}
function* pairs(): Generator<[string, i32]> {
  for (const name of ["a", "b"]) for (let rank = 1; rank < 3; rank++) yield [name, rank];
}
function* doubled(limit: i32) {
  for (const each of count(0)) {
    if (each >= limit) return -1;
    yield each;
    yield each * 2;
  }
  for (const _ of rest(2)) yield 100;
}
function firstOver(limit: number) {
  rows: for (let row = 0; row < 5; row++) {
    for (const near of around(row)) {
      if (near === 1.5) continue rows;
      if (near === 21) break;
      if (near % 2 === 1) continue;
      if (near > limit) return near;
    }
  }
  return undefined;
}
console.log([0, 2, 19, 25, 100].map(firstOver).join(), [...doubled(2)].join(), [...doubled(9)].join());

const later: (() => string)[] = [];
for (const [name, rank] of pairs()) later.push(() => name + rank);
const [first, second] = count(4);
console.log(later.map((each) => each()).join(), first, second, Math.max(...around(2)));

try {
  for (const each of count(0)) if (each === 1) throw new Error("from the turn");
} catch (error) {
  console.log((error as Error).message);
}
async function slowly() {
  for (const near of around(1)) console.log(await Promise.resolve(near));
}
void slowly();
