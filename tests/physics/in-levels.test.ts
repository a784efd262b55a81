// Collision with what Tiled draws, in a ROM.
import { beforeAll, expect, test } from "vitest";
import { build } from "../../tools/build.ts";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { noise, png } from "../assets/art.ts";
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, property, tileLayer } from "../assets/tiled-files.ts";
import { scratchFolders } from "../support/scratch.ts";

const scratch = scratchFolders();

const box = (x: number, y: number, width: number, height: number, more = "") =>
  `<object x="${x}" y="${y}" width="${width}" height="${height}" ${more}/>`;
const polygon = (points: string) => `<object><polygon points="${points}"/></object>`;
const shapes = (...objects: string[]) => `<objectgroup>${objects.join("")}</objectgroup>`;

interface Case {
  /** Of the tile, which is put at 16, 32 on a grid of 16 pixels. */
  size?: [number, number];
  tile?: string;
  tileset?: string;
  flips?: number;
  layer?: string;
  objects?: string;
  /** What is solid in the level, as x, y, width and height. */
  solid: number[][];
}

// prettier-ignore
const CASES: Record<string, Case> = {
  trunk: { size: [16, 32], tile: shapes(box(0, 16, 16, 16)), solid: [[16, 32, 16, 16]] },
  rock: { size: [32, 32], tile: shapes(box(0.4, 0.7, 31, 31)), solid: [[16, 16, 32, 32]] },
  markedRock: { size: [24, 20], tile: property("solid"), solid: [[16, 28, 24, 20]] },
  markedTree: { size: [32, 32], tile: property("solid") + shapes(box(12, 20, 8, 12)), solid: [[28, 36, 8, 12]] },
  markedPost: { tile: property("solid") + shapes(box(6, 0, 4, 16)), solid: [[16, 32, 16, 16]] },
  pebble: { size: [8, 8], layer: 'name="Collision"', solid: [[16, 40, 8, 8]] },
  offset: { tileset: '<tileoffset x="5" y="-19"/>', tile: property("solid"), solid: [[21, 13, 16, 16]] },
  layerOffset: { layer: 'name="Solid" offsetx="-3" offsety="6"', solid: [[13, 38, 16, 16]] },
  twoShapes: { tile: shapes(box(2, 3, 5, 4), box(4, 5, 9, 9)), solid: [[18, 35, 5, 4], [20, 37, 9, 9]] },
  ceiling: { tile: shapes(box(0, 0, 16, 5)), solid: [[16, 32, 16, 5]] },
  lowStep: { tile: shapes(box(0, 10, 16, 6)), solid: [[16, 42, 16, 6]] },
  corner: { tile: shapes(polygon("0,0 4,0 4,10 16,10 16,16 0,16")), solid: [[16, 32, 4, 16], [16, 42, 16, 6]] },
  round: { tile: shapes('<object x="3" y="4" width="10" height="8"><ellipse/></object>'), solid: [[19, 36, 10, 8]] },
  turned: { tile: shapes(box(8, 2, 6, 3, 'rotation="90"')), solid: [[21, 34, 3, 6]] },
  template: { tile: shapes('<object template="post.tx" x="3" y="2"/>'), solid: [[19, 34, 4, 9]] },
  trigger: { tile: shapes(box(0, 0, 6, 6, 'class="trigger"'), box(9, 9, 4, 4)), solid: [[25, 41, 4, 4]] },
  mirrored: { size: [32, 16], tile: shapes(box(2, 3, 5, 4)), flips: FLIP_X + FLIP_Y, solid: [[41, 41, 5, 4]] },
  onItsSide: { size: [32, 16], tile: shapes(box(2, 3, 5, 4)), flips: FLIP_DIAGONAL + FLIP_X, solid: [[25, 18, 4, 5]] },
  rectangle: { objects: box(3, 5, 40, 22, 'class="solid"'), solid: [[3, 5, 40, 22]] },
  plank: { tile: property("oneWay") + shapes(box(2, 6, 12, 3)), solid: [] },
  ramp: { size: [48, 32], tile: shapes(polygon("0,32 32,16 32,32")), solid: [] },
};

function mapOf({ size: [width, height] = [16, 16], tile = "", tileset = "", flips = 0, layer, objects = "" }: Case) {
  const rows = [0, 0, 1 + flips, 0].map((gid) => [0, gid, 0, 0]);
  return `<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
    <tileset firstgid="1" name="set" tilewidth="${width}" tileheight="${height}">${tileset}
    <image source="../art.png"/><tile id="0">${tile}</tile></tileset>
    ${tileLayer(rows, layer)}<objectgroup>${objects}</objectgroup></map>`;
}

const GAME = `
import { Body, Contact, Fixed, Random, Rectangle, TileMap, castBox } from "cartwright";
import { GameLevel, levels } from "./assets";

function describe(contact: Contact | null): string {
  return contact ? \`\${contact.x} \${contact.y}\` : "none";
}

/** Counts the pixels, moves and casts in which a level differs from plain boxes. */
function compare(name: string, level: GameLevel, boxes: Rectangle[]): void {
  const map = new TileMap(level);
  const random = new Random(1);
  const pixel = new Rectangle(0, 0, 1, 1);
  let wrong = 0;
  for (let at = 0; at < 64 * 64; at++) {
    pixel.x = at & 63;
    pixel.y = at >> 6;
    let inside = false;
    for (const solid of boxes) if (solid.overlaps(pixel)) inside = true;
    if (map.overlaps(pixel) != inside) wrong++;
  }
  for (let count = 0; count < 150; count++) {
    const one = Body.at(random.integer(-8, 60), random.integer(-8, 60), random.fixed(1, 20), random.fixed(1, 20));
    one.move(map);
    const other = Body.at(one.x, one.y, one.width, one.height);
    other.vx = one.vx = random.fixed(-50, 50);
    other.vy = one.vy = random.fixed(-50, 50);
    if (describe(castBox(one, one.vx, one.vy, map)) != describe(castBox(one, one.vx, one.vy, null, boxes))) wrong++;
    one.move(map);
    other.move(null, boxes);
    if (one.x != other.x || one.y != other.y || other.pushedOut) wrong++;
    if (one.probeGround(map) != other.probeGround(null, boxes)) wrong++;
  }
  console.log(\`\${name}: \${wrong}\`);
}
${Object.entries(CASES)
  .filter(([, { solid }]) => solid.length > 0)
  .map(
    ([name, { solid }]) =>
      `compare("${name}", levels.${name}, [${solid.map((at) => `new Rectangle(${at.join()})`).join()}]);`,
  )
  .join("\n")}

function fall(map: TileMap, x: Fixed, y: Fixed, speed: Fixed, drops: boolean = false): Fixed {
  const body = Body.at(x, y, 2, 2);
  body.vy = speed;
  if (drops) body.dropThrough();
  body.move(map);
  return body.bottom;
}
const plank = new TileMap(levels.plank);
console.log(\`plank: \${fall(plank, 20, 0, 60)} \${fall(plank, 16, 0, 60)} \${fall(plank, 20, 60, -60)} \${fall(plank, 20, 0, 60, true)}\`);
const ramp = new TileMap(levels.ramp);
console.log(\`ramp: \${fall(ramp, 22, 0, 60)} \${fall(ramp, 38, 0, 60)} \${fall(ramp, 50, 0, 60)}\`);
const edited = new TileMap(levels.lowStep);
edited.copyTile(1, 2, 3, 1);
edited.clearTile(1, 2);
console.log(\`edited: \${fall(edited, 50, 0, 60)} \${fall(edited, 20, 0, 60)} \${fall(new TileMap(levels.lowStep), 20, 0, 60)}\`);
console.log("done");
`;

const results = new Map<string, string>();
beforeAll(async () => {
  const input = scratch({
    "src/main.ts": GAME,
    "assets/art.png": png(noise(48, 32, [1, 2], 1)),
    "assets/levels/post.tx": '<template><object width="4" height="9"/></template>',
    ...Object.fromEntries(Object.entries(CASES).map(([name, each]) => [`assets/levels/${name}.tmx`, mapOf(each)])),
  });
  const { romPath } = await build({ input });
  const gba = await Emulator.start(romPath, { picture: false });
  try {
    await gba.runUntilLog("done", 20_000);
    for (const { text } of gba.log) results.set(text.split(": ")[0], text.split(": ")[1]);
  } finally {
    await gba.close();
  }
});

test.each(Object.keys(CASES).filter((name) => CASES[name].solid.length > 0))("%s collides as its boxes do", (name) => {
  expect(results.get(name)).toBe("0");
});

test("a one-way shape stops only what comes down on it", () => expect(results.get("plank")).toBe("38 62 2 62"));
test("a slope may be a part of a large tile", () => expect(results.get("ramp")).toBe("44 36 62"));
test("a tile's boxes are copied and cleared with it", () => expect(results.get("edited")).toBe("26 62 42"));
