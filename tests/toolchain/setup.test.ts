import { describe, expect, test } from "vitest";
import { examineMachine } from "../../tools/toolchain/doctor.ts";
import { pathsOf, executableName } from "../../tools/toolchain/machine.ts";
import { type Installer, setUp } from "../../tools/toolchain/setup.ts";
import { type Description, TEST_HOST, fakeMachine } from "./fake-machine.ts";

const GCC = "/usr/bin/arm-none-eabi-gcc";
const APT = { "/usr/bin/apt-get": "", "/usr/bin/sudo": "" };
const INSTALL = "apt-get install --yes --no-install-recommends";
const offers = (version: string) => ({
  "apt-cache show --no-all-versions gcc-arm-none-eabi": `Package: gcc-arm-none-eabi\nVersion: ${version}\n`,
});
const DEBIAN = { programs: APT, commands: offers("15:12.2.rel1-1") };

/** Runs setup on a described computer, where installing only adds to the description. */
async function runSetup(description: Description, { interactive = false, aptWorks = true } = {}) {
  const programs = { ...description.programs };
  const machine = fakeMachine({ ...description, programs });
  const actions: string[] = [];
  const said: string[] = [];
  const installer: Installer = {
    interactive,
    announce: (text) => said.push(text),
    run(command) {
      expect(said.length, "says what it will do first").toBeGreaterThan(0);
      actions.push(command.join(" "));
      if (aptWorks && command.includes("gcc-arm-none-eabi")) programs[GCC] = "12.2.1";
      return aptWorks;
    },
    async download({ url }, destination) {
      expect(said.at(-1)).toContain(url);
      actions.push(`download ${url.split("15.2.1-1.1-").at(-1)}`);
      programs[pathsOf(machine).join(destination, "bin", executableName(machine, "arm-none-eabi-gcc"))] = "15.2.1";
    },
  };
  const { origin } = await setUp(machine, installer);
  return { actions, said, origin };
}

describe("setup", () => {
  test("does nothing when nothing is missing", async () => {
    const result = await runSetup({ isRoot: true, programs: { ...APT, [GCC]: "12.2.1" }, commands: TEST_HOST });
    expect(result).toEqual({ actions: [], said: [], origin: "PATH" });
  });

  test("uses apt as root", async () => {
    const { actions, said } = await runSetup({ ...DEBIAN, isRoot: true });
    expect(actions).toEqual([
      "apt-get update",
      `${INSTALL} gcc-arm-none-eabi libnewlib-arm-none-eabi`,
      `${INSTALL} libmgba-dev gcc libc6-dev`,
    ]);
    expect(said[0]).toContain("gcc-arm-none-eabi, libnewlib-arm-none-eabi, libmgba-dev, gcc, libc6-dev");
  });

  test("installs only the test host beside a working compiler", async () => {
    const { actions } = await runSetup({ isRoot: true, programs: { ...APT, [GCC]: "14.2.0" } });
    expect(actions).toEqual(["apt-get update", `${INSTALL} libmgba-dev gcc libc6-dev`]);
  });

  test("uses sudo only if it needs no password or someone can type one", async () => {
    const passwordless = { ...DEBIAN, commands: { ...DEBIAN.commands, "sudo -n true": "" } };
    expect((await runSetup(passwordless)).actions[0]).toBe("sudo apt-get update");
    expect((await runSetup(DEBIAN, { interactive: true })).actions[0]).toBe("sudo apt-get update");
    expect((await runSetup(DEBIAN)).actions).toEqual(["download linux-x64.tar.gz"]);
  });

  test("downloads when apt's compiler is too old, or apt fails", async () => {
    const old = await runSetup({
      isRoot: true,
      programs: APT,
      commands: { ...offers("15:10.3-2021.07-4"), ...TEST_HOST },
    });
    expect(old.actions).toEqual(["apt-get update", "download linux-x64.tar.gz"]);
    expect((await runSetup({ ...DEBIAN, isRoot: true }, { aptWorks: false })).origin).toBe("cache");
  });

  test.each([
    ["darwin", "arm64", "darwin-arm64.tar.gz"],
    ["darwin", "x64", "darwin-x64.tar.gz"],
    ["linux", "arm64", "linux-arm64.tar.gz"],
    ["win32", "x64", "win32-x64.zip"],
    ["win32", "arm64", "win32-x64.zip"],
  ] as const)("on %s %s downloads %s", async (platform, arch, file) => {
    expect(await runSetup({ platform, arch })).toMatchObject({ actions: [`download ${file}`], origin: "cache" });
  });

  test("explains what it cannot mend", async () => {
    await expect(runSetup({ platform: "freebsd" })).rejects.toThrow("no ARM compiler to download for freebsd on x64");
    await expect(runSetup({ ...DEBIAN, env: { DEVKITARM: "/gone" } })).rejects.toThrow("DEVKITARM is /gone");
  });
});

describe("doctor", () => {
  test.each<[Description, string]>([
    [{ platform: "darwin" }, "brew install mgba"],
    [{ platform: "win32" }, "pacman -S mingw-w64-ucrt-x86_64-mgba"],
    [DEBIAN, "apt-get install libmgba-dev"],
    [{}, "mGBA's library and headers"],
  ])("gives the fixes for a bare computer (%#)", async (description, fix) => {
    expect(await examineMachine(fakeMachine(description), "18.19.0", async () => "")).toMatchObject([
      { name: "Node.js", found: false, required: true, fix: expect.stringContaining("20.9 or later") },
      { name: "ARM compiler", found: false, required: true, fix: expect.stringContaining("cartwright setup") },
      { name: "C compiler", found: false, required: false, fix: expect.any(String) },
      { name: "libmgba", found: false, required: false, fix: expect.stringContaining(fix) },
      { name: "Desktop mGBA", found: false, required: false, fix: expect.stringContaining("CARTWRIGHT_MGBA") },
    ]);
  });

  test("says where the compiler came from", async () => {
    const programs = { [GCC]: "12.2.1", "/usr/games/mgba": "" };
    const findings = await examineMachine(
      fakeMachine({ programs, commands: TEST_HOST }),
      "20.9.0",
      async () => "0.10.5",
    );
    expect(findings.filter(({ found, fix }) => !found || fix)).toEqual([]);
    expect(findings[1].detail).toBe(`GCC 12.2.1 at ${GCC} (from PATH)`);
  });
});
