import type { Global, Routine, StaticObject } from "../ir/ir.ts";
import { type Game, initialiser, objectDeclaration, prototype, runtimeTables, variable } from "./c-source.ts";
import { Names } from "./names.ts";

type Named = Routine | Global | StaticObject;

/** Globals share structures, so that code reaches many from one address. Adding one to the game's moves no library's. */
export class Structures {
  readonly members = new Map<string, Global[]>();
  private readonly names = new Map<Global, string>();

  /** Those that a patch adds get structures of their own. */
  add(globals: Iterable<Global>): void {
    const suffix = this.members.size || "";
    const added = [...globals].filter((global) => !this.names.has(global));
    for (const global of added.sort((first, second) => (first.name < second.name ? -1 : 1))) {
      const name = `cw_${global.name.startsWith("~") ? "library" : "game"}_globals${suffix}`;
      this.names.set(global, name);
      this.members.set(name, [...(this.members.get(name) ?? []), global]);
    }
  }

  nameOf(global: Global): string {
    return this.names.get(global)!;
  }
}

/** The names that one unit uses. It declares only those, so that its text does not change with the rest of the game. */
export class UnitNames extends Names {
  private readonly used = new Map<Named, string>();

  constructor(
    private readonly shared: Names,
    private readonly structures: Structures,
  ) {
    super();
  }

  override of(thing: Named): string {
    if (!this.used.has(thing))
      this.used.set(thing, `${"initial" in thing ? `${this.structures.nameOf(thing)}.` : ""}${this.shared.of(thing)}`);
    return this.used.get(thing)!;
  }

  /** The start of the unit's C. Of its own routines, `fast` run from IWRAM, and `weak` give way to a patch's. */
  declarations(fast: ReadonlySet<Routine>, weak: ReadonlySet<Routine>): string[] {
    const { shared, structures } = this;
    const lines = [...this.used.keys()].map((thing) => {
      if ("body" in thing)
        return `${weak.has(thing) ? "__attribute__((weak)) " : ""}${prototype(thing, shared, fast.has(thing))}`;
      if ("bytes" in thing) return objectDeclaration(thing, shared);
      const name = structures.nameOf(thing);
      const members = structures.members.get(name)!.map((global) => `${variable(global, shared)};`);
      // As a static whose address is never taken, GCC knows that no pointer reaches it, which it cannot of an extern.
      return `static struct ${name} { ${members.join(" ")} } ${name} __attribute__((used, weakref("${name}_storage")));`;
    });
    return ['#include "game.h"', ...new Set(lines)];
  }
}

/** The unit that defines the globals and the runtime's tables. */
export function tablesSource(game: Game, structures: Structures): string {
  const names = new UnitNames(game.names, structures);
  const definitions = [...structures.members].map(([name, globals]) => {
    names.of(globals[0]);
    return `struct ${name} ${name}_storage = {${globals.map(({ initial }) => initialiser(initial, names)).join()}};`;
  });
  const tables = runtimeTables({ ...game, names });
  return [...names.declarations(new Set(), new Set()), ...definitions, ...tables, ""].join("\n");
}
