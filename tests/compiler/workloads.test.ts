import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { WORKLOADS, timeC, timeGame } from "../../benchmarks/compare.ts";
import { scratchFolders } from "../support/scratch.ts";

const scratch = scratchFolders();
const manual = readFileSync("docs/reference/performance.md", "utf8");

test.each(WORKLOADS)("%s gives C's checksum, within 3 in 100 of the cycles that the manual says", async (name) => {
  const [, stated] = new RegExp(`^\\| ${name} +\\|[^|]*\\|[^|]*\\| +([\\d,]+) \\|`, "m").exec(manual)!;
  const folder = scratch({});
  const [ours, plain] = [await timeGame(name, folder), await timeC(name, "plain", folder)];
  expect(ours.checksum).toBe(plain.checksum);
  expect(Math.abs(ours.cycles / Number(stated.replaceAll(",", "")) - 1)).toBeLessThan(0.03);
});
