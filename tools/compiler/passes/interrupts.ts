import { holdsNoGameData } from "../ir/game-data.ts";
import { type Global, HEADER_FAMILY, type Routine, type Statement } from "../ir/ir.ts";
import type { Reachable } from "../ir/reachable.ts";
import { runtimeEffects } from "../ir/runtime-functions.ts";
import { forEachStatement, isAccess, someStatement } from "../ir/statements.ts";
import { callsOf } from "../ir/summary.ts";

/** Whether a statement may touch the game's data without saying which family. */
function isLoose(statement: Statement): boolean {
  const isBulk = statement.kind === "runtime" && /^(copy|fill)Memory$/.test(statement.name);
  const isRaw = isAccess(statement) && !statement.access.family && statement.operands[0].kind !== "constant";
  return (isBulk || isRaw) && !holdsNoGameData(statement.position?.file);
}

function isElement(family: string | undefined): boolean {
  return family?.endsWith("[]") ?? false;
}

function isForeign({ position }: Statement): boolean {
  return position?.file.origin === "game" || position?.file.origin === "package";
}

/** What interrupt handlers use. */
export class Shared {
  readonly globals = new Set<Global>();
  private readonly families = new Set<string>();
  private hasElements = false;
  /** How far their accesses without a family reach: the library's stay within containers. */
  private looseReach: "nothing" | "elements" | "anything" = "nothing";

  /** The SDK's own handlers share only what has a family. */
  add(statement: Statement, runsGameCode: boolean): void {
    if (statement.kind === "getGlobal" || statement.kind === "setGlobal") this.globals.add(statement.global);
    const family = isAccess(statement) ? statement.access.family : undefined;
    if (family && family !== HEADER_FAMILY) this.families.add(family);
    if (!runsGameCode) return;
    this.hasElements ||= isElement(family);
    if (!isLoose(statement) || this.looseReach === "anything") return;
    this.looseReach = isForeign(statement) ? "anything" : "elements";
  }

  /** Makes volatile the accesses that may touch it. */
  mark(routines: readonly Routine[]): void {
    for (const { body } of routines) {
      forEachStatement(body, (statement) => {
        if (isAccess(statement) && this.mayOverlap(statement, statement.access.family))
          statement.access = { ...statement.access, volatile: true };
      });
    }
  }

  private mayOverlap(statement: Statement, family: string | undefined): boolean {
    if (!family) return (this.hasElements || this.looseReach !== "nothing") && isLoose(statement);
    if (this.looseReach === "anything") return family !== HEADER_FAMILY;
    return this.families.has(family) || (this.looseReach === "elements" && isElement(family));
  }
}

function handlersIn(reachable: Reachable): Set<Routine> {
  const installs = reachable.routines
    .flatMap(callsOf)
    .filter((call) => runtimeEffects(call).callback?.when === "anytime");
  return new Set(installs.flatMap((call) => reachable.calleesOf(call)));
}

export function routinesOfHandlers(reachable: Reachable): Set<Routine> {
  return reachable.calledFrom(handlersIn(reachable));
}

/** Makes volatile what a game shares with its interrupt handlers, so that each side sees what the other writes. */
export function shareWithInterrupts(reachable: Reachable): Shared {
  const shared = new Shared();
  for (const handler of handlersIn(reachable)) {
    const routines = [...reachable.calledFrom([handler])];
    const runsGameCode = routines.some(({ body }) => someStatement(body, isForeign));
    for (const { body } of routines) forEachStatement(body, (statement) => shared.add(statement, runsGameCode));
  }
  for (const global of reachable.globals) global.volatile = shared.globals.has(global);
  shared.mark(reachable.routines);
  return shared;
}
