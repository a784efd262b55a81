// A new line in a file moves all that follow it. So under `dev`, code refers to its crash sites by symbols.
import { type Address, type Routine, addressOf, integerValue } from "../ir/ir.ts";
import { runtimeEffects } from "../ir/runtime-functions.ts";
import { callsOf } from "../ir/summary.ts";
import { lineOfSite, placeOfSite, siteAt } from "../passes/crash-sites.ts";
import type { Game } from "./c-source.ts";

export class LineSymbols {
  private readonly sites = new Map<string, number>();

  constructor(private readonly game: Game) {}

  add(routines: readonly Routine[]): void {
    for (const routine of routines) {
      const symbols = new Map<number, Address>();
      for (const statement of callsOf(routine)) {
        const takesSite =
          runtimeEffects(statement).fails || (statement.kind === "runtime" && statement.name === "setSite");
        const site = takesSite && integerValue(statement.operands.at(-1)!);
        if (!site) continue;
        if (!symbols.has(site)) {
          const name = `${routine.name}~line${symbols.size}`;
          const object = { name, bytes: new Uint8Array(), pointers: new Map(), writable: false };
          symbols.set(site, addressOf(object, 0));
          this.sites.set(this.game.names.of(object), site);
        }
        statement.operands = statement.operands.with(-1, symbols.get(site)!);
      }
    }
  }

  move(file: string, lines: ReadonlyMap<number, number>): void {
    const place = this.game.places.findIndex((each) => each.file === file);
    for (const [name, site] of this.sites) {
      const line = placeOfSite(site) === place ? lines.get(lineOfSite(site)) : undefined;
      if (line) this.sites.set(name, siteAt(place, line));
    }
  }

  assembly(): string {
    return [...this.sites].map(([name, site]) => `.global ${name}\n.set ${name}, ${site >>> 0}\n`).join("");
  }
}
