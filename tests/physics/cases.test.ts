import { beforeAll, describe, expect, test } from "vitest";
import { runWasm } from "../support/wasm.ts";
import type { Program } from "../support/wasm.ts";
import { Side, boxAt, createWorld, px } from "./world.ts";
import type { Box, Scene, World } from "./world.ts";

let world: World;
beforeAll(async () => {
  world = await createWorld();
});

function start(scene: Scene, box: Box) {
  world.load(scene);
  world.place(box);
}

describe("the known ways to go wrong", () => {
  test.each([0, 1, 2])("a block at one height only (row %i) stops a tall body", (row) => {
    start({ tiles: [0, 1, 2].map((each) => (each === row ? "..#" : "...")) }, boxAt(0, 4));
    expect(world.move(px(12), 0)).toMatchObject({ x: px(8), vx: 0, sides: Side.Right });
  });

  test("a body stands on a ledge by its last sub-pixel, at either end", () => {
    for (const [x, stands] of [
      [1, true],
      [0, false],
      [px(16) - 1, true],
      [px(16), false],
    ] as const) {
      start({ tiles: [".#."] }, { ...boxAt(0, -16), x });
      expect([!!world.sdk.probe(), world.move(0, 12).sides === Side.Bottom]).toEqual([stands, stands]);
    }
  });

  test.each([8, 24])("x from -7 to -1 is not in tile 0 (%i-pixel tiles)", (tileWidth) => {
    for (let x = -7; x <= -1; x++) {
      start({ tiles: ["#"], tileWidth }, boxAt(x, -4, 1, 1));
      expect(world.move(0, px(8))).toMatchObject({ y: px(4), sides: Side.None });
      expect(world.sdk.touches()).toBe(0);
    }
  });

  test("a long fall does not tunnel through a thin floor", () => {
    for (const scene of [{ tiles: ["#"] }, { boxes: [{ ...boxAt(0, 0), height: 1 }] }]) {
      start(scene, boxAt(0, -3_000_000));
      expect(world.move(0, 2 ** 31 - 1)).toMatchObject({ y: px(-16), vy: 0, sides: Side.Bottom });
    }
  });

  test("zero velocity moves nothing, even flush against walls", () => {
    start({ tiles: ["#..", "#..", "###"] }, boxAt(8, 3.5, 5, 12.5));
    expect(world.move(0, 0)).toEqual({ x: px(8), y: px(3.5), vx: 0, vy: 0, sides: Side.None });
  });

  test("the last tile counts when the tiles do not fill the mask's last byte", () => {
    start({ tiles: ["...", "...", "..#"] }, boxAt(16, -8));
    expect(world.move(0, px(20))).toMatchObject({ y: 0, sides: Side.Bottom });
  });
});

describe("moving", () => {
  test("touching is not overlapping: a body fits a gap of its own size", () => {
    start({ tiles: ["#.#", "#.#"] }, boxAt(8, -16));
    expect(world.move(0, px(40))).toMatchObject({ y: px(24), sides: Side.None });
  });

  test("X is resolved before Y", () => {
    start({ tiles: ["..", ".#"] }, boxAt(0, 0, 8, 8));
    expect(world.move(px(4), px(4))).toEqual({ x: px(4), y: 0, vx: px(4), vy: 0, sides: Side.Bottom });
  });

  test("only a floor sets grounded, and the next move clears it", () => {
    start({ tiles: ["#", ".", ".", ".", "#"] }, boxAt(0, 10));
    const groundedAfter = (vy: number) => (world.move(0, vy), world.sdk.grounded());
    expect([px(-20), px(20), 12, 0, 12, -1].map(groundedAfter)).toEqual([0, 1, 1, 0, 1, 0]);
  });

  test("a fall without end stops at the edge of the world instead of wrapping", () => {
    start({ tiles: [".#"] }, boxAt(0, 0));
    for (let count = 0; count < 3; count++) expect(world.move(0, 2 ** 31 - 1).y).toBe(px(4_000_000));
  });

  test("moving and probing allocate nothing", () => {
    start({ tiles: ["###"], boxes: [boxAt(16, -16)] }, boxAt(0, -14));
    const [first, second] = [world.sdk.heapTop(), world.sdk.heapTop()];
    world.move(px(20), px(20));
    world.sdk.probe();
    expect(world.sdk.heapTop() - second).toBe(second - first);
  });
});

describe("starting inside a solid", () => {
  test("a spawn point sunk in a thin floor stands on it", () => {
    start({ tiles: ["###"] }, boxAt(8, -13));
    expect(world.move(0, 12)).toMatchObject({ x: px(8), y: px(-16), sides: Side.Bottom });
    expect(world.sdk.pushedOut()).toBe(1);
    world.move(0, 12);
    expect(world.sdk.pushedOut()).toBe(0);
  });

  test("a body that is too tall for a passage leaves along it, not through its roof", () => {
    const passage = (length: number) => ["#".repeat(length), "#" + ".".repeat(length - 1), "#".repeat(length + 4)];
    for (const length of [6, 40]) {
      start({ tiles: passage(length).map((row) => row.padEnd(length + 4, ".")) }, boxAt(8, 7, 8, 9));
      expect(world.move(0, 0)).toMatchObject({ x: px(length * 8), y: px(7) });
    }
  });

  test("a body that is shut in where it does not fit still ends free", () => {
    start({ tiles: ["###", "#.#", "###"] }, boxAt(8, 7, 8, 9));
    expect(world.move(0, 0)).toMatchObject({ x: px(8), y: px(-9) });
  });

  test("a body is pushed out after a teleport, a resize, a tile's edit or a change of level", () => {
    const changes = [
      () => world.place(boxAt(0, 3)),
      () => world.place(boxAt(0, 0, 8, 18)),
      () => world.sdk.setSolid(0, 1, 1),
      () => world.load({ tiles: [".", "#", "#"] }),
    ];
    for (const change of changes) {
      start({ tiles: [".", ".", "#"] }, boxAt(0, 0));
      world.move(0, 12);
      change();
      world.move(0, 0);
      expect([world.sdk.pushedOut(), world.sdk.touches()]).toEqual([1, 0]);
    }
  });
});

test("an edit changes one tile and leaves the mask in ROM alone", () => {
  start({ tiles: ["##"] }, boxAt(0, -16));
  world.sdk.setSolid(0, 0, 0);
  expect([world.sdk.probe(), world.sdk.maskByte(0) & 3]).toEqual([0, 3]);
  world.place(boxAt(8, -16));
  expect(world.sdk.probe()).toBe(1);
  expect(() => world.sdk.setSolid(2, 0, 1)).toThrow("outside the grid");
});

describe("projectiles", () => {
  const met = () => [world.sdk.contactColumn(), world.sdk.contactRow(), world.sdk.contactBox()];

  test("get the time, side and solid of first contact", () => {
    const tiles = ["....", "...#"];
    start({ tiles }, boxAt(2, 6, 2, 2));
    expect(world.sweep(px(80), px(16))).toEqual({ time: 64, side: Side.Right, x: px(22), y: px(10) });
    expect(met()).toEqual([3, 1, -1]);
    start({ tiles, boxes: [boxAt(50, 0), boxAt(14, 0)] }, boxAt(2, 6, 2, 2));
    expect(world.sweep(px(80), px(16))).toEqual({ time: 32, side: Side.Right, x: px(12), y: px(8) });
    expect(met()).toEqual([-1, -1, 1]);
  });

  test("fly up to the contact and keep their velocity", () => {
    start({ tiles: ["###"] }, boxAt(0, -12, 2, 2));
    expect(world.sdk.fly(px(3), px(6))).toBe(0);
    expect(world.sdk.fly(px(3), px(6))).toBe(1);
    expect([world.sdk.x(), world.sdk.y(), world.sdk.vy()]).toEqual([px(5), px(-2), px(6)]);
  });

  test("do not take a seam in a wall for a ledge", () => {
    start({ tiles: [".#", ".#"] }, boxAt(0, 0, 8, 8));
    expect(world.sweep(px(4), px(4))?.side).toBe(Side.Right);
  });
});

describe("the reference platformer", () => {
  let game: Program["exports"];
  beforeAll(async () => {
    ({ exports: game } = await runWasm(`
      import { Fixed } from "./assembly/math/fixed";
      import { Body } from "./assembly/physics/body";
      import { TileGrid } from "./assembly/physics/tile-grid";
      import { TileKind } from "./assembly/physics/tile-kind";

      const level = new TileGrid(200, 1);
      for (let column = 0; column < 200; column++) level.setSolid(column, 0, true);
      let hero = Body.at(0, 0, 8, 16);

      export function reset(y: Fixed): void { hero = Body.at(0, y, 8, 16); }
      export function frame(axis: i32, jump: bool): void {
        const onGround = hero.probeGround(level);
        let acceleration: Fixed = onGround ? 0.125 : 0.0625;
        if (hero.vx * axis <= 0) acceleration *= 2;
        hero.vx += axis * acceleration;
        if (jump && onGround) hero.vy = -2;
        hero.vy += 0.05;
        hero.vx = (hero.vx * 15) / 16;
        hero.move(level);
      }
      export function vx(): Fixed { return hero.vx; }
      export function y(): Fixed { return hero.y; }

      class OpenDoors extends TileGrid {
        protected markedKind(column: i32, row: i32): TileKind { return column == 1 ? TileKind.Empty : TileKind.Solid; }
      }
      export function walkThroughDoor(): Fixed {
        const doors = new OpenDoors(4, 1);
        doors.setSolid(1, 0, true);
        doors.setSolid(3, 0, true);
        const body = Body.at(0, 0, 8, 8);
        body.vx = 100;
        body.move(doors);
        return body.x;
      }`));
  });

  const speeds = (axis: number, frames: number) =>
    Array.from({ length: frames }, () => (game.frame(axis, 0), game.vx()));

  test.each([1, -1])("walks at 60, 86, 110, 133 and levels at 465 (direction %i)", (axis) => {
    game.reset(px(-16));
    // Walk out and stop first, to have floor on both sides.
    speeds(1, 300);
    speeds(0, 100);
    const walk = speeds(axis, 120).map((speed) => speed * axis);
    expect([...walk.slice(0, 4), walk.at(-1)]).toEqual([60, 86, 110, 133, 465]);
  });

  test("levels at 225 in the air", () => {
    game.reset(px(-10_000));
    expect(speeds(1, 120).at(-1)).toBe(225);
  });

  test("jumps 10,668 high in 42 frames and lands flush", () => {
    game.reset(px(-16));
    const heights = Array.from({ length: 100 }, (_, frame) => (game.frame(0, Number(frame === 0)), px(-16) - game.y()));
    const peak = Math.max(...heights);
    expect([peak, heights.indexOf(peak) + 1, heights.at(-1)]).toEqual([10_668, 42, 0]);
  });

  test("a grid's subclass decides what its marked tiles are", () => {
    expect(game.walkThroughDoor()).toBe(px(16));
  });
});
