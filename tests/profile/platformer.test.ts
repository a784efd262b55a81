// A whole game, built once with a recording and once without, for both `profile --record` and `size`.
import { execFileSync } from "node:child_process";
import { cpSync, statSync } from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { type BuildResult, build } from "../../tools/build.ts";
import { sizeCommand } from "../../tools/cli/size-command.ts";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { parseInputScript } from "../../tools/run/input-script.ts";
import { type ProfiledGame, profileGame } from "../../tools/profile/profile-game.ts";
import { meanCycles, playedFrames } from "../../tools/profile/profile.ts";
import { openProject } from "../../tools/project/project.ts";
import type { Sizes } from "../../tools/size/sizes.ts";
import { findToolchain } from "../../tools/toolchain/arm-compiler.ts";
import { runInProcess } from "../play/command.ts";
import { scratchFolders } from "../support/scratch.ts";

const root = scratchFolders()();
const size = (...args: string[]) => runInProcess(sizeCommand, [root, ...args]);
let game: ProfiledGame;
let built: BuildResult;
let sizes: Sizes;

beforeAll(async () => {
  const source = path.resolve(import.meta.dirname, "../../examples/platformer");
  cpSync(source, root, { recursive: true, filter: (file) => !["build", "node_modules"].includes(path.basename(file)) });
  const steps = parseInputScript("20, 60 Right, 20 Right+A, 60 Right, 20 Right+A, 60 Right");
  game = await profileGame(openProject(root), { steps, record: true });
  built = await build({ input: root });
  sizes = JSON.parse((await size("--json")).stdout);
});

test("a recording does not slow the platformer", () => {
  const [before, after] = [game.recorded!.unguided, game.profile].map((profile) =>
    meanCycles(profile, playedFrames(profile)),
  );
  expect(after).toBeLessThanOrEqual(before);
});

describe("its sizes", () => {
  const tool = (name: string, ...args: string[]) =>
    execFileSync(findToolchain().tool(name), [...args, built.elfPath], { encoding: "utf8" });
  const item = (name: string) => sizes.items.find((other) => other.name === name)!;
  const sum = (memory: "rom" | "iwram" | "ewram") => sizes.items.reduce((total, other) => total + other[memory], 0);

  test("add up to the ROM file, to binutils' sections and to each memory's capacity", () => {
    const rows = [...tool("size", "-A").matchAll(/^\.(\w+) +(\d+)/gm)];
    const sections = Object.fromEntries(rows.map(([, name, bytes]) => [name, Number(bytes)]));
    const { iwram, ewram } = sizes;
    expect(sum("rom")).toBe(statSync(built.romPath).size);
    expect(sum("iwram") - item("(BIOS and interrupt stack)").iwram).toBe(sections.iwram + sections.bss);
    expect(sum("ewram")).toBe(sections.ewram);
    expect([sum("iwram") + iwram.stack + iwram.heap, sum("ewram") + ewram.heap]).toEqual([32 << 10, 256 << 10]);
    expect(item("(alignment and unnamed constants)").rom).toBeLessThan(0.01 * sizes.rom.used);
  });

  test("go by source names, with the bytes that the symbol table gives", () => {
    const bytesOf = (symbol: string) =>
      [
        ...tool("readelf", "-sW").matchAll(
          new RegExp(`^ *\\d+: \\w+ +(\\d+) .* (?:__)?${symbol}(?:_from_\\w+)?$`, "gm"),
        ),
      ]
        .map(([, bytes]) => Number(bytes))
        .reduce((a, b) => a + b);
    expect(item("Gems.collect")).toMatchObject({
      origin: "game",
      file: "src/gems.ts",
      rom: bytesOf("gems__Gems_collect"),
    });
    expect(item("shortcuts")).toMatchObject({ origin: "sdk", iwram: bytesOf("shortcuts__shortcuts") });
    expect(sizes.items.filter(({ name }) => /\w__\w|:[0-9a-f]{16}/.test(name))).toEqual([]);
    // Ten frames of one 32-byte tile, with 44 bytes to describe each, and a list of them.
    expect(item("sprites/digits.png").rom).toBe(10 * (32 + 44) + 48);
  });

  test("give the video memory that the console fills for a level", async () => {
    const gba = await Emulator.start(built.romPath, { picture: false });
    await gba.runUntilLog("Level: meadow");
    const untouched = Buffer.alloc(32, 0xa5);
    await gba.write(0x06000000, Buffer.alloc(64 << 10, 0xa5));
    await gba.runFrames(10);
    const vram = await gba.read(0x06000000, 64 << 10);
    const display = await gba.read16(0x04000000);
    const maps: number[] = [];
    for (const layer of [0, 1, 2, 3]) {
      if (display & (0x100 << layer)) maps.push(((await gba.read16(0x04000008 + 2 * layer)) >> 8) & 31);
    }
    await gba.close();
    let tileBytes = 0;
    for (let at = 0; at < vram.length; at += 32) {
      if (!maps.includes(at >> 11) && !vram.subarray(at, at + 32).equals(untouched)) tileBytes += 32;
    }
    expect(item("levels/meadow.tmx").vram).toEqual({ memory: "background", bytes: tileBytes + 2048 * maps.length });
    expect(item("sprites/hero.png").vram).toEqual({ memory: "sprite", bytes: (16 * 16) / 2 });
  });

  test("are printed by group, in full with --all", async () => {
    const [short, full] = [await size(), await size("--all")];
    expect(short.stdout).toMatch(
      /Assets\n.* levels\/\w+\.tmx\n[^]*SDK\n.* graphics\n[^]*IWRAM .* of 32 KiB .* left for the heap/,
    );
    expect([short, full].map(({ stdout }) => stdout.includes(" shortcuts "))).toEqual([false, true]);
  });
});
