// Plays lists of drawing calls in one ROM, and holds every frame that it shows to an independent rendering.

import type { Button } from "../../tools/emulator/buttons.ts";
import { Emulator, type EmulatorOptions } from "../../tools/emulator/emulator.ts";
import { MAP_NAMES, SPRITE_NAMES, STEP_FRAMES, paintMap, paintSprite, type MapName, type SpriteName } from "./art.ts";
import { Picture } from "./picture.ts";

export type Call =
  | { map: MapName; x: number; y: number }
  | { sprite: SpriteName; frame: number | "step" | "once"; x: number; y: number; flip: number }
  | { backdrop: number };

/** The calls before each commit. */
export type Scene = Call[][];

/** The ROM reads the number of its scene from these keys. */
export const SCENE_KEYS: Button[] = ["A", "B", "Select", "Start", "R", "L"];
const [MAP, SPRITE, BACKDROP, COMMIT] = [0, 1, 2, 3];

function encode(call: Call) {
  if ("map" in call) return [MAP, MAP_NAMES.indexOf(call.map), call.x, call.y, 0, 0];
  if ("backdrop" in call) return [BACKDROP, call.backdrop, 0, 0, 0, 0];
  const frame = typeof call.frame === "number" ? call.frame : call.frame === "step" ? -1 : -2;
  return [SPRITE, SPRITE_NAMES.indexOf(call.sprite), call.x, call.y, frame, call.flip];
}

export function sceneProgram(scenes: Scene[]) {
  const scripts = scenes.map((scene) => scene.flatMap((calls) => [...calls.flatMap(encode), COMMIT, 0, 0, 0, 0, 0]));
  const starts = scripts.reduce((list, script) => [...list, list.at(-1)! + script.length], [0]);
  return `
    import { Button, Camera, Sprite, SpriteSheet, TileMap, Vector, input, screen, waitForFrame } from "cartwright";
    import { images, levels, sprites } from "./assets";

    const script: StaticArray<i32> = [${scripts.flat().join(",")}];
    const starts: StaticArray<i32> = [${starts.join(",")}];
    const maps = [${MAP_NAMES.map((name) => `new TileMap(${/level/i.test(name) ? "levels" : "images"}.${name})`).join(",")}];
    const sheets: SpriteSheet[] = [${SPRITE_NAMES.map((name) => `sprites.${name}`).join(",")}];
    const camera = new Camera();
    const place = new Vector();

    function spriteOf(sheet: i32, frame: i32): Sprite {
      if (frame >= 0) return sheets[sheet].frames[frame];
      return frame == -1 ? sprites.walker.step : sprites.walker.once;
    }

    waitForFrame();
    const scene = ${SCENE_KEYS.map((key, bit) => `(i32(input.held(Button.${key})) << ${bit})`).join(" | ")};
    for (let at = starts[scene]; at < starts[scene + 1]; at += 6) {
      const kind = script[at], subject = script[at + 1], x = script[at + 2], y = script[at + 3];
      if (kind == ${MAP}) {
        camera.x = x;
        camera.y = y;
        screen.map(maps[subject], camera);
      } else if (kind == ${SPRITE}) {
        place.set(camera.x + x + 0.75, camera.y + y + 0.25);
        screen.sprite(spriteOf(subject, script[at + 4]), place, camera, script[at + 5]);
      } else if (kind == ${BACKDROP}) {
        screen.backdrop = subject;
      } else {
        screen.commit();
        console.log("shown");
      }
    }`;
}

function backdropOf(scene: Scene, index: number) {
  const call = scene
    .slice(0, index + 1)
    .flat()
    .findLast((call) => "backdrop" in call);
  return call?.backdrop ?? 0;
}

function render(scene: Scene, index: number) {
  const screen = Picture.screen(backdropOf(scene, index));
  // The ROM spends one frame reading its keys.
  const time = index + 1;
  const calls = scene[index] ?? [];
  for (const call of calls) if ("map" in call) paintMap(screen, call.map, call.x, call.y, time, false);
  for (const call of calls) {
    if (!("sprite" in call)) continue;
    const step = Math.floor(time / 3);
    const frame =
      typeof call.frame === "number" ? call.frame : STEP_FRAMES[call.frame === "step" ? step % 3 : Math.min(step, 2)];
    paintSprite(screen, call.sprite, frame, call.x, call.y, call.flip);
  }
  for (const call of calls) if ("map" in call) paintMap(screen, call.map, call.x, call.y, time, true);
  return screen;
}

/**
 * Throws unless each frame is exactly the picture last committed, or the backdrop alone just before the next. Returns
 * the pictures that such a blank frame came before, and the warnings.
 */
export async function playScene(romPath: string, number: number, scene: Scene, options: EmulatorOptions = {}) {
  const gba = await Emulator.start(romPath, options);
  const blankBefore: number[] = [];
  try {
    gba.hold(...SCENE_KEYS.filter((_, bit) => (number >> bit) & 1));
    await gba.runUntilLog("shown");
    for (let frames = 0; frames < scene.length * 6 + 10; frames++) {
      await gba.runFrames(1);
      const warnings = gba.log.filter(({ level }) => level === "warning").map(({ text }) => text);
      const index = gba.log.length - warnings.length - 1;
      const screenshot = await gba.screenshot();
      const difference = render(scene, index).differenceFrom(screenshot);
      if (difference) {
        const isBlank = !Picture.screen(backdropOf(scene, index + 1)).differenceFrom(screenshot);
        if (!isBlank || index + 1 === scene.length) throw new Error(`In picture ${index}, ${difference}`);
        blankBefore.push(index + 1);
      }
      if (index + 1 === scene.length) return { blankBefore, warnings, shown: index + 1 };
    }
    throw new Error("The scene did not end");
  } finally {
    await gba.close();
  }
}
