// Follows a tutorial as a reader would. The sentence before each block of code says where it goes.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { parseArguments } from "../../tools/cli/command.ts";
import { loadCommand } from "../../tools/cli/commands.ts";
import { readTemplate } from "../../tools/project/templates.ts";
import { writeFiles } from "../support/scratch.ts";
import { CODE_BLOCK } from "./pages.ts";

export const stepsOf = (page: string) => page.split(/^## /m).filter((section) => /^\d/.test(section));

/** tests/packaging covers `new` and `npm install`, which are slow. This is what they leave. */
export async function startProject(page: string, folder: string) {
  const [, args] = /^cartwright new (.*)/m.exec(page)!;
  const { operands, values } = parseArguments(await loadCommand("new"), args.split(" "));
  const root = path.join(folder, operands[0]);
  writeFiles(root, {
    "cartwright.json": JSON.stringify({ id: "tutorial" }, null, 2),
    ...Object.fromEntries(await readTemplate(values.get("template")!, operands[0])),
  });
  return root;
}

function edit(root: string, file: string, action: string, anchor: string, code: string) {
  const lines = readFileSync(path.join(root, file), "utf8").split("\n");
  const places = lines.flatMap((line, index) => (line.trim() === anchor ? [index] : []));
  expect(places, `lines of ${file} that are \`${anchor}\``).toHaveLength(1);
  lines.splice(places[0] + Number(action === "below"), Number(action === "replace"), code.trimEnd());
  writeFiles(root, { [file]: lines.join("\n") });
}

function applyBlock(root: string, instruction: string, code: string) {
  const whole = /^(Create|Replace) `(\S+)`( with)?:$/.exec(instruction);
  const part = /^In `(\S+)`, (above|below|replace) `(.+)`(, add| with):$/.exec(instruction);
  if (part) return edit(root, part[1], part[2], part[3], code);
  if (!whole) throw new Error(`This does not say where its code goes: ${instruction}`);
  expect(existsSync(path.join(root, whole[2])), instruction).toBe(whole[1] === "Replace");
  writeFiles(root, { [whole[2]]: code });
}

export function follow(root: string, step: string) {
  for (const [, files] of step.matchAll(/^Delete (.*)/gm)) {
    for (const [, file] of files.matchAll(/`(.+?)`/g)) rmSync(path.join(root, file));
  }
  for (const { index, 2: language, 3: code } of step.matchAll(CODE_BLOCK)) {
    const script = /^node -e "(.*)"$/m.exec(code)?.[1];
    if (script) execFileSync(process.execPath, ["-e", script], { cwd: root });
    if (language !== "sh") applyBlock(root, step.slice(0, index).trimEnd().split("\n").at(-1)!, code);
  }
}
