import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { packageRoot } from "../../tools/package-root.ts";
import { OLDEST_NODE } from "../../tools/toolchain/doctor.ts";
import { scratchFolders } from "../support/scratch.ts";

const NODE = process.env.CARTWRIGHT_OLDEST_NODE;
const DIST = path.join(packageRoot, "dist");
const scratch = scratchFolders();

function node(cwd: string, ...args: string[]) {
  const env = { ...process.env, CARTWRIGHT_EMULATOR: "wasm", CARTWRIGHT_BUILD_DIR: undefined };
  return execFileSync(NODE!, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
}

test.each(["README.md", "docs/reference/cli.md", "docs/guide/tutorial.md"])("%s names the oldest Node", (file) => {
  expect(readFileSync(path.join(packageRoot, file), "utf8")).toMatch(new RegExp(`Node\\s${OLDEST_NODE}\\sor\\slater`));
});

test("package.json asks for it", () => {
  expect(JSON.parse(readFileSync(path.join(packageRoot, "package.json"), "utf8")).engines.node).toBe(
    `>=${OLDEST_NODE}`,
  );
});

describe.skipIf(!NODE)(`on Node ${OLDEST_NODE} (needs CARTWRIGHT_OLDEST_NODE, and make)`, () => {
  test("it is that version", () => {
    expect(node(DIST, "--version").trim()).toBe(`v${OLDEST_NODE}.0`);
  });

  test("every module loads, with all that it imports", () => {
    // These run as they load, or only in a browser.
    const isProgram = /(main|worker|-process)\.js$|^web.page/;
    const urls = readdirSync(DIST, { recursive: true, encoding: "utf8" })
      .filter((file) => file.endsWith(".js") && !isProgram.test(file))
      .map((file) => pathToFileURL(path.join(DIST, file)).href);
    const script = `for (const url of ${JSON.stringify(urls)}) await import(url); console.log("loaded");`;
    expect(node(DIST, "--input-type=module", "--eval", script)).toBe("loaded\n");
  });

  test("a new game builds, passes its unit and play tests, and is exported", () => {
    const cartwright = (cwd: string, ...args: string[]) => node(cwd, path.join(DIST, "cli/main.js"), ...args);
    const game = path.join(scratch(), "game");
    cartwright(DIST, "new", game, "--template", "minimal");
    expect(cartwright(game, "test")).toMatch(/player\.test\.ts[^]*game\.play\.ts[^]* 0 failed/);
    expect(cartwright(game, "export", "web", "--out", "game.zip")).toContain("Exported");
  });
});
