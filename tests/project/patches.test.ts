// Edits are patched into one build after another. Node says what each text should log.
import { writeFileSync } from "node:fs";
import path from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { DiagnosticError } from "../../tools/diagnostics/diagnostic.ts";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { Builder } from "../../tools/project/builder.ts";
import { Choices } from "../differential/generator/choices.ts";
import { logOfNode } from "../support/node-oracle.ts";
import { scratchFolders } from "../support/scratch.ts";
import { randomEdit } from "./random-edits.ts";

const scratch = scratchFolders();

/** A game of two files, whose last line says that it has ended. */
class Sitting {
  private readonly root = scratch();
  private readonly builder = new Builder({ input: path.join(this.root, "main.ts"), patches: true });

  constructor(readonly files: { main: string; shop: string }) {}

  edit(file: "main" | "shop", from: string | RegExp, to: string) {
    const edited = this.files[file].replace(from, to);
    if (edited === this.files[file]) throw new Error(`${file}.ts does not have ${from}`);
    this.files[file] = edited;
  }

  build() {
    for (const [name, text] of Object.entries(this.files)) writeFileSync(path.join(this.root, `${name}.ts`), text);
    return this.builder.build();
  }

  async play() {
    const { rom, isQuick, obstacle } = await this.build();
    const gba = await Emulator.start(path.join(scratch({ "game.gba": rom }), "game.gba"), { picture: false });
    const crash = await gba.runUntilLog("The end", 900).then(() => undefined, String);
    await gba.close();
    return { isQuick, obstacle, crash, log: gba.log.map(({ text }) => text) };
  }

  expected() {
    return logOfNode(this.files.main, this.files.shop);
  }

  close() {
    return this.builder.close();
  }
}

const SHOP = `export const TAX = 2;
export const ITEMS = [
  { name: "Sword", price: 30 },
  { name: "Shield", price: 20 },
];
export const TOTAL = ITEMS[0].price + ITEMS[1].price;
export const WEIGHTS: number[] = [1, 2, 3];
export let stock = 5;
export class Purse {
  gold = 100;
  limit = 7;
  drift: number = 0;
  constructor(readonly owner: string) {}
  pay(price: i32): boolean {
    if (price > this.gold) return false;
    this.gold -= price + TAX;
    stock--;
    return true;
  }
}
export function first<T>(list: T[]): T {
  return list[0];
}
export function* prices() {
  for (const { price } of ITEMS) yield price;
}
export function pick(index: i32): string {
  return ITEMS[index].name;
}
export type Offer = { kind: "gift"; size: i32 } | { kind: "loan"; size: i32 };
export function describe(offer: Offer): string {
  return offer.kind == "gift" ? "Free " + offer.size : "Owed " + offer.size;
}
export function check(price: i32): void {
  if (price > 1000) throw new RangeError("Too dear");
}
`;

const MAIN = `import { ITEMS, Purse, TOTAL, WEIGHTS, check, describe, first, pick, prices, stock } from "./shop";
const purse = new Purse("Ann");
const listeners: ((gold: i32) => string)[] = [];
function listen(prefix: string) {
  listeners.push((gold) => prefix + gold);
}
function report(): void {
  console.log(purse.owner, purse.gold, purse.limit, stock, TOTAL, listeners.map((each) => each(purse.gold)).join());
}
async function close() {
  await Promise.resolve();
  console.log("Closed");
  console.log("The end");
}
listen("a");
for (const price of prices()) purse.pay(price);
for (let turn = 0; turn < 40; turn++) for (const weight of WEIGHTS) purse.drift += weight;
try {
  check(purse.gold);
} catch (error) {
  console.log("Caught", (error as Error).message);
}
report();
console.log(first(ITEMS).name, first([purse.gold]), pick(purse.gold & 1), purse.drift);
function offer() {
  const [one, other] = [{ kind: "gift" as const, size: 1 }, { kind: "loan" as const, size: 2 }];
  console.log(describe(one), describe(other));
}
offer();
void close();
`;

// Each test goes on from the edits of the one before.
describe("a game that is edited", () => {
  const sitting = new Sitting({ main: MAIN, shop: SHOP });
  let before: string[] = [];
  afterAll(() => sitting.close());

  async function expectNewLog(isQuick: boolean) {
    const expected = await sitting.expected();
    const played = await sitting.play();
    expect(expected).not.toEqual(before);
    expect(played).toMatchObject({ log: expected, crash: undefined, isQuick, ...(isQuick && { obstacle: undefined }) });
    before = expected;
    return played;
  }

  test("is first built whole", () => expectNewLog(false));

  test.each<[string, "main" | "shop", string | RegExp, string]>([
    ["a constant that others have folded", "shop", "TAX = 2", "TAX = 4"],
    ["a table, and a constant that is worked out from it", "shop", "price: 30", "price: 34"],
    ["a text in a table", "shop", '"Sword"', '"Sabre"'],
    ["a field of an object made at build time", "shop", "limit = 7", "limit = 9"],
    ["a variable's first value", "shop", "stock = 5", "stock = 8"],
    ["a table of numbers", "shop", "[1, 2, 3]", "[1, 5, 3]"],
    ["a number that comes to have a fraction", "main", "+= weight", "+= weight * 0.25"],
    ["a generic function", "shop", "list[0]", "list[list.length - 1]"],
    ["a generator that its loop has inlined", "shop", "yield price;", "yield price + 1;"],
    [
      "a stored closure's variables",
      "main",
      /listeners.push.*/,
      "let calls = 0;\nlisteners.push((gold) => prefix + gold + ++calls);",
    ],
    [
      "an async function's variables",
      "main",
      /await .*\n.*"Closed"/,
      'const { gold } = purse;\nawait null;\nconsole.log("Closed", gold',
    ],
    ["what is thrown", "shop", "> 1000", "> 10"],
    [
      "a new variable and a new recursive function",
      "main",
      "report();\n",
      'report();\nlet depth = 0;\nfunction down(n: i32): string { depth++; return n > 0 ? down(n - 1) + n : "!"; }\nconsole.log(down(5), depth);\n',
    ],
    [
      "a private function's parameters",
      "main",
      /listen\(prefix: string\) \{([^]*)listen\("a"\)/,
      'listen(start: string, end: string) {\nconst prefix = start + end;$1listen("a", "b")',
    ],
    ["a new row in a table", "shop", "];\nexport const TOTAL", '  { name: "Rope", price: 3 },\n];\nexport const TOTAL'],
    [
      "a new method",
      "shop",
      /pay\(price: i32\): boolean \{/,
      "tip(): i32 { return this.gold >> 4; }\n$&\nthis.gold -= this.tip();",
    ],
    ["the tag of a variant that another file narrows", "main", '"gift" as const', '"loan" as const'],
    ["a deleted statement", "shop", "stock--;", ""],
  ])("takes a patch for %s", async (_, file, from, to) => {
    sitting.edit(file, from, to);
    await expectNewLog(true);
  });

  test.each([
    ["syntax", "let = ;"],
    ["types", "const wrong: string = TAX;"],
  ])("reports a mistake in the %s, and takes a patch when it is mended", async (kind, mistake) => {
    sitting.edit("shop", /^/, `${mistake}\n`);
    const error = await sitting.build().catch((thrown: unknown) => thrown);
    expect(error).toBeInstanceOf(DiagnosticError);
    expect((error as DiagnosticError).diagnostics[0].location).toMatchObject({ line: 1, lineText: mistake });
    sitting.edit("shop", `${mistake}\n`, "");
    sitting.edit("main", "report();\n", `report();\nconsole.log("${kind}");\n`);
    await expectNewLog(true);
  });

  test("a crash has its present line, in code that was patched before lines were added above it", async () => {
    sitting.edit("main", "pick(purse.gold & 1)", "pick(purse.gold & 1 ? 50 : 60)");
    expect((await sitting.play()).isQuick).toBe(true);
    sitting.edit("shop", /^/, "// One.\n// Two.\n");
    const line = sitting.files.shop.split("\n").findIndex((text) => text.includes("ITEMS[index]")) + 1;
    expect(await sitting.play()).toMatchObject({ isQuick: true, crash: expect.stringContaining(`shop.ts:${line} `) });
    sitting.edit("main", " ? 50 : 60", "");
  });

  test.each<[string, "main" | "shop", string, string, string]>([
    [
      "the first write to a constant object's field",
      "main",
      "report();\n",
      "purse.limit += 1;\nreport();\n",
      "written in a new way",
    ],
    ["a new field", "shop", "limit = 9;", "limit = 10;\nspare = 1;", "a new field"],
  ])("is built whole after %s", async (_, file, from, to, reason) => {
    sitting.edit(file, from, to);
    expect((await expectNewLog(false)).obstacle).toContain(reason);
  });

  test("random edits log what they do in Node", async () => {
    const choices = new Choices(1);
    let patches = 0;
    for (let count = 0; count < 12; count++) {
      const file = choices.pick(["main", "shop"] as const);
      sitting.files[file] = randomEdit(sitting.files[file], choices);
      const { log, isQuick } = await sitting.play();
      expect(log).toEqual(await sitting.expected());
      patches += Number(isQuick);
    }
    expect(patches).toBeGreaterThan(9);
  });

  test("a variable that no longer gets a fraction divides as an integer", async () => {
    const slows = "let speed = 7;\nif (load<u16>(0x04000130) == 0) speed = speed * 0.5;\nconsole.log(speed / 2);\n";
    sitting.edit("main", "const purse", `${slows}const purse`);
    expect((await sitting.play()).log).toContain("3.5");
    sitting.edit("main", "speed * 0.5", "3");
    expect((await sitting.play()).log).toContain("3");
  });
});
