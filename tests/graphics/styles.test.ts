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

const scenes: Record<string, { pictures: Call[][]; shades?: number; slack?: number }> = {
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
  "a large sprite turns at the bottom edge": {
    slack: 1.5,
    pictures: times(5, (index) => [
      sprite("block", 88, 158 + index * 3, { angle: 45 + index * 92, scaleX: 1.25, scaleY: 1.25 }),
    ]),
  },
  "sprites grow past twice their size": {
    pictures: [
      [sprite("boxTwin", 30, 40, { scaleX: 4, scaleY: -4 }), sprite("colorful", 150, 60, { scaleX: 4, scaleY: 4 })],
      [sprite("block", 80, 50, { scaleX: 4, scaleY: 4 })],
      [sprite("post", 100, 150, { scaleX: 8, scaleY: 4 }, 1), sprite("shape8x8", 200, 30, { scaleX: 8, scaleY: 8 })],
    ],
  },
  "and turn as they do, however thin": {
    slack: 2.5,
    pictures: times(4, (index) => [
      sprite("shape32x8", 30, 20, { angle: 70 + index * 30 }),
      sprite("box", 150, 90, { angle: index * 40, scaleX: 3, scaleY: 2.5, colors: swapped(index).colors }),
    ]),
  },
  "sprites share 32 matrices, and take none off screen": {
    slack: 1.5,
    pictures: [
      times(72, (index) =>
        sprite("shape8x8", index < 64 ? (index % 8) * 30 : 300, (index >> 3) * 20, {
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
  "one Colors is changed between the draws of a picture": {
    pictures: times(2, (index) =>
      times(3, (place) =>
        sprite("box", place * 40, 9, { colors: { slot: 0, replace: [boxColors[place + index], 0xf80000] } }),
      ),
    ),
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

const spin = (index: number, angle = index * 10 + 5) =>
  sprite("shape8x8", (index % 8) * 30, (index >> 3) * 20, { angle });
const ghost = (x: number, opacity: number) => sprite("box", x, 9, { opacity });
const darkness = call("fadeToBlack", 16, OUTSIDE);

/** What is asked for, what is shown in its place, and the warning. */
const overflowing: Record<string, { calls: Call[]; shown: Call[]; warning: RegExp; shades?: number; slack?: number }> =
  {
    "a 33rd angle shares the nearest": {
      calls: [...times(32, (index) => spin(index)), spin(32, 137)],
      shown: [...times(32, (index) => spin(index)), spin(32, 135)],
      warning: /turns and scales: the picture has 33 and the limit is 32/,
      slack: 1.5,
    },
    "40 angles are each shown within 12 degrees": {
      calls: times(40, (index) => spin(index, index * 9 + 2)),
      shown: times(40, (index) => spin(index, index * 9 + 2)),
      warning: /turns and scales: the picture has 40 and/,
      slack: 2,
    },
    "opacities meet halfway, or are opaque if that is nearer": {
      calls: [ghost(0, 0.25), ghost(40, 0.5), ghost(80, 15 / 16), map("small", 0, -60, { opacity: 15 / 16 })],
      shown: [ghost(0, 0.375), ghost(40, 0.375), ghost(80, 1), map("small", 0, -60)],
      warning: /opacities: the picture has 3 and the limit is 1, so each is shown as 6\/16/,
      shades: 1,
    },
    "mosaics take the first size": {
      calls: [4, 3].map((mosaic, index) => sprite("box", index * 40, 0, { mosaic })),
      shown: [4, 4].map((mosaic, index) => sprite("box", index * 40, 0, { mosaic })),
      warning: /mosaics: sizes of 4 and 3/,
    },
    "the nearest two of three windows share a rectangle": {
      calls: [call("rectangle", 0, 0, 20, 20), call("rectangle", 25, 5, 20, 20), call("circle", 150, 90, 30), darkness],
      shown: [call("rectangle", 0, 0, 45, 25), call("circle", 150, 90, 30), darkness],
      warning: /windows: the picture has 3 and the limit is 2/,
    },
    "a gradient gives way to a round window": {
      calls: [call("circle", 99, 80, 40), call("gradient", 0x000080, 0x0000c0), darkness],
      shown: [call("circle", 99, 80, 40), call("gradient", 0x0000a0, 0x0000a0), darkness],
      warning: /scanline effects: the picture has 2 and the limit is 1/,
      shades: 1,
    },
    "so do waves": {
      calls: [map("patterned", 0, 0, { wave: [4, 64, 0] }), call("circle", 99, 80, 40), darkness],
      shown: [map("patterned"), call("circle", 99, 80, 40), darkness],
      warning: /scanline effects/,
    },
    "a round window gives way to a floor": {
      calls: [call("circle", 99, 80, 40), floor("field", eye(0)), darkness],
      shown: [call("rectangle", 59, 40, 80, 80), floor("field", eye(0)), darkness],
      warning: /scanline effects/,
      slack: 1.25,
    },
    "a third affine layer is left out": {
      calls: [map("field"), map("disc", 9, 9), map("disc", -60, -50)],
      shown: [map("field"), map("disc", -60, -50)],
      warning: /layers: the picture needs 6 and the limit is 4/,
    },
    "a wave that is too steep is evened out": {
      calls: [map("disc", 500), map("ground", 40, 0, { wave: [6, 8, 0] })],
      shown: [map("ground", 40, 0, { wave: [6, 8, 0] })],
      warning: /wave: .* 12 pixels apart and the limit is 9/,
      slack: 4,
    },
  };
const crackless = times(12, (index) => [
  sprite("slab", 56, 16, { angle: index * 31 + 2, scaleX: 0.75 + index / 32, scaleY: 0.75 + index / 32 }),
]);

const all = [
  ...Object.values(scenes).map(({ pictures }) => pictures),
  ...Object.values(overflowing).map(({ calls }) => [calls, calls, stage]),
  crackless,
];
const scratch = scratchFolders();
let romPath: string;

beforeAll(async () => {
  ({ romPath } = await build({ input: scratch({ ...styledArtFiles(), "src/main.ts": styledProgram(all) }) }));
}, 240_000);

/** Yields every frame of a scene with the number of the picture that it should show. */
async function* play(pictures: Call[][]) {
  const gba = await Emulator.start(romPath);
  try {
    gba.hold(...SCENE_KEYS.filter((_, bit) => (all.indexOf(pictures) >> bit) & 1));
    await gba.runUntilLog("shown");
    for (let index = 0, frames = 0; index < pictures.length - 1 || frames === 0; frames++) {
      expect(frames).toBeLessThan(pictures.length * 5);
      await gba.runFrames(1);
      const warnings = gba.log.filter(({ level }) => level === "warning").map(({ text }) => text);
      index = gba.log.length - warnings.length - 1;
      yield { index, warnings, screenshot: await gba.screenshot() };
    }
  } finally {
    await gba.close();
  }
}

test.each(Object.keys(scenes))("%s", async (name) => {
  const { pictures, ...tolerance } = scenes[name];
  for await (const { index, warnings, screenshot } of play(pictures)) {
    expect(warnings).toEqual([]);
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

test.each(Object.keys(overflowing))("%s, with one warning", async (name) => {
  const { calls, shown, warning, ...tolerance } = overflowing[name];
  for await (const { index, warnings, screenshot } of play(all.find((pictures) => pictures[0] === calls)!)) {
    expect(
      differenceFrom(model([index < 2 ? shown : stage]), screenshot, tolerance),
      `picture ${index}`,
    ).toBeUndefined();
    expect(warnings).toEqual([expect.stringMatching(warning)]);
    expect(warnings[0]).toMatch(/^Too .*, at src\/main\.ts:\d+$/);
  }
});
