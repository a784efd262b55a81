import { expect, test } from "cartwright/test";
import { ATTACK, damageOf } from "./actions";
import { Hero } from "./heroes";
import { Monster } from "./monsters";

test("a great deal of experience brings several levels, and their skills", () => {
  const rowan = new Hero("rowan");
  expect(rowan.learn(14)).toBe(false);
  expect(rowan.learn(40)).toBe(true);
  expect([rowan.level, rowan.experience, rowan.health]).toEqual([3, 4, 42]);
  expect(rowan.skills.map(({ name }) => name)).toEqual(["Toll", "Cleave"]);
});

test("a weapon adds to a blow, and a shell takes from it", () => {
  const rowan = new Hero("rowan");
  expect(damageOf(ATTACK.effect, rowan, new Monster("crab"))).toBe(1);
  rowan.gear.weapon = "sword";
  expect(damageOf(ATTACK.effect, rowan, new Monster("crab"))).toBe(8);
});
