import { beforeAll, expect, onTestFinished, test } from "vitest";
import { Player } from "../../examples/rpg/tests/player.ts";
import * as story from "../../examples/rpg/tests/story.ts";
import { BUTTONS } from "../../tools/emulator/buttons.ts";
import { GameBoyAdvance } from "../../tools/play/index.ts";
import { exampleRom } from "../support/example.ts";
import { seededIntegers } from "../support/wasm.ts";

const TIMEOUT = 900_000;
const CHAPTERS = [story.prepare, story.meetTheMole, story.fetchThePearl, story.reachTheSpring];

let rom: string;
let played: { log: string[]; missed: Player["missed"]; overflows: string[]; saves: Uint8Array[] };

beforeAll(async () => {
  rom = await exampleRom("rpg");
  const gba = await GameBoyAdvance.start(rom);
  try {
    const player = new Player(gba);
    const saves: Uint8Array[] = [];
    for (const chapter of CHAPTERS) {
      await chapter(player);
      await story.save(player);
      saves.push(gba.save);
    }
    await story.faceTheQueen(player, true);
    played = { log: gba.log, missed: player.missed, overflows: gba.overflows, saves };
  } finally {
    await gba.close();
  }
}, TIMEOUT);

async function resume(save: Uint8Array) {
  const gba = await GameBoyAdvance.start(rom, { save });
  onTestFinished(() => gba.close());
  const player = new Player(gba);
  await player.play("until Title, 4, 2 A, until Depth");
  await player.seeThrough();
  return { gba, player };
}

test("a player goes down through every cave, gives back the pearl and reaches the ending", () => {
  const depths = played.log.flatMap((line) => /^Depth (\d)/.exec(line)?.[1] ?? []);
  expect(depths.join("")).toBe("012023450");
  expect(played.log.filter((line) => line === "Battle won").length).toBeGreaterThan(12);
  expect(played.log.at(-1)).toBe("The End: friends");
});

test("no frame is missed, except behind a fade or to save, and no picture overflows", () => {
  expect(played.missed.filter(({ after }) => after !== "Saving")).toEqual([]);
  expect(played.overflows).toEqual([]);
});

test("from the last save, keeping the pearl leads to the other ending", { timeout: TIMEOUT }, async () => {
  const { gba, player } = await resume(played.saves[3]);
  await story.faceTheQueen(player, false);
  expect(gba.log.at(-1)).toBe("The End: foes");
});

test("the language that is chosen outlasts a power cycle", { timeout: TIMEOUT }, async () => {
  const gba = await GameBoyAdvance.start(rom);
  onTestFinished(() => gba.close());
  const menu = async () => {
    await gba.play("until Title, 10");
    return (await gba.screenshot()).pixels;
  };
  const english = await menu();
  await new Player(gba).choose(2, 1);
  await gba.runFrames(30);
  await gba.powerCycle();
  expect(Buffer.compare(await menu(), english)).not.toBe(0);
  await new Player(gba).choose(2, 1);
  await gba.runFrames(30);
  await gba.powerCycle();
  expect(Buffer.compare(await menu(), english)).toBe(0);
});

test.each([0, 1, 2, 3])(
  "a quarter of ten minutes of random input crashes nothing, from save %i",
  { timeout: TIMEOUT },
  async (index) => {
    const { gba, player } = await resume(played.saves[index]);
    if (index < 2) await story.goDown(player);
    const random = seededIntegers(index + 1);
    const chances: Record<string, number> = { A: 45, B: 15, Start: 4, Up: 25, Down: 25, Left: 25, Right: 25 };
    const steps: string[] = [];
    for (let frames = 0; frames < 9000;) {
      const length = random(1, 24);
      steps.push(`${length} ${BUTTONS.filter((button) => random(1, 100) <= (chances[button] ?? 5)).join("+")}`);
      frames += length;
    }
    // A crash or a fault would throw, and a hang would miss every frame.
    const { missedFrames } = await gba.play(steps.join("\n"));
    expect(missedFrames.length).toBeLessThan(90);
  },
);
