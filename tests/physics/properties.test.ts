import { beforeAll, expect, test } from "vitest";
import { seededIntegers } from "../support/wasm.ts";
import { expectedMove, expectedSweep, freePlaces, overlapsAny, solidsOf } from "./oracle.ts";
import { Side, createWorld } from "./world.ts";
import type { Box, Scene, World } from "./world.ts";

let world: World;
beforeAll(async () => {
  world = await createWorld();
});

function generator(seed: number) {
  const integer = seededIntegers(seed);
  const oneOf = (...choices: number[]) => choices[integer(0, choices.length - 1)];
  /** Often on a pixel or a tile boundary or one sub-pixel off it, where mistakes live. */
  const length = (low: number, high: number) => {
    const unit = oneOf(1, 256, 2048);
    return Math.max(low, Math.round(integer(low, high) / unit) * unit + oneOf(0, 0, 0, -1, 1));
  };
  const box = (): Box => ({
    x: length(-6000, 20_000),
    y: length(-6000, 20_000),
    width: length(1, 5000),
    height: length(1, 5000),
  });
  return {
    integer,
    box,
    scene(): Scene {
      const [columns, rows, density] = [integer(1, 9), oneOf(0, 1, 3, 5, 7, 8, 9), integer(5, 35)];
      const line = () => Array.from({ length: columns }, () => (integer(0, 99) < density ? "#" : ".")).join("");
      return {
        tiles: Array.from({ length: rows }, line),
        tileWidth: oneOf(8, 8, 8, 16, 24),
        tileHeight: oneOf(8, 8, 8, 16, 24),
        boxes: Array.from({ length: rows === 0 ? 6 : oneOf(0, 0, 1, 4) }, box),
      };
    },
    /** Mostly a game's speeds, and now and then anything that a Fixed can hold. */
    speed(): number {
      const kind = integer(0, 39);
      if (kind < 4) return 0;
      if (kind === 4) return oneOf(-(2 ** 31), 2 ** 31 - 1, integer(-(2 ** 31), 2 ** 31 - 1));
      const top = 2 ** (kind < 9 ? integer(13, 24) : integer(0, 12));
      return length(-top, top) | 0;
    },
  };
}

/** Loads `scenes` random scenes, and gives each a source of places that are clear of its solids. */
function* scenesOf(random: ReturnType<typeof generator>, scenes: number) {
  for (let count = 0; count < scenes; count++) {
    const scene = random.scene();
    const solids = solidsOf(scene);
    world.load(scene);
    const isInside = ({ x, y, width, height }: Box) => overlapsAny(solids, x, y, width, height);
    const freeBox = (): Box => {
      const box = random.box();
      return isInside(box) ? freeBox() : box;
    };
    yield { scene, solids, isInside, freeBox };
  }
}

/** `expect` is too slow to call 100,000 times, so it is called only to explain a difference. */
function expectSame(actual: unknown, expected: unknown, given: object) {
  if (JSON.stringify(actual) !== JSON.stringify(expected)) expect(actual, JSON.stringify(given)).toEqual(expected);
}

test("100,000 moves at any speed end where sub-pixel steps do, and never inside a solid", () => {
  const random = generator(1);
  const stops = new Map<number, number>();
  for (const { scene, solids, isInside, freeBox } of scenesOf(random, 1000)) {
    let box = freeBox();
    for (let count = 0; count < 100; count++) {
      if (Math.abs(box.x - 8000) > 14_000 || Math.abs(box.y - 8000) > 14_000) box = freeBox();
      const [vx, vy] = [random.speed(), random.speed()];
      const given = { scene, box, vx, vy };
      world.place(box);
      const moved = world.move(vx, vy);
      expectSame(moved, expectedMove(solids, box, vx, vy), given);
      box = { ...box, x: moved.x, y: moved.y };
      const flags = [isInside(box), !!world.sdk.pushedOut(), !!world.sdk.probe(), !!world.sdk.grounded()];
      expectSame(flags, [false, false, isInside({ ...box, y: box.y + 1 }), moved.sides >= Side.Bottom], given);
      stops.set(moved.sides, (stops.get(moved.sides) ?? 0) + 1);
    }
  }
  // The moves must have met something: four sides, four corners, and open space.
  expect(stops.size).toBe(9);
  for (const side of [Side.Left, Side.Right, Side.Top, Side.Bottom]) expect(stops.get(side)).toBeGreaterThan(2000);
});

test("30,000 sweeps find the first contact that walking the line does", () => {
  const random = generator(2);
  let contacts = 0;
  for (const { scene, solids, isInside, freeBox } of scenesOf(random, 750)) {
    let box = freeBox();
    for (let count = 0; count < 40; count++) {
      const dx = random.speed();
      // Exact diagonals meet corners head on.
      const dy = count % 5 === 0 ? (dx * (count % 2 ? 1 : -1)) | 0 : random.speed();
      const given = { scene, box, dx, dy };
      world.place(box);
      const actual = world.sweep(dx, dy);
      const expected = expectedSweep(solids, box, dx, dy);
      if (actual && expected && actual.side & expected.side) expected.side = actual.side;
      expectSame(actual, expected, given);
      if (actual?.side) {
        contacts++;
        box = { ...box, x: actual.x, y: actual.y };
        expectSame(isInside(box), false, given);
      }
      if (!actual?.side || count % 2) box = count % 10 ? freeBox() : random.box();
    }
  }
  expect(contacts).toBeGreaterThan(1500);
});

test("a body that starts a little inside solids goes to the nearest free place, and any other to a free one", () => {
  const random = generator(3);
  let [nearest, diagonal] = [0, 0];
  for (const { scene, solids, isInside } of scenesOf(random, 500)) {
    for (let count = 0; count < 10; count++) {
      const [box, vx, vy] = [random.box(), random.integer(-600, 600), random.integer(-600, 600)];
      world.place(box);
      const moved = world.move(vx, vy);
      expectSame([!!world.sdk.pushedOut(), isInside({ ...box, ...moved })], [isInside(box), false], { scene, box });
      if (!isInside(box)) continue;
      // While its middle stays within it, it cannot have changed sides.
      const [place] = freePlaces(solids, box);
      if (!overlapsAny([place], box.x + (box.width >> 1), box.y + (box.height >> 1), 1, 1)) continue;
      expectSame(moved, expectedMove(solids, place, vx, vy), { scene, box, vx, vy });
      nearest++;
      if (place.x !== box.x && place.y !== box.y) diagonal++;
    }
  }
  expect(nearest).toBeGreaterThan(200);
  expect(diagonal).toBeGreaterThan(10);
});

test("a body anywhere in the walls of a room ends in the room", () => {
  const random = generator(4);
  for (let count = 0; count < 2000; count++) {
    const size = count % 2 ? 8 : 16;
    const side = size * 256;
    const tiles = ["#######", ...Array<string>(4).fill("#.....#"), "#######"];
    world.load({ tiles, tileWidth: size, tileHeight: size });
    const [width, height] = [random.integer(1, 3 * side), random.integer(1, 3 * side)];
    const box = { x: random.integer(0, 7 * side - width), y: random.integer(0, 6 * side - height), width, height };
    world.place(box);
    const { x, y } = world.move(0, 0);
    const within = (start: number, end: number) => Math.max(side, Math.min(start, end));
    expectSame([x, y], [within(box.x, 6 * side - width), within(box.y, 5 * side - height)], { box, size });
  }
});
