import type { Global, Routine, SourceFunction, StaticObject } from "../ir/ir.ts";

type Named = Routine | Global | StaticObject;

/** Gives each thing a C identifier that still shows its source name, such as `main__Body_step`. */
export class Names {
  private readonly names = new Map<Named, string>();
  private readonly taken = new Set<string>();

  /** For a name that a tool expects. It has no `__`, and so is no other's. */
  give(thing: Named, name: string): void {
    this.names.set(thing, name);
  }

  of(thing: Named): string {
    let name = this.names.get(thing);
    if (name === undefined) {
      // Of `start:lib/main~anonymous|1` or `lib/main/List<lib/main/Body>#get`, only the last file name is kept.
      const spelt = thing.name
        .replace(/^start:((?:~lib)?[^~:]*)/, "$1/top_level")
        .replaceAll(/(?<=[<,(])[^<>,(]*\//g, "");
      const [inner, file = "top"] = spelt.split("/").reverse();
      const readable = `${file}__${inner}`;
      // The prefix keeps names clear of the runtime's and of C's.
      const base = readable
        .replaceAll(/\W+/g, "_")
        .replace(/^(?=[\d_]|cw_|w2c_|var_)/, "ts")
        .slice(0, 120);
      name = base;
      for (let suffix = 2; this.taken.has(name); suffix++) name = `${base}_${suffix}`;
      this.taken.add(name);
      this.names.set(thing, name);
    }
    return name;
  }
}

/** What an author calls a function or a variable: `src/main/List<src/main/Body>#add` is `List<Body>.add`. */
export function sourceName({ name, position }: SourceFunction): string {
  // The file goes first and whole, as its name may hold any character.
  const file = position?.file.name.replace(/\.ts$/, "");
  const start = file === undefined ? -1 : name.indexOf(file);
  const inFile = start < 0 ? name : name.slice(start + file!.length);
  return (name.startsWith("start:") ? `top level${inFile}` : inFile)
    .replace(/(:loop|:checked)+$/, "")
    .replaceAll(/%2[89C]/g, decodeURIComponent)
    .replaceAll(/[^<>,(|]*\//g, "")
    .replace(/[#.]set:(.*)/, ".$1 setter")
    .replace(/[#.]get:|#/, ".")
    .replaceAll(/~anonymous\|\d+/g, " callback")
    .replaceAll(/(?<=.)~([^|~]+)\|\d+/g, " $1");
}

/** A C string literal, with every byte that might mean something escaped. */
export function stringLiteral(text: string): string {
  const escape = (byte: number): string => `\\${byte.toString(8).padStart(3, "0")}`;
  return `"${text.replaceAll(/[^\w ./:<>,()-]+/g, (run) => Array.from(Buffer.from(run), escape).join(""))}"`;
}
