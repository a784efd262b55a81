import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { testCommand } from "../../tools/cli/test-command.ts";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { GameBoyAdvance } from "../../tools/play/index.ts";
import { playTestOf } from "../../tools/web/page/dev/recording.ts";
import { Sessions } from "../../tools/web/page/dev/sessions.ts";
import { runInProcess } from "../play/command.ts";
import { buildProgram } from "../support/rom.ts";
import { scratchFolders } from "../support/scratch.ts";
import { switchOn } from "./console.ts";

const scratch = scratchFolders();

const game = (heroFields: string, loadingFrames: number) => `
import { Button, Fixed, input, resume, screen } from "cartwright";
import { VCOUNT } from "cartwright/hardware";
class Purse { coins: u8 = 0; }
class Hero { ${heroFields} isHurt: bool = false; name: string = "Ada"; }
const SAVE = 0x0e000000;
const purse = new Purse();
resume.keep(purse);
function play(level: i32): void {
  for (let frame = 0; frame < ${loadingFrames}; frame++) { while (VCOUNT.read() != 10) {} while (VCOUNT.read() == 10) {} }
  const hero = new Hero();
  resume.at(level).keep(hero);
  do {
    hero.x += hero.speed * input.x;
    if (input.justPressed(Button.B)) { purse.coins++; hero.isHurt = true; store<u8>(SAVE, purse.coins); }
    if (input.justPressed(Button.A)) {
      console.log(\`level \${level} x \${hero.x} speed \${hero.speed} hurt \${hero.isHurt} coins \${purse.coins} "\${load<u8>(SAVE)}"\`);
    }
    screen.commit();
  } while (!input.justPressed(Button.Start));
}
for (let level = max(resume.level, 0); ; level++) play(level);`;
const [FIRST, EDITED] = [
  game("x: i32 = 10; speed: i32 = 2;", 2),
  game("added: f64 = 1; speed: i32 = 3; x: Fixed = 0;", 9),
];

let first: Uint8Array;
let edited: Uint8Array;
beforeAll(async () => {
  first = (await buildProgram(FIRST, { dev: true })).rom;
  edited = (await buildProgram(EDITED, { dev: true })).rom;
});

type Running = Awaited<ReturnType<typeof switchOn>>;

function report({ run, log }: Running) {
  run(20);
  run(2, "A");
  run(2);
  return log.at(-1)!.replace(/ "\d+"$/, "");
}

function playIntoSecondLevel({ run }: Running) {
  run(20);
  run(2, "B");
  run(2, "Start");
  run(20);
  run(5, "Right");
}

describe("resume", () => {
  test("puts back the level and what play has changed, by name, and lets an edit show", async () => {
    const sessions = new Sessions();
    const before = await switchOn(sessions, first);
    playIntoSecondLevel(before);
    expect(report(before)).toBe("level 1 x 20 speed 2 hurt false coins 1");

    // A build that is replaced before it has started passes the place on.
    await switchOn(sessions, first);
    const after = await switchOn(sessions, edited);
    expect(report(after)).toBe("level 1 x 20 speed 3 hurt false coins 1");
    expect(after.log).toHaveLength(1);
    after.run(2, "B");

    const again = await switchOn(sessions, first);
    expect(report(again)).toBe("level 1 x 20 speed 2 hurt true coins 2");
    again.run(2, "Start");
    expect(report(again)).toBe("level 2 x 10 speed 2 hurt false coins 2");

    sessions.startNextWith("power-on");
    expect(report(await switchOn(sessions, first))).toBe("level 0 x 10 speed 2 hurt false coins 0");
  });

  test("costs a release build nothing", async () => {
    const without = FIRST.replace("resume.keep(purse);", "")
      .replace("resume.at(level).keep(hero);", "")
      .replace("max(resume.level, 0)", "0")
      .replace("resume, ", "");
    const [plain, kept] = [await buildProgram(without), await buildProgram(FIRST)];
    expect(kept.rom.length).toBe(plain.rom.length);
    const plays = [plain, kept].map(async ({ romPath }) => {
      const gba = await Emulator.start(romPath);
      onTestFinished(() => gba.close());
      return (await gba.runFrames(10)).map(({ busyCycles }) => busyCycles);
    });
    expect(await plays[1]).toEqual(await plays[0]);
  });
});

test("a rewind goes back about three seconds, with the place that a reload would keep", async () => {
  const sessions = new Sessions();
  const running = await switchOn(sessions, first);
  running.run(20);
  running.run(10, "Right");
  running.run(230);
  running.run(2, "Start");
  running.run(20);
  expect(running.session.rewind()).toBe(60);
  expect(report(running)).toBe("level 0 x 30 speed 2 hurt false coins 0");
  expect(report(await switchOn(sessions, first))).toBe("level 0 x 30 speed 2 hurt false coins 0");
});

test("a recording, less what was rewound, replays on a build that loads more slowly, and passes as a test", async () => {
  const sessions = new Sessions();
  sessions.startNextWith("record");
  expect(sessions.usesStoredSave).toBe(false);
  const recorded = await switchOn(sessions, first);
  playIntoSecondLevel(recorded);
  recorded.run(200);
  recorded.run(2, "B");
  report(recorded);
  recorded.session.rewind();
  report(recorded);
  sessions.stopTape();
  expect(sessions.recording!.log).toEqual(['level 1 x 20 speed 2 hurt false coins 1 "1"']);

  sessions.startNextWith("replay");
  for (const [rom, line] of [
    [first, 'level 1 x 20 speed 2 hurt false coins 1 "1"'],
    [edited, 'level 1 x 15 speed 3 hurt false coins 1 "1"'],
  ] as const) {
    const replayed = await switchOn(sessions, rom);
    replayed.run(sessions.recording!.frames.length, "Left");
    replayed.run(40);
    expect(replayed.log).toEqual([line]);
  }

  const slower = game("x: i32 = 10; speed: i32 = 2;", 30);
  const root = scratch({ "src/main.ts": slower, "tests/recording.play.ts": playTestOf(sessions.recording!) });
  const { stdout } = await runInProcess(testCommand, [root, "--json", "--update"]);
  expect(JSON.parse(stdout)).toMatchObject({ passed: 1, failed: 0 });
});

test.each([false, true])("a play test reads exported variables (debug: %s)", async (debug) => {
  const { romPath } = await buildProgram(
    `import { Fixed, input, screen } from "cartwright";
export { depth as level } from "./other";
class Enemy { x: Fixed = -1.5; health: i8 = -3; next: Enemy | null = null; name: string = "Ёж"; }
export let score = 0;
export let isOver: bool = false;
export const SPEED: f64 = 0.1;
export const big: i64 = <i64>1 << 60;
export const enemies: Enemy[] = [];
export const bytes = new Uint16Array(2);
export const table: StaticArray<bool> = [true, false];
export const seen = new Set<i32>();
export let boss: Enemy | null = null;
enemies.push(new Enemy());
enemies[0].next = enemies[0];
seen.add(4);
while (true) {
  score += input.x;
  isOver = score > 2;
  bytes[1] = <u16>score;
  screen.commit();
}`,
    { debug, files: { "other.ts": "export let depth: u32 = 4_000_000_000;" } },
  );
  const gba = await GameBoyAdvance.start(romPath);
  onTestFinished(() => gba.close());
  await gba.play("5, 3 Right, 2");
  const paths =
    "score isOver SPEED big level bytes table seen.size boss enemies.length enemies[0].next.x enemies[0].name";
  const values = [];
  for (const each of paths.split(" ")) values.push(await gba.read(each));
  expect(values).toEqual([3, true, 0.1, 2n ** 60n, 4e9, [0, 3], [true, false], 1, null, 1, -1.5, "Ёж"]);
  const enemy = await gba.read<{ next: unknown }>("enemies[0]");
  expect(enemy).toEqual({ x: -1.5, health: -3, next: enemy, name: "Ёж" });

  await expect(gba.read("scroe")).rejects.toThrow('Did you mean "score"?');
  await expect(gba.read("hero")).rejects.toThrow("Export it from src/main.ts");
  await expect(gba.read("boss.x")).rejects.toThrow('boss is null, and has no "x"');
  await expect(gba.read("enemies[1]")).rejects.toThrow('enemies has 1 elements, and no "1"');
  await expect(gba.read("enemies[0].helth")).rejects.toThrow('Did you mean "health"?');
});
