import { expect, test } from "vitest";
import { runProgram } from "../support/rom.ts";

const WRAPS = "const other = Uint16Array.wrap(new ArrayBuffer(8)); console.debug(other.length);";

// Each is a program of its own, since what one shares would hide what another fails to.
test.each([
  ["an element, once a buffer is wrapped", `const a = new Uint8Array(4); ${WRAPS}`, "a[0] = 1", "a[0] == 0"],
  ["the library's store, by an element", "const a = [0, 0, 0, 5];", "a.reverse()", "a[0] == 0"],
  ["a filled array", "const a = new Uint8Array(64);", "a.fill(1)", "a[9] == 0"],
  ["an element, by the library's load", "const a = new Int32Array(4);", "a[2] = 1", "!a.includes(1)"],
  ["a Map's value", "const a = new Map<i32, i32>(); a.set(1, 0);", "a.set(1, 1)", "a.get(1) == 0"],
  [
    "a raw store, by a field",
    "class A { x: i32 = 0; } const a = new A();",
    "store<i32>(changetype<usize>(a), 1)",
    "a.x == 0",
  ],
])("a loop sees a handler write %s", async (_, declarations, write, isWaiting) => {
  const source = `import { Ticker } from "cartwright";
    ${declarations}
    let ticks = 0;
    new Ticker().start(100, () => { if (++ticks == 3) ${write}; });
    while (${isWaiting}) {}
    console.log("woke");`;
  expect(await runProgram(source, { maxFrames: 30 })).toContain("woke");
});

test("a handler sees what a loop writes through the library", async () => {
  const source = `import { Ticker } from "cartwright";
    const bytes = new Uint8Array(4);
    const view = new DataView(bytes.buffer);
    let seen = false;
    new Ticker().start(100, () => { seen = bytes[0] != 0; });
    for (let turn = 0; !seen; turn++) view.setUint8(0, <u8>(turn | 1));
    console.log("seen");`;
  expect(await runProgram(source, { maxFrames: 30 })).toEqual(["seen"]);
});
