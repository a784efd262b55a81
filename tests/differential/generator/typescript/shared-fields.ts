// Busy loops that read and write many fields through several names, which are often for the same object.
import { Choices } from "../choices.ts";

const FIELDS = ["a", "b", "c", "d", "e", "f", "g"];
const NAMES = ["p", "p", "p", "q", "q", "p.link", "home"];
const PRELUDE = `class Thing {
${FIELDS.map((field, index) => `${field}: i32 = ${index};`).join(" ")}
link: Thing = this;
}
const things = Array.from({ length: 6 }, () => new Thing());
things.forEach((thing, index) => (thing.link = things[(index * index) % 6]));
const home = things[1];
function stir(thing: Thing, turns: i32): void {
if (turns > 0) stir(thing.link, turns - 1);
thing.c = (thing.c + thing.d + 1) & 1023;
}
`;

export function generateSharedFields(seed: number) {
  const choices = new Choices(seed);
  const pick = (options: string[]) => choices.pick(options);
  const field = () => `${pick(NAMES)}.${pick(FIELDS)}`;
  const value = () => `((${choices.some(1, 4, field).join(" + ")} + 1) & 1023)`;
  const test = () => `(${field()} & ${pick(["1", "2", "3"])}) === 0`;
  const block = (depth: number): string => choices.some(1, 4, () => statement(depth)).join("\n");
  const statement = (depth: number): string =>
    choices.oneOf(
      [8, () => `${field()} = ${value()};`],
      [3, () => `sum = (sum * 3 + ${value()}) & 0xffff;`],
      [1, () => `${pick(["p", "q"])} = ${pick(NAMES)}.link;`],
      [1, () => `${pick(NAMES)}.link = things[${value()} % 6];`],
      [1, () => `stir(${pick(NAMES)}, 1);`],
      [1, () => `if (${test()}) continue;`],
      [3, () => depth > 0 && `if (${test()}) {\n${block(depth - 1)}\n} else {\n${block(depth - 1)}\n}`],
      [1, () => depth > 0 && `for (let turn = 0; turn < (at & 3); turn++) {\n${block(depth - 1)}\n}`],
    );
  const loops = choices.some(
    10,
    10,
    (index) => `function loop${index}(): i32 {
let sum = 0;
for (let at = 0; at < 36; at++) {
let p = things[at % 6], q = things[(at * at + 1) % 5];
${block(2)}
${block(0)}
}
return sum;
}
console.log(loop${index}(), things.map((thing) => [${FIELDS.map((name) => `thing.${name}`).join()}].join()).join(" "));`,
  );
  return PRELUDE + loops.join("\n");
}
