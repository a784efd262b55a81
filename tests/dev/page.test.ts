import { existsSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { expect, onTestFinished, test } from "vitest";
import { DevServer } from "../../tools/dev/server.ts";
import { pageFiles } from "../../tools/web/page-files.ts";
import { scratchFolders, writeFiles } from "../support/scratch.ts";
import { hasChromium, useBrowser } from "../web/browser.ts";
import { firstStatus, runDev } from "./command.ts";

const scratch = scratchFolders();
const browser = useBrowser();
const PATIENCE = { timeout: 60_000 };

const source = (greeting: string) => `import { Button, input, screen } from "cartwright";
import { sprites } from "./assets";
const SAVE = 0x0e000000; // Blank, it holds 255.
const starts: u8 = load<u8>(SAVE) + 1;
store<u8>(SAVE, starts);
console.log("${greeting} " + (starts + 1).toString());
let x = 40;
while (true) {
  screen.backdrop = x == 40 ? 0x0000ff : 0x00ff00;
  if (input.justPressed(Button.A)) x = 100;
  if (input.justPressed(Button.L)) for (let line = 0; line < 2500; line++) console.log(line.toString());
  if (input.justPressed(Button.R)) for (let line = 0; line < 3; line++) console.error("<i>again</i> at a.ts:3");
  assert(!input.held(Button.B), "not B");
  for (let left = input.held(Button.Down) ? 130 : 1; left > 0; left--) screen.spriteAt(sprites.hero, x, 30);
  if (input.justPressed(Button.Up)) console.log("up");
  screen.commit();
}`;

/** An opaque tile with no symmetry, in colours that the console has exactly. */
function art(blue: number) {
  const png = new PNG({ width: 8, height: 8 });
  for (let pixel = 0; pixel < 64; pixel++) {
    png.data.set([[0, 66, 132, 198, 255][pixel % 5], pixel < 24 ? 255 : 66, blue, 255], 4 * pixel);
  }
  return { file: PNG.sync.write(png), pixels: [...png.data] };
}

function pixelsOf(page: Page, selector: string, ...area: [x: number, y: number, width: number, height: number]) {
  const read = (canvas: HTMLCanvasElement, at: typeof area) => [...canvas.getContext("2d")!.getImageData(...at).data];
  return page.locator(selector).evaluate(read, area);
}

function helpers(page: Page) {
  return {
    expectText: (selector: string, text: string) =>
      expect.poll(() => page.locator(selector).last().textContent(), PATIENCE).toContain(text),
    expectPixels: (selector: string, x: number, y: number, pixels: number[]) => {
      const size = Math.sqrt(pixels.length / 4);
      return expect.poll(() => pixelsOf(page, selector, x, y, size, size), PATIENCE).toEqual(pixels);
    },
    click: (selector: string) => page.locator(selector).dispatchEvent("click"),
  };
}

const BLUE = [0, 0, 255, 255];
const GREEN = [0, 255, 0, 255];

test.skipIf(!hasChromium)("a sitting with cartwright dev", { timeout: 400_000 }, async () => {
  const [before, after] = [art(0), art(132)];
  const root = scratch({
    "src/main.ts": source("Hello"),
    "assets/sprites/hero.png": before.file,
    "cartwright.json": "{",
  });
  const dev = runDev(root, ["--port", "0"]);
  const url = await dev.address();
  const page = await browser.newPage({ viewport: { width: 1366, height: 650 } });
  page.setDefaultTimeout(PATIENCE.timeout);
  const complaints: string[] = [];
  page.on("pageerror", ({ message }) => complaints.push(message));
  page.on("console", (line) => {
    if (/Content.Security.Policy/.test(line.text())) complaints.push(line.text());
  });
  page.on("dialog", (dialog) => void dialog.accept());
  const { expectText, expectPixels, click } = helpers(page);
  await page.goto(url);

  // The first build fails, and the page recovers.
  await expectText("#errors", "This is not valid JSON");
  await expectText("#legend", "Backspace");
  expect(await page.isDisabled("#clear-save")).toBe(true);
  rmSync(path.join(root, "cartwright.json"));
  await page.waitForSelector('html[data-state="building"]');
  await expectText("#log li", "Hello 1");
  expect(await page.isVisible("#errors")).toBe(false);

  // A key changes the picture, but while the game is paused only when it is stepped.
  await expectPixels("#screen", 40, 30, before.pixels);
  await click("#pause");
  await page.keyboard.press("x");
  await page.waitForTimeout(200);
  expect(await pixelsOf(page, "#screen", 0, 0, 1, 1)).toEqual(BLUE);
  for (let frame = 0; frame < 5; frame++) await click("#step");
  await expectPixels("#screen", 0, 0, GREEN);

  // An edit to code and to art is played, with the save kept, and a stray file is warned of.
  writeFiles(root, { "src/main.ts": source("Welcome"), "assets/sprites/hero.png": after.file, "assets/notes.xyz": "" });
  await expectText("#log li", "Welcome 2");
  await expectPixels("#screen", 40, 30, after.pixels);
  await expectText("#warnings", "notes.xyz");
  await expectText("#status", "1 warning");
  const warnings = (await page.locator("#warnings").boundingBox())!;
  expect(warnings.y + warnings.height).toBeLessThan(650);
  expect(await page.getAttribute("html", "data-build")).toBe("2");

  // A picture with too much in it is warned of beside the build's warnings.
  await page.keyboard.down("ArrowDown");
  await expectText("#warnings", "Too many sprites: the picture has 130");
  await page.keyboard.up("ArrowDown");
  await expectText("#warnings", "src/main.ts:14");

  // An error lies, as text, over a game that still runs. Pausing it during builds only spares the processor.
  await click("#pause");
  writeFiles(root, { "src/main.ts": `${source("Welcome")}\nsprites.hreo; // <img src=x>` });
  await expectText("#errors pre", "sprites.hreo; // <img src=x>");
  await expectText("#errors", "main.ts:18:9");
  await expectText("#errors", 'Did you mean "hero"?');
  expect(await page.textContent("#errors mark")).toBe("hreo");
  await click("#pause");
  await page.keyboard.press("x");
  await expectPixels("#screen", 0, 0, GREEN);
  expect(await page.isVisible("#errors")).toBe(true);
  await page.keyboard.press("Escape");
  expect(await page.isVisible("#errors")).toBe(false);
  writeFiles(root, { "src/main.ts": `${source("Welcome")}\nsprites.hreo; // <img src=x>\n` });
  await page.waitForSelector("#errors", { state: "visible" });

  // The fix clears it. The ROM is the same as before, so the game is not restarted.
  await click("#pause");
  writeFiles(root, { "src/main.ts": source("Welcome") });
  await page.waitForSelector("#errors", { state: "hidden" });
  await dev.printed(/The build failed +src.main\.ts\n[^]*Built in [\d.]+ s \(the same ROM\)/);
  expect(dev.output.match(/Built in|The build failed/g)).toHaveLength(6);
  expect(await pixelsOf(page, "#screen", 0, 0, 1, 1)).toEqual(GREEN);
  expect(existsSync(path.join(root, "build", `${path.basename(root)}.gba`))).toBe(false);

  // The viewers show the art, and follow the game.
  await click("[aria-controls=sprites]");
  await expectText("#sprite-list", "100, 30");
  await expectPixels("#sprite-list canvas", 0, 0, after.pixels);
  await click("#restart");
  await expectText("#log li", "Welcome 3");
  await expectText("#sprite-list", "40, 30");
  const [tile, palette] = (await page.locator("#sprite-list td").allTextContents()).slice(4, 6).map(Number);
  await click("[aria-controls=tiles]");
  await page.selectOption("#tile-region", "sprites");
  const corner = [8 * (tile % 32), 8 * Math.floor(tile / 32)] as const;
  await expectPixels("#tile-sheet", ...corner, after.pixels);
  await page.selectOption("#tile-palette", String(15 - palette));
  await expectPixels("#tile-sheet", ...corner, [0, 0, 0, 255]);
  await page.selectOption("#tile-depth", "8");
  await page.focus("#tile-depth");
  await page.keyboard.press("ArrowUp");
  await expectText("#log li", "up");
  await expect.poll(() => page.getAttribute("#tile-sheet", "height"), PATIENCE).toBe("128");
  await click("[aria-controls=palettes]");
  await expectPixels("#background-colors", 0, 0, BLUE);
  const colorsOf = (bytes: number[]) => [...new Uint32Array(Uint8Array.from(bytes).buffer)];
  const row = await pixelsOf(page, "#sprite-colors", 0, palette, 16, 1);
  expect(colorsOf(row)).toEqual(expect.arrayContaining(colorsOf(after.pixels)));

  // The log is bounded, counts repeats, and tells a crash from an error.
  await page.keyboard.press("a");
  await expectText("#log li", "2499");
  expect(await page.locator("#log li").count()).toBe(1000);
  await page.keyboard.press("s");
  await expectText('#log .error[data-count="3"]', "<i>again</i>");
  await expectText("#status", "Built in");
  await page.keyboard.press("z");
  await expectText("#log .crash", "Assertion failed: not B at src/main.ts:13");
  await expectText("#status", "The game has crashed");

  // The save, like muting, survives a reload, until it is cleared.
  await click("#mute");
  await page.reload();
  await expectText("#log li", "Welcome 4");
  expect(await page.getAttribute("#mute", "aria-pressed")).toBe("true");
  await click("#clear-save");
  await expectText("#log li", "Welcome 1");

  // A recording has a save of its own, is replayed, and can be kept as a test.
  await click("#record");
  await expectText("#log .divider", "Recording");
  await expectPixels("#screen", 0, 0, BLUE);
  await page.keyboard.press("x");
  await expectPixels("#screen", 0, 0, GREEN);
  await click("#record");
  await click("#rewind");
  await expectText("#log .divider", "Rewound");
  await click("#replay");
  await expectText("#log .divider", "Replaying");
  await expectText("#log li", "Welcome 1");
  await expectPixels("#screen", 0, 0, GREEN);
  const [download] = await Promise.all([page.waitForEvent("download"), click("#save-test")]);
  expect(readFileSync(await download.path(), "utf8")).toMatch(/gba\.replay\(`\s+\d+, \d+ A, [^]*"Welcome 1"/);

  // A hidden tab gives its connection up, and asks again from time to time.
  const asked = page.waitForRequest(/events$/);
  await page.evaluate(`Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));`);
  await asked;
  await page.evaluate("delete document.hidden");

  // The page finds a restarted server, and keeps its game when that has none to offer.
  const rom = new Uint8Array(await (await fetch(`${url}game.gba`)).arrayBuffer());
  const port = Number(new URL(url).port);
  await click("#restart");
  await expectText("#log li", "Welcome 2");
  await click("#pause");
  await dev.interrupt();
  await expectText("#status", "Waiting for cartwright dev");
  writeFiles(root, { "cartwright.json": "{" });
  const again = runDev(root, ["--port", String(port)]);
  await expectText("#errors", "This is not valid JSON");
  await expectText("#log li", "Welcome 2");
  const { project } = await firstStatus(url);
  await again.interrupt();

  // Projects that take turns on the port have a save each. The ROM is served as it is, to spare two cold builds.
  const files = await pageFiles("dev");
  for (const [served, greeting] of [
    [{ id: "other", name: "Another game" }, "Welcome 1"],
    [project, "Welcome 3"],
  ] as const) {
    const server = new DevServer(
      served,
      files,
      path.join(root, "build", `${served === project ? "main" : "other"}.dev.sav`),
    );
    server.announceBuild(rom, [], 1);
    await server.listen({ port, mayMove: false });
    onTestFinished(() => server.close());
    await page.waitForSelector(`h1:text("${served.name}")`);
    await expectText("#log li", greeting);
    await server.close();
  }
  expect(complaints).toEqual([]);
});

test.skipIf(!hasChromium)(
  "an edit is played from a quick ROM, and the optimised one is offered",
  { timeout: 400_000 },
  async () => {
    const greeting = (text: string) => `export function greeting() { return "${text}"; }`;
    const main = `import { greeting } from "./greeting";
    for (let count = load<u16>(0x04000130) & 1; count > 0; count--) console.log(greeting());`;
    const root = scratch({ "main.ts": main, "greeting.ts": greeting("Hello") });
    const dev = runDev(root, ["main.ts", "--port", "0"]);
    const page = await browser.newPage({ viewport: { width: 1366, height: 650 } });
    const { expectText, click } = helpers(page);
    await page.goto(await dev.address());
    await expectText("#log li", "Hello");
    await expectText("#status", "Optimised ROM");

    writeFiles(root, { "greeting.ts": greeting("Welcome") });
    await expectText("#log li", "Welcome");
    await expectText("#status", "Quick ROM");
    await dev.printed(/Built in [\d.]+ s \([\d.]+ KiB, quick\)[^]*Optimised in/);
    await page.waitForSelector("#run-optimised", { state: "visible" });
    const runs = () => page.locator("#log li", { hasText: "Welcome" }).count();
    expect([await page.textContent("#status"), await runs()]).toEqual([expect.stringContaining("Quick ROM"), 1]);
    await click("#run-optimised");
    await expectText("#status", "Optimised ROM");
    await expect.poll(runs, PATIENCE).toBe(2);
    expect(await page.isVisible("#run-optimised")).toBe(false);

    // Only a whole build looks at the functions that nothing calls.
    writeFiles(root, { "main.ts": `${main}\nfunction half(): i32 { return 0.5; }` });
    await expectText("#errors", "main.ts:3");
    await dev.printed(/main\.ts:3[^]*The build failed/);
  },
);
