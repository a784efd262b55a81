import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { buildAssets } from "../../tools/assets/build-assets.ts";
import { DiagnosticError } from "../../tools/diagnostics/diagnostic.ts";
import { assetProjects, draw, png, range, seeded } from "./art.ts";
import * as ase from "./aseprite-files.ts";
import { bmp } from "./bmp-files.ts";
import { bdf, otf, SHAPES } from "./font-files.ts";

const { project } = assetProjects();
const ROUNDS = 200;
const TWO_FRAME_GIF =
  "R0lGODlhBAADAIEAAAAAAAAA/wD/AAAAYyH/C05FVFNDQVBFMi4wAwEAAAAh+QQJBQAAACwAAAAABAADAAACBUQeMghQACH5BAwAAAAALAEAAQACAAIAgAAABQAABgIDDBIFADs=";
const palette = [0x0000ff, 0xff0000];
const layered = [
  ase.palette(0, [1, 2]),
  ase.chunk(4, [1, 0, 0, 1, 1, 2, 3]),
  ase.tileset(1, [0, 0xff0000ff]),
  ase.layer("Group", { type: 1, opacity: 200 }),
  ase.layer("Paint", { level: 1, mode: 13 }),
  ase.layer("Map", { type: 2 }),
  ase.rawRow(1, [0xff123456, 0xff654321]),
  ase.tilemap(2, [1, 1 + ase.FLIP_DIAGONAL]),
  ase.tags(["Go", 0, 1, 2, 2]),
  ase.slice("Box", 3, [0, 1, 1, 2, 2, 0, 0, 1, 1, 1, 1]),
];

test.each<[string, string | Buffer]>([
  ["sprites/a.ase", ase.aseprite([2, 2], [layered, [ase.linked(1, 0), ase.row(2, [0xffffffff])]], { flags: 3 })],
  ["sprites/runs.bmp", bmp(4, "0100 0201 0000 0002 0000 0003 1000 0001", { palette, compression: 2 })],
  ["sprites/masks.bmp", bmp(16, "1f00 1f00 00f8 0000 00f8 1f00 1f00 0000", { masks: [0xf800, 0x7e0, 0x1f] })],
  ["sprites/a.gif", Buffer.from(TWO_FRAME_GIF, "base64")],
  ["fonts/a.bmp", bmp(1, "66600000 62400000 00000000", { width: 12, height: 3, palette })],
  ["fonts/a.png", png(draw(16, 4, (x, y) => (x % 4 && y ? 1 : -1)))],
  ["fonts/a.bdf", bdf(SHAPES)],
  ["fonts/a.otf", otf(SHAPES, 1024, 128)],
  ["data/a.json", '[{"a": 1, "b": [0.5, null], "c": {"d": "e\\n"}}, {"a": -20, "f": true}]'],
])("damage to %s never gives a stack trace", async (name, content) => {
  const root = project({ [name]: content });
  await buildAssets({ root, settings: {} });
  const random = seeded(11);
  const signs = typeof content === "string" ? Buffer.from('-09.e"[]{},: \n') : [0, 1, 0x7f, 0x80, 0xff];
  let refused = 0;
  for (const round of range(0, ROUNDS)) {
    const bytes = Buffer.from(content);
    for (let count = round % 4; count > 0; count--) {
      bytes[random(bytes.length)] = round % 8 < 4 ? random(256) : signs[random(signs.length)];
    }
    writeFileSync(path.join(root, "assets", name), round % 4 === 0 ? bytes.subarray(0, random(bytes.length)) : bytes);
    await buildAssets({ root, settings: {} }).catch((error: unknown) => {
      if (!(error instanceof DiagnosticError)) throw error;
      refused++;
    });
  }
  expect(refused).toBeGreaterThan(ROUNDS / 5);
});
