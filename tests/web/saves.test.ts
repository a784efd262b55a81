import { copyFileSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { DevServer } from "../../tools/dev/server.ts";
import { writeGameId } from "../../tools/rom/save-label.ts";
import { replaceFile } from "../../tools/system/replace-file.ts";
import { exportWeb } from "../../tools/web/export-web.ts";
import { pageFiles } from "../../tools/web/page-files.ts";
import { buildProgram } from "../support/rom.ts";
import { scratchFolders } from "../support/scratch.ts";
import { hasChromium, useBrowser } from "./browser.ts";
import { hostGames } from "./embedded-game.ts";

const PATIENCE = { timeout: 30_000, interval: 20 };
const VIEWPORT = { viewport: { width: 320, height: 240 } };

/** Once in each run, A saves the next level, or R the tenth from here. */
const game = (file: string) => `import { Button, SaveFile, input, screen } from "cartwright";
class Progress { level = 0; }
const NAME = "${file}";
const saves = new SaveFile<Progress>(NAME);
const progress = saves.load() ?? new Progress();
console.log(\`loaded \${progress.level}\`);
while (!input.held(Button.A) && !input.held(Button.R)) screen.commit();
progress.level += input.held(Button.A) ? 1 : 10;
saves.save(progress);
console.log(\`saved \${progress.level}\`);`;

/** As the first release stored it: the file "quest", at level 42. */
const FORMAT_1 = gunzipSync(readFileSync(path.join(import.meta.dirname, "../save/fixtures/sram.sav.gz"))).toString(
  "base64",
);

const browser = useBrowser();
const scratch = scratchFolders();

describe.skipIf(!hasChromium)("saves in a browser", () => {
  let folder: string;
  let quest: string;
  beforeAll(async () => {
    folder = scratch();
    quest = (await buildProgram(game("quest"))).romPath;
    const farm = (await buildProgram(game("farm"))).romPath;
    const upload = async (place: string, romPath: string, name: string, id?: string) => {
      const input = path.join(scratch(), `${name}.gba`);
      const rom = readFileSync(romPath);
      if (id) writeGameId(rom, id);
      replaceFile(input, rom);
      await exportWeb({ input, out: path.join(folder, place) });
    };
    await upload("quest", quest, "game");
    await upload("renamed", quest, "sky-quest");
    await upload("namesake", farm, "game");
    await upload("identified", quest, "game", "first");
    await upload("identified-renamed", quest, "sky-quest", "first");
    await upload("twin", quest, "star-quest", "second");
  });

  async function visit() {
    const page = await browser.newPage(VIEWPORT);
    const host = await hostGames(page, folder, { sameSite: true });
    /** Expects the game to start at `level`, and saves the next. */
    const expectPlay = async (place: string, level: number) => {
      const frame = await host.open(place);
      await host.expectLog(`loaded ${level}`);
      await frame.click("canvas");
      await page.keyboard.down("x");
      await host.expectLog(`saved ${level + 1}`);
      await page.keyboard.up("x");
    };
    return { page, expectPlay, ...host };
  }

  test("follow a game that is renamed, and are kept from another of the same name", async () => {
    const { expectPlay } = await visit();
    await expectPlay("quest", 0);
    await expectPlay("namesake", 0);
    await expectPlay("quest", 1);
    await expectPlay("renamed", 2);
    await expectPlay("namesake", 1);
  });

  test("go by a game's id, from the upload that adds it", async () => {
    const { expectPlay } = await visit();
    await expectPlay("quest", 0);
    await expectPlay("identified", 1);
    await expectPlay("twin", 0);
    await expectPlay("identified-renamed", 2);
  });

  test("are carried over from the first release, under the game's old name too", async () => {
    for (const place of ["quest", "renamed", "identified"]) {
      const { page, expectPlay } = await visit();
      await page.addInitScript((chip) => {
        localStorage.setItem("cartwright-save:game/TEST", chip);
        localStorage.setItem("cartwright-save:broken/", "?");
        localStorage.setItem("cartwright-save-2:broken", "null");
      }, FORMAT_1);
      await expectPlay(place, 42);
      if (place === "quest") await expectPlay("renamed", 43);
      if (place === "renamed") await expectPlay("namesake", 0);
      await page.close();
    }
  });

  test.each([true, false])("are not undone by an older tab, which hears of them: %s", async (hears) => {
    const { page, open, base, expectLog } = await visit();
    if (!hears)
      await page.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
    const frame = await open("quest");
    await expectLog("loaded 0");
    await frame.click("canvas");

    const [other] = await Promise.all([
      page.waitForEvent("popup"),
      page.evaluate((url) => void window.open(url), `${base}quest/index.html`),
    ]);
    await other.waitForSelector("#message", { state: "hidden" });
    await Promise.all([other.waitForEvent("console", (line) => line.text() === "saved 10"), other.keyboard.down("s")]);
    await other.goto("about:blank");
    await other.close();

    if (!hears) await page.keyboard.press("x");
    await expect.poll(() => frame.innerText("#notice"), PATIENCE).toContain("saved in another tab");
    await page.keyboard.press("z");
    await expectLog("loaded 10");
  });

  test("of cartwright dev move to the project, and are the same on any port", async () => {
    const saveFile = path.join(scratch(), "build", "main.dev.sav");
    const page: Page = await browser.newPage(VIEWPORT);
    const serve = async () => {
      const server = new DevServer({ id: "dev-1", name: "quest" }, await pageFiles("dev"), saveFile);
      server.announceBuild(readFileSync(quest), [], 1);
      onTestFinished(() => server.close());
      return server.listen({ port: 0, mayMove: false });
    };
    const expectLog = (line: string) => expect.poll(() => page.textContent("#log"), PATIENCE).toContain(line);
    const [first, second] = [await serve(), await serve()];
    await page.goto(`${first}absent`);
    await page.evaluate((chip) => localStorage.setItem("cartwright-save:dev-1", chip), FORMAT_1);

    for (const [index, url] of [first, second, first].entries()) {
      await page.goto(url);
      await expectLog(`loaded ${42 + index}`);
      await Promise.all([
        page.waitForResponse((response) => response.request().method() === "PUT"),
        page.keyboard.down("x"),
      ]);
      await page.keyboard.up("x");
    }
    // Without the file, the browser's copy takes its place.
    copyFileSync(saveFile, `${saveFile}.old`);
    rmSync(saveFile);
    await page.reload();
    await expectLog("loaded 45");
    expect(readFileSync(saveFile)).toEqual(readFileSync(`${saveFile}.old`));
  });
});
