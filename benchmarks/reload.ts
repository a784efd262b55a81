// Times cold builds, and edits under `cartwright dev`, in this checkout and in the last release, taking turns so that both
// meet the same load. It runs dist/, so `make` first. `reload.ts adventure` or `reload.ts large` does one half.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { packageRoot } from "../tools/package-root.ts";
import { ASSET_EDITS, CODE_EDITS, type Edit, MODULE_EDIT } from "./reload/edits.ts";
import { writeLargeGame } from "./reload/large-game.ts";
import { DevRun, timeColdBuild } from "./reload/timing.ts";

const RELEASE = "42bf02c";
const ROUNDS = 5;
const COLD_ROUNDS = 3;
const MODULES = 200;

/** One checkout, and its own copy of a game. */
interface Side {
  cli: string;
  root: string;
  input: string;
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];
const rounded = (value: number): number => Number(value.toFixed(2));
const rows: Record<string, { now: number; release: number; ratio: number; "at most": string }> = {};

function addRow(name: string, [now, release]: number[], limit: string): void {
  rows[name] = { now: rounded(now), release: rounded(release), ratio: rounded(now / release), "at most": limit };
}

/** A built checkout of the release: the one that CARTWRIGHT_RELEASE names, or one that is made in build/. */
function releaseCheckout(): string {
  const folder = process.env.CARTWRIGHT_RELEASE || path.join(packageRoot, "build", `release-${RELEASE}`);
  if (existsSync(path.join(folder, "dist", "cli", "main.js"))) return folder;
  mkdirSync(folder, { recursive: true });
  const archive = execFileSync("git", ["archive", RELEASE], { cwd: packageRoot, maxBuffer: Infinity });
  execFileSync("tar", ["-x"], { cwd: folder, input: archive });
  execFileSync("make", ["dist/cli/main.js"], { cwd: folder, stdio: "inherit" });
  return folder;
}

/** For each edit, its median time on each side. */
async function timeEdits(sides: Side[], edits: Edit[], rounds: number): Promise<number[][]> {
  const runs = sides.map(({ cli, input, root }) => new DevRun(cli, input, root));
  try {
    for (const run of runs) await run.built();
    const times = edits.map(() => runs.map((): number[] => []));
    for (let round = 1; round <= rounds; round++) {
      for (const [index, edit] of edits.entries()) {
        for (const [side, run] of runs.entries()) times[index][side].push(await run.time(edit, round));
      }
    }
    return times.map((bySide) => bySide.map(median));
  } finally {
    await Promise.all(runs.map((run) => run.close()));
  }
}

async function measureAdventure(sides: Side[]): Promise<void> {
  const edits = Object.entries({ ...CODE_EDITS, ...ASSET_EDITS });
  const times = await timeEdits(
    sides,
    edits.map(([, edit]) => edit),
    ROUNDS,
  );
  for (const [index, [name]] of edits.entries())
    addRow(`Adventure: ${name}, s`, times[index], name in CODE_EDITS ? "0.35 x" : "0.15 x");
  const colds = Array.from({ length: COLD_ROUNDS }, () =>
    sides.map(({ cli, input }) => timeColdBuild(cli, input).seconds),
  );
  addRow(
    "Adventure: cold, s",
    sides.map((_, side) => median(colds.map((round) => round[side]))),
    "0.75 x",
  );
}

async function measureLarge(sides: Side[]): Promise<void> {
  const [edit] = await timeEdits(sides, [MODULE_EDIT], 1);
  const cold = sides.map(({ cli, input }) => timeColdBuild(cli, input));
  addRow(`${MODULES} modules: an edit, s`, edit, "2 x the adventure's");
  addRow(
    `${MODULES} modules: cold, s`,
    cold.map(({ seconds }) => seconds),
    "0.4 x",
  );
  addRow(
    `${MODULES} modules: cold, MiB`,
    cold.map(({ mebibytes }) => mebibytes),
    "700 MiB",
  );
}

const wanted = process.argv.length > 2 ? process.argv.slice(2) : ["adventure", "large"];
const checkouts = [packageRoot, releaseCheckout()];
const scratch = mkdtempSync(path.join(tmpdir(), "cartwright-reload-"));

function sidesOf(name: string, entry: string, write: (root: string, checkout: string) => void): Side[] {
  return checkouts.map((checkout, index) => {
    const root = path.join(scratch, `${name}-${index}`);
    write(root, checkout);
    return { cli: path.join(checkout, "dist", "cli", "main.js"), root, input: path.join(root, entry) };
  });
}

try {
  if (wanted.includes("adventure")) {
    const filter = (file: string): boolean => path.basename(file) !== "build";
    const copy = (root: string, checkout: string): void =>
      cpSync(path.join(checkout, "examples", "adventure"), root, { recursive: true, filter });
    await measureAdventure(sidesOf("adventure", ".", copy));
  }
  if (wanted.includes("large")) {
    await measureLarge(sidesOf("large", "main.ts", (root) => writeLargeGame(MODULES, root)));
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
console.table(rows);
