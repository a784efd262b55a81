import { expect, test } from "vitest";
import { runProgram } from "../support/rom.ts";

const COUNT = 1000;
const DEPTH = 100;
const each = (write: (index: number) => string, count = COUNT) =>
  Array.from({ length: count }, (_, index) => write(index));
const OPAQUE = "const seven = load<u16>(0x04000130) - 1016;";

test("a switch and a chain of else-ifs can be 1,000 long, and an expression 100 deep", async () => {
  const source = `${OPAQUE}
    function bySwitch(n: i32): i32 { switch (n) { ${each((index) => `case ${index}: return ${index * 3};`).join("\n")} } return -1; }
    function byChain(n: i32): i32 { let found = -1; ${each((index) => `if (n == ${index}) found = ${index * 5};`).join("\nelse ")} return found; }
    console.log(bySwitch(seven + 990), bySwitch(-seven), byChain(seven + 992), byChain(seven));
    console.log(${"(seven + ".repeat(DEPTH)}1${")".repeat(DEPTH)}, ${each(() => "seven").join(" + ")});
    console.log(${each((index) => `seven == ${DEPTH - index} ? "is ${DEPTH - index}" : `, DEPTH).join("")}"none");
    console.log(${"Math.max(1, ".repeat(DEPTH)}seven${")".repeat(DEPTH)}, ${"('a' + ".repeat(DEPTH)}seven${")".repeat(DEPTH)}.length);`;
  expect(await runProgram(source)).toEqual(["2991 -1 4995 35", "701 7000", "is 7", "7 101"]);
});

test.each([
  ["the game's", "abstract class Base { abstract update(): void; }"],
  ["the SDK's", 'import { Scene as Base } from "cartwright";'],
])("a class of %s can have 1,000 subclasses", async (_, base) => {
  const source = `${base} ${OPAQUE} let sum = 0;
    ${each((index) => `class Kind${index} extends Base { update(): void { sum += ${index}; } }`).join("\n")}
    const all: Base[] = [${each((index) => `new Kind${index}()`).join()}];
    for (const one of all) one.update();
    console.log(sum, all[seven] instanceof Kind7, all[seven] instanceof Kind8);`;
  expect(await runProgram(source)).toEqual(["499500 true false"]);
});
