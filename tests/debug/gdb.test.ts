import { existsSync, writeFileSync } from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { withLoopbackStub } from "../../tools/run/gdb-stub.ts";
import { thisMachine } from "../../tools/toolchain/machine.ts";
import { build } from "../../tools/build.ts";
import { scratchFolders } from "../support/scratch.ts";
import { MGBA, canDebug, debugSession } from "./stub.ts";

const MAIN = `import { Fixed, screen } from "cartwright";
import { Hero } from "./герой";

class Rules {
  static score: i32 = 0;
}
Rules.score += 7;
let score = 0;
let neverRead: i8 = 0;
let paused: boolean = false;
let VRAM: f32 = 0;
const hero = new Hero();

/** @iwram */
function sum(count: i32, step: i32): i32 {
  let total = 0;
  for (let index = 0; index < count; index++) {
    total += index * step;
  }
  return total;
}

/** @rom */
function update(frame: i32): void {
  const int = sum(frame + 3, frame - 2);
  const speed: Fixed = Fixed.from(frame) + 1.5;
  const счёт: i64 = i64(int) << 32;
  score += int;
  neverRead = i8(int);
  paused = счёт < 0;
  VRAM += 0.5;
  hero.move(speed);
  console.log(\`\${score} \${paused} \${VRAM > 0}\`);
}

for (let frame = 0; ; frame++) {
  update(frame);
  screen.commit();
}
`;
const HERO = `import { Fixed } from "cartwright";

class Actor {
  alive: boolean = true;
  x: Fixed = 0;
}

export class Hero extends Actor {
  name: string = "Pip";
  trail: i16[] = [-7];
  leader: Hero | null = null;

  move(distance: Fixed): void {
    this.x += distance;
    this.trail.push(i16(Fixed.floor(this.x)));
    console.log(this.name);
  }
}
`;

const lineOf = (text: string, source = MAIN) => source.split("\n").findIndex((line) => line.includes(text)) + 1;
const FIRST = lineOf("const int");

/** Each command, under the name by which the tests ask for its answer. */
const SESSION = {
  breakInRom: `tbreak main.ts:${FIRST}`,
  breakInIwram: `break main.ts:${lineOf("total +=")}`,
  stopInRom: "continue",
  romState: 'printf "%x %d", (int) $pc >> 24, ($cpsr & 0x20) != 0',
  stopInIwram: "continue",
  iwramState: 'printf "%x %d", (int) $pc >> 24, ($cpsr & 0x20) != 0',
  backtrace: "backtrace",
  twoLapsOn: "continue 2",
  loopLocals: "info locals",
  clear: "delete",
  finish: "finish",
  ...Object.fromEntries(Array.from({ length: 7 }, (_, index) => [`next${index}`, "next"])),
  locals: "info locals",
  globals: 'printf "%d %d %d %d %.1f", Rules_score, score, neverRead, paused, VRAM',
  step: "step",
  breakInHero: `tbreak герой.ts:${lineOf("console.log", HERO)}`,
  stopInHero: "continue",
  self: "print *this",
  elements: "print *hero.trail.dataStart@hero.trail.length_",
  assign: "set variable score = 100",
  breakNextFrame: `tbreak main.ts:${lineOf("neverRead = i8")}`,
  stopNextFrame: "continue",
  changed: "print score",
};

const LOOPBACK = "0100007F";
const QT = "/usr/games/mgba-qt";

describe.skipIf(!canDebug)("GDB against mGBA's stub (needs gdb-multiarch and mgba)", () => {
  let said: Record<string, string>;
  let printed: string;
  let root: string;
  let romPath: string;
  let addresses: string[];

  beforeAll(async () => {
    root = scratchFolders()({ "src/main.ts": MAIN, "src/герой.ts": HERO });
    ({ romPath } = await build({ input: root, debug: true }));
    const session = await debugSession(romPath, Object.values(SESSION));
    said = Object.fromEntries(Object.keys(SESSION).map((name, index) => [name, session.answers[index]]));
    ({ printed, addresses } = session);
  }, 400_000);

  test("run --gdb prints the line that the templates' task waits for", () => {
    expect(printed).toContain("Waiting for a debugger on port 2345");
  });

  test("shows the lines and variables of a closure, a generator and an async function", async () => {
    const source = `function scaled(factor: i32) {
      return (value: i32) => {
        const product = value * factor;
        console.log(product);
      };
    }
    function* count(limit: i32) {
      for (let turn = 0; turn < limit; turn++) {
        yield turn;
        console.log(turn);
      }
    }
    async function later(amount: i32) {
      const doubled = (await Promise.resolve(amount)) * 2;
      console.log(doubled);
    }
    const seven = load<u16>(0x04000130) - 1016;
    for (const scale of [scaled(seven)]) scale(seven - 1);
    for (const turn of count(seven)) console.log(turn);
    void later(seven);`;
    const built = await build({ input: scratchFolders()({ "src/main.ts": source }), debug: true });
    const stops = [
      [4, "value, factor, product"],
      [10, "turn, limit, turn"],
      [15, "doubled, doubled, doubled"],
    ].flatMap(([line, names]) => [`tbreak main.ts:${line}`, "continue", `printf "%d %d %d", ${names}`]);
    const { answers } = await debugSession(built.romPath, stops);
    expect([answers[2], answers[5], answers[8]]).toEqual(["6 7 42", "0 7 0", "14 14 14"]);
    expect([answers[1], answers[4], answers[7]]).toEqual(
      [/scaled.*main.ts:4/s, /count.*main.ts:10/s, /later.*main.ts:15/s].map((stop) => expect.stringMatching(stop)),
    );
  });

  test("the stub listens on loopback alone", () => {
    expect(addresses).toEqual([LOOPBACK]);
  });

  test.skipIf(!existsSync(QT))("so does that of the Qt build (needs mgba-qt)", async () => {
    const session = await debugSession(romPath, ["print 6 * 7"], QT);
    expect(session).toMatchObject({ addresses: [LOOPBACK], answers: ["$1 = 42"] });
  });

  test.each([
    ["exec", true],
    ["unset LD_PRELOAD; exec", false],
    ["env -u LD_PRELOAD", false],
  ])("a launcher that says `%s mgba` is used: %s", async (prefix, isUsed) => {
    const program = path.join(root, "launcher");
    writeFileSync(program, `#!/bin/bash\n${prefix} ${MGBA} "$@"\nexit 0\n`, { mode: 0o755 });
    const used = withLoopbackStub({ program, isFlatpak: false }, root, thisMachine(), () => Promise.resolve("used"));
    expect(await used.catch(String)).toContain(isUsed ? "used" : "keeps its GDB stub off the network");
  });

  test("stops at a line of Thumb code in ROM, and shows its source", () => {
    expect(said.stopInRom).toContain(`${path.join(root, "src/main.ts")}:${FIRST}\n${FIRST}\t  const int = sum(`);
    expect(said.romState).toBe("8 1");
  });

  test("stops at a line of ARM code in IWRAM, which was not yet there when the breakpoint was set", () => {
    expect(said.stopInIwram).toContain("total += index * step;");
    expect(said.iwramState).toBe("3 0");
  });

  test("a backtrace has the source's functions, arguments and lines, and ends cleanly", () => {
    const frames = said.backtrace.replaceAll(/0x\w+ in |=\w+@entry/g, "").replaceAll(`${root}/src/`, "");
    expect(frames.split("\n")).toEqual([
      `#0  main__sum (count=3, step=-2) at main.ts:${lineOf("total +=")}`,
      `#1  main__update (frame=0) at main.ts:${FIRST}`,
      `#2  main__top_level () at main.ts:${lineOf("update(frame);")}`,
      "#3  main () at main.ts:1",
    ]);
  });

  test("next visits each line in order, and step enters a method in another file", () => {
    const steps = Array.from({ length: 7 }, (_, index) => index);
    expect(steps.map((index) => parseInt(said[`next${index}`]))).toEqual(steps.map((index) => FIRST + 1 + index));
    expect(said.step).toMatch(/Hero_move \(.*distance=(distance@entry=)?384\) at .*герой\.ts/);
  });

  test("locals and globals have their names and types, even where C has a use for the name", () => {
    expect(said.loopLocals.split("\n")).toEqual(expect.arrayContaining(["total = -2", "index = 2"]));
    const locals = ["int_ = -6", "speed = 384", `счёт = ${-6 * 2 ** 32}`];
    expect(said.locals.split("\n")).toEqual(expect.arrayContaining(locals));
    expect(said.locals).not.toMatch(/^(var_|bytes)/m);
    expect(said.globals).toBe("7 -6 -6 1 0.5");
  });

  test("an object shows its fields, inherited ones too, and an array its elements", () => {
    expect(said.self).toMatch(/\{alive = true, x = 384, name = .* u"Pip.*, trail = 0x\w+.*, leader = 0x0\}/);
    expect(said.elements).toMatch(/= \{-7, 1\}$/);
  });

  test("the game goes on with a global that the debugger has changed", () => {
    // The second frame's sum is (0 + 1 + 2 + 3) * -1.
    expect(said.changed).toMatch(/= 94$/);
  });
});
