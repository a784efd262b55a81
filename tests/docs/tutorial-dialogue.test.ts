import { beforeAll, expect, test } from "vitest";
import { loadCommand } from "../../tools/cli/commands.ts";
import { runInProcess } from "../play/command.ts";
import { scratchFolders } from "../support/scratch.ts";
import { textOf } from "./pages.ts";
import { follow, startProject, stepsOf } from "./tutorial-reader.ts";

const TIMEOUT = 900_000;
const page = textOf("docs/guide/tutorial-dialogue.md");
const scratch = scratchFolders();
let root: string;

beforeAll(async () => {
  root = await startProject(page, scratch());
});

async function expectPlayTestToPass() {
  const { stdout, stderr } = await runInProcess(await loadCommand("test"), [`${root}/tests/game.play.ts`]);
  expect(stderr).not.toMatch(/^(error|warning|note)/m);
  expect(stdout).toContain("1 passed, 0 failed");
}

test("the rpg template passes its play test", { timeout: TIMEOUT }, expectPlayTestToPass);

test("so does the game that the tutorial makes of it", { timeout: TIMEOUT }, async () => {
  for (const step of stepsOf(page).slice(1)) follow(root, step);
  await expectPlayTestToPass();
});
