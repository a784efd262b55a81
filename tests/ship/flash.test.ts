import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { findFlashGbx, writeCartridge } from "../../tools/cartridge/flashgbx.ts";
import { type Card, REAL_CARD, copyToCard } from "../../tools/cartridge/sd-card.ts";
import { scratchFolders } from "../support/scratch.ts";
import { CLI, cartwright, smallRom } from "./roms.ts";

const scratch = scratchFolders();
const ROM = smallRom();
const romFile = (rom = ROM, name = "моя игра.gba") => path.join(scratch({ [name]: rom }), name);

afterEach(() => vi.unstubAllEnvs());

describe("through FlashGBX", () => {
  function standIn(situation: object = {}) {
    const cartridge = path.join(scratch(), "cartridge");
    const program = path.join(import.meta.dirname, "flashgbx-stand-in.mjs");
    return { cartridge, env: { CARTWRIGHT_FLASHGBX: program, STAND_IN: JSON.stringify({ cartridge, ...situation }) } };
  }

  async function write(situation: object, file = romFile()) {
    const { cartridge, env } = standIn(situation);
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    await writeCartridge(await findFlashGbx(), file, { interactive: false, onOutput() {} });
    return readFileSync(cartridge);
  }

  test("writes a blank cartridge, passes the port and type on, and keeps the progress bar out of a log", async () => {
    const { cartridge, env } = standIn({ blank: true });
    const options = ["--blank", "--serial-port", "COM7", "--cartridge-type", "Flash (16 MB)"];
    const { status, stdout, stderr } = await cartwright(["flash", romFile(), ...options], env);
    expect([status, readFileSync(cartridge)]).toEqual([0, ROM]);
    expect(stdout).toMatch(/^Wrote .*моя игра\.gba to the cartridge, and verified it/);
    expect(stderr).toContain("Port COM7, type Flash (16 MB)");
    expect(stderr).not.toMatch(/25%|\[92m/);
  });

  test("asks a version that is translated for English", async () => {
    expect(await write({ version: 5 })).toEqual(ROM);
  });

  test.each([
    [{ device: false }, "found no cartridge writer"],
    [{ device: false, version: 5 }, "found no cartridge writer"],
    [{ blank: true }, "read no valid header"],
    [{ outcome: "differs" }, "does not hold what was written"],
    [{ outcome: "differs", version: 5 }, "does not hold what was written"],
    [{ outcome: "unverified" }, "did not verify"],
  ])("fails, whatever the exit status, on %j", async (situation, message) => {
    await expect(write(situation)).rejects.toThrow(message);
  });

  test("does not take a ROM's name for the news of success", async () => {
    const file = romFile(ROM, "written and verified successfully.gba");
    await expect(write({ outcome: "silent" }, file)).rejects.toThrow("stopped without saying");
  });

  test("writes nothing that will not boot", async () => {
    const { cartridge, env } = standIn();
    const { status, stderr } = await cartwright(["flash", romFile(Object.assign(smallRom(), { 9: 0 }))], env);
    expect([status, existsSync(cartridge)]).toEqual([1, false]);
    expect(stderr).toMatch(/logo[^]*nothing was written/);
  });

  test("says how to install it", async () => {
    vi.stubEnv("CARTWRIGHT_FLASHGBX", "");
    vi.stubEnv("PATH", scratch());
    const diagnostics = [{ fix: expect.stringContaining("pipx install FlashGBX") }];
    await expect(findFlashGbx()).rejects.toMatchObject({ diagnostics });
  });

  test("ends a FlashGBX that hangs on Ctrl-C", async () => {
    const { cartridge, env } = standIn({ outcome: "hangs" });
    const cli = spawn(process.execPath, [...CLI, "flash", romFile()], { env: { ...process.env, ...env } });
    const patience = { timeout: 60_000 };
    await vi.waitFor(() => expect(statSync(cartridge).size).toBeGreaterThan(0), patience);
    cli.kill("SIGINT");
    expect((await once(cli, "exit"))[0]).toBe(130);
    // Where nothing adopts orphans, an ended one stays listed, with no command line.
    const commandLine = `/proc/${readFileSync(cartridge, "utf8")}/cmdline`;
    await vi.waitFor(() => expect(existsSync(commandLine) ? readFileSync(commandLine, "utf8") : "").toBe(""), patience);
  });
});

describe("to an SD card", () => {
  const BEFORE = { "моя игра.gba": "old ROM", "моя игра.sav": "progress" };
  const contents = (folder: string) =>
    Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(path.join(folder, name), "latin1")]));

  test("replaces the ROM and nothing else", async () => {
    const card = scratch(BEFORE);
    const { status, stdout } = await cartwright(["flash", romFile(), "--sd", card]);
    expect([status, stdout]).toEqual([0, expect.stringContaining("Copied and verified")]);
    expect(contents(card)).toEqual({ ...BEFORE, "моя игра.gba": ROM.toString("latin1") });
  });

  test("gives a ROM a name that FAT takes, and that is never a save's", async () => {
    const card = scratch(BEFORE);
    await copyToCard(ROM, "моя игра.sav", card);
    await copyToCard(ROM, "Part 2: Why?.gba", card);
    expect(readdirSync(card)).toContain("Part 2_ Why_.gba");
    expect(contents(card)["моя игра.sav"]).toBe("progress");
  });

  const full = Object.assign(new Error("no space left"), { errno: -28, code: "ENOSPC" });
  test.each<[string, Card["write"], string]>([
    ["garbles what it is given", (file) => REAL_CARD.write(file, Object.assign(smallRom(), { 999: 0 })), "differs"],
    ["fills up", (file) => REAL_CARD.write(file, ROM.subarray(0, 99)).then(() => Promise.reject(full)), "no space"],
  ])("leaves a card that %s as it was", async (_, write, message) => {
    const card = scratch(BEFORE);
    await expect(copyToCard(ROM, "моя игра.gba", card, { ...REAL_CARD, write })).rejects.toThrow(message);
    expect(contents(card)).toEqual(BEFORE);
  });

  test("does not make the folder of a card that is not there", async () => {
    const mounts = scratch();
    await expect(copyToCard(ROM, "a.gba", path.join(mounts, "CARD", "games"))).rejects.toThrow("does not exist");
    expect(readdirSync(mounts)).toEqual([]);
  });
});
