// A ROM that follows a script which the test writes into its memory, one picture at a time.

import { build } from "../../tools/build.ts";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { SHAPES, bdf } from "../assets/font-files.ts";
import { CLEAR, Picture } from "../graphics/picture.ts";
import { BUILT_IN, glyphOf, type Style, type Typeface } from "./typesetter.ts";

const CALL_WORDS = 16;

const plainShapes = { ...SHAPES, " ": ["..", "..", "..", "..", ".."], "?": ["##.", "..#", ".#.", "...", ".#."] };
export const IMPORTED: Typeface = {
  lineHeight: 5,
  glyphs: new Map(Object.entries(plainShapes).map(([character, rows]) => [character, glyphOf(rows)])),
  missing: "?",
  kerning: { Ai: -2, "i?": 3 },
};

/** Glyphs of 19x18 in five colours, black among them, which cross several tiles and sprites. */
const coloredSheet = new Picture(
  19 * 3,
  18,
  (x, y) => [0, 0xf80000, 0x00f800, 0x4040f8, 0xf8f800, CLEAR][(x * x + y * 3 + (x >> 2)) % 6],
);
export const COLORED: Typeface = {
  lineHeight: 18,
  glyphs: new Map(Array.from("01? ", (character, index) => [character, coloredSheet.cell(index, 19, 18)])),
  missing: "?",
};

/** The arguments that the script's `setStyle` reads. */
export function encodeStyle({
  face = BUILT_IN,
  color = 0xffffff,
  align = 0,
  width = 0,
  lineSpacing = 0,
  digits = 1,
  outline = -1,
  shadow = -1,
}: Style) {
  return [[BUILT_IN, IMPORTED, COLORED].indexOf(face), color, align, width, lineSpacing, digits, outline, shadow];
}

/** `perform` is code that makes one call, whose kind is `a(0)` and whose arguments are `a(1)` and on. */
export async function buildScriptRom(
  folder: (files: Record<string, string | Uint8Array>) => string,
  {
    perform,
    texts,
    files = {},
    assets = {},
  }: { perform: string; texts: string[]; files?: Record<string, Uint8Array>; assets?: object },
) {
  const fontSettings = {
    "fonts/plain.bdf": { characters: Object.keys(plainShapes).join(""), kerning: IMPORTED.kerning },
    "fonts/colored.png": { glyphSize: [19, 18], glyphOrder: "01?", monospace: true },
  };
  const input = folder({
    ...files,
    "cartwright.json": JSON.stringify({ assets: { ...fontSettings, ...assets } }),
    "assets/fonts/plain.bdf": bdf(plainShapes),
    "assets/fonts/colored.png": coloredSheet.toPng(),
    "src/main.ts": `
      import { TextStyle, TileMap, screen } from "cartwright";
      import { read32 } from "cartwright/hardware";
      import { fonts, images, sprites } from "./assets";

      const texts = ${JSON.stringify(texts)};
      const style = new TextStyle();
      const faces = [new TextStyle().font, fonts.plain, fonts.colored];
      const script = heap.alloc(4 + 300 * ${CALL_WORDS * 4});
      let call: usize = 0;
      function a(index: i32): i32 { return read32(call + index * 4); }
      function setStyle(first: i32): void {
        style.font = faces[a(first)];
        style.color = a(first + 1);
        style.align = a(first + 2);
        style.width = a(first + 3);
        style.lineSpacing = a(first + 4);
        style.digits = a(first + 5);
        style.outline = a(first + 6);
        style.shadow = a(first + 7);
      }
      ${perform}
      console.log("script", script);
      while (true) {
        call = script + 4;
        for (let left = read32(script); left > 0; left--, call += ${CALL_WORDS * 4}) perform();
        screen.commit();
        console.log("shown");
      }`,
  });
  return build({ input });
}

export class ScriptPlayer {
  private constructor(
    readonly gba: Emulator,
    private readonly address: number,
  ) {}

  static async start(romPath: string) {
    const gba = await Emulator.start(romPath, { allow: ["crash"] });
    await gba.runUntilLog("script");
    return new ScriptPlayer(gba, Number(gba.log[0].text.split(" ")[1]));
  }

  /** Sets the calls that each picture makes from now on. */
  async load(calls: number[][]) {
    const words = new Int32Array(1 + calls.length * CALL_WORDS);
    words[0] = calls.length;
    calls.forEach((call, index) => words.set(call, 1 + index * CALL_WORDS));
    await this.gba.write(this.address, new Uint8Array(words.buffer));
  }

  /** Commits each picture once, and describes the first that the frame after its commit does not show exactly. */
  async play(pictures: { calls: number[][]; expected: Picture }[]) {
    await this.load(pictures[0].calls);
    await this.gba.runUntilLog("shown");
    for (const [index, { expected }] of pictures.entries()) {
      await this.load((pictures[index + 1] ?? pictures[index]).calls);
      await this.gba.runFrames(1);
      const difference = expected.differenceFrom(await this.gba.screenshot());
      if (difference) return `In picture ${index}, ${difference}`;
      await this.gba.runUntilLog("shown");
    }
    return undefined;
  }

  async crashOf(calls: number[][]) {
    await this.load(calls);
    await this.gba.runFrames(20);
    return this.gba.log
      .filter(({ level }) => level === "error")
      .map(({ text }) => text)
      .join("\n");
  }
}
