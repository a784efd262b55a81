import { beforeAll, describe, expect, test } from "vitest";
import { build } from "../../tools/build.ts";
import type { EmulatorOptions } from "../../tools/emulator/emulator.ts";
import { scratchFolders } from "../support/scratch.ts";
import { seededIntegers } from "../support/wasm.ts";
import { artFiles, type MapName, type SpriteName } from "./art.ts";
import { playScene, sceneProgram, type Call, type Scene } from "./scenes.ts";

const random = seededIntegers(1);
const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));
const map = (name: MapName, x = 0, y = 0): Call => ({ map: name, x, y });
const sprite = (name: SpriteName, frame: number | "step" | "once", x: number, y: number, flip = 0): Call => ({
  sprite: name,
  frame,
  x,
  y,
  flip,
});
const blocks = (count: number, first: number) =>
  times(count, (index) => sprite("block", (first + index) % 40, (index % 5) * 44, Math.floor(index / 5) * 32));
const painted = (count: number, first: number) =>
  times(count, (index) => sprite("painted", (first + index) % 40, index * 13, index * 8));
const dots = (count: number, first: number) =>
  times(count, (index) => sprite("dot", (first + index) % 300, (index % 16) * 15, (index >> 4) * 18));

/** A camera that wanders at up to `speed` pixels a frame, a little past each edge too. */
function wander(frames: number, width: number, height: number, speed: number, draw: (x: number, y: number) => Call[]) {
  let [x, y, dx, dy] = [0, 0, speed, speed];
  return times(frames, (index) => {
    if (index % 6 === 5) [dx, dy] = [random(-speed, speed), random(-speed, speed)];
    if (x + dx < -40 || x + dx > width - 200) dx = -dx;
    if (y + dy < -40 || y + dy > height - 120) dy = -dy;
    return draw((x += dx), (y += dy));
  });
}

const jumps = (name: MapName, width: number, height: number) => [
  [map(name)],
  [map(name, width - 240, height - 160)],
  ...times(20, () => [map(name, random(-250, width), random(-170, height))]),
];

const smooth: Record<string, Scene> = {
  "the backdrop is black until it is set": [[], [{ backdrop: 0x3080f8 }], [map("richScreen")], [{ backdrop: 0 }]],
  "what is not drawn disappears": [[map("small"), ...dots(9, 0)], dots(2, 0), [], [map("small")], dots(5, 0), []],
  "sprites flip, overlap in order and cross every edge": times(40, () =>
    times(12, () => {
      const name = (["dot", "walker", "block", "colorful"] as const)[random(0, 3)];
      return sprite(name, random(0, 2), random(-70, 245), random(-70, 165), random(0, 3));
    }),
  ),
  "a sprite of several parts flips about its frame, from its origin": times(32, (index) => [
    sprite("giant", index & 1, random(-80, 280), random(-80, 160), (index >> 1) & 3),
  ]),
  "animations loop, or stay on their last frame": times(24, () => [
    sprite("walker", "step", 0, 0),
    sprite("walker", "step", 20, 0, 1),
    sprite("walker", "step", 40, 0),
    sprite("walker", "once", 60, 0),
  ]),
  "sprites off screen take no entry, tiles or palette": [
    [
      ...dots(128, 0),
      ...times(40, (index) => sprite("block", index, [-64, 240, 512, 0][index & 3], (index & 3) === 3 ? 256 : 0)),
      ...times(40, (index) => sprite("painted", index, 0, index & 1 ? -16 : 160)),
    ],
  ],
  "sprite tiles are reclaimed, with video memory full in every picture": times(20, (index) => blocks(16, index * 7)),
  "sprite palettes are reclaimed, with all in use in every picture": times(20, (index) => painted(16, index * 7)),
  "128 different frames can change in every picture": times(8, (index) => dots(128, index * 100)),
  "256-colour sprites find room among 16-colour ones": times(20, (index) =>
    index % 3 === 0
      ? painted(16, index)
      : [...dots(1, index), ...painted(8, index * 3), sprite("colorful", index % 3, 9, 90)],
  ),
  "a map smaller than the screen has nothing round it": wander(40, 50, 30, 17, (x, y) => [map("small", x - 90, y)]),
  "a large map scrolls": wander(90, 800, 600, 9, (x, y) => [map("patterned", x, y)]),
  "a large map scrolls fast": wander(60, 800, 600, 130, (x, y) => [map("patterned", x, y)]),
  "a large map jumps": jumps("patterned", 800, 600),
  "a tileset larger than video memory scrolls": wander(90, 640, 480, 20, (x, y) => [map("huge", x, y)]),
  "a 256-colour tileset larger than video memory scrolls": wander(60, 400, 320, 12, (x, y) => [map("rich", x, y)]),
  "four layers scroll apart, with tilesets that fit only when streamed": wander(60, 1440, 200, 24, (x, y) => [
    map("galleryA", x, y),
    map("galleryB", 1200 - x, y),
    map("galleryC", x >> 1, -y),
    map("small", -x, -y),
  ]),
  "16- and 256-colour layers are shown together": wander(20, 400, 320, 9, (x, y) => [
    map("patterned", y, x),
    map("rich", x, y),
  ]),
  "one map is drawn twice": wander(20, 640, 480, 9, (x, y) => [map("huge", x, y), map("huge", y, x)]),
  "a level has parallax, repeats, animated tiles and a foreground": wander(60, 640, 480, 15, (x, y) => [
    sprite("block", 0, 90, 50),
    map("level", x, y),
  ]),
  "a streamed tileset repeats both ways and animates": wander(80, 640, 480, 14, (x, y) => [map("busyLevel", x, y)]),
  "layers come and go over a level that stays": wander(30, 640, 480, 9, (x, y) => [
    map("huge", x, y),
    ...times(random(0, 3), (index) => map(random(0, 1) ? "small" : "patterned", -index * 9, x)),
  ]),
};

const jumping: Record<string, Scene> = {
  "a streamed tileset jumps": jumps("huge", 640, 480),
  "a streamed 256-colour tileset jumps": jumps("rich", 400, 320),
};

const filling = times(24, (index) => [
  { backdrop: index * 0x080800 + 0x80 },
  ...[
    [map("rich", 37, 91)],
    [map("huge", 301, 77), map("hugeToo", 3, 5)],
    [map("richScreen"), map("patterned", 5, 5)],
    [map("galleryA"), map("galleryB", 99), map("galleryC", 700)],
    [map("galleryA"), map("galleryB", 99)],
  ][index < 5 ? index : random(0, 4)],
  ...blocks(16, index * 16),
]);

const scenes = [...Object.values(smooth), ...Object.values(jumping), filling];
const scratch = scratchFolders();
let romPath: string;
const play = (scene: Scene, options?: EmulatorOptions) => playScene(romPath, scenes.indexOf(scene), scene, options);

beforeAll(async () => {
  ({ romPath } = await build({ input: scratch({ ...artFiles(), "src/main.ts": sceneProgram(scenes) }) }));
});

describe("every frame matches the source pixels", () => {
  test.each(Object.keys(smooth))("%s", async (name) => {
    expect(await play(smooth[name])).toEqual({ blankBefore: [], warnings: [], shown: smooth[name].length });
  });
});

describe("the last picture stays until the next is ready", () => {
  test.each(Object.keys(jumping))("%s", async (name) => {
    expect(await play(jumping[name])).toEqual({ blankBefore: [], warnings: [], shown: jumping[name].length });
  });
});

test.each([false, true])(
  "scenes that each fill video memory have the backdrop between them (slow cartridge: %s)",
  async (slowCartridge) => {
    const { blankBefore, warnings, shown } = await play(filling, { slowCartridge });
    expect(shown).toBe(filling.length);
    expect(blankBefore.length).toBeGreaterThan(0);
    expect(warnings).toEqual([expect.stringMatching(/^Too many new tiles: .*main\.ts:\d+$/)]);
  },
);
