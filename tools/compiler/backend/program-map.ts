import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Origin, SourceFunction } from "../ir/ir.ts";
import { forEachStatement } from "../ir/statements.ts";
import type { Game } from "./c-source.ts";
import { tagOf } from "./inlining-tags.ts";
import { sourceName } from "./names.ts";
import { recordedAs } from "./recorded-work.ts";

export interface MappedFunction {
  name: string;
  /** As messages name it. */
  file: string;
  line: number;
  origin: Origin;
}

export interface MappedRoutine {
  symbol: string;
  /** An index into `functions`. A stub that the compiler made up has none. */
  function?: number;
  /** It is a loop that was moved out of its function. */
  isLoop: boolean;
  recordedAs: [file: string, name: string];
}

/** What the symbols and line table of a build's ELF file stand for in the source. `profile` and `size` read it. */
export interface ProgramMap {
  functions: MappedFunction[];
  routines: MappedRoutine[];
  /** The functions behind each tag of inlining-tags.ts, outermost first. */
  inlinings: Record<string, number[]>;
  /** Variables, objects and the records of assets, under the compiler's names. */
  data: { symbol: string; name: string }[];
}

const FILE_NAME = "program-map.json";

/** Writes the map into the folder of the ELF file. */
export async function writeProgramMap({ program, reachable, names }: Game, directory: string): Promise<void> {
  const functions: MappedFunction[] = [];
  const indices = new Map<string, number>();
  const indexOf = (source: SourceFunction): number[] => {
    const { position } = source;
    if (!position) return [];
    const key = source.name.replace(/(:loop|:checked)+$/, "");
    if (!indices.has(key)) {
      const { file, line } = position;
      indices.set(key, functions.push({ name: sourceName(source), file: file.name, line, origin: file.origin }) - 1);
    }
    return [indices.get(key)!];
  };

  // A loop that was moved out has a line of its own, so its function must be seen first.
  const isLoop = ({ name }: SourceFunction): boolean => /:(loop|checked)$/.test(name);
  for (const routine of reachable.routines) if (!isLoop(routine)) indexOf(routine);
  const inlinings: ProgramMap["inlinings"] = {};
  const routines = reachable.routines.map((routine): MappedRoutine => {
    forEachStatement(routine.body, ({ position }) => {
      if (position?.inlined) inlinings[tagOf(position.inlined)] ??= position.inlined.flatMap(indexOf);
    });
    const symbol = names.of(routine);
    return { symbol, function: indexOf(routine)[0], isLoop: isLoop(routine), recordedAs: recordedAs(routine) };
  });
  const things = [program.constants, ...reachable.objects, ...reachable.globals];
  const data = things.map((thing) => ({ symbol: names.of(thing), name: thing.name }));
  const map: ProgramMap = { functions, routines, inlinings, data };
  await writeFile(path.join(directory, FILE_NAME), JSON.stringify(map));
}

export async function readProgramMap(elfPath: string): Promise<ProgramMap> {
  return JSON.parse(await readFile(path.join(path.dirname(elfPath), FILE_NAME), "utf8")) as ProgramMap;
}
