import { ADVICE } from "../../tools/compiler/typescript/checking/advice.ts";

/** Source whose second line is refused, by the words that its error must contain. */
type Mistakes = [expected: string, ...sources: string[]][];

export const UNPARSABLE: Mistakes = [
  ["Unterminated string", 'const a = "open;\nconst b = 1;'],
  ["Invalid character", "const a = “curly”;"],
  ["'*/' expected", "/* open"],
  ["'}' expected", "function f() { if (a) {"],
];

/** These are found by reading the text, whether or not it can run. */
export const UNCHECKABLE: Mistakes = [
  [ADVICE.any.message, "let loose: any = 1;", "console.log(hero as any);"],
  [ADVICE.regularExpression.message, "const digits = /\\d+/g;", 'new RegExp("a");', '"a".match("a");'],
  [ADVICE.bigint.message, "const big = 10n;"],
  [ADVICE.reflection.message, 'eval("1");', "new Proxy(hero, {});", "console.log(Hero.prototype);"],
  [ADVICE.reflection.message, "const child = { __proto__: hero };", "Object.create(hero);"],
  ["cannot extend Promise", "class Later extends Promise<i32> {}"],
  [ADVICE.arguments.message, "function count() { return arguments.length; }"],
  [ADVICE.dynamicImport.message, 'void import("./shared");'],
  [ADVICE.parsing.message, 'JSON.parse("1");'],
  [ADVICE.timer.message, "setTimeout(() => {}, 5);", "requestAnimationFrame(() => {});"],
  [ADVICE.host.message, 'document.title = "a";'],
  [ADVICE.feature.message, "i32x4.splat(1);", "atomic.load<i32>(0);"],
  ["is internal to the SDK", 'import { TileGrid } from "cartwright"; new TileGrid(0, 0)._readMask(0, 0, 0);'],
  ["A .png file cannot be imported", 'import image from "./hero.png";'],
  ['Did you mean "./shared"?', 'import { Mood } from "./shard";'],
  ['Did you mean "cartwright"?', 'import { Fixed } from "cartright";'],
  ['Did you mean "Button"?', 'import { Buton } from "cartwright";'],
  ['Import it: import { screen } from "cartwright";', "screen.commit();"],
  ['Import it: import { sprites } from "./assets";', "console.log(sprites.hero);"],
  ["Cannot find name 'Enemy'", "class Bat extends Enemy {}"],
  ["needs a type", "const triple = (n) => n * 3;"],
  ["possibly 'null'", "hero.friend.jump();", "function never() { for (const n of maybe()) console.log(n); }"],
  ["not assignable", 'function never(): i32 { return "one"; }', "hero.friend = { lives: 1 }.lives;"],
  ["Cannot assign to 'kept'", "{ const kept = [1]; kept = [2]; }"],
  ['Did you mean "numbers"?', "numbres.push(1);"],
  ['Did you mean "lives"?', "hero.livs = 2;"],
  ['Did you mean "this.width"?', "class Box { width = 1; area(): i32 { return width; } }"],
];

/** These are found once each value's kind is known. */
export const UNCOMPILABLE: Mistakes = [
  [
    "would lose its fraction",
    "const whole: i32 = 1.5;",
    "const whole: i32 = speed;",
    "numbers[speed] = 1;",
    "function never(by: Fixed): i32 { return by; }",
    "class Idle { never(by: Fixed) { const whole: i32 = by * 2; } }",
  ],
  [ADVICE.fixedBits.message, "console.log(speed & 1);"],
  [
    ADVICE.localClass.message,
    'import { Pool } from "cartwright"; function make() { class Shot {} return new Pool<Shot>(4); } make();',
  ],
  [ADVICE.locale.message, '"a".localeCompare("b", undefined, { numeric: true });', '(1).toLocaleString("de");'],
  [ADVICE.symbolKey.message, "const table: Record<symbol, i32> = {}; for (const key of [Symbol()]) table[key] = 1;"],
  [ADVICE.computedAccessor.message, "console.log({ get [numbers.join()]() { return 1; } });"],
  [ADVICE.constructorResult.message, "class Odd { n = 1; constructor() { return { n: 2 }; } } new Odd();"],
  [ADVICE.changedString.message, '(numbers.join() as unknown as string[])[0] = "x";'],
  [ADVICE.changedGlobal.message, "Math.random = () => 0.5;"],
  [ADVICE.reflection.message, "function Old() {} new (Old as unknown as new () => object)();"],
  [ADVICE.deletedElement.message, "delete new Uint8Array(1)[0];"],
  [ADVICE.newField.message, 'Object.assign(new Error("a"), { code: 1 });'],
  ["is not available", 'console.log("a".normalize());'],
];

export const SETTING = `
  class Hero { lives = 3; friend: Hero | null = null; jump() {} }
  const hero = new Hero(); const numbers = [1]; function maybe(): i32[] | null { return null; }`.replaceAll("\n", "");
