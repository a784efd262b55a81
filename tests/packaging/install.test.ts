import { execFile } from "node:child_process";
import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { beforeAll, describe, expect, test } from "vitest";
import { packageRoot } from "../../tools/package-root.ts";
import { checkHeader } from "../../tools/rom/header.ts";
import { testProject } from "../../tools/testing/test-project.ts";
import { commitAll, git } from "../support/git.ts";
import { scratchFolders, writeFiles } from "../support/scratch.ts";

const scratch = scratchFolders();
const SLOW = 600_000;
// What npm and make tell their children about this checkout must not reach a user's project.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(npm_(package|lifecycle|config_local)|CARTWRIGHT_BUILD)/.test(name),
);
const quick = { npm_config_prefer_offline: "true", npm_config_audit: "false", npm_config_fund: "false" };
const env = { ...Object.fromEntries(inherited), ...quick };
let repository: string;
let installation: string;
let minimal: string;
let games: string[];
let rom: Buffer;

async function run(cwd: string, program: string, ...args: string[]) {
  const { stdout } = await promisify(execFile)(program, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

const cartwright = (cwd: string, ...args: string[]) =>
  run(cwd, path.join(installation, "node_modules/.bin/cartwright"), ...args);

/** The work tree as it would be committed, without dist/ or node_modules/. */
function commitWorkTree() {
  repository = scratch();
  const files = git(packageRoot, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of files.filter((name) => name && existsSync(path.join(packageRoot, name)))) {
    cpSync(path.join(packageRoot, file), path.join(repository, file));
  }
  // npm would install every tool of ours to run `prepare`, which uses two.
  const manifest = JSON.parse(readFileSync(path.join(repository, "package.json"), "utf8"));
  const { typescript, "@types/node": nodeTypes } = manifest.devDependencies;
  manifest.devDependencies = { typescript, "@types/node": nodeTypes };
  writeFileSync(path.join(repository, "package.json"), JSON.stringify(manifest));
  commitAll(repository);
}

test("the lockfile names no registry", () => {
  expect(readFileSync(path.join(packageRoot, "package-lock.json"), "utf8")).not.toMatch(/"resolved":/);
});

async function newProject(...options: string[]) {
  const project = path.join(scratch(), "sky hop");
  await cartwright(installation, "new", project, ...options);
  return project;
}

/** Gives the errors that an editor would show in projects, which borrow the packages of the first. */
async function typeErrors(installed: string, ...others: string[]) {
  for (const project of others) symlinkSync(path.join(installed, "node_modules"), path.join(project, "node_modules"));
  const folders = [installed, ...others].flatMap((project) => [project, path.join(project, "tests")]);
  const tsc = path.join(packageRoot, "node_modules/.bin/tsc");
  const report = await run(installed, tsc, "--build", ...folders).catch(String);
  return report.match(/^.*error TS.*$/gm);
}

// Installing is slow, so each test goes on from the one before, and the smallest template is the one that travels.
describe("from installation to a teammate's clone", { timeout: SLOW }, () => {
  beforeAll(commitWorkTree);

  test("installed from a git URL, new and build work, with nothing installed in the project", async () => {
    installation = scratch({ "package.json": "{}" });
    await run(installation, "npm", "install", `git+${pathToFileURL(repository).href}`);
    minimal = await newProject("--template", "minimal");
    await cartwright(minimal, "build");
    rom = readFileSync(path.join(minimal, "build/sky-hop.gba"));
    expect(checkHeader(rom)).toEqual([]);
    // That URL would mean nothing on a teammate's machine.
    expect(readFileSync(path.join(minimal, "package.json"), "utf8")).toContain(
      '"cartwright": "file:vendor/cartwright-',
    );
  });

  test("installed from npm pack, it makes the platformer by default, and the top-down game", async () => {
    // `prepare` has just made this of the same sources.
    cpSync(path.join(installation, "node_modules/cartwright/dist"), path.join(repository, "dist"), { recursive: true });
    const tarball = (await run(repository, "npm", "pack", "--silent", "--ignore-scripts")).trim();
    await run(installation, "npm", "install", path.join(repository, tarball));
    games = await Promise.all([newProject(), newProject("--template", "top-down")]);
    expect(readFileSync(path.join(games[0], "assets/tilesets/grass.tsx"), "utf8")).toMatch(/^<\?xml/);
    expect(existsSync(path.join(games[1], "assets/levels/rink.tmx"))).toBe(true);
  });

  test.concurrent(
    "a teammate's clone passes its tests and builds the same ROM, and no template has false type errors",
    async () => {
      commitAll(minimal);
      expect(git(minimal, "ls-files")).not.toMatch(/^(build\/|src\/assets\.ts)/m);
      const clone = scratch();
      git(clone, "clone", minimal, ".");
      await run(clone, "npm", "install", "--strict-allow-scripts");
      expect(await run(clone, "npm", "test")).toMatch(/player\.test\.ts[^]*game\.play\.ts[^]* 0 failed/);
      await run(clone, "npm", "run", "build");
      expect(readFileSync(path.join(clone, "build/sky-hop.gba")).equals(rom)).toBe(true);

      const script = 'import { build } from "cartwright/node"; console.log((await build({ input: "." })).cached);';
      expect(await run(clone, process.execPath, "--input-type=module", "--eval", script)).toMatch(/true/);

      // The two games have never been built.
      writeFiles(clone, {
        "src/extra.ts": 'import "cartwright/hardware";\nimport { Nothing } from "cartwright";\n',
        "tests/extra.ts": 'import { test } from "cartwright/play";\ntest("", async (gba) => gba.hold("Z"));\n',
      });
      expect(await typeErrors(clone, ...games)).toEqual([
        expect.stringMatching(/src.extra\.ts.*no exported member 'Nothing'/),
        expect.stringMatching(/tests.extra\.ts.*"Z"/),
      ]);
    },
  );

  // This process's compiler is warm, and so several times as fast as the command's.
  test.concurrent("the platformer and the top-down game pass their unit and play tests", async () => {
    const options = { update: false, ci: true, onProgress() {}, onWarnings() {} };
    const copies = games.map(() => scratch());
    games.forEach((game, index) => cpSync(game, copies[index], { recursive: true }));
    for (const input of copies) {
      const results = [];
      for await (const result of testProject({ input, ...options })) results.push(result);
      expect(results.filter(({ ok }) => !ok)).toEqual([]);
      expect(new Set(results.map(({ file }) => file.split(".").at(-2)))).toEqual(new Set(["test", "play"]));
    }
  });
});
