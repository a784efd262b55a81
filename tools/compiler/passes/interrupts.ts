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
class Shared {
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

  mayOverlap(statement: Statement, family: string | undefined): boolean {
    if (!family) return (this.hasElements || this.looseReach !== "nothing") && isLoose(statement);
    if (this.looseReach === "anything") return family !== HEADER_FAMILY;
    return this.families.has(family) || (this.looseReach === "elements" && isElement(family));
  }
}

/** Makes volatile what a game shares with its interrupt handlers, so that each side sees what the other writes. */
export function shareWithInterrupts(reachable: Reachable): void {
  const handlers = new Set<Routine>();
  for (const call of reachable.routines.flatMap(callsOf)) {
    if (runtimeEffects(call).callback?.when !== "anytime") continue;
    for (const handler of reachable.calleesOf(call)) handlers.add(handler);
  }

  const shared = new Shared();
  for (const handler of handlers) {
    const routines = [...reachable.calledFrom([handler])];
    const runsGameCode = routines.some(({ body }) => someStatement(body, isForeign));
    for (const { body } of routines) forEachStatement(body, (statement) => shared.add(statement, runsGameCode));
  }
  for (const global of reachable.globals) global.volatile = shared.globals.has(global);
  for (const { body } of reachable.routines) {
    forEachStatement(body, (statement) => {
      if (isAccess(statement) && shared.mayOverlap(statement, statement.access.family)) {
        statement.access = { ...statement.access, volatile: true };
      }
    });
  }
}
