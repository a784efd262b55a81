import { expect, test } from "vitest";
import { assetProjects, type Files } from "./art.ts";
import { asWindowsSaves, edit, FLIP_X, jsonMapFiles, mapFiles, property, tileLayer } from "./tiled-files.ts";

const { build } = assetProjects();
const levelOf = async (files: Files, settings = {}) => (await build(files, settings)).level("levels.map");
const row = tileLayer([[1, 2, 3 + FLIP_X, 4, 0]]);

test.each([
  [
    `<tile id="0">${property("COLLISION")}</tile><tile id="1">${property("COLLISION", false)}</tile><tile id="2">${property("WIN")}</tile>`,
    "#.G..",
  ],
  [`<tile id="0">${property("solid", "true")}</tile><tile id="1">${property("solid", "False")}</tile>`, "#...."],
  [
    `<tile id="0" type="Collision"/><tile id="1" class="Goal"/><tile id="2" class="solid">${property("solid", false)}</tile>`,
    "#G...",
  ],
  ['<tile id="3"><objectgroup><object x="0" y="0" width="8" height="8"/></objectgroup></tile>', "...#."],
])("tiles are solid or goals by their properties, classes and shapes (%#)", async (tiles, grid) => {
  expect((await levelOf(mapFiles(5, 1, row, { tiles }))).grid()).toEqual([grid]);
});

test("a hidden collision layer counts, as do rectangles; scenery with parallax does not", async () => {
  const body = `${tileLayer([[1, 0, 0, 0, 0]], 'name="Collision" visible="0"')}
    ${tileLayer([[0, 2, 0, 0, 0]], 'parallaxx="0.5"', property("solid"))}
    <objectgroup name="Solid"><object x="15.8" y="-4" width="16.3" height="40"/></objectgroup>
    <objectgroup><object class="Goal" x="39" y="1"><point/></object></objectgroup>`;
  const level = await levelOf(mapFiles(5, 1, body));
  expect([level.grid(), level.layers.length]).toEqual([["#.##G"], 1]);
});

test("the configuration can say what is solid, and is told of a layer that is not there", async () => {
  const tiles = `<tile id="0" type="WALL"/><tile id="1" type="solid"/><tile id="2">${property("exit")}</tile>`;
  const options = { solid: { classes: ["wall"], layers: ["Wals"] }, goal: { properties: ["exit"] } };
  const built = await build(mapFiles(5, 1, row, { tiles }), { "levels/*.tmx": options });
  expect(built.level("levels.map").grid()).toEqual(["#.G.."]);
  expect(built.diagnostics).toMatchObject([{ message: expect.stringContaining('"Wals"') }]);
});

test("objects are spawn points by name and by class, at their top-left corners", async () => {
  const body = `<objectgroup offsetx="100">
    <object name="PLAYER" x="1.5" y="2.25"><point/></object>
    <object class="Coin" x="8" y="8" width="8" height="8"/>
    <object type="Coin" name="Secret coin" gid="1" x="16" y="32" width="16" height="16"/>
    <object gid="2" x="0" y="0" width="8" height="24" rotation="90"/>
    <object x="9" y="9"/></objectgroup>`;
  const built = await build(mapFiles(1, 1, body, { tiles: '<tile id="1" type="Coin"/>' }));
  const level = built.level("levels.map");
  expect(built.source).toMatch(/Objects {\s+readonly coin!.*\s+readonly player!.*\s+readonly unnamed!.*\s+}/);
  expect(level.objectList(0)).toEqual([
    [108, 8],
    [116, 16],
    [100, 0],
  ]);
  expect([0, 1].map(level.spawnPoint)).toEqual([
    [101.5, 2.25],
    [116, 16],
  ]);
});

test("a template gives what its instance does not, with a tileset of its own", async () => {
  const body = `<objectgroup><object template="things/bat.tx" x="8" y="40"/>
    <object template="things/bat.tx" name="Boss" x="8" y="40" height="32"/></objectgroup>`;
  const built = await build({
    ...mapFiles(1, 1, body, { tiles: '<tile id="1" class="Enemy"/>' }),
    "levels/things/bat.tx": `<template><tileset firstgid="7" source="../../tilesets/set.tsx"/>
      <object name="Bat" gid="8" width="8" height="8"/></template>`,
  });
  expect(built.source).toMatch(/readonly bat!: \S+EnemyObject;\s+readonly boss!: \S+EnemyObject/);
  expect(built.level("levels.map").objectList(0)).toEqual([
    [8, 32],
    [8, 8],
  ]);
  expect(built.diagnostics).toEqual([]);
});

const xml = mapFiles(5, 1, `${row}<objectgroup><object type="Coin" x="3" y="4"/></objectgroup>`, {
  tiles: `<tile id="0" type="solid"/><tile id="1">${property("win")}</tile>`,
});
const json = (key: string) =>
  jsonMapFiles([1, 2, 3 + FLIP_X, 4, 0], { [key]: "Coin", x: 3, y: 4 }, [
    { id: 0, [key]: "solid" },
    { id: 1, properties: [{ name: "win", type: "bool", value: true }] },
  ]);

test.each([
  ["JSON with type", json("type")],
  ["JSON with class", json("class")],
  ["XML with a byte-order mark, CRLF and backslashes", asWindowsSaves(xml)],
  ["JSON with a byte-order mark, CRLF and backslashes", asWindowsSaves(json("type"))],
])("%s gives the same ROM as plain XML", async (_, files) => {
  const [built, plain] = [await build(files), await build(xml)];
  expect(plain.level("levels.map").grid()).toEqual(["#G..."]);
  expect([built.symbols, built.diagnostics]).toEqual([plain.symbols, []]);
});

test("a file that has moved, or whose path is another machine's, is found and noted", async () => {
  const built = await build(edit(xml, "tilesets/set.tsx", "art/set.png", "C:\\Users\\me\\Art\\SET.png"));
  expect(built.symbols).toEqual((await build(xml)).symbols);
  expect(built.diagnostics).toMatchObject([
    { severity: "note", message: expect.stringContaining("assets/tilesets/art/set.png") },
  ]);
});
