import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { build } from "../../tools/build.ts";
import { profileCommand } from "../../tools/cli/profile-command.ts";
import { sourceName } from "../../tools/compiler/backend/names.ts";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { parseInputScript, playInputScript } from "../../tools/run/input-script.ts";
import { timingOf } from "../../tools/profile/figures.ts";
import { measure } from "../../tools/profile/measure.ts";
import { profileGame } from "../../tools/profile/profile-game.ts";
import { type Profile, functionCosts, listRuns, playedFrames } from "../../tools/profile/profile.ts";
import { reportPage } from "../../tools/profile/report.ts";
import { openProject } from "../../tools/project/project.ts";
import { findToolchain } from "../../tools/toolchain/arm-compiler.ts";
import { runInProcess } from "../play/command.ts";
import { buildProgram } from "../support/rom.ts";
import { scratchFolders } from "../support/scratch.ts";
import { hasChromium, useBrowser } from "../web/browser.ts";

const MAIN = `import { Button, Stopwatch, Ticker, input, screen } from "cartwright";
import { Mixer, stir } from "./部品 & co/parts";

const watch = new Stopwatch();
const ticker = new Ticker();
const order = new StaticArray<i32>(24);
let seed = 1;
let ticks = 0;

function twice(): void { seed = stir(stir(seed)); }
function tenTimes(): void { for (let i = 0; i < 10; i++) seed = stir(seed); }
function fibonacci(n: i32): i32 { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
function timed(): void { for (let i = 0; i < 500; i++) seed = seed * 5 + i; }
function explode(): void { for (let i = 0; i < 40000; i++) seed = seed / 3 + i * seed; }
class Shape { area(): i32 { return seed * 3; } }
class Ring extends Shape { area(): i32 { return seed * seed - 7; } }
class Blob extends Shape { area(): i32 { return fibonacci(seed & 1) + fibonacci(seed & 2); } }
const shapes: Shape[] = [new Shape(), new Ring(), new Blob()];
function measureAll(): void { for (const shape of shapes) seed += shape.area(); }
function onTick(): void { ticks++; }
function shuffle(): void {
  for (let i = 0; i < order.length; i++) order[i] = seed = Mixer.mix(fibonacci(i & 3), seed);
  order.sort((a: i32, b: i32): i32 => (a >> 8) - (b >> 8));
}

for (let i = 0; i < 70000; i++) seed = seed * 3 + i;
while (true) {
  if (input.justPressed(Button.Select)) {
    watch.start();
    timed();
    watch.stop();
    console.log(watch.cycles.toString());
    ticker.start(1000, onTick);
  }
  twice();
  tenTimes();
  shuffle();
  measureAll();
  if (input.justPressed(Button.A)) explode();
  if (input.justPressed(Button.B)) throw new Error("Lost after " + ticks.toString());
  screen.commit();
}
`;
const PARTS = `export function stir(value: i32): i32 {
  return (value ^ (value >>> 7)) * value + 12345;
}
export class Mixer {
  @inline static mix(a: i32, b: i32): i32 {
    return (b ^ (b << 5)) * b + a;
  }
}
`;
const SCRIPT = "20, 1 Select, 9, 1 A, 19";

const scratch = scratchFolders();
const root = scratch({ "src/main.ts": MAIN, "src/部品 & co/parts.ts": PARTS });
const steps = parseInputScript(SCRIPT);
let profile: Profile;
beforeAll(async () => void ({ profile } = await profileGame(openProject(root), { steps })));

const costIn = (frames: number[], name: string) => functionCosts(profile, frames).find((cost) => cost.name === name)!;
const missedFrames = () => playedFrames(profile).filter((index) => profile.frames[index].missed);

function pathsTo(name: string) {
  const { nodes, functions } = profile;
  const pathOf = (node: number): string[] =>
    node < 0 ? [] : [...pathOf(nodes[node].parent), functions[nodes[node].function].name];
  const paths = nodes.map((_, node) => pathOf(node)).filter((names) => names.at(-1) === name);
  return paths.map((names) => names.join(" > ")).sort();
}

describe("a profile", () => {
  test("accounts for exactly the busy cycles of the built ROM when it runs unobserved", async () => {
    const built = await build({ input: root });
    expect(built.cached).toBe(true);
    const gba = await Emulator.start(built.romPath);
    await playInputScript(gba, steps);
    await gba.close();
    const summed = profile.frames.map(({ spent, missed }) => ({
      busyCycles: spent.reduce((sum, value, index) => sum + (index % 2) * value, 0),
      missed,
    }));
    expect(summed).toEqual(gba.frames);
    const busy = playedFrames(profile).reduce((sum, index) => sum + gba.frames[index].busyCycles, 0);
    const costs = functionCosts(profile, playedFrames(profile));
    expect(costs.reduce((sum, { self }) => sum + self, 0)).toBe(busy);
    expect(
      ["(program)", "(interrupts)"].reduce((sum, name) => sum + costIn(playedFrames(profile), name).total, 0),
    ).toBe(busy);
  });

  test("agrees with the console's own timers", () => {
    const [{ frame, text }] = profile.log;
    const { total } = costIn([frame], "timed");
    // The timers also count a little of starting and stopping them.
    expect(Number(text) - total).toBeGreaterThan(0);
    expect(Number(text) - total).toBeLessThan(150);
    expect(total).toBeGreaterThan(3000);
  });

  test("puts inlined functions back under their callers", () => {
    expect(pathsTo("stir")).toEqual([
      "(program) > top level > tenTimes > stir",
      "(program) > top level > twice > stir",
    ]);
    expect(costIn([10], "stir")).toMatchObject({ file: "src/部品 & co/parts.ts", line: 1, origin: "game" });
    expect(costIn([10], "tenTimes").total / costIn([10], "twice").total).toBeGreaterThan(3);
    expect(pathsTo("Mixer.mix")).toEqual(["(program) > top level > shuffle > Mixer.mix"]);
    // An argument is worked out by the caller, and recursion is folded into the first call.
    expect(pathsTo("fibonacci")).toEqual([
      "(program) > top level > measureAll > Blob.area > fibonacci",
      "(program) > top level > shuffle > fibonacci",
    ]);
    for (const route of pathsTo("shuffle callback")) expect(route).toMatch(/shuffle > sort > .*callback$/);
    expect(costIn([10], "shuffle callback")).toMatchObject({ file: "src/main.ts", line: 23 });
  });

  test("shows a virtual call as a call of the method that it finds", () => {
    for (const name of ["Shape.area", "Ring.area", "Blob.area"]) {
      expect(pathsTo(name)).toEqual([`(program) > top level > measureAll > ${name}`]);
    }
  });

  test("shows a handler apart from what it interrupts", () => {
    expect(pathsTo("onTick")).toEqual([expect.stringMatching(/^\(interrupts\) > .*onTick$/)]);
  });

  test("does not take a frame for missed because a handler is running as it ends", async () => {
    // The ticker drifts against the frame, and its handler runs for about a fiftieth of the time.
    const long = await profileGame(openProject(root), { steps: parseInputScript("20, 1 Select, 200") });
    expect(playedFrames(long.profile).filter((index) => long.profile.frames[index].missed)).toEqual([]);
  });

  test("tells start-up from missed frames, and finds what made them late", () => {
    expect(profile.startUpFrames).toBeGreaterThan(2);
    expect(missedFrames()).toEqual([30, 31]);
    expect(functionCosts(profile, missedFrames())[0]).toMatchObject({ name: "explode", file: "src/main.ts", line: 14 });
    expect(costIn([10], "explode")).toBeUndefined();
  });
});

describe("the command", () => {
  test("prints the costliest functions and the missed frames, and writes the report", async () => {
    const { status, stdout } = await runInProcess(profileCommand, [root, "--input", SCRIPT]);
    expect(status).toBe(0);
    expect(stdout).toContain(`Missed  ${missedFrames().length} frames: ${listRuns(missedFrames(), 1)}\n`);
    expect(stdout).toMatch(/mean missed frame:\n.*\n.* explode +src\/main\.ts:14\n/);
    expect(stdout).toContain("Mostly under  (program) > top level > explode\n");
    expect(existsSync(path.join(root, "build", `${path.basename(root)}.profile.html`))).toBe(true);
  });

  test("lets --frames cut a script short or outlast it", async () => {
    for (const frames of [7, 70]) {
      const { profile: other } = await profileGame(openProject(root), { steps, frames });
      expect(other.frames.length).toBe(frames);
      expect(other.frames[6].busyCycles).toBe(profile.frames[6].busyCycles);
    }
  });

  test("reports the frames before a crash, and fails", async () => {
    const { status, stdout } = await runInProcess(profileCommand, [root, "--input", "15, 9 B", "--json"]);
    const result = JSON.parse(stdout);
    expect([status, result.ok, result.frames, result.frameTimes.length]).toEqual([1, false, 15, 15]);
    expect(result.diagnostics[0].message).toMatch(/crashed in frame 15: .*Lost after 0/);
    expect(result.diagnostics[0].location).toMatchObject({ file: path.join(root, "src/main.ts"), line: 40 });
    expect(result.functions).toContainEqual(expect.objectContaining({ name: "stir", selfCycles: expect.any(Number) }));
  });

  test("refuses what it cannot do before it builds", async () => {
    const lone = path.join(scratch({ "lone.ts": "not a program" }), "lone.ts");
    await expect(profileGame(openProject(lone), { steps, record: true })).rejects.toThrow("lone.ts is in none");
    await expect(profileGame(openProject(lone), { steps, frames: 36_001 })).rejects.toThrow("up to 36000 frames");
    await expect(runInProcess(profileCommand, [lone, "--out", lone])).rejects.toThrow("ends in .html");
    expect(readFileSync(lone, "utf8")).toBe("not a program");
  });
});

test("a game so large that it is compiled in parts is profiled alike", async () => {
  const { romPath, elfPath } = await buildProgram(MAIN, { files: { "部品 & co/parts.ts": PARTS }, largestWhole: 0 });
  expect(existsSync(path.join(path.dirname(elfPath), "game.c"))).toBe(false);
  const parted = (await measure({ romPath, elfPath, root }, findToolchain(), { steps })).profile;
  const [whole, parts] = [profile, parted].map((each) => functionCosts(each, playedFrames(each)));
  for (const name of ["tenTimes", "stir", "shuffle", "explode"]) {
    const [expected, actual] = [whole, parts].map((costs) => costs.find((cost) => cost.name === name)!);
    expect([actual.line, actual.total / expected.total]).toEqual([expected.line, expect.closeTo(1, 0.5)]);
  }
});

test("the worst frame starts the longest stall, however full the frames of a shorter one are", () => {
  const frames = Array.from("-.xxx..XX.x", (mark) => ({
    busyCycles: mark === "X" ? 280_900 : mark === "x" ? 280_890 : 1000,
    missed: /x/i.test(mark),
    spent: [],
  }));
  expect(timingOf({ ...profile, frames, startUpFrames: 1 })).toMatchObject({ worstFrame: 2, longestStall: 3 });
});

test.each([
  ["src/main/List<src/a/Body>#add", "List<Body>.add"],
  ["src/main/Body#get:speed", "Body.speed"],
  ["src/main/Body#set:speed", "Body.speed setter"],
  ["src/main/play:loop:loop", "play"],
  ["start:src/main~anonymous|2", "top level callback"],
  ["src/main/each<%28src/a/Body%2Ci32%29=>void>", "each<(Body,i32)=>void>"],
])("%s is called %s", (name, expected) => {
  const position = { file: { name: "src/main.ts", path: "", origin: "game" as const }, line: 1 };
  expect(sourceName({ name, position })).toBe(expected);
});

describe.skipIf(!hasChromium)("the report", () => {
  const browser = useBrowser();

  test("stands alone, shows what chosen frames spent their time on, and keeps names as text", async () => {
    const name = `</script><img src=x onerror="document.title='run'">`;
    const functions = profile.functions.map((source) => (source.name === "shuffle" ? { ...source, name } : source));
    const file = path.join(scratch(), "report.html");
    writeFileSync(file, await reportPage({ title: name, profile: { ...profile, functions }, errors: [name] }));
    const page = await browser.newPage();
    const requests: string[] = [];
    const errors: Error[] = [];
    page.on("request", (request) => requests.push(request.url())).on("pageerror", (error) => errors.push(error));
    await page.goto(pathToFileURL(file).href);
    const box = (text: string) => page.locator("#flames button", { hasText: text }).first();
    const firstRow = page.locator("#functions td").first();

    const shownOrigins = () => page.locator("#functions .name i").evaluateAll((all) => all.map((i) => i.className));
    await page.getByRole("button", { name: "Mean frame" }).waitFor();
    expect(new Set(await shownOrigins())).toEqual(new Set(["game"]));
    expect(await page.innerText("#errors")).toContain(name);
    await page.getByLabel("Only your code").uncheck();
    expect(await shownOrigins()).toContain("sdk");

    await page.getByRole("button", { name: "Missed frames" }).click();
    await page.getByRole("button", { name: "Self" }).click();
    expect(await firstRow.textContent()).toBe("explode");

    await page.locator("#plot").scrollIntoViewIfNeeded();
    const plot = (await page.locator("#plot").boundingBox())!;
    await page.mouse.click(plot.x + 44 + ((plot.width - 52) * 10.5) / profile.frames.length, plot.y + 80);
    await page.keyboard.press("ArrowRight");
    const busy = profile.frames[11].busyCycles.toLocaleString("en-US");
    expect(await page.locator("#chosen").textContent()).toContain(`Frame 11: ${busy} cycles`);
    expect(await box("explode").count()).toBe(0);

    await box("tenTimes").click();
    expect((await box("tenTimes").boundingBox())!.width).toBe((await page.locator("#flames").boundingBox())!.width);
    await box("All").click();
    expect(await box(name).count()).toBe(1);

    await page.locator("#filter").fill("onerror");
    expect(await page.locator("#functions .name").allTextContents()).toEqual([name]);
    expect([await page.title(), await page.locator("img").count()]).toEqual([`${name}: profile`, 0]);
    expect(requests.filter((url) => !url.startsWith("data:"))).toEqual([pathToFileURL(file).href]);
    expect(errors).toEqual([]);
  });
});
