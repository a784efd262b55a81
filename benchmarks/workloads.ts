// Runs each workload as plain C, as C placed by hand, and as a game, and prints the table that the manual has.
import { mkdirSync } from "node:fs";
import path from "node:path";
import { WORKLOADS, timeC, timeGame } from "./compare.ts";

const OUTPUT = path.join(import.meta.dirname, "..", "build", "benchmarks");

const CORE = ["bullets", "paths", "perspective", "physics", "sort", "sprites"];
const FURTHER = "buckets caves embers enemies flock garden matches queue reach ripples sparks springs words".split(" ");
const GROUPS = {
  Core: CORE,
  Further: FURTHER,
  Idioms: WORKLOADS.filter((name) => !CORE.includes(name) && !FURTHER.includes(name)),
};

interface Row {
  plain: number;
  tuned: number;
  ours: number;
}

async function measure(name: string): Promise<Row> {
  const plain = await timeC(name, "plain", OUTPUT);
  const tuned = await timeC(name, "tuned", OUTPUT);
  const ours = await timeGame(name, OUTPUT);
  if (ours.checksum !== plain.checksum) throw new Error(`${name} gave ${ours.checksum}, and C gave ${plain.checksum}`);
  return { plain: plain.cycles, tuned: tuned.cycles, ours: ours.cycles };
}

/** The geometric means of our cycles over plain C's and over tuned C's. */
function ratios(rows: readonly Row[]): string[] {
  return (["plain", "tuned"] as const).map((style) =>
    rows.reduce((mean, row) => mean * (row.ours / row[style]) ** (1 / rows.length), 1).toFixed(2),
  );
}

const print = (...cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);
const printMean = (title: string, rows: readonly Row[]): void =>
  print(`**${title}**`, "", "", "", ...ratios(rows).map((ratio) => `**${ratio}**`));

mkdirSync(OUTPUT, { recursive: true });
print("Workload", "Plain C", "Tuned C", "Cartwright", "/ plain", "/ tuned");
print("---", ...Array<string>(5).fill("--:"));
const all: Row[] = [];
for (const [title, names] of Object.entries(GROUPS)) {
  for (const name of names) {
    const row = await measure(name);
    all.push(row);
    print(name, ...[row.plain, row.tuned, row.ours].map((cycles) => cycles.toLocaleString("en")), ...ratios([row]));
  }
  printMean(title, all.slice(-names.length));
}
printMean("All", all);
