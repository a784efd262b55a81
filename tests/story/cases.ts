// One ROM with many small games. A test powers it on and says which to run.
import { onTestFinished } from "vitest";
import { build } from "../../tools/build.ts";
import type { Button } from "../../tools/emulator/buttons.ts";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { wav } from "../audio/sound-files.ts";
import { Picture } from "../graphics/picture.ts";

export const ICON = new Picture(8, 8, (x, y) => (x > y ? 0xf80000 : 0x00f800));
export const FACE = new Picture(32, 32, (x, y) => ((x ^ y) & 4 ? 0xf8a000 : 0x0000f8));

/** Each case is the body of an async function. `note` logs with the frames since the case began. */
export async function buildCases(
  folder: (files: Record<string, string | Uint8Array>) => string,
  shared: string,
  cases: Record<string, string>,
) {
  const input = folder({
    "cartwright.json": "{}",
    "assets/sprites/icon.png": ICON.toPng(),
    "assets/sprites/face.png": FACE.toPng(),
    "assets/sprites/strip.png": new Picture(32, 8, (x) => 0x101010 * (1 + (x >> 3))).toPng(),
    "assets/sounds/beep.wav": wav([Array.from({ length: 4000 }, (_, at) => Math.sin(at / 3) / 2)], 16000),
    "src/main.ts": `
      import { Button, Scene, Script, cutscene, frameCount, input, scenes, screen, wait } from "cartwright";
      import { read32, write32 } from "cartwright/hardware";
      import { sounds, sprites } from "./assets";

      let began = 0;
      function note(text: string): void { console.log(\`\${frameCount() - began} \${text}\`); }
      class Stage extends Scene {
        constructor(private readonly script: () => Promise<unknown>, private readonly paint: () => void = () => {}) { super(); }
        enter(): void { void this.script(); }
        draw(): void { this.paint(); }
      }
      ${shared}
      const cases: (() => Promise<void>)[] = [${Object.values(cases)
        .map((code) => `async () => { ${code} }`)
        .join(",\n")}];
      const mailbox = heap.alloc(4);
      write32(mailbox, 0);
      console.log("mailbox", mailbox);
      while (read32(mailbox) == 0) screen.commit();
      began = frameCount();
      console.log("began");
      void cases[read32(mailbox) - 1]();
      while (true) {
        scenes.update();
        screen.commit();
      }`,
  });
  const { romPath } = await build({ input });

  return async (name: string) => {
    const gba = await Emulator.start(romPath, { allow: ["crash"] });
    onTestFinished(() => gba.close());
    await gba.runUntilLog("mailbox");
    await gba.write32(Number(gba.log[0].text.split(" ")[1]), Object.keys(cases).indexOf(name) + 1);
    await gba.runUntilLog("began");
    const log = () => gba.log.slice(2).map(({ text }) => text);
    return {
      gba,
      log,
      /** The log without its frame numbers. */
      events: () => log().map((line) => line.replace(/^\d+ /, "")),
      press: async (...buttons: Button[]) => {
        for (const button of buttons) {
          gba.hold(button);
          await gba.runFrames(2);
          gba.hold();
          await gba.runFrames(4);
        }
      },
    };
  };
}
