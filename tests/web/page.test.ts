import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { BrowserContextOptions, Frame } from "playwright-core";
import { PNG } from "pngjs";
import { beforeAll, describe, expect, test } from "vitest";
import { exportWeb } from "../../tools/web/export-web.ts";
import { exampleRom } from "../support/example.ts";
import { buildProgram } from "../support/rom.ts";
import { scratchFolders } from "../support/scratch.ts";
import { hasChromium, useBrowser } from "./browser.ts";
import { hostGames } from "./embedded-game.ts";

const TITLE = `</title><b>"Tom" & {{game}} $& Игра`;
const PATIENCE = { timeout: 30_000 };

/** Counts its starts in a save, hums at 512 Hz, logs its buttons, and is red while A is held and otherwise blue. */
const PROBE = `
import { Button, SaveFile, input, screen } from "cartwright";
import { SOUND2CNT_H, SOUND2CNT_L, SOUNDCNT_H, SOUNDCNT_L, SOUNDCNT_X } from "cartwright/hardware";
class Progress { starts: i32 = 0; }
const saves = new SaveFile<Progress>("probe");
const progress = saves.load() ?? new Progress();
progress.starts++;
saves.save(progress);
SOUNDCNT_X.enabled.write(true);
SOUNDCNT_L.all.write(0x2277);
SOUNDCNT_H.all.write(2);
SOUND2CNT_L.write(15);
SOUND2CNT_H.write(2048 - 131072 / 512);
const buttons = [Button.Up, Button.Down, Button.Left, Button.Right, Button.A, Button.B, Button.L, Button.R, Button.Start, Button.Select];
const names = ["Up", "Down", "Left", "Right", "A", "B", "L", "R", "Start", "Select"];
console.log("starts " + progress.starts.toString());
let shown = "";
while (true) {
  let line = "held";
  for (let at = 0; at < buttons.length; at++) if (input.held(buttons[at])) line += " " + names[at];
  if (line != shown) console.log(line);
  shown = line;
  screen.backdrop = input.held(Button.A) ? 0xff0000 : 0x0000ff;
  screen.commit();
}`;

interface ProbeOptions extends BrowserContextOptions {
  /** Runs in the browser before the page's own scripts. */
  prepare?: () => void;
  sameSite?: boolean;
}

const browser = useBrowser();
const scratch = scratchFolders();

describe.skipIf(!hasChromium)("an exported game in another site's iframe", () => {
  let folder: string;
  beforeAll(async () => {
    folder = scratch();
    await exportWeb({ input: (await buildProgram(PROBE)).romPath, out: path.join(folder, "probe"), title: TITLE });
    await exportWeb({ input: await exampleRom("saves"), out: path.join(folder, "other") });
  });

  async function openProbe({ prepare, sameSite, ...options }: ProbeOptions = {}) {
    const page = await browser.newPage({ viewport: { width: 520, height: 380 }, ...options });
    if (prepare) await page.addInitScript(prepare);
    const host = await hostGames(page, folder, { sameSite });
    const frame = await host.open("probe");
    await host.expectLog("held");
    return { page, frame, ...host };
  }

  test("shows every key on a narrow screen, and remembers Mute", async () => {
    const { frame, open, expectLog } = await openProbe({ sameSite: true, viewport: { width: 320, height: 560 } });
    expect(await frame.innerText("#legend")).toMatch(/Move:\s*↑↓←→[^]*Backspace/);
    for (const item of await frame.locator("#legend li, footer a, #mute").all()) {
      const { x, y, width, height } = (await item.boundingBox())!;
      expect([x + width <= 320, y + height <= 560]).toEqual([true, true]);
    }
    expect(await frame.locator("#legend").evaluate((list) => list.scrollWidth - list.clientWidth)).toBe(0);

    await frame.click("#mute");
    const reloaded = await open("probe");
    await expectLog("held");
    expect(await reloaded.getAttribute("#mute", "aria-pressed")).toBe("true");
  });

  test("plays by keyboard with no isolation, and asks no other host for anything", async () => {
    const { page, frame, base, requests, expectLog } = await openProbe();
    expect(
      await frame.evaluate(() => [
        crossOriginIsolated,
        typeof SharedArrayBuffer,
        origin === location.ancestorOrigins[0],
      ]),
    ).toEqual([false, "undefined", false]);
    expect([await frame.title(), await frame.textContent("h1")]).toEqual([TITLE, TITLE]);
    expect(await frame.locator("canvas").boundingBox()).toEqual({ x: 20, y: 10, width: 480, height: 320 });
    expect(await frame.isVisible("#pad")).toBe(false);
    const colour = async () => [
      ...PNG.sync.read(await page.screenshot({ clip: { x: 200, y: 100, width: 1, height: 1 } })).data,
    ];
    await expect.poll(colour, PATIENCE).toEqual([0, 0, 255, 255]);

    await frame.click("canvas");
    for (const key of ["ArrowDown", "Space", "z", "a", "s", "Enter", "Backspace"]) await page.keyboard.down(key);
    await expectLog("held Down A B L R Start Select");
    await expect.poll(colour, PATIENCE).toEqual([255, 0, 0, 255]);
    await page.keyboard.up("z");
    await expectLog("held Down A L R Start Select");
    expect(await page.evaluate(() => scrollY)).toBe(0);
    expect(await frame.isVisible("#focus-hint")).toBe(false);

    await page.focus("input");
    await expectLog("held");
    expect(await frame.isVisible("#focus-hint")).toBe(true);

    await frame.click("#fullscreen");
    await frame.waitForFunction(() => document.fullscreenElement !== null);
    await page.keyboard.down("Enter");
    await expectLog("held Start");

    const licences = await frame.getByText("Licences").evaluate((link: HTMLAnchorElement) => link.href);
    expect(await (await fetch(licences)).text()).toContain("Mozilla Public License");
    expect(requests.filter((url) => !url.startsWith(`${base}probe/`))).toEqual([page.url()]);
  });

  test("keeps each game's save, written soon after the game's or as the page closes", async () => {
    const { frame, open, expectLog } = await openProbe({
      sameSite: true,
      // The probe stops as soon as it has saved, so only closing the page can store that.
      prepare: () => {
        const { log } = console;
        console.log = (text) => {
          if (text === "held") window.requestAnimationFrame = () => 0;
          log(text);
        };
      },
    });
    await expectLog("starts 1");
    expect(await frame.evaluate(() => localStorage.length)).toBe(0);
    const other = await open("other");
    await expectLog("Starts: 1");
    await other.waitForFunction(() => localStorage.length === 2);
    await open("probe");
    await expectLog("starts 2");
  });

  test("plays on when storage is blocked, with sound from the first click, and a gamepad plugged in later", async () => {
    const { frame, expectLog } = await openProbe({
      prepare: () => {
        Object.defineProperty(window, "localStorage", {
          get() {
            throw new DOMException("Access is denied", "SecurityError");
          },
        });
        // An analyser stands in for the loudspeaker.
        window.AudioContext = class extends AudioContext {
          constructor() {
            super();
            const analyser = new AnalyserNode(this, { fftSize: 4096, smoothingTimeConstant: 0 });
            analyser.connect(this.destination);
            Object.defineProperty(this, "destination", { value: analyser });
            Object.assign(window, { analyser });
            void this.suspend();
          }
        };
      },
    });
    await expect.poll(() => frame.innerText("#notice"), PATIENCE).toContain("your progress will be lost");

    const loudestPitch = () =>
      frame.evaluate(() => {
        const { analyser } = window as unknown as { analyser: AnalyserNode };
        const levels = new Float32Array(analyser.frequencyBinCount);
        analyser.getFloatFrequencyData(levels);
        const loudest = Math.max(...levels.subarray(10));
        return loudest < -60 ? 0 : (levels.indexOf(loudest) * analyser.context.sampleRate) / analyser.fftSize;
      });
    expect(await loudestPitch()).toBe(0);
    await frame.click("canvas");
    await expect.poll(async () => Math.abs((await loudestPitch()) - 512), PATIENCE).toBeLessThan(12);
    await frame.click("#mute");
    await expect.poll(loudestPitch, PATIENCE).toBe(0);

    const plugIn = (pressed: number[], axes: number[]) =>
      frame.evaluate(
        ([pressed, axes]) => {
          const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: pressed.includes(index) }));
          navigator.getGamepads = () => [null, { mapping: "standard", buttons, axes } as unknown as Gamepad];
        },
        [pressed, axes],
      );
    await plugIn([0, 5, 9, 13], [0.2, -0.1]);
    await expectLog("held Down A R Start");
    await plugIn([1, 4, 8], [-0.7, -0.7]);
    await expectLog("held Up Left B L Select");
    await frame.evaluate(() => void (navigator.getGamepads = () => [null, null]));
    await expectLog("held");
  });

  test("follows several fingers, upright and on its side", async () => {
    const { page, frame, expectLog } = await openProbe({
      hasTouch: true,
      isMobile: true,
      viewport: { width: 360, height: 640 },
    });
    const session = await page.context().newCDPSession(page);
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...points: { x: number; y: number }[]) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
    const at = async (selector: string, across = 0.5, down = 0.5) => {
      const { x, y, width, height } = (await frame.locator(selector).boundingBox())!;
      return { x: x + across * width, y: y + down * height };
    };
    const button = (name: string) => at(`[data-button="${name}"]`);

    for (const size of [
      { width: 360, height: 640 },
      { width: 640, height: 320 },
    ]) {
      await page.setViewportSize(size);
      await expect.poll(() => layoutFaults(frame, size), PATIENCE).toEqual([]);
      await touch("touchStart", await at("#pad", 0.9), await button("A"));
      await expectLog("held Right A");
      await touch("touchMove", await at("#pad", 0.15, 0.15), await button("B"));
      await expectLog("held Up Left B");
      await touch("touchMove", await at("#pad", 0.5, 1.2), await at("#face"));
      await expectLog("held Down A B");
      await touch("touchEnd");
      await touch("touchStart", ...(await Promise.all(["L", "R", "Start", "Select"].map(button))));
      await expectLog("held L R Start Select");
      await touch("touchEnd");
      await expectLog("held");
    }
    expect(await page.evaluate(() => scrollY)).toBe(0);
  });

  test("plays a new upload, though the browser has cached the old one for a day", async () => {
    const page = await browser.newPage({ viewport: { width: 320, height: 240 } });
    const { open, expectLog } = await hostGames(page, folder, { sameSite: true, cacheSeconds: 86_400 });
    const { romPath } = await buildProgram(`console.log("version " + String.fromCharCode(48 + load<u8>(0x080000bc)));`);
    for (const version of [1, 2]) {
      writeFileSync(romPath, readFileSync(romPath).fill(version, 0xbc, 0xbd));
      await exportWeb({ input: romPath, out: path.join(folder, "updated") });
      await open("updated");
      await expectLog(`version ${version}`);
      await page.goto("about:blank");
    }
    expect(readdirSync(path.join(folder, "updated")).filter((name) => name.endsWith(".gba"))).toHaveLength(1);
  });

  test("says why it cannot start from a folder, without WebAssembly, or without its ROM", async () => {
    const page = await browser.newPage({ viewport: { width: 320, height: 240 } });
    await page.goto(pathToFileURL(path.join(folder, "probe", "index.html")).href);
    expect(await page.innerText("#message")).toContain("Put the folder on a web server");

    cpSync(path.join(folder, "probe"), path.join(folder, "broken"), { recursive: true });
    const rom = readdirSync(path.join(folder, "broken")).find((name) => name.endsWith(".gba"))!;
    rmSync(path.join(folder, "broken", rom));
    const { open } = await hostGames(page, folder, { sameSite: true });
    const frame = await open("broken");
    await expect.poll(() => frame.innerText("#message"), PATIENCE).toContain(`${rom} could not be loaded (status 404)`);

    await page.addInitScript(() => Reflect.deleteProperty(window, "WebAssembly"));
    expect(await (await open("probe")).innerText("#message")).toContain("needs WebAssembly");
  });
});

/** The parts of the page that are off the screen, too small, or on top of one another. */
function layoutFaults(frame: Frame, size: { width: number; height: number }) {
  return frame.evaluate(({ width, height }) => {
    if (innerWidth !== width) return ["not yet turned"];
    const parts = [...document.querySelectorAll<HTMLElement>("canvas, footer, #pad, [data-button]")];
    const boxes = parts.map((part) => part.getBoundingClientRect());
    const overlap = (a: DOMRect, b: DOMRect) =>
      a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const isFaulty = (box: DOMRect) =>
      box.left < 0 ||
      box.top < 0 ||
      box.right > width ||
      box.bottom > height ||
      box.height < 30 ||
      boxes.some((other) => overlap(box, other));
    return parts.filter((_, index) => isFaulty(boxes[index])).map((part) => part.dataset.button ?? part.tagName);
  }, size);
}
