import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { PNG } from "pngjs";
import { afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { readWav } from "../../tools/assets/importers/sound/wav.ts";
import { build } from "../../tools/build.ts";
import { runCommand } from "../../tools/cli/run-command.ts";
import * as play from "../../tools/play/index.ts";
import { openRom } from "../../tools/run/open-rom.ts";
import { smallRom } from "../ship/roms.ts";
import { scratchFolders, writeFiles } from "../support/scratch.ts";
import { runInProcess } from "./command.ts";
import { decodeGif } from "./decode-gif.ts";

const GAME = `import { Button, SaveFile, input, screen, tones } from "cartwright";
class Progress { starts = 0; }
const saves = new SaveFile<Progress>("run", 1);
const progress = saves.load() ?? new Progress();
progress.starts++;
saves.save(progress);
function explode(lives: i32): void {
  assert(lives > 9, "boom");
}
let work = 0;
screen.commit();
console.log("start " + progress.starts);
while (true) {
  screen.backdrop = input.held(Button.Right) ? 0xff0000 : 0x0000ff;
  if (input.justPressed(Button.A)) console.warn("A" + (input.held(Button.Right) ? "+Right" : ""));
  if (input.justPressed(Button.R)) tones.square1.sweep(440, 440, 200);
  if (input.justPressed(Button.B)) explode(progress.starts);
  if (input.justPressed(Button.L)) store<u8>(0x05000010, 1);
  if (input.justPressed(Button.Up)) for (let i = 0; i < 9000; i++) work += i.toString().length;
  if (work == 1) console.log("never");
  screen.commit();
}
`;

const root = scratchFolders()({ "src/main.ts": GAME });
const at = (name: string) => path.join(root, name);
const rom = at("build/игра.gba");
const run = (...args: string[]) => runInProcess(runCommand, [root, "--debug", "--headless", ...args]);
const colorOf = (png: string) => PNG.sync.read(readFileSync(png)).data.readUIntBE(0, 3);

beforeAll(() => build({ input: root, out: rom, debug: true }));
afterEach(() => vi.unstubAllEnvs());

describe("run --headless", () => {
  test("plays a script, prints the log, and records", async () => {
    const files = ["--screenshot", at("out/a.png"), "--gif", at("out/a.gif"), "--wav", at("out/a.wav")];
    const { status, stdout, stderr } = await run("--input", "until start, 60 R, 60 Right+A", ...files);
    expect([status, stdout]).toEqual([0, "start 1\nwarning: A+Right\n"]);
    const seconds = Number(/Ran (\d+) frames; after starting up, the game missed none/.exec(stderr)![1]) / 59.7275;
    expect(colorOf(at("out/a.png"))).toBe(0xff0000);

    const pictures = decodeGif(readFileSync(at("out/a.gif")));
    expect(pictures.slice(-2).map(({ pixels }) => pixels.readUIntBE(0, 3))).toEqual([0x0000ff, 0xff0000]);
    expect(pictures.reduce((sum, { delay }) => sum + delay, 0) / 100).toBeCloseTo(seconds, 1);

    const { rate, channels } = readWav(readFileSync(at("out/a.wav")), "a.wav", (problem) =>
      expect.fail(problem.message),
    );
    expect([rate, channels.length]).toEqual([32768, 2]);
    expect(channels[0].length / rate).toBeCloseTo(seconds, 1);
    const second = channels[0].slice(-rate);
    const middle = second.reduce((sum, sample) => sum + sample) / rate;
    const cycles = second.filter((sample, i) => sample > middle && second[i - 1] <= middle).length;
    expect(Math.abs(cycles - 440)).toBeLessThan(3);
  });

  test("--frames cuts a script short, or runs on after it", async () => {
    const frames = async (...args: string[]) => JSON.parse((await run("--json", ...args)).stdout).frames;
    expect(await frames("--frames", "20", "--input", "until never")).toBe(20);
    expect(await frames("--frames", "20", "--input", "5 A")).toBe(20);
    expect(await frames("--input", "5 A, 2")).toBe(7);
  });

  test("a crash fails, with its line, its callers and the picture before it", async () => {
    const { status, stderr } = await run("--input", "until start, 9 Right, 9 Right+B", "--screenshot", at("crash.png"));
    expect(status).toBe(1);
    expect(stderr).toMatch(/crashed in frame \d+: Assertion failed: boom\n\n.*main\.ts:8 \(explode\)\n.*assert\(lives/);
    expect(stderr).toMatch(/called from src.main\.ts:17/);
    expect(colorOf(at("crash.png"))).toBe(0xff0000);
  });

  test("a fault in a ready-made ROM gets its line from the ELF file beside it", async () => {
    const args = [rom, "--headless", "--json", "--input", "until start, 9 L", "--wav", at("fault.wav")];
    const { status, stdout } = await runInProcess(runCommand, args);
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      ok: false,
      fault: { kind: "video-byte-store", address: 0x05000010 },
      diagnostics: [{ location: { file: at("src/main.ts"), line: 18 } }],
      log: [{ level: "info", text: "start 1" }],
      wavPath: at("fault.wav"),
      missedFrames: [],
    });
    expect(existsSync(at("fault.wav"))).toBe(true);
  });

  test("an ELF file of another build is not believed, however new it is", async () => {
    const [elf, image] = [readFileSync(at("build/игра.elf")), readFileSync(rom)];
    const elfPathWith = async (elfBytes: Buffer, romBytes: Buffer) => {
      writeFiles(root, { "pair.gba": romBytes, "pair.elf": elfBytes });
      return (await openRom(at("pair.gba"))).elfPath;
    };
    expect(await elfPathWith(elf, image)).toBe(at("pair.elf"));
    expect(await elfPathWith(elf.subarray(0, 60), image)).toBeUndefined();
    image[5000] ^= 1;
    expect(await elfPathWith(elf, image)).toBeUndefined();
  });

  test.each([
    [["--gif", "game.gba"], "ends in .gif"],
    [["--gif", "a.gif", "--input", "36001"], "may last 36000 frames"],
    [["--save", at("none.sav")], "does not exist"],
    [["--save", root], "is not a file"],
    [["--gdb"], "needs mGBA's window"],
  ])("refuses %j", async (args, message) => {
    await expect(run(...args)).rejects.toThrow(message);
  });

  test("starts a multiboot image, from RAM", async () => {
    const image = smallRom();
    // A branch to code that turns interrupts off and spins, beside an address in RAM.
    image.writeUInt32LE(0xea00000e, 0xc0);
    [0xe321f09f, 0xeafffffe, 0x02000100].forEach((word, index) => image.writeUInt32LE(word, 0x100 + 4 * index));
    writeFileSync(at("image.gba"), image);
    const { status, stderr } = await runInProcess(runCommand, [at("image.gba"), "--headless", "--frames", "2"]);
    expect([status, stderr]).toEqual([
      0,
      "Emulator: libmgba, with the strict checks\nRan 2 frames; the game did not wait for any of them\n",
    ]);
  });

  test("refuses what is no ROM", async () => {
    writeFileSync(at("page.gba"), "<html>".repeat(100));
    await expect(runInProcess(runCommand, [at("page.gba"), "--headless"])).rejects.toThrow("would not boot");
  });
});

describe("run", () => {
  test("asks for --headless where an option needs it", async () => {
    await expect(runInProcess(runCommand, [rom, "--frames", "3"])).rejects.toThrow("--frames is for a run with no");
  });

  test("--gdb hands mGBA a debug ROM, and reports how it ended", async () => {
    const script = `#!/bin/sh\n[ "$1" = --version ] && exec /bin/echo mgba 0.10.1\nprintf '%s\\n' "$@" > "$0.args"\nexit $STATUS\n`;
    writeFileSync(at("stand-in"), script, { mode: 0o755 });
    vi.stubEnv("CARTWRIGHT_MGBA", at("stand-in"));
    const { status, stdout } = await runInProcess(runCommand, [root, "--gdb"]);
    expect([status, stdout]).toEqual([0, expect.stringContaining("Waiting for a debugger on port 2345")]);
    const args = readFileSync(at("stand-in.args"), "utf8").trim().split("\n");
    expect(args).toContain("--gdb");
    expect(readFileSync(args.at(-1)!).equals(readFileSync(rom))).toBe(true);
    vi.stubEnv("STATUS", "3");
    await expect(runInProcess(runCommand, [rom])).rejects.toThrow("mGBA ended with status 3");
  });
});

describe("cartwright/play, from Vitest", () => {
  async function start(options?: { save: Uint8Array }) {
    const gba = await play.GameBoyAdvance.start(rom, options);
    return { gba, line: await gba.runUntilLog(/^start/g) };
  }

  test("holds, presses and releases buttons, and counts missed frames", async () => {
    const { gba } = await start();
    gba.hold("Right");
    await gba.press("A");
    expect((await gba.screenshot()).pixel(0, 0)).toBe(0xff0000);
    gba.release("Right");
    await gba.press("A");
    expect(gba.log).toEqual(["start 1", "A+Right", "A"]);
    expect(await gba.play("3 A, 3")).toEqual({ log: ["A"], missedFrames: [] });
    const first = gba.frame;
    expect((await gba.play("3 Up")).missedFrames).toEqual([first, first + 1, first + 2]);
    await gba.close();
  });

  test("keeps the save through a power cycle, and for another console", async () => {
    const { gba } = await start();
    await gba.powerCycle();
    expect([gba.frame, await gba.runUntilLog("start")]).toEqual([0, "start 2"]);
    const other = await start({ save: gba.save });
    expect(other.line).toBe("start 3");
    writeFileSync(at("a.sav"), other.gba.save);
    expect((await run("--save", at("a.sav"), "--input", "until start")).stdout).toBe("start 4\n");
    expect(readFileSync(at("a.sav")).equals(other.gba.save)).toBe(true);
    await Promise.all([gba.close(), other.gba.close()]);
  });

  test("a crash rejects every call until the next power cycle", async () => {
    const { gba } = await start();
    await expect(gba.play("9, 3 B")).rejects.toThrow(/Assertion failed: boom[^]*main\.ts:8/);
    await expect(gba.runFrames(1)).rejects.toThrow("boom");
    expect((await gba.screenshot()).pixel(0, 0)).toBe(0x0000ff);
    await gba.powerCycle();
    expect(await gba.runUntilLog("start")).toBe("start 2");
    await gba.close();
  });

  test("explains misuse", async () => {
    const { gba } = await start();
    expect(() => gba.hold("right" as "Right")).toThrow('Did you mean "Right"?');
    await expect(gba.runFrames(1.5)).rejects.toThrow("whole number");
    await expect(gba.runUntilLog("start", 5)).rejects.toThrow(/No new log line started with "start" in 5[^]*start 1/);
    const running = gba.runFrames(1);
    await expect(gba.screenshot()).rejects.toThrow("Put `await`");
    await running;
    expect(() => play.test("a", () => {})).toThrow("run by `cartwright test`");
    expect(() => play.expect(running)).toThrow("given a promise");
    expect(() => play.expect("3").not.toBeLessThan(2)).toThrow("needs a number");
    await gba.close();
  });

  test.each<[keyof ReturnType<typeof play.expect>, unknown, unknown, ...unknown[]]>([
    ["toBe", 1, [1], 1],
    ["toEqual", [{ a: 1 }], [{ a: 2 }], [{ a: 1 }]],
    ["toBeGreaterThan", 2, 1, 1],
    ["toBeGreaterThanOrEqual", 1, 0, 1],
    ["toBeLessThan", 0, 1, 1],
    ["toBeLessThanOrEqual", 1, 2, 1],
    ["toBeCloseTo", 1.004, 1.006, 1],
    ["toContain", ["ab"], ["abc"], "ab"],
    ["toContain", "cabd", "a b", "ab"],
    ["toMatch", "a1", "ab", /\d/],
    ["toBeNull", null, undefined],
    ["toBeUndefined", undefined, null],
    ["toBeDefined", null, undefined],
    ["toBeTruthy", 1, 0],
    ["toBeFalsy", "", "a"],
  ])("%s takes %j and not %j", (name, good, bad, ...args) => {
    const check = (checks: object) => () => (checks as Record<string, (...args: unknown[]) => void>)[name](...args);
    expect(check(play.expect(good))).not.toThrow();
    expect(check(play.expect(bad).not)).not.toThrow();
    expect(check(play.expect(bad))).toThrow(`${name} failed`);
    expect(check(play.expect(good).not)).toThrow(`not.${name} failed`);
  });
});
