import { sourceName } from "../compiler/backend/names.ts";
import type { ProgramMap } from "../compiler/backend/program-map.ts";
import type { Origin } from "../compiler/ir/ir.ts";
import type { RomSymbol, VideoNeed } from "../rom/rom-symbol.ts";
import { owningSymbol, runtimeName } from "../rom/symbols.ts";
import { recordsByAsset } from "./asset-records.ts";

/** What bytes are put down to. A name in brackets is not one from the source. */
export interface Owner {
  name: string;
  origin: Origin | "asset" | "runtime";
  file?: string;
  line?: number;
  vram?: VideoNeed;
}

const SHARED_RECORDS: Owner = { name: "(shared between assets)", origin: "asset" };
const MARKS: Owner = { name: "(the collector's marks)", origin: "runtime" };
const STUBS: Owner = { name: "(virtual calls and class tests)", origin: "runtime" };
/** Runs each file's top-level code, which may have been inlined into it. */
const START: Owner = { name: "(top levels)", origin: "game" };
/** By the compiler's name for data that has none of its own. */
const UNNAMED_DATA = new Map<string, Owner>([
  ["constants", { name: "(strings and library tables)", origin: "game" }],
  ["literal", { name: "(array literals)", origin: "game" }],
  ["message", { name: "(crash messages)", origin: "sdk" }],
]);

/** By the name of each record. A file of several levels takes the video memory of its largest. */
function assetOwners(symbols: readonly RomSymbol[]): Map<string, Owner> {
  const byName = new Map(symbols.map((symbol) => [symbol.name, symbol]));
  const files = new Map<string, Owner>();
  const owners = new Map<string, Owner>();
  for (const asset of recordsByAsset(byName)) {
    const owner = files.get(asset.source) ?? { name: asset.source, origin: "asset" };
    files.set(asset.source, owner);
    const need = asset.root.vram;
    if (need && need.bytes > (owner.vram?.bytes ?? 0)) owner.vram = need;
    for (const { name } of asset.records)
      owners.set(name, (owners.get(name) ?? owner) === owner ? owner : SHARED_RECORDS);
  }
  return owners;
}

/** The compiler calls a variable by its file, without `.ts`, and its name. Only the game's files are outside `~lib`. */
function variableOwner(fullName: string, { functions }: ProgramMap): Owner {
  const name = sourceName({ name: fullName });
  const key = /^([^<]*)\//.exec(fullName)?.[1];
  if (key === undefined) return { name, origin: "standard" };
  if (!key.startsWith("~lib/")) return { name, origin: "game", file: `${key}.ts` };
  const file = `${key.slice("~lib/".length)}.ts`;
  if (/^cartwright(\/|-runtime)/.test(file)) return { name, origin: "sdk", file };
  const folder = `${file.split("/")[0]}/`;
  const isPackage = functions.some((other) => other.origin === "package" && other.file.startsWith(folder));
  return isPackage ? { name, origin: "package", file } : { name, origin: "standard", file: `${key}.ts` };
}

/** Gives the owner of each symbol of the ELF file. Symbols with one owner get the same object. */
export function findOwners(program: ProgramMap, assets: readonly RomSymbol[]): (symbol: string) => Owner {
  const named = new Map([...UNNAMED_DATA, ...assetOwners(assets)]);
  const owners = new Map<string, Owner>(["cw_bitmap", "cw_starts", "cw_cards"].map((name) => [name, MARKS]));
  for (const routine of program.routines) {
    const stub = routine.recordedAs[1] === "~start" ? START : STUBS;
    owners.set(routine.symbol, routine.function === undefined ? stub : program.functions[routine.function]);
  }
  for (const { symbol, name } of program.data) {
    if (!named.has(name)) named.set(name, variableOwner(name, program));
    owners.set(symbol, named.get(name)!);
  }
  const runtime = new Map<string, Owner>();
  return (symbol) => {
    const owning = owningSymbol(symbol);
    if (owners.has(owning)) return owners.get(owning)!;
    const name = runtimeName(owning);
    if (!runtime.has(name)) runtime.set(name, { name, origin: "runtime" });
    return runtime.get(name)!;
  };
}
