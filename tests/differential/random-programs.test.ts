import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { packageRoot } from "../../tools/package-root.ts";
import { logOfNode } from "../support/node-oracle.ts";
import { runPrograms } from "../support/rom.ts";
import { expectSameLog, programText } from "./compare.ts";
import { generateProgram } from "./generator/program.ts";
import { generateNumberLoops } from "./generator/typescript/number-loops.ts";
import { generateTypeScript } from "./generator/typescript/program.ts";
import { generateSharedFields } from "./generator/typescript/shared-fields.ts";
import { generateSmallObjects } from "./generator/typescript/small-objects.ts";

const [first, last = first] = (process.env.CARTWRIGHT_SEEDS ?? "1-3").split("-").map(Number);
const seeds = Array.from({ length: last - first + 1 }, (_, index) => first + index);

function buildFor(seed: number) {
  return { stress: seed % 2 === 1, debug: seed % 8 === 2 };
}

async function keepingOnFailure(name: string, files: Record<string, string>, run: () => Promise<void>) {
  try {
    await run();
  } catch (error) {
    const folder = path.join(packageRoot, "build", "differential", name);
    mkdirSync(folder, { recursive: true });
    for (const [file, text] of Object.entries(files)) writeFileSync(path.join(folder, file), text);
    console.error(`The program that failed is in ${folder}`);
    throw error;
  }
}

test.for(seeds)("random AssemblyScript %i logs the same as when stock asc compiles it", async (seed) => {
  const source = generateProgram(seed);
  const files = { "digest.ts": programText("digest.ts") };
  await keepingOnFailure(`assemblyscript-${seed}`, { ...files, "main.ts": source }, () =>
    expectSameLog(source, files, [buildFor(seed)]),
  );
});

describe.each([
  ["typescript", generateTypeScript, buildFor],
  ["numbers", generateNumberLoops, () => ({})],
  ["fields", generateSharedFields, () => ({})],
  ["objects", generateSmallObjects, (seed: number) => ({ stress: seed % 2 === 1 })],
])("random %s", (kind, generate, optionsFor) => {
  test.for(seeds)("%i logs the same as in Node", async (seed) => {
    const source = generate(seed);
    await keepingOnFailure(`${kind}-${seed}`, { "main.ts": source }, async () => {
      const { random } = await runPrograms({ random: source }, optionsFor(seed));
      expect(random).toEqual(await logOfNode(source));
    });
  });
});
