import path from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import {
  assetProjects,
  colorAt,
  draw,
  expectPicture,
  noise,
  part,
  png,
  range,
  seeded,
  sheetOf,
  type Files,
} from "./art.ts";
import { hasRasterizer, rasterize } from "./rasterizer.ts";
import { edit, FLIP_DIAGONAL, FLIP_X, FLIP_Y, mapFiles, property, tileArt, tileLayer } from "./tiled-files.ts";

const { build } = assetProjects();
const levelOf = async (files: Files, settings = {}) => (await build(files, settings)).level("levels.map");
const art = tileArt();
const blank = draw(8, 8, () => -1);

const words = Buffer.from(Uint32Array.of(2, 0, 4).buffer);
/** A Zstandard frame of one block that is stored as it is. */
const zstd = Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, 12, (12 << 3) | 1, 0, 0]), words]);

test.each([
  ['encoding="csv"', "2,0,4"],
  ["", '<tile gid="2"/><tile/><tile gid="4"/>'],
  ['encoding="base64"', `\n ${words.toString("base64")}\n`],
  ['encoding="base64" compression="zlib"', deflateSync(words).toString("base64")],
  ['encoding="base64" compression="gzip"', gzipSync(words).toString("base64")],
  ['encoding="base64" compression="zstd"', zstd.toString("base64")],
])("reads cells with %s", async (attributes, data) => {
  const level = await levelOf(mapFiles(3, 1, `<layer width="3" height="1"><data ${attributes}>${data}</data></layer>`));
  expectPicture(level.picture(), sheetOf([art[1], blank, art[3]]));
});

test.each([8, 16, 24])(
  "all eight flips of a %i-pixel tile, of which only the diagonal makes new tiles",
  async (size) => {
    const gids = range(0, 8).map(
      (bits) => 1 + (bits & 1) * FLIP_X + ((bits >> 1) & 1) * FLIP_Y + (bits >> 2) * FLIP_DIAGONAL,
    );
    const level = await levelOf(mapFiles(8, 1, tileLayer([gids]), { size }));
    const [tile] = tileArt(size);
    const expected = range(0, 8).map((bits) =>
      draw(size, size, (x, y) => {
        const [u, v] = [bits & 1 ? size - 1 - x : x, bits & 2 ? size - 1 - y : y];
        return bits & 4 ? colorAt(tile, v, u) : colorAt(tile, u, v);
      }),
    );
    expectPicture(level.picture(), sheetOf(expected));
    expect(level.layers[0].tileCount).toBe(1 + 2 * (size / 8) ** 2);
  },
);

test("honours margin, spacing and the colour key", async () => {
  const sheet = draw(23, 23, (x, y) => {
    const [u, v] = [(x + 9) % 11, (y + 9) % 11];
    return u >= 8 || v >= 8 ? 999 : Math.max(colorAt(art[Number(x > 10) + 2 * Number(y > 10)], u, v), 0) || 0x7c1f;
  });
  let files = edit(
    mapFiles(4, 1, tileLayer([[1, 2, 3, 4]])),
    "tilesets/set.tsx",
    "columns",
    'margin="2" spacing="3" columns',
  );
  files = edit(files, "tilesets/set.tsx", "<image", '<image trans="ff00ff"');
  expectPicture((await levelOf({ ...files, "tilesets/art/set.png": png(sheet) })).picture(), sheetOf(art));
});

test("an infinite map starts at its top-left chunk, and its objects move with it", async () => {
  const chunk = (x: number, gid: number) =>
    `<chunk x="${x}" y="-16" width="16" height="16">${[gid, ...range(0, 255).fill(0)].join()}</chunk>`;
  const body = `<layer><data encoding="csv">${chunk(-16, 1)}${chunk(16, 2)}</data></layer>
    <objectgroup><object name="player" x="-120" y="0"/></objectgroup>`;
  const level = await levelOf(mapFiles(5, 5, body, { attributes: 'infinite="1"' }));
  expect([level.columns, level.rows, level.spawnPoint(0)]).toEqual([48, 16, [8, 128]]);
  expectPicture(part(level.picture(), 32 * 8, 0, 8, 8), art[1]);
});

test("groups pass on parallax, offsets, visibility and foreground; ignored layers are left out", async () => {
  const body = `<group parallaxx="0.5" offsetx="3">${tileLayer([[1]], 'parallaxx="0.5" parallaxy="0" offsetx="2" offsety="-9"')}</group>
    <group visible="0">${tileLayer([[2]])}</group> ${tileLayer([[3]], 'name="Notes"')} ${tileLayer([[3]])}
    <group>${property("foreground")}${tileLayer([[4]])}</group>`;
  const { layers } = await levelOf(mapFiles(1, 1, body), { levels: { ignoreLayers: ["notes"] } });
  expect(layers).toMatchObject([
    { parallaxX: 0.25, parallaxY: 0, x: 5, y: -9, foreground: false },
    { parallaxX: 1, foreground: false },
    { foreground: true },
  ]);
  expectPicture(
    draw(8, 8, (x, y) => layers[0].pixel(x, y, 0)),
    art[0],
  );
});

test("an image layer repeats even when it is not whole tiles", async () => {
  const sky = noise(12, 10, range(0, 9));
  const body = '<imagelayer repeatx="1" offsetx="5" parallaxx="0.5"><image source="sky.png"/></imagelayer>';
  const level = await levelOf({ ...mapFiles(10, 2, body), "levels/sky.png": png(sky) });
  expect(level.layers).toMatchObject([{ repeatsX: true, repeatsY: false, columns: 3 }]);
  expectPicture(
    level.picture(),
    draw(80, 16, (x, y) => (y < 10 ? colorAt(sky, (x + 7) % 12, y) : -1)),
  );
});

test("a translucent layer is blended with what it covers, and with the map's colour", async () => {
  const body = tileLayer([[1, 0]]) + tileLayer([[2, 2]], 'opacity="0.5"');
  const sheet = png(sheetOf([31, 31 << 10].map((color) => draw(8, 8, () => color))));
  const built = await build({
    ...mapFiles(2, 1, body, { attributes: 'backgroundcolor="#00ff00"' }),
    "tilesets/art/set.png": sheet,
  });
  const level = built.level("levels.map");
  expectPicture(
    level.picture(),
    draw(16, 8, (x) => (16 << 10) | (x < 8 ? 15 : 15 << 5)),
  );
  expect([level.backgroundColor, built.diagnostics]).toEqual([0x00ff00, []]);
});

test("animated tiles keep time, under flips and when flattened over one another", async () => {
  const animation = (id: number, ...steps: number[][]) =>
    `<tile id="${id}"><animation>${steps.map(([tile, time]) => `<frame tileid="${tile}" duration="${time}"/>`).join("")}</animation></tile>`;
  const tiles = animation(0, [1, 50], [2, 100]) + animation(3, [3, 50], [0, 50]);
  const cover = tileLayer([[0, 0, 0, 4]]);
  const level = await levelOf(mapFiles(4, 1, tileLayer([[1, 1 + FLIP_X, 2, 1]]).repeat(4) + cover, { tiles }));
  expect(level.layers).toHaveLength(4);
  for (const time of range(0, 40)) {
    const [lower, upper] = [art[time % 9 < 3 ? 1 : 2], art[time % 6 < 3 ? 3 : 0]];
    const mirrored = draw(8, 8, (x, y) => colorAt(lower, 7 - x, y));
    const stacked = draw(8, 8, (x, y) => colorAt(colorAt(upper, x, y) < 0 ? lower : upper, x, y));
    expectPicture(level.picture(time), sheetOf([lower, mirrored, art[1], stacked]));
  }
});

test("tile objects are drawn only in the layers that the configuration names", async () => {
  const layer = (name: string, x: number) =>
    `<objectgroup name="${name}"><object gid="2" x="${x}" y="8"/></objectgroup>`;
  const files = mapFiles(2, 1, layer("Trees", 0) + layer("Coins", 8));
  const pictureWith = async (drawObjects: unknown) => (await levelOf(files, { levels: { drawObjects } })).picture();
  expect((await levelOf(files)).layers).toEqual([]);
  expectPicture(await pictureWith(["trees"]), sheetOf([art[1], blank]));
  expectPicture(await pictureWith(true), sheetOf([art[1], art[1]]));
});

describe.skipIf(!hasRasterizer)("against tmxrasterizer (needs Tiled)", () => {
  test.each(["topdown", "index"])("flipped, stretched and turned tile objects, ordered %s", async (order) => {
    const random = seeded(order.length);
    const objects = range(1, 30).map((id) => {
      const gid = 1 + random(4) + random(4) * FLIP_Y;
      const box = `x="${random(96)}" y="${random(64)}" width="${16 << random(2)}" height="${16 << random(2)}"`;
      return `<object id="${id}" gid="${gid}" ${box} rotation="${random(4) * 90}" visible="${Math.min(random(8), 1)}"/>`;
    });
    const body = `<objectgroup id="1" name="Trees" draworder="${order}">${objects.join("")}</objectgroup>`;
    const built = await build(mapFiles(6, 4, body, { size: 16 }), { levels: { drawObjects: true } });
    const actual = built.level("levels.map").picture();
    const expected = rasterize(path.join(built.root, "assets/levels/map.tmx"), [], ["Trees"]);
    expectPicture({ ...actual, pixels: actual.pixels.map((color) => Math.max(color, 0)) }, expected);
  });

  test.each(["right-down", "right-up", "left-down", "left-up"])(
    "seven layers of large, offset and flipped tiles, drawn %s",
    async (order) => {
      const random = seeded(order.length);
      const gid = () => (random(3) === 0 ? 1 + random(6) + random(8) * FLIP_DIAGONAL : 0);
      const layers = range(0, 7).map((index) =>
        tileLayer(
          range(0, 6).map(() => range(0, 7).map(gid)),
          `name="L${index}" offsetx="${random(2) * 3}" offsety="${random(2) * 5}"`,
        ),
      );
      const collection = `<tileset firstgid="5" name="big" tilewidth="24" tileheight="32" columns="0"><tileoffset x="0" y="0"/>
      <tile id="0"><image source="tall.png"/></tile><tile id="1"><image source="odd.png"/></tile></tileset>`;
      const built = await build({
        ...mapFiles(7, 6, collection + layers.join(""), { size: 16, attributes: `renderorder="${order}"` }),
        "levels/tall.png": png(noise(24, 32, [-1, 500])),
        "levels/odd.png": png(noise(5, 11, [-1, 600])),
      });
      const level = built.level("levels.map");
      expect(level.layers).toHaveLength(4);
      const actual = level.picture();
      const expected = part(rasterize(path.join(built.root, "assets/levels/map.tmx")), 0, 0, level.width, level.height);
      expectPicture({ ...actual, pixels: actual.pixels.map((color) => Math.max(color, 0)) }, expected);
    },
  );
});
