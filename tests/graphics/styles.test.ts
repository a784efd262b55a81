import { beforeAll, expect, test } from "vitest";
import { build } from "../../tools/build.ts";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { scratchFolders } from "../support/scratch.ts";
import { seededIntegers } from "../support/wasm.ts";
import { CLEAR, type Picture } from "./picture.ts";
import { SCENE_KEYS } from "./scenes.ts";
import { GROUND, GROUND_COLUMNS, MAPS, SPRITES, styledArtFiles, type MapName } from "./styled-art.ts";
import { FOCAL_LENGTH, differenceFrom, model } from "./styled-model.ts";
import {
  BACK,
  FOREGROUND,
  INSIDE,
  OUTSIDE,
  OVERLAY,
  mapNumber,
  styledProgram,
  type Call,
  type Look,
  type View,
} from "./styled-script.ts";

const random = seededIntegers(2);
const times = <T>(count: number, make: (index: number) => T) => [...Array(count).keys()].map(make);
const map = (name: MapName, x = 0, y = 0, look?: Look): Call => ({ kind: "map", name, x, y, look });
const sprite = (name: string, x: number, y: number, look?: Look, flip = 0): Call => ({
  kind: "sprite",
  name,
  x,
  y,
  flip,
  look,
});
const call = (kind: Extract<Call, { values: number[] }>["kind"], ...values: number[]): Call => ({ kind, values });
const floor = (name: MapName, view: View): Call => ({ kind: "floor", name, view });
const colorsOf = (picture: Picture) => [...new Set(picture.colors)].filter((color) => color !== CLEAR);
const [boxColors, smallColors] = [SPRITES.box.picture, MAPS.small].map(colorsOf);
const swapped = (slot: number): Look => ({ colors: { slot, replace: [boxColors[slot % 15], 0xf80000 + slot * 8] } });
const stage = [map("patterned", 3, 5), map("small", -70, -50), sprite("block", 96, 48)];
const eye = (index: number): View => ({
  x: 100,
  y: 60 - index * 9,
  height: 20 + index * 5,
  angle: index * 67,
  horizon: 70 - index * 25,
});

/** Random changes to the tiles of a map under a moving camera. In the level, each is checked against the mask too. */
function edits(name: MapName, size: number) {
  const solid = GROUND.map((id) => Number(id === 1));
  return times(14, (index) => {
    const [x, y] = [index * 11 - 20, index * 5 - 10];
    const changes = times(index % 3 === 2 ? 0 : 12, (): Call[] => {
      const [from, to] = [0, 1].map(() => [random(0, 400 / size - 1), random(0, 240 / size - 1)]);
      const isCopy = random(0, 3) > 0;
      const change = isCopy
        ? call("copyTile", mapNumber(name), ...from, ...to)
        : call("clearTile", mapNumber(name), ...to);
      if (name !== "ground") return [change];
      const [source, target] = [from, to].map(([column, row]) => column + row * GROUND_COLUMNS);
      solid[target] = isCopy ? solid[source] : 0;
      return [change, call("expectSolid", mapNumber(name), ...to, solid[target])];
    });
    return [...changes.flat(), map(name, x, y)];
  });
}

/** Goes from a pixel of the screen to the floor, and expects `project` to come back. */
function projection({ x, y, height, angle, horizon }: View) {
  const [sine, cosine] = [Math.sin, Math.cos].map((ratio) => ratio((angle * Math.PI) / 180));
  const [across, down] = [Math.round(90 * cosine - 30 * sine), Math.round(90 * sine + 30 * cosine)];
  const scale = FOCAL_LENGTH / (across * cosine + down * sine);
  const seen = [120 + (down * cosine - across * sine) * scale, horizon + height * scale, scale * 256].map(Math.round);
  return [call("expectSeen", x + across, y + down, ...seen), call("expectSeen", x - across, y - down, 0, 0, -1)];
}

const scenes: Record<string, { pictures: Call[][]; shades?: number; slack?: number; reloads?: boolean }> = {
  "all twelve shapes, flipped, with a style and without": {
    pictures: times(4, (flip) =>
      Object.keys(SPRITES)
        .filter((name) => name.startsWith("shape"))
        .map((name, index) =>
          sprite(name, (index % 4) * 62 - 4, (index >> 2) * 58 - 3, index & 1 ? {} : undefined, flip),
        ),
    ),
  },
  "mirrors and whole scales are exact": {
    pictures: times(8, (index) =>
      ["box", "post", "colorful", "block"].map((name, place) =>
        sprite(
          name,
          place * 60 - 8,
          150 - place * 52,
          { scaleX: index > 3 ? -1 : 2, scaleY: index & 1 ? -1 : 1 },
          index > 3 ? (place + index) & 3 : 0,
        ),
      ),
    ),
  },
  "sprites turn and scale, across every edge": {
    slack: 1.5,
    pictures: times(8, () =>
      times(5, (index) => {
        const look = { angle: random(-400, 400), scaleX: random(4, 11) / 8, scaleY: random(4, 11) / 8 };
        return sprite(
          ["box", "post", "colorful"][index % 3],
          [-20, 245, 100, 110, 105][index] + random(-9, 9),
          [60, 70, -15, 160, 72][index] + random(-5, 5),
          look,
          random(0, 3),
        );
      }),
    ),
  },
  "a sprite of several parts turns as one": {
    slack: 3,
    pictures: times(4, (index) => [
      sprite("giant", 50, 10, { angle: index * 77 + 10, scaleX: 1.25 - index / 4, scaleY: 1 }, index),
    ]),
  },
  "sprites share 32 matrices, and take none off screen": {
    slack: 1.5,
    pictures: [
      times(72, (index) =>
        sprite("boxTwin", index < 64 ? (index % 8) * 30 : 300, (index >> 3) * 20, {
          angle: index < 64 ? 5 + (index % 32) * 11 : index,
        }),
      ),
    ],
  },
  "priority, then depth, then the order of drawing": {
    pictures: times(6, (index) => [
      map("patterned", 0, 0, { priority: BACK }),
      map("huge", 9, 9),
      map("small", -60, -40, { priority: index & 1 ? OVERLAY : FOREGROUND }),
      ...times(index * 7 + 2, () => {
        const priority = random(0, 3);
        const look = priority === 2 && random(0, 1) ? undefined : { priority, depth: random(-2, 2) * 9000 };
        return sprite("box", random(20, 180), random(20, 110), look);
      }),
    ]),
  },
  "sprites and layers are translucent, or glow": {
    shades: 1,
    pictures: [
      ...[{ opacity: 0.25 }, { opacity: 0.75, glows: true }, { glows: true }, { opacity: 0 }].map((look) => [
        map("patterned"),
        map("small", -20, -20, look),
        sprite("box", 10, 10),
        sprite("block", 24, 24, look),
      ]),
      stage,
    ],
  },
  "fades last one picture, and make all opaque": {
    shades: 1,
    pictures: [
      ...[4, 16].flatMap((amount) => [
        [...stage, call("fadeToBlack", amount)],
        [...stage, call("fadeToWhite", amount)],
      ]),
      [...stage, sprite("box", 9, 9, { opacity: 0.5 }), call("fadeToBlack", 8)],
      stage,
    ],
  },
  "mosaic of the screen, a layer or a sprite": {
    pictures: [
      [...stage, call("mosaic", 4)],
      [
        map("patterned", 0, 0, { mosaic: 5 }),
        map("small"),
        sprite("block", 96, 48, { mosaic: 8 }),
        sprite("box", 9, 90),
      ],
      stage,
    ],
  },
  "windows of every shape clip layers, sprites and fades": {
    reloads: true,
    pictures: [
      [call("rectangle", -9, 20, 100, 300), call("rectangle", 500, 0, 9, 9), call("rectangle", 130, -5, 200, 90)],
      [call("circle", 120, 70, 50)],
      [call("rectangle", 5, 5, 40, 40), call("circle", 230, -20, 120)],
      [call("circle", 20, 150, 45), call("slant", -20, 10)],
      [{ kind: "spriteWindow", name: "block", x: 70, y: 30, flip: 1 } as Call],
      [],
    ].flatMap((windows) => [
      [
        ...windows,
        map("patterned", 0, 0, { region: INSIDE }),
        map("huge", 0, 0, { region: OUTSIDE }),
        stage[2],
        call("clipSprites", OUTSIDE),
      ],
      // mGBA ignores a sprite window when it fades the backdrop, so the slab covers it there.
      [...windows, ...stage, sprite("slab", 40, 0), call("fadeToBlack", 16, OUTSIDE)],
    ]),
  },
  "one colour changes in one asset, though others share its palette": {
    pictures: [
      ...times(4, (index) => [
        map("small", 0, 0, {
          colors: { slot: 30, cycle: [smallColors[0], smallColors[4], smallColors[9], index - 1] },
        }),
        map("twin", -100, 0),
        map("small", 0, -80),
        sprite("box", 100, 80, swapped(index)),
        sprite("box", 140, 80),
        sprite("boxTwin", 180, 80),
        sprite(
          "colorful",
          200,
          120,
          index & 1 ? undefined : { colors: { slot: 31, replace: [colorsOf(SPRITES.colorful.picture)[7], 0xf8f8f8] } },
        ),
      ]),
      [map("small"), sprite("box", 100, 80)],
    ],
  },
  "spritesLeft counts the sprites of this picture that are on screen": {
    pictures: [
      [sprite("box", 100, 80), sprite("box", 400, 80), sprite("box", 20, 20), call("expectSpritesLeft", 126)],
      [call("expectSpritesLeft", 128)],
    ],
  },
  "an animator starts on a change of animation or a restart, waits for updates, and ends": {
    pictures: [
      [call("play", 0), call("expectPlayed", 0, 0)],
      [call("update"), call("play", 0), call("expectPlayed", 1, 0)],
      [call("expectPlayed", 1, 0)],
      [call("update"), call("expectPlayed", 2, 1), call("restart"), call("expectPlayed", 0, 0)],
      [call("update"), call("expectPlayed", 1, 0), call("play", 1), call("expectPlayed", 0, 0)],
    ],
  },
  "colours blend": {
    shades: 1,
    pictures: times(3, (index) => [
      map("patterned", 0, 0, { colors: { slot: 0, blendAll: [0xff8000, index / 2] } }),
      sprite("box", 9, 9, { colors: { slot: 1, blend: [boxColors[2], 0xffffff, 0.25 + index / 4] } }),
    ]),
  },
  "swapped palettes are reclaimed, with all in use in every picture": {
    pictures: times(5, (index) =>
      times(16, (place) =>
        sprite("box", (place % 6) * 40, Math.floor(place / 6) * 40, swapped((place + index * 7) % 40)),
      ),
    ),
  },
  "a gradient holds while the game is late, and then ends": {
    shades: 1,
    pictures: [[call("gradient", 0x102080, 0xf8c040), stage[1]], [call("late"), call("gradient", 0xf8f8f8, 0)], stage],
  },
  "waves shift the lines of layers, streamed ones too": {
    reloads: true,
    pictures: times(12, (index) => [
      map("huge", index * 13, index * 7 - 9, index % 5 === 3 ? undefined : { wave: [24, 160, index * 45] }),
      map("small", -50, -index),
      map("patterned", 200 - index * 9, 3, index > 5 ? { wave: [4, 16, 0] } : undefined),
    ]),
  },
  "tiles of a level change, and its mask follows": { pictures: edits("ground", 16) },
  "tiles of a streamed image change": { pictures: edits("huge", 8) },
  "affine layers go anywhere among others": {
    pictures: [
      [map("disc", -10, -20)],
      [map("patterned"), map("disc", 5, 5), map("small"), stage[2]],
      [map("patterned"), map("small"), map("field", -700, 300, { angle: 90 }), stage[2]],
      [map("field", 7, 7, { scaleX: 2, scaleY: -2 }), map("disc", 0, 0, { angle: 180 })],
      stage,
    ],
  },
  "affine layers turn and scale": {
    slack: 1,
    pictures: times(4, (index) => [
      map(index & 1 ? "disc" : "field", -20, -20, { angle: index * 50 + 13, scaleX: 0.5 + index / 2, scaleY: 1.25 }),
    ]),
  },
  "a floor stretches to the horizon, and places on it are projected": {
    slack: 1.25,
    pictures: [
      ...times(5, (index) => [
        map("small", -3, -5),
        floor(index & 1 ? "disc" : "field", eye(index)),
        ...projection(eye(index)),
      ]),
      [floor("field", eye(0)), map("disc", 90, 60)],
      stage,
    ],
  },
};

const exhausting: [string, Call[], RegExp][] = [
  ["matrices", times(33, (index) => sprite("boxTwin", 9, index * 4, { angle: index * 5 + 5 })), /matrices: 33 .* 32/],
  ["palettes", times(17, (index) => sprite("box", 9, 9, swapped(index))), /sprite palettes: .* 1 more.* 16 of 16/],
  ["windows", times(3, () => call("rectangle", 0, 0, 9, 9)), /windows: 3 .* 2/],
  ["blends", [0.25, 0.5].map((opacity) => sprite("box", 0, 0, { opacity })), /blends: .*4\/16 and 8\/16.* 1/],
  ["mosaics", [2, 3].map((mosaic) => sprite("box", 0, 0, { mosaic })), /mosaics: .*2 and 3.* 1/],
  ["scanline effects", [call("gradient"), call("circle", 9, 9, 9)], /scanline effects: 2 .* 1/],
  ["affine layers", times(3, () => map("disc")), /affine layers: 3 .* 2/],
  ["layers beside an affine one", [...times(3, () => map("small")), map("disc")], /4 layers, of which 1 affine.* 3/],
  ["room for shifts", [map("patterned", 0, 0, { wave: [20, 8, 0] })], /shifted 40 pixels apart.* 9/],
];
const crackless = times(12, (index) => [
  sprite("slab", 56, 16, { angle: index * 31 + 2, scaleX: 0.75 + index / 32, scaleY: 0.75 + index / 32 }),
]);

const all = [
  ...Object.values(scenes).map(({ pictures }) => pictures),
  ...exhausting.map(([, calls]) => [[], calls]),
  crackless,
];
const scratch = scratchFolders();
let romPath: string;

beforeAll(async () => {
  ({ romPath } = await build({ input: scratch({ ...styledArtFiles(), "src/main.ts": styledProgram(all) }) }));
}, 240_000);

/** Yields every frame of a scene with the number of the picture that it should show. */
async function* play(pictures: Call[][]) {
  const gba = await Emulator.start(romPath, { allow: ["sprite-overflow"] });
  try {
    gba.hold(...SCENE_KEYS.filter((_, bit) => (all.indexOf(pictures) >> bit) & 1));
    await gba.runUntilLog("shown");
    for (let index = 0, frames = 0; index < pictures.length - 1 || frames === 0; frames++) {
      expect(frames).toBeLessThan(pictures.length * 5);
      await gba.runFrames(1);
      index = gba.log.length - 1;
      yield { index, screenshot: await gba.screenshot() };
    }
  } finally {
    await gba.close();
  }
}

test.each(Object.keys(scenes))("%s", async (name) => {
  const { pictures, reloads, ...tolerance } = scenes[name];
  let last = -1;
  for await (const { index, screenshot } of play(pictures)) {
    // A picture with more new tiles than VBlank can copy is preceded by the backdrop alone.
    if (reloads && index === last && !differenceFrom(model([[]]), screenshot, {})) continue;
    last = index;
    const difference = differenceFrom(model(pictures.slice(0, index + 1)), screenshot, tolerance);
    expect(difference, `picture ${index}`).toBeUndefined();
  }
});

test("no cracks open between the parts of a turned sprite", async () => {
  for await (const { screenshot } of play(crackless)) {
    const middle = times(60 * 60, (index) => screenshot.pixel(90 + (index % 60), 50 + Math.floor(index / 60)));
    expect(new Set(middle)).toEqual(new Set([0xffffff]));
  }
});

test.each(exhausting)("running out of %s names the request and the limit", async (_, calls, message) => {
  const frames = async () => {
    for await (const { index } of play(all.find((pictures) => pictures[1] === calls)!)) expect(index).toBe(0);
  };
  await expect(frames()).rejects.toThrow(message);
});
