import { describe, expect, test } from "vitest";
import { hostEnvironment } from "../../tools/emulator/build-host.ts";
import { requireDesktopMgba } from "../../tools/run/desktop.ts";
import { withLoopbackStub } from "../../tools/run/gdb-stub.ts";
import { findDesktopMgba, launchOf } from "../../tools/toolchain/desktop-mgba.ts";
import { findTestHostParts, hostRecipe, testHostFixes } from "../../tools/toolchain/test-host.ts";
import { type Description, fakeMachine } from "../toolchain/fake-machine.ts";

const WINDOWS: Description = {
  platform: "win32",
  home: "C:\\Users\\Зоя",
  env: { Path: "C:\\Windows;C:\\Program Files\\Git\\mingw64\\bin", ProgramFiles: "C:\\Program Files" },
};
const MAC: Description = { platform: "darwin", home: "/Users/me" };
const having = (description: Description, ...files: string[]) =>
  fakeMachine({ ...description, programs: Object.fromEntries(files.map((file) => [file, ""])) });

describe("the headless emulator's library", () => {
  test.each([
    ["/opt/homebrew", "arm64"],
    ["/usr/local", "x86_64"],
  ])("is found in Homebrew's %s", (prefix, architecture) => {
    expect(hostRecipe(having(MAC, `${prefix}/opt/mgba/include/mgba/flags.h`))).toEqual({
      compiler: "cc",
      compileFlags: ["-arch", architecture, `-I${prefix}/opt/mgba/include`],
      linkFlags: [`-L${prefix}/opt/mgba/lib`, `-Wl,-rpath,${prefix}/opt/mgba/lib`, "-lmgba"],
    });
  });

  test("is the system's own on Linux, even beside Homebrew's", () => {
    const brewed = "/home/linuxbrew/.linuxbrew/opt/mgba/include";
    expect(hostRecipe(having({}, `${brewed}/mgba/flags.h`)).compileFlags).toEqual([`-I${brewed}`]);
    expect(hostRecipe(having({}, `${brewed}/mgba/flags.h`, "/usr/include/mgba/flags.h")).compileFlags).toEqual([]);
  });

  test.each([
    ["C:\\msys64\\ucrt64", "gcc"],
    ["C:\\tools\\msys64\\mingw64", "gcc"],
    ["C:\\Users\\Зоя\\scoop\\apps\\msys2\\current\\clang64", "clang"],
  ])("is found in MSYS2's %s, with its own compiler and DLLs", (prefix, name) => {
    const compiler = `${prefix}\\bin\\${name}.exe`;
    const machine = having(WINDOWS, "C:\\msys64\\mingw64\\bin\\gcc.exe", compiler, `${prefix}\\include\\mgba\\flags.h`);
    expect(findTestHostParts(machine)).toEqual({ compiler, hasLibmgba: true });
    expect(hostRecipe(machine).compiler).toBe(compiler);
    expect(hostEnvironment(machine)).toEqual({ ...WINDOWS.env, Path: `${prefix}\\bin;${WINDOWS.env!.Path}` });
  });

  test("is found in any MSYS2 that is on PATH", () => {
    const files = ["D:\\m\\ucrt64\\bin\\gcc.exe", "D:\\m\\ucrt64\\include\\mgba\\flags.h"];
    expect(hostRecipe(having({ ...WINDOWS, env: { PATH: "D:\\m\\ucrt64\\bin" } }, ...files)).compiler).toBe(files[0]);
  });

  test("is installed into the MSYS2 environment that is in use", () => {
    const machine = having(WINDOWS, "C:\\msys64\\clang64\\bin\\clang.exe");
    expect(findTestHostParts(machine).hasLibmgba).toBe(false);
    expect(testHostFixes(machine).libmgba).toContain("pacman -S mingw-w64-clang-x86_64-mgba");
    expect(testHostFixes(having(WINDOWS)).compiler).toMatch(/Install MSYS2.*ucrt-x86_64-mgba .*ucrt-x86_64-gcc/);
  });
});

describe("the desktop mGBA", () => {
  test.each<[Description, string, ...string[]]>([
    [{}, "/usr/bin/mgba-qt", "/usr/local/bin/mgba"],
    [{}, "/usr/games/mgba-qt", "/usr/games/mgba"],
    [{}, "/usr/games/mgba"],
    [{ env: { CARTWRIGHT_MGBA: "/opt/mGBA.AppImage" } }, "/opt/mGBA.AppImage", "/usr/games/mgba-qt"],
    [MAC, "/Applications/mGBA.app/Contents/MacOS/mGBA"],
    [MAC, "/opt/homebrew/opt/mgba/mGBA.app/Contents/MacOS/mGBA"],
    [{ ...MAC, env: { CARTWRIGHT_MGBA: "/Games/mGBA.app" } }, "/Games/mGBA.app/Contents/MacOS/mGBA"],
    [WINDOWS, "C:\\Program Files\\mGBA\\mGBA.exe"],
    [WINDOWS, "C:\\Users\\Зоя\\scoop\\apps\\mgba\\current\\mGBA.exe"],
    [WINDOWS, "C:\\msys64\\ucrt64\\bin\\mgba-qt.exe"],
  ])("is found (%#)", (description, program, ...others) => {
    expect(findDesktopMgba(having(description, ...others, program))).toEqual({ program, isFlatpak: false });
  });

  test("as a Flatpak, is given the ROM's folder", () => {
    const mgba = findDesktopMgba(having({}, "/var/lib/flatpak/exports/bin/io.mgba.mGBA"))!;
    const needs = { folders: ["/my game"], network: true, variables: { A: "b c" } };
    expect(launchOf(mgba, fakeMachine(), needs).command.join("|")).toMatch(
      /^flatpak\|run\|.*--filesystem=\/my game\|--share=network\|--env=A=b c\|io\.mgba\.mGBA$/,
    );
  });

  test.each([
    ["0.10.5", true],
    ["0.10.12", true],
    ["0.11-8790-abc", true],
    ["0.10.3", false],
    ["0.9.9", false],
    [undefined, false],
  ])("on Windows, is debugged in the SDL build of %s: %s", async (version, isSafe) => {
    const [program, sdl] = ["D:\\mGBA 1.2\\mGBA.exe", "D:\\mGBA 1.2\\mgba-sdl.exe"];
    const commands = version ? { [`${sdl} --version`]: `${sdl} ${version} (26b7884)` } : {};
    const machine = having({ ...WINDOWS, commands }, program, sdl);
    const started = withLoopbackStub({ program, isFlatpak: false }, "", machine, async ({ command }) => command[0]);
    expect(await started.catch(String)).toContain(isSafe ? sdl : "needs mgba-sdl.exe 0.10.5 or later");
  });

  test.each<[Description, string]>([
    [MAC, "brew install mgba"],
    [WINDOWS, "https://mgba.io"],
    [{ env: { PATH: "/usr/bin", DISPLAY: ":0" }, programs: { "/usr/bin/apt-get": "" } }, "apt-get install mgba-qt"],
    [{ env: { CARTWRIGHT_MGBA: "/gone" }, programs: { "/usr/games/mgba": "" } }, "CARTWRIGHT_MGBA is /gone"],
    [{ programs: { "/usr/games/mgba": "" } }, "--headless"],
  ])("has a fix when it cannot be used (%#)", (description, fix) => {
    expect(() => requireDesktopMgba(fakeMachine(description))).toThrow(
      expect.objectContaining({ diagnostics: [expect.objectContaining({ fix: expect.stringContaining(fix) })] }),
    );
  });
});
