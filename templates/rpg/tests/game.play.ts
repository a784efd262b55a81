import { expect, test } from "cartwright/play";

test("the gold in the chest pays for a night at the inn", async (gba) => {
  // Each step is a number of frames, and the buttons to hold for them. A tile takes 16.
  await gba.play("30, 2 Start, 4");
  const toChest = await gba.play("64 Down, 80 Right, 2 Right, 2 A, 40, 2 A, 2");
  expect(await gba.read("progress.gold")).toBe(55);

  const toInn = await gba.play("80 Left, 80 Up, 48 Left, 20 Up, 2 A, 40, 2 A, until Night");
  expect(await gba.read("progress.gold")).toBe(35);
  expect([...toChest.missedFrames, ...toInn.missedFrames]).toEqual([]);
});
