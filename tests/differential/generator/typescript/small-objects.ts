// Fields and globals whose small objects are replaced again and again, and sometimes seen by another name meanwhile.
import { Choices } from "../choices.ts";

const PRELUDE = `class Pair { constructor(public x: number, public y: number) {} plus(other: Pair) { return new Pair(this.x + other.x, this.y + other.y); } }
const STEPS = [[1, 0], [0, 1], [-1, 2], [3, -1], [0, 0], [2, 2]] as const;
const rows: number[][] = [[1, 2.5], [3], []];
const kept: Pair[] = [];
const later: (() => number)[] = [];
let total: number = 0;
const note = (value: number): void => { total = (total * 3 + value) % 9973; };
function lengthOf(pair: Pair): number { let sum = 0; for (let i = 0; i < 3; i++) sum += pair.x * i - pair.y; return sum; }
function around(pair: Pair, change: () => void): void { for (let i = 0; i < 2; i++) { change(); note(pair.x); } }
`;
const HOLDERS = 6;

export function generateSmallObjects(seed: number) {
  const choices = new Choices(seed);
  const names = Array.from({ length: HOLDERS }, (_, index) => (index < 4 ? `owner.p${index}` : `g${index}`));
  const renewal = (name: string): string =>
    choices.pick([
      `${name} = ${name}.plus(${choices.pick(names)});`,
      `${name} = new Pair(${name}.y % 50, (${name}.x + turn) % 50);`,
      `${name} = new Pair(turn, rows[turn % 4]?.[turn % 3] ?? -1);`,
      `for (const [dx, dy] of STEPS) ${name} = new Pair((${name}.x + dx) % 50, ${name}.y - dy);`,
    ]);
  const look = (name: string): string =>
    choices.pick([
      `note(${name}.x - ${name}.y);`,
      `note(lengthOf(${name}));`,
      `${name}.x += 1;`,
      `note(+(${name} === other.p0));`,
    ]);
  const alias = (name: string): string =>
    choices.pick([
      `{ const old = ${name}; ${renewal(name)} note(old.x); note(+(old === ${name})); }`,
      `kept.push(${name});`,
      `{ const old = ${name}; later.push(() => old.y); }`,
      `around(${name}, () => { ${renewal(name)} });`,
      `${choices.pick(names)} = ${name};`,
      `${name} = kept[0] ?? ${name};`,
      `{ const made = new Pair(turn, 2); ${name} = made; ${renewal(name)} note(made.x); }`,
      `{ const made = new Pair(turn, 2); if (turn % 2) ${name} = made; else kept.push(made); }`,
      `{ const made = new Pair(turn, 3); ${name} = made; kept.push(made); }`,
      `${name} = ${name.replace("owner", "other")};`,
    ]);
  const steps = names.flatMap((name) => [
    renewal(name),
    look(name),
    ...(choices.chance(45) ? [alias(name)] : []),
    look(name),
  ]);
  return `${PRELUDE}
const first = new Pair(1, 2);
class Owner { p0 = first; p1 = new Pair(3, 4); p2 = new Pair(5, 6); p3 = first; }
const owners = [new Owner(), new Owner(), new Owner()];
let g4 = first, g5 = new Pair(7, 8);
function play(owner: Owner, other: Owner, turn: number): void {
${steps.join("\n")}
}
for (let turn = 0; turn < 6; turn++) {
  for (const [index, owner] of owners.entries()) play(owner, owners[(index + turn) % 3], turn);
  console.log(total, kept.reduce((sum, { x }) => sum + x, 0), later.reduce((sum, get) => sum + get(), 0), first.x);
}
`;
}
