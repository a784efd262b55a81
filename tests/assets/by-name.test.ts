import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { DiagnosticError } from "../../tools/diagnostics/diagnostic.ts";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { languageProjects } from "../languages/projects.ts";
import { buildProgram, runProgram } from "../support/rom.ts";
import { noise, png, range } from "./art.ts";
import { aseprite, layer, linked, row, slice, tags } from "./aseprite-files.ts";

const { build } = languageProjects();

const sprite = (...names: [string, number, number][]) =>
  aseprite(
    [1, 1],
    [
      [layer("A"), row(0, [0xffffffff]), tags(...names), slice("box", 0, [0, 0, 0, 1, 1])],
      [linked(0, 0)],
      [linked(0, 0)],
    ],
  );
const level = (columns: number, objects: string) =>
  `<map orientation="orthogonal" width="${columns}" height="1" tilewidth="8" tileheight="8"><objectgroup name="o">${objects}</objectgroup></map>`;
const door = (to: string) =>
  `<object id="1" class="Door" x="0" y="0"><properties><property name="to" value="${to}"/></properties></object>`;

const DATA = {
  items: {
    potion: { name: "Potion", price: 20, heals: 5 },
    "iron-sword": { name: "Iron sword", price: 90, speed: 0.5 },
    "7": { name: "Lucky seven", price: 7, speed: 2 },
  },
  foes: [
    { sprite: "slime", drop: "iron-sword" },
    { sprite: "bat", drop: "potion" },
  ],
  prices: { "small key": 1, class: 2 },
  scores: [3, 1, 2],
  mixed: {
    loot: [
      ["potion", 2, 0.25],
      ["7", 1, 1],
    ],
    script: ["Hello", 30, { give: "potion" }, [1, 2], true, null, "Bye", 1, 2],
    steps: [{ to: 1 }, { to: "end" }],
  },
};

/** What a game without types would do with the parsed files, so Node is the oracle. */
const DATA_CASES = [
  "data.foes.map((foe) => data.items[foe.drop].name).join()",
  "Object.keys(data.items).join()",
  "Object.values(data.items).reduce((sum, item) => sum + item.price, 0)",
  "Object.entries(data.items).map(([id, { name }]) => `${id}=${name}`).join()",
  'data.items["iron-sword"].speed + data.items["7"].speed',
  '["potion", "gone"].map((id) => `${id in data.items} ${data.items[id as ItemsId]?.price}`).join()',
  'priceIn(data.items, "pot" + "ion".repeat(data.scores[1]))',
  "JSON.stringify({ ...data.foes[0], more: data.prices })",
  "JSON.stringify([data.scores.toSorted(), data.scores.slice(1), [...data.scores, 0], data.scores.concat([4]), data.scores.toReversed()])",
  "[data.scores.at(-1), data.scores.indexOf(1), data.scores.includes(2), data.scores.find((n) => n < 3), data.scores[5] ?? -1].join()",
  "[data.foes.filter((foe) => foe.sprite == 'bat').length, data.foes.findIndex((foe) => foe.drop == 'potion'), data.foes.every((foe) => foe.drop)].join()",
  "[total(data.scores), Math.max(...data.scores), Array.from(data.scores.entries()).join(';'), Array.isArray(data.scores), new Set(data.scores).size].join()",
  "data.mixed.loot.map(([id, count, chance]) => `${data.items[id].name} ${count * 2} ${chance}`).join()",
  'data.mixed.script.map((step) => (typeof step == "string" ? step.length : typeof step == "number" ? step + 1 : JSON.stringify(step))).join()',
  "data.mixed.steps.map(({ to }) => typeof to).join()",
];

const ASSET_CASES = {
  "data.items.ironSword.price + data.prices.smallKey + data.prices.class_": "93",
  "data.foes.map((foe) => sprites[foe.sprite].walk.duration / sprites[foe.sprite].frames.length).join()": "6,4",
  "data.foes.map((foe) => sprites[foe.sprite].slices.box.frames.length).join()": "3,3",
  "levels[levels.town.objects.door[0].to].columns": "2",
  "levels[levels[saved.level].objects.door[0].to].columns": "1",
  '(levels[("ca" + "stle".repeat(data.scores[1])) as LevelName] ?? levels.town).columns': "1",
  "Object.keys(levels).join() + Object.values(levels).map(({ columns }) => columns).join()": "cave,town2,1",
  '["cave", "castle"].map((name) => name in levels).join()': "true,false",
};

const FILES = {
  ...Object.fromEntries(
    Object.entries(DATA).map(([name, value]) => [`assets/data/${name}.json`, JSON.stringify(value)]),
  ),
  "assets/data/unused.json": '["Never shown", 1]',
  "assets/sprites/slime.ase": sprite(["walk", 0, 2], ["hurt", 0, 0]),
  "assets/sprites/bat.ase": sprite(["fly", 0, 0], ["walk", 1, 2]),
  "assets/sprites/unused.png": png(noise(64, 64, range(1, 15))),
  "assets/levels/town.tmx": level(1, door("cave")),
  "assets/levels/cave.tmx": level(2, door("town")),
};

async function compile(program: string, files: object) {
  const { source, symbols } = await build({ ...files, "src/main.ts": program });
  return { files: { "assets.ts": source }, symbols };
}

test("assets and data are looked up by name, and are what their files would be in JavaScript", async () => {
  const program = `import { data, levels, sprites, type ItemsId, type ItemsItem, type LevelName } from "./assets";
    const saved: { level: LevelName } = { level: "town" };
    saved.level = "cave";
    const priceIn = (table: Record<string, ItemsItem>, id: string) => table[id].price;
    const total = (list: readonly i32[]) => list.reduce((sum, n) => sum + n, 0);
    ${[...DATA_CASES, ...Object.keys(ASSET_CASES)].map((code) => `console.log(${code});`).join("\n")}`;
  const helpers =
    "const priceIn = (table, id) => table[id].price, total = (list) => list.reduce((sum, n) => sum + n, 0);";
  const inNode = (code: string) =>
    String(runInNewContext(`${helpers}${code.replace(" as ItemsId", "")}`, { data: DATA }));
  expect(await runProgram(program, await compile(program, FILES))).toEqual([
    ...DATA_CASES.map(inNode),
    ...Object.values(ASSET_CASES),
  ]);
});

test("a lookup links only what can be named, and is quick among many ids", async () => {
  const many = Object.fromEntries(range(0, 200).map((index) => [`item-${index}`, { price: index }]));
  const program = `import { data, sprites, type ManyId } from "./assets";
    console.log(data.foes.map((foe) => sprites[foe.sprite].frames.length).join(), data.mixed.loot[1][0]);
    const ids = Object.keys(data.many) as ManyId[];
    let total = 0;
    console.log("start");
    for (const id of ids) total += data.many[id].price;
    console.log("end");
    console.log(total, ids.every((id) => id == "item-" + data.many[id].price));
    console.log(data.many[(ids[0] + "!") as ManyId].price);`;
  const options = await compile(program, { ...FILES, "assets/data/many.json": JSON.stringify(many) });
  const { rom, romPath } = await buildProgram(program, options);
  const image = Buffer.from(rom);
  const largest = options.symbols.reduce((most, symbol) =>
    symbol.pointers.length === 0 && symbol.bytes.length > most.bytes.length ? symbol : most,
  );
  expect([largest.bytes.length, image.includes(Buffer.from(largest.bytes))]).toEqual([2048, false]);
  expect(["Hello", "Never shown"].map((text) => image.includes(Buffer.from(text, "utf16le")))).toEqual([true, false]);

  const gba = await Emulator.start(romPath, { picture: false, allow: ["crash"] });
  try {
    await gba.runFrames(30);
    const [first, start, end, sum, crash] = gba.log;
    expect([first.text, sum.text, crash.text]).toEqual([
      "3,3 7",
      "19900 true",
      expect.stringContaining('has no "item-0!"'),
    ]);
    expect((end.cycle - start.cycle) / 200).toBeLessThan(300);
  } finally {
    await gba.close();
  }
});

test("a name in data or a map that names nothing fails the build", async () => {
  const program = `import { data, levels, sprites } from "./assets";
    console.log(sprites[data.foes[0].sprite].duration, levels[levels.town.objects.door[0].to].columns, data.items[data.foes[0].drop].name);`;
  const foes = [...DATA.foes, { sprite: "slmie", drop: "ether" }];
  const options = await compile(program, {
    ...FILES,
    "assets/data/foes.json": JSON.stringify(foes),
    "assets/levels/cave.tmx": level(2, door("twon")),
  });
  const error = await buildProgram(program, options).catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(DiagnosticError);
  const said = (error as DiagnosticError).diagnostics.map(({ message, fix }) => `${message} ${fix}`);
  expect(said.map((text) => /Property '(\w+)' does not exist/.exec(text)?.[1])).toEqual(["slmie", "twon", "ether"]);
});

test("texts are plain strings in a game that looks nothing up", async () => {
  const { source } = await build({ ...FILES, "src/main.ts": "console.log(data.foes[0].sprite);" });
  expect(source).toMatch(/readonly sprite!: string;[^]*readonly to!: string;/);
});
