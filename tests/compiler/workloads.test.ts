import { expect, test } from "vitest";
import { WORKLOADS, timeC, timeGame } from "../../benchmarks/compare.ts";
import { scratchFolders } from "../support/scratch.ts";
import { expectStatedCycles } from "../support/stated-cycles.ts";

const scratch = scratchFolders();

test.each(WORKLOADS)("%s gives C's checksum, within 3 in 100 of the cycles that the manual says", async (name) => {
  const folder = scratch({});
  const [ours, plain] = [await timeGame(name, folder), await timeC(name, "plain", folder)];
  expect(ours.checksum).toBe(plain.checksum);
  expectStatedCycles(ours.cycles, name, "Cartwright");
});
