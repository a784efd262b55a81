import { beforeAll, expect, test } from "vitest";
import { build } from "../../tools/build.ts";
import { summariseProfile } from "../../tools/cli/profile-summary.ts";
import { GameBoyAdvance } from "../../tools/play/index.ts";
import { measure } from "../../tools/profile/measure.ts";
import { findToolchain } from "../../tools/toolchain/arm-compiler.ts";
import { scratchFolders } from "../support/scratch.ts";

const GAME = `import { effects, frameCount, screen } from "cartwright";
console.warn("Too many cooks");
while (true) {
  for (let index = 0; index < (frameCount() >= 10 && frameCount() < 17 ? 4 : 2); index++) {
    effects.rectangleWindow(index * 50, 0, 20, 20);
  }
  screen.commit();
}`;
const WARNING =
  "Too many windows: the picture has 4 and the limit is 2, so the nearest share a rectangle, at src/main.ts:5";

const scratch = scratchFolders();
let built: { romPath: string; elfPath: string; root: string };
beforeAll(async () => {
  const root = scratch({ "cartwright.json": "{}", "src/main.ts": GAME });
  built = { ...(await build({ input: root })), root };
});

test("a play test sees each overflow once, and no other warning", async () => {
  const gba = await GameBoyAdvance.start(built.romPath);
  try {
    await gba.runFrames(5);
    expect(gba.overflows).toEqual([]);
    await gba.runFrames(30);
    expect(gba.overflows).toEqual([WARNING]);
  } finally {
    await gba.close();
  }
});

test("a profile counts the pictures that overflow", async () => {
  const { profile } = await measure(built, findToolchain(), { steps: [], frames: 40 });
  expect(profile.overflows).toMatchObject([{ warning: WARNING, pictures: 7 }]);
  expect(summariseProfile({ profile, diagnostics: [] }).join("\n")).toMatch(
    /Busy +7 pictures, from frame \d+: Too many windows/,
  );
});
