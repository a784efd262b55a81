import { createHash } from "node:crypto";
import type { Routine } from "../ir/ir.ts";
import { summaryOf } from "../ir/summary.ts";

interface Entry {
  routine: Routine;
  size: number;
  /** Binary digits, which start alike for routines that an edit tends to change together. */
  address: string;
}

function digits(text: string): string {
  return createHash("sha1").update(text).digest().readUInt32BE().toString(2).padStart(32, "0");
}

function split(entries: readonly Entry[], depth: number, largest: number): Routine[][] {
  if (entries.length === 0) return [];
  const size = entries.reduce((sum, entry) => sum + entry.size, 0);
  if (size <= largest || depth === entries[0].address.length) return [entries.map(({ routine }) => routine)];
  return ["0", "1"].flatMap((digit) =>
    split(
      entries.filter(({ address }) => address[depth] === digit),
      depth + 1,
      largest,
    ),
  );
}

/**
 * Groups routines to be compiled together, the game's own first. Groups are halved until they have at most `largest` instructions, by hashes of
 * file and name rather than by position, so adding or growing a routine disturbs no group but its own.
 */
export function partition(routines: readonly Routine[], largest: number): Routine[][] {
  // A generic function may have hundreds of copies, all of one name.
  const counts = new Map<string, number>();
  const entries = routines.map((routine) => {
    const { name, origin, position } = routine;
    const copy = counts.get(name) ?? 0;
    counts.set(name, copy + 1);
    const texts = [position?.file.name ?? "", name];
    const address = `${origin === "game" ? 0 : 1}${texts.map(digits).join("")}${copy.toString(2).padStart(32, "0")}`;
    return { routine, size: summaryOf(routine).size, address };
  });
  return split(
    entries.toSorted(
      (first, second) => Number(first.address > second.address) - Number(first.address < second.address),
    ),
    0,
    largest,
  );
}
