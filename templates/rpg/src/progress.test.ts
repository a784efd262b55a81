import { expect, test } from "cartwright/test";
import { Progress } from "./progress";

test("no one pays more than they have", () => {
  const progress = new Progress();
  expect(progress.pay(6)).toBe(false);
  expect(progress.pay(5)).toBe(true);
  expect(progress.gold).toBe(0);
});
