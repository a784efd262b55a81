import { beforeAll, expect, test } from "vitest";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { assetProjects } from "../assets/art.ts";
import { mapFiles, properties, tileLayer } from "../assets/tiled-files.ts";
import { buildProgram } from "../support/rom.ts";
import { runWasm, seededIntegers } from "../support/wasm.ts";
import type { Program } from "../support/wasm.ts";

let sdk: Program["exports"];
beforeAll(async () => {
  ({ exports: sdk } = await runWasm(`
    import { Fixed } from "./assembly/math/fixed";
    import { Rectangle } from "./assembly/math/rectangle";
    import { GridWalker } from "./assembly/physics/grid-walker";
    import { Pathfinder } from "./assembly/physics/pathfinder";
    import { TileGrid } from "./assembly/physics/tile-grid";
    let grid = new TileGrid(1, 1);
    let paths = new Pathfinder(grid);
    let walkers: GridWalker[] = [];
    let solids: Rectangle[] = [];
    export function reset(columns: i32, rows: i32): void {
      grid = new TileGrid(columns, rows, 16, 8); paths = new Pathfinder(grid); walkers = []; solids = [];
    }
    export function setSolid(column: i32, row: i32, solid: bool): void { grid.setSolid(column, row, solid); }
    export function add(column: i32, row: i32, speed: Fixed): void {
      const walker = new GridWalker(grid, column, row);
      walker.speed = speed; walkers.push(walker); solids.push(walker);
    }
    export function aim(column: i32, row: i32, avoids: bool): void { paths.aimAt(column, row, avoids ? solids : null); }
    export function search(column: i32, row: i32, tiles: i32): bool { return paths.search(column, row, tiles); }
    export function distance(column: i32, row: i32): i32 { return paths.distanceFrom(column, row); }
    export function update(index: i32, x: i32, y: i32): void { walkers[index].update(x, y, solids); }
    export function follow(index: i32): bool { return walkers[index].follow(paths, solids); }
    export function faces(index: i32, other: i32): bool { return walkers[index].faces(walkers[other]); }
    export function overlap(index: i32, other: i32): bool { return walkers[index].overlaps(walkers[other]); }
    export function inWall(index: i32): bool { return grid.overlaps(walkers[index]); }
    ${["x", "y", "column", "row", "arrived", "bumped"]
      .map((name) => `export function ${name}(index: i32): f64 { return walkers[index].${name}; }`)
      .join("\n")}`));
});

/** `#` is a wall, and each letter a walker. */
function load(tiles: string[], speed = 2) {
  sdk.reset(tiles[0].length, tiles.length);
  tiles.forEach((line, row) =>
    line.split("").forEach((cell, column) => {
      if (cell === "#") sdk.setSolid(column, row, 1);
      else if (cell !== ".") sdk.add(column, row, speed * 256);
    }),
  );
}
const repeat = (count: number, action: () => unknown) => Array.from({ length: count }, action);
const tileOf = (index: number) => [sdk.column(index), sdk.row(index)];

/** Lowers each tile's distance to one more than a neighbour's, until nothing changes. */
function distancesTo(tiles: string[], goalColumn: number, goalRow: number) {
  const known = tiles.map((line) => line.split("").map(() => Infinity));
  known[goalRow][goalColumn] = 0;
  const through = (column: number, row: number) =>
    tiles[row]?.[column] === "." || (column === goalColumn && row === goalRow) ? known[row][column] + 1 : Infinity;
  for (let changed = true; changed;) {
    changed = false;
    for (const [y, line] of known.entries()) {
      for (const x of line.keys()) {
        const least = Math.min(through(x - 1, y), through(x + 1, y), through(x, y - 1), through(x, y + 1));
        if (tiles[y][x] !== "#" && least < line[x]) [line[x], changed] = [least, true];
      }
    }
  }
  return known.map((line) => line.map((steps) => (steps === Infinity ? -1 : steps)));
}

test("every tile of 150 random grids is as far from the goal as relaxation says, however the search is spread", () => {
  const integer = seededIntegers(1);
  for (let count = 0; count < 150; count++) {
    const [columns, rows, walls] = [integer(1, 45), integer(1, 45), integer(0, 45)];
    const cell = () => (integer(0, 99) < walls ? "#" : integer(0, 30) ? "." : "a");
    const tiles = repeat(rows, () => repeat(columns, cell).join("")) as string[];
    const [column, row] = [integer(0, columns - 1), integer(0, rows - 1)];
    load(tiles);
    sdk.aim(column, row, 1);
    repeat(5, () => sdk.search(integer(-1, columns), integer(-1, rows), integer(0, 60)));
    expect(tiles.map((line, y) => line.split("").map((_, x) => sdk.distance(x, y)))).toEqual(
      distancesTo(tiles, column, row),
    );
  }
});

test("a change to the grid changes the way, and nothing leads outside", () => {
  load(["...", "...", "..."]);
  sdk.aim(2, 0, 0);
  const distances = [sdk.distance(0, 0)];
  for (const row of [0, 1, 2]) {
    sdk.setSolid(1, row, 1);
    distances.push(sdk.distance(0, 0));
  }
  sdk.aim(3, 0, 0);
  expect([...distances, sdk.distance(2, 0), sdk.distance(-1, 0)]).toEqual([2, 4, 6, -1, -1, -1]);
});

test("a tap walks a whole tile, and a wall or the grid's edge only turns the walker", () => {
  load(["a.#"]);
  sdk.update(0, 1, 0);
  const arrivals = repeat(10, () => (sdk.update(0, 0, 0), sdk.arrived(0)));
  expect([sdk.x(0), arrivals.join("")]).toEqual([16, "0000001000"]);
  const bumps = [
    [1, 0],
    [0, -1],
    [-1, 0],
  ].map(([x, y]) => (sdk.update(0, x, y), sdk.bumped(0)));
  expect([bumps, sdk.x(0), sdk.y(0)]).toEqual([[1, 1, 0], 14, 0]);
});

test("a speed that does not divide a tile is kept up, and each tile is arrived at", () => {
  load(["a........."], 1.5);
  const arrivals = repeat(96, () => (sdk.update(0, 1, 0), sdk.arrived(0)));
  expect([sdk.x(0), arrivals.filter(Boolean).length]).toEqual([144, 9]);
});

test("of two directions the later is taken where it is open", () => {
  load(["a....", "###.#", "###.#"]);
  sdk.update(0, 1, 0);
  repeat(27, () => sdk.update(0, 1, 1));
  expect([...tileOf(0), sdk.y(0)]).toEqual([3, 1, 8]);
});

test("walkers that wander at different speeds never overlap each other or a wall", () => {
  const integer = seededIntegers(2);
  load(["....", ".#..", "...."]);
  [0.75, 1, 3, 40].forEach((speed, index) => sdk.add(index, 0, speed * 256));
  let [overlaps, steps] = [0, 0];
  for (let turn = 0; turn < 20_000; turn++) {
    const index = turn % 4;
    sdk.update(index, integer(-1, 1), integer(-1, 1));
    steps += sdk.arrived(index);
    overlaps += sdk.inWall(index) + [1, 2, 3].filter((other) => sdk.overlap(index, (index + other) % 4)).length;
  }
  expect([overlaps, steps > 2000]).toEqual([0, true]);
});

test("a walker goes round one that stands in its way, and ends facing the one that it was sent to", () => {
  load(["a.b.c", "....#"]);
  sdk.aim(4, 0, 1);
  let frames = 0;
  while (sdk.follow(0) && frames < 100) frames++;
  expect([frames, tileOf(0), sdk.faces(0, 2), sdk.faces(0, 1)]).toEqual([3 * 8 + 2 * 4, [3, 0], 1, 0]);
});

test("with no way, a walker stays where it is", () => {
  load(["a#."]);
  sdk.aim(2, 0, 0);
  expect([sdk.follow(0), sdk.x(0)]).toEqual([0, 0]);
});

/** Passages with one way between any two places. */
function maze() {
  const integer = seededIntegers(3);
  const cells = repeat(64, () => Array<string>(64).fill("#")) as string[][];
  const dig = (x: number, y: number) => {
    cells[y][x] = ".";
    const ways = [
      [2, 0],
      [-2, 0],
      [0, 2],
      [0, -2],
    ];
    while (ways.length > 0) {
      const [[across, down]] = ways.splice(integer(0, ways.length - 1), 1);
      if (cells[y + down]?.[x + across] !== "#") continue;
      cells[y + down / 2][x + across / 2] = ".";
      dig(x + across, y + down);
    }
  };
  dig(0, 0);
  return cells.map((line) => line.join(""));
}

const { build } = assetProjects();

test("on the console, a 64x64 maze is crossed within a frame, and a level's objects work as rectangles", async () => {
  const tiles = maze();
  const distances = distancesTo(tiles, 0, 0).flat();
  const furthest = distances.indexOf(Math.max(...distances));
  const objects = `<objectgroup><object class="Start" x="${8 * (furthest & 63) - 1}" y="${8 * (furthest >> 6) + 2}" width="8" height="8"/>
    <object class="Door" x="0" y="0" width="7" height="5"/>
    <object class="Chest" x="4" y="4" width="8" height="8">${properties("contains string gold", "right int 3")}</object></objectgroup>`;
  const layer = tileLayer(
    tiles.map((line) => line.split("").map((cell) => Number(cell === "#"))),
    'name="Solid"',
  );
  const { source, symbols } = await build(mapFiles(64, 64, layer + objects));
  const program = `
    import { Body, GridWalker, Pathfinder, Rectangle, TileMap, screen } from "cartwright";
    import { levels } from "./assets";
    const level = levels.map;
    const map = new TileMap(level);
    const paths = new Pathfinder(map);
    const hero = new GridWalker(map);
    hero.place(level.start);
    hero.speed = 8;
    paths.aimAt(0, 0);
    console.log("searching");
    const step = paths.stepX(hero.column, hero.row) + paths.stepY(hero.column, hero.row);
    console.log("found");
    console.log(paths.distanceFrom(hero.column, hero.row), Math.abs(step));
    paths.aimAt(1, 1);
    paths.aimAt(0, 0);
    screen.commit();
    console.log("walking");
    while (hero.follow(paths)) screen.commit();
    const door = level.door;
    const ball = Body.at(2, -20, 2, 2);
    ball.vy = 50;
    ball.move(null, [Rectangle.from(door)]);
    console.log(hero.overlaps(door), door.overlaps(hero), ball.overlaps(door), door.overlaps(level.chest), ball.bottom);
    console.log(door.right, door.bottom, door.centerX, door.centerY, door.contains(6, 4), door.contains(7, 4));
    console.log(level.chest.contains, level.chest.right, hero.overlaps(level.chest), "end");`;
  const { romPath } = await buildProgram(program, { symbols, files: { "assets.ts": source } });
  const gba = await Emulator.start(romPath, { picture: false });
  try {
    await gba.runUntilLog("gold", 2000);
    const [searching, found, distance, walking, ...rest] = gba.log;
    expect(found.cycle - searching.cycle).toBeLessThan(280_896);
    expect(distance.text).toBe(`${distances[furthest]} 1`);
    const walked = gba.frames.slice(walking.frame, rest[0].frame);
    expect(Math.max(...walked.map(({ busyCycles }) => busyCycles))).toBeLessThan(280_896 / 5);
    expect(walked.length - distances[furthest]).toBeLessThan(10);
    expect(rest.map(({ text }) => text)).toEqual([
      "true true false true 0",
      "7 5 3.5 2.5 true false",
      "gold 3 true end",
    ]);
  } finally {
    await gba.close();
  }
});
