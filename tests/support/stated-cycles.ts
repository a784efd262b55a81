import { readFileSync } from "node:fs";
import { expect } from "vitest";

const ROWS = readFileSync("docs/reference/performance.md", "utf8")
  .split("\n")
  .map((line) => line.split("|").map((cell) => cell.trim().replaceAll("`", "")));

/** Requires cycles within 3% of those in the manual's row for a workload or a scene. */
export function expectStatedCycles(cycles: number, title: string, column: "Cartwright" | "Mean" = "Mean") {
  const at = ROWS.find((cells) => cells.includes(column))!.indexOf(column);
  const stated = Number(ROWS.find((cells) => cells.includes(title))![at].replaceAll(",", ""));
  expect(Math.abs(cycles / stated - 1), `${Math.round(cycles)} cycles, where the manual says ${stated}`).toBeLessThan(
    0.03,
  );
}
