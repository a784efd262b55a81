// A ROM that draws whatever a test writes into its memory, and what those calls should show on a console with no limits.

import { Emulator, type EmulatorOptions } from "../../tools/emulator/emulator.ts";
import { FaultError } from "../../tools/emulator/fault.ts";
import type { Screenshot } from "../../tools/emulator/screenshot.ts";
import { seededIntegers } from "../support/wasm.ts";
import { typeset } from "../text/typesetter.ts";
import { IMAGES, SHEETS, SPRITES, colorNumber } from "./busy-art.ts";
import { CLEAR, Picture } from "./picture.ts";

export const BACKDROP = 0xf800f8;
export const TEXT = "The quick brown fox jumps over the lazy dog";
const [CALL_WORDS, MOST_CALLS] = [8, 1200];
const [OVERLAY, MIDDLE] = [0, 2];

/** All colours become this one, or just the art's first does. */
export type Recoloring = { all: number } | { first: number };

export interface SpriteCall {
  sprite: string;
  x: number;
  y: number;
  recolor?: Recoloring;
  isOverlay?: boolean;
  isImportant?: boolean;
}

export type Call =
  | SpriteCall
  | { map: string; x: number; y: number; recolor?: Recoloring }
  | { text: "layer" | "sprites"; x: number; y: number; color: number };

const MAP_NAMES = [...Object.keys(IMAGES), "apart", "together"];

export const BUSY_PROGRAM = `
  import { Camera, Colors, Flip, Sprite, Style, TextStyle, TileMap, screen } from "cartwright";
  import { read32 } from "cartwright/hardware";
  import { images, levels, sprites } from "./assets";

  const sheets: Sprite[] = [${Object.keys(SPRITES)
    .map((name) => `sprites.${name}`)
    .join()}];
  const maps = [${MAP_NAMES.map((name) => `new TileMap(${name in IMAGES ? "images" : "levels"}.${name})`).join()}];
  const script = heap.alloc(4 + ${MOST_CALLS * CALL_WORDS * 4});
  const camera = new Camera(), style = new Style(), textStyle = new TextStyle();
  const recolorings = new Map<i32, Colors>();
  let call: usize = 0;
  function a(index: i32): i32 { return read32(call + index * 4); }

  function styled(): Style | null {
    if (a(4) < 0 && a(6) == ${MIDDLE} && a(7) == 0) return null;
    style.priority = a(6);
    style.important = a(7) != 0;
    style.colors = null;
    if (a(4) < 0) return style;
    const key = a(4) * 31 + a(5);
    if (!recolorings.has(key)) {
      if (recolorings.size == 48) recolorings.clear();
      const colors = new Colors();
      if (a(5) < 0) colors.blendAll(a(4), 1);
      else colors.replace(a(5), a(4));
      recolorings.set(key, colors);
    }
    style.colors = recolorings.get(key);
    return style;
  }

  screen.backdrop = ${BACKDROP};
  console.log("script", script);
  screen.commit();
  while (true) {
    call = script + 4;
    for (let left = read32(script); left > 0; left--, call += ${CALL_WORDS * 4}) {
      if (a(0) == 0) {
        screen.spriteAt(sheets[a(1)], a(2), a(3), Flip.None, styled()); // sprite
      } else if (a(0) == 1) {
        camera.x = a(2);
        camera.y = a(3);
        screen.map(maps[a(1)], camera, styled()); // map
      } else {
        textStyle.color = a(4);
        if (a(1)) screen.textOnLayer("${TEXT}", a(2), a(3), textStyle);
        else screen.text("${TEXT}", a(2), a(3), textStyle);
      }
    }
    screen.commit(); // commit
    console.log("shown");
  }`;

/** The line of the program that ends in this comment. */
export const lineOf = (comment: string) =>
  BUSY_PROGRAM.split("\n").findIndex((line) => line.endsWith(`// ${comment}`)) + 1;

const firstColorOf = (picture: Picture) => picture.colors.find((color) => color !== CLEAR)!;

function encode(call: Call) {
  if ("text" in call) return [2, Number(call.text === "layer"), call.x, call.y, call.color];
  const { recolor } = call;
  const art = "map" in call ? IMAGES[call.map] : SPRITES[call.sprite];
  const change = !recolor ? [-1, -1] : "all" in recolor ? [recolor.all, -1] : [recolor.first, firstColorOf(art)];
  if ("map" in call) return [1, MAP_NAMES.indexOf(call.map), call.x, call.y, ...change, MIDDLE, 0];
  const look = [call.isOverlay ? OVERLAY : MIDDLE, Number(call.isImportant ?? false)];
  return [0, Object.keys(SPRITES).indexOf(call.sprite), call.x, call.y, ...change, ...look];
}

function recolored(art: Picture, recolor?: Recoloring) {
  if (!recolor) return art;
  const first = firstColorOf(art);
  return new Picture(art.width, art.height, (x, y) => {
    const color = art.at(x, y);
    if (color === CLEAR) return color;
    return "all" in recolor ? recolor.all : color === first ? recolor.first : color;
  });
}

export const artOf = (call: Exclude<Call, { text: string }>) =>
  recolored("map" in call ? IMAGES[call.map] : SPRITES[call.sprite], call.recolor);

export function render(calls: Call[]) {
  const screen = Picture.screen(BACKDROP);
  const planeOf = (call: Call) =>
    "map" in call ? 0 : "text" in call ? (call.text === "layer" ? 2 : 1) : call.isOverlay ? 3 : 1;
  for (const call of calls.toSorted((a, b) => planeOf(a) - planeOf(b))) {
    if ("text" in call) typeset(screen, TEXT, call.x, call.y, { color: call.color });
    else if ("sprite" in call) screen.draw(artOf(call), call.x, call.y);
    else if (call.map in IMAGES) screen.draw(artOf(call), -call.x, -call.y);
    else {
      const speedOf = (index: number) => (call.map === "apart" ? (index + 1) / 4 : 1);
      SHEETS.forEach((sheet, index) => screen.draw(sheet, -Math.floor(call.x * speedOf(index)), -call.y));
    }
  }
  return screen;
}

/** The different colours that the picture's sprites, or its layers, are drawn from. */
export function colorsOf(calls: Call[], kind: "sprite" | "map") {
  const colors = new Set<number>();
  for (const call of calls) {
    if (!("text" in call)) {
      if (kind in call) for (const color of artOf(call).colors) colors.add(color);
    } else if ((call.text === "layer") === (kind === "map")) {
      colors.add(call.color);
    }
  }
  colors.delete(CLEAR);
  return colors;
}

export const someColor = (number: number) => colorNumber(20000 + number);

export const times = <T>(count: number, make: (index: number) => T) => [...Array(count).keys()].map(make);

/** Things come, move and go. There are never too many sprites or layers, but there may be too many colours. */
export function randomPictures(seed: number) {
  const random = seededIntegers(seed);
  const recolor = () => [{ all: someColor(random(0, 9)) }, { first: someColor(random(0, 9)) }][random(0, 11)];
  const sprite = (): Call => ({
    sprite: [`npc${random(0, 15)}`, `imp${random(0, 31)}`, `imp${random(0, 31)}`, "dot", "tower"][random(0, 4)],
    x: random(-7, 230),
    y: random(-7, 150),
    recolor: recolor(),
    isOverlay: random(0, 5) === 0,
  });
  const names = Object.keys(IMAGES).filter((name) => /\d$/.test(name));
  const layer = (): Call => ({
    map: names[random(0, names.length - 1)],
    x: random(-90, 30),
    y: random(-60, 30),
    recolor: recolor(),
  });
  const text = (): Call => ({
    text: random(0, 1) ? "layer" : "sprites",
    x: 4,
    y: random(0, 150),
    color: someColor(random(0, 3)),
  });

  let calls: Call[] = [];
  return times(30, () => {
    const keeps = random(0, 5) > 0;
    const kept = calls.filter(() => keeps && random(0, 9) > 0).map((call) => ({ ...call, x: call.x + random(0, 1) }));
    const added = [...times(random(0, 8), sprite), ...times(random(0, 2), layer), ...times(random(0, 1), text)];
    const ofKind = (kind: string, most: number) => [...kept, ...added].filter((call) => kind in call).slice(0, most);
    return (calls = [...ofKind("map", 4), ...ofKind("sprite", 36), ...ofKind("text", 2)]);
  });
}

export class BusyPlayer {
  private constructor(
    readonly gba: Emulator,
    private readonly address: number,
  ) {}

  static async start(romPath: string, options?: EmulatorOptions) {
    const gba = await Emulator.start(romPath, options);
    await gba.runUntilLog("script");
    const player = new BusyPlayer(gba, Number(gba.log[0].text.split(" ")[1]));
    await player.load([]);
    await gba.runUntilLog("shown");
    return player;
  }

  get warnings() {
    return this.gba.log.filter(({ level }) => level === "warning").map(({ text }) => text);
  }

  private async load(calls: Call[]) {
    const words = new Int32Array(1 + calls.length * CALL_WORDS);
    words[0] = calls.length;
    calls.forEach((call, index) => words.set(encode(call), 1 + index * CALL_WORDS));
    await this.gba.write(this.address, new Uint8Array(words.buffer));
  }

  /** Commits each picture once, and yields every frame that is shown, with the number of the picture committed last. */
  async *play(pictures: Call[][]) {
    const { gba } = this;
    await this.load(pictures[0]);
    await gba.runUntilLog("shown");
    for (let index = 0; index < pictures.length; index++) {
      await this.load(pictures[index + 1] ?? pictures[index]);
      for (let frames = 0; !(await this.commitsInFrame()); frames++) {
        if (frames === 60) throw new Error(`Picture ${index + 1} has taken a second`);
        yield { index, screenshot: await gba.screenshot() };
      }
    }
  }

  /** The frame that follows each commit. */
  async show(pictures: Call[][]) {
    const shown: Screenshot[] = [];
    for await (const { index, screenshot } of this.play(pictures)) shown[index] ??= screenshot;
    return shown;
  }

  /** Runs until a commit returns, or else to the end of the frame. */
  private commitsInFrame() {
    return this.gba.runUntilLog("shown", 1).then(
      () => true,
      (error) => (error instanceof FaultError ? Promise.reject(error) : false),
    );
  }
}
