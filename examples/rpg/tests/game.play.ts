import { expect, test } from "cartwright/play";
import { Player } from "./player.ts";
import { faceTheQueen, fetchThePearl, meetTheMole, prepare, reachTheSpring } from "./story.ts";

test("the pearl can be found and given back, without a missed frame", async (gba) => {
  const player = new Player(gba);
  for (const chapter of [prepare, meetTheMole, fetchThePearl, reachTheSpring]) await chapter(player);
  await faceTheQueen(player, true);
  expect(gba.log).toContain("The End: friends");
  expect(player.missed).toEqual([]);
});

test("Start skips the opening, but not its question", async (gba) => {
  await gba.play("until Title, 4, 2 A, until Depth, 40, 2 Start");
  await gba.play("100, 2 Down, 2, 2 A, 4, 2 Start, 30");
  expect(await gba.read("progress.gold")).toBe(65);
  expect(await gba.read("progress.party[1].id")).toBe("pim");
  expect(await gba.read("field.busy")).toBe(false);
});
