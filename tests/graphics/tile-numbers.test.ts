import { describe, expect, test } from "vitest";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { assetProjects, noise, png, range, seeded, sheetOf, type Files } from "../assets/art.ts";
import { edit, FLIP_X, mapFiles, property, tileLayer } from "../assets/tiled-files.ts";
import { typeErrors } from "../assets/type-errors.ts";
import { buildProgram, runProgram } from "../support/rom.ts";
import { Picture } from "./picture.ts";

const { build, refusal } = assetProjects();
const EDITABLE = { levels: { editable: true } };
const [WALL, LADDER, SLOPE, POST, GOAL] = [1, 2, 3, 4, 5];
const TILES = `<tile id="${WALL}" class="Wall">${property("solid")}</tile>
  <tile id="${LADDER}" class="ladder">${property("sound", "creak")}</tile>
  <tile id="${SLOPE}" class="slope up"/>
  <tile id="${POST}"><objectgroup><object x="5" y="3" width="4" height="9"/></objectgroup></tile>
  <tile id="${GOAL}" class="goal"/>`;

function filesOf(layers: number[][][], tileCount: number) {
  const body = layers.map((rows, index) => tileLayer(rows, `name="${index === 0 ? "Ground" : `Over${index}`}"`));
  const art = range(1, tileCount).map((seed) => noise(16, 16, [-1, ...range((seed % 4) * 900 + 7, 5)], seed));
  const files = mapFiles(layers[0][0].length, layers[0].length, body.join(""), { size: 16, tiles: TILES });
  return { ...files, "tilesets/art/set.png": png(sheetOf(art, 4)) };
}

async function run(files: Files, game: string, settings: object = EDITABLE) {
  const { source, symbols } = await build(files, settings);
  return runProgram(game, { symbols, files: { "assets.ts": source } });
}

const HEAD = `import { Camera, Rectangle, TileKind, TileMap, screen } from "cartwright";
  import { levels } from "./assets";
  const level = levels.map;`;

describe.each([
  ["a tileset that is loaded whole", 12, {}],
  ["a streamed and compressed tileset", 300, { compression: "lz77" }],
])("with %s", (_, tileCount, options) => {
  test("maps and blank maps show and read back what is set, copied and cleared", async () => {
    const random = seeded(tileCount);
    const drawn = range(0, 2).map(() => range(0, 12).map(() => range(0, 18).map(() => random(7))));
    const files = filesOf(drawn, tileCount);
    const sheet = Picture.fromPng(files["tilesets/art/set.png"]);
    const empty = (columns: number, rows: number) =>
      range(0, 2).map(() => range(0, rows).map(() => range(0, columns).fill(0)));
    const maps = [structuredClone(drawn), empty(25, 30), empty(5, 3)];

    const steps = range(0, 24).map((step) => {
      const index = step < 3 ? step : random(3);
      const layers = maps[index];
      const [columns, rows] = [layers[0][0].length, layers[0].length];
      const calls = range(0, step < 3 ? 0 : [1, 5, 40][random(3)]).map(() => {
        const [column, row, kind] = [random(columns), random(rows), random(8)];
        if (kind === 0) {
          for (const layer of layers) layer[row][column] = 0;
          return `clearTile(${column}, ${row})`;
        }
        if (kind === 1) {
          const [fromColumn, fromRow] = [random(columns), random(rows)];
          for (const layer of layers) layer[row][column] = layer[fromRow][fromColumn];
          return `copyTile(${fromColumn}, ${fromRow}, ${column}, ${row})`;
        }
        const [layer, gid] = [random(2), random(tileCount + 1)];
        layers[layer][row][column] = gid;
        return `setTile(${column}, ${row}, ${gid - 1}, ${layer})`;
      });
      const [x, y] = [random(Math.max(columns * 16 - 200, 1)) - 20, random(Math.max(rows * 16 - 120, 1)) - 20];
      const picture = Picture.screen();
      let sum = 0;
      for (const layer of layers) {
        layer.flat().forEach((gid, at) => {
          sum = (Math.imul(sum, 31) + gid - 1) | 0;
          const [left, top] = [(at % columns) * 16, Math.floor(at / columns) * 16];
          if (gid > 0) picture.draw(sheet.cell(gid - 1, 16), left - x, top - y);
        });
      }
      const code = `${calls.map((call) => `maps[${index}].${call};`).join("")} show(${step}, maps[${index}], ${x}, ${y});`;
      return { code, picture, line: `${step}: ${sum} ${columns * 16}x${rows * 16}` };
    });

    const game = `${HEAD}
      const maps = [new TileMap(level), TileMap.blank(level, 25, 30), TileMap.blank(level, 5, 3)];
      const camera = new Camera();
      function show(step: i32, map: TileMap, x: i32, y: i32): void {
        let sum = 0;
        for (let layer = 0; layer < 2; layer++) {
          for (let at = 0; at < map.columns * map.rows; at++) sum = sum * 31 + map.tileAt(at % map.columns, at / map.columns, layer);
        }
        for (let frame = 0; frame < 12; frame++) {
          camera.x = x - max(6 - frame, 0) * 5;
          camera.y = y + max(6 - frame, 0) * 3;
          screen.map(map, camera);
          screen.commit();
          if (frame == 8) console.log(\`\${step}: \${sum} \${map.width}x\${map.height}\`);
        }
      }
      ${steps.map(({ code }) => code).join("\n")}`;
    const { source, symbols } = await build(files, { levels: { editable: true, ...options } });
    const { romPath } = await buildProgram(game, { symbols, files: { "assets.ts": source } });
    const gba = await Emulator.start(romPath);
    try {
      for (const [step, { picture, line }] of steps.entries()) {
        await gba.runUntilLog(line);
        expect(picture.differenceFrom(await gba.screenshot()), `step ${step}`).toBeUndefined();
      }
    } finally {
      await gba.close();
    }
  });
});

test("tiles have classes and properties, and collide as they are set", async () => {
  const files = filesOf([[[WALL + 1 + FLIP_X, 1, 0]], [[0, 0, 0]]], 8);
  const game = `${HEAD}
    const over = level.layerIndex.over1;
    const map = new TileMap(level);
    console.log(map.tileAt(0, 0), map.tileAt(1, 0), map.tileAt(2, 0), map.tileAt(-1, 0), map.tileAt(0, 0, over));
    const ladder = level.tiles[level.tileNumber.ladder];
    console.log(level.tiles.length, level.tiles[map.tileAt(0, 0)].className, ladder.properties.sound, ladder.properties.solid);
    function check(map: TileMap): void {
      map.setTile(0, 0, level.tileNumber.wall);
      map.setTile(0, 0, ${LADDER}, over);
      const both = map.kindAt(0, 0) == (TileKind.Solid | TileKind.Ladder);
      map.setTile(0, 0, 0);
      map.setTile(1, 0, ${SLOPE});
      map.setTile(2, 0, ${POST});
      map.setTile(2, 0, ${GOAL}, over);
      console.log(both, map.kindAt(0, 0) == TileKind.Ladder, (map.kindAt(1, 0) & TileKind.Slope) != 0, map.goal.kindAt(2, 0) != 0);
      const post = new Rectangle(38, 4, 1, 1);
      const hits = map.overlaps(post) && !map.overlaps(new Rectangle(34, 4, 1, 1));
      map.setTile(2, 0, -1);
      map.setSolid(2, 0, true);
      map.setTile(2, 0, 6);
      const staysSolid = map.kindAt(2, 0) == TileKind.Solid;
      map.setTile(2, 0, -1, over);
      console.log(hits, staysSolid, !map.overlaps(post), map.goal.kindAt(2, 0) == 0);
    }
    check(map);
    const blank = TileMap.blank(level, 64, 64);
    console.log(blank.kindAt(0, 0) == TileKind.Empty, blank.tileAt(0, 0), blank.overlaps(new Rectangle(0, 0, 1024, 1024)));
    check(blank);`;
  const checks = ["true true true true", "true true true true"];
  expect(await run(files, game)).toEqual(["1 0 -1 -1 -1", "8 Wall creak false", ...checks, "true -1 false", ...checks]);
  const { source, root } = await build(files, EDITABLE);
  expect(typeErrors(root, { "assets.ts": source, "game.ts": game })).toEqual([[], []]);
});

test("a tileset alone makes blank maps, and is no level until that is asked", async () => {
  const { "tilesets/set.tsx": tileset, "tilesets/art/set.png": art }: Files = filesOf([[[1]]], 8);
  const files = { "tilesets/cave.tsx": tileset, "tilesets/art/set.png": art };
  const game = `import { TileKind, TileMap } from "cartwright";
    import { levels } from "./assets";
    const { layerIndex, tileNumber, tiles } = levels.cave;
    const map = TileMap.blank(levels.cave, 40, 30);
    map.setTile(39, 29, tileNumber.wall);
    map.setTile(39, 29, tileNumber.ladder, layerIndex.items);
    console.log(map.width, map.height, tiles.length, map.tileAt(0, 0), map.tileAt(39, 29), map.tileAt(39, 29, layerIndex.items));
    console.log(map.kindAt(39, 29) == (TileKind.Solid | TileKind.Ladder));`;
  const settings = { "tilesets/cave.tsx": { blankMap: ["Floor", "Items"] } };
  expect(await run(files, game, settings)).toEqual([`640 480 8 -1 ${WALL} ${LADDER}`, "true"]);
  expect((await build(files, { tilesets: { editable: true } })).symbols).toEqual([]);
  const odd = edit(files, "tilesets/cave.tsx", 'tilewidth="16"', 'tilewidth="12"');
  expect((await refusal(odd, { tilesets: { blankMap: true } })).message).toMatch(/tileset's tiles are 12x16/);
});

test("a level that is not editable says how to make it so", async () => {
  await expect(run(filesOf([[[1]]], 8), `${HEAD} new TileMap(level).tileAt(0, 0);`, {})).rejects.toThrow(
    /set "editable": true/,
  );
});

test("what cannot be editable is refused", async () => {
  const small = filesOf([[[1]]], 8);
  const colorful = { ...small, "tilesets/art/set.png": png(noise(64, 64, range(1, 300))) };
  const hidden = edit(small, "levels/map.tmx", 'name="Ground"', 'name="Ground" visible="0"');
  const five = filesOf(
    range(0, 5).map(() => [[1]]),
    8,
  );
  const messageOf = async (files: Files, options = {}) =>
    (await refusal(files, { levels: { editable: true, ...options } })).message;
  expect(await messageOf(colorful)).toMatch(/300 colours.*editable level's limit is 255/);
  expect(await messageOf(hidden)).toMatch(/needs a visible tile layer/);
  expect(await messageOf(five, { reduceLayers: true })).toMatch(/needs 5 backgrounds/);
  expect(await messageOf(small, { affine: true })).toMatch(/affine level cannot/);
  expect(await messageOf({ "levels/map.png": png(noise(2, 2, [0])) })).toMatch(/Only a Tiled map/);
});
