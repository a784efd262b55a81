import { callComponents } from "../ir/call-components.ts";
import { type Operand, type Position, type Program, type Routine, type Statement, integer, local } from "../ir/ir.ts";
import { Reachable } from "../ir/reachable.ts";
import { runtimeEffects } from "../ir/runtime-functions.ts";
import { isAccess, placeOf, rewrite } from "../ir/statements.ts";

/** A site is a place's number above a line's. Zero means "wherever the game last called the library". */
const LINE_BITS = 18;
const LAST_LINE = (1 << LINE_BITS) - 1;

/** A file, and in a debug build a function in it. */
export interface Place {
  file: string;
  function?: string;
}

function runtime(name: string, operands: Operand[], near?: Statement): Statement {
  return { kind: "runtime", name, operands, ...(near && placeOf(near)) };
}

/** `main/Body#step` is `Body.step` to its author. */
function displayName({ name }: Routine): string {
  if (name.startsWith("start:") || name === "~start") return "top level";
  const withoutPaths = name.replaceAll(/(?:[^<>,(|]*\/)/g, "");
  return withoutPaths.replace(/#(get:|set:)?/, ".").replaceAll(/~anonymous\|\d+/g, " callback");
}

/** In a debug build, a `load` or `store` of the game's that breaks its promise of alignment is a crash. */
export function trapMisalignment(program: Program): void {
  for (const routine of new Reachable(program).routines) {
    routine.body = rewrite(routine.body, (statement) => {
      if (!isAccess(statement) || statement.access.alignment !== "promised") return undefined;
      const { bytes } = statement.access;
      const [address, remainder] = [local("i32"), local("i32")];
      const whenTrue = [runtime("failMisaligned", [address, integer(bytes)], statement)];
      return [
        {
          kind: "operate",
          operator: "AddInt32",
          target: address,
          operands: [statement.operands[0], integer(statement.offset)],
        },
        {
          kind: "operate",
          operator: "AndInt32",
          target: remainder,
          operands: [address, integer(Math.min(bytes, 4) - 1)],
        },
        { kind: "if", operands: [remainder], whenTrue, whenFalse: [] },
        statement,
      ];
    });
  }
}

/**
 * Tells everything that can crash which line of the game to blame, and returns the places that sites refer to.
 * A check in the game's code has its site as a constant; before a call to library code that has checks of its own,
 * the site is stored for them.
 */
export function assignCrashSites(reachable: Reachable, debug: boolean): Place[] {
  const places: Place[] = [{ file: "" }];
  const numbers = new Map<string, number>();
  const siteNumber = (site: Position | undefined, routine: Routine): Operand => {
    if (!site) return integer(0);
    const place = { file: site.file.name, function: debug ? displayName(routine) : undefined };
    const key = `${place.file}\n${place.function}`;
    if (!numbers.has(key)) numbers.set(key, places.push(place) - 1);
    return integer((numbers.get(key)! << LINE_BITS) | Math.min(site.line, LAST_LINE));
  };

  // Without recursion the stack's depth is known when linking, so only recursion needs a check.
  for (const routine of callComponents(reachable).recursive) {
    const site = routine.origin === "game" ? routine.position : undefined;
    routine.body = [{ ...runtime("checkStack", []), position: routine.position, site }, ...routine.body];
  }

  const isUnplaced = (statement: Statement): boolean => !statement.site;
  const blamesCaller = reachable.routinesReaching(
    (statement) => isUnplaced(statement) && !!statement.position && !!runtimeEffects(statement).fails,
    isUnplaced,
  );
  const callsAny = (statement: Statement, routines: Set<Routine>): boolean =>
    statement.kind !== "runtime" && reachable.calleesOf(statement).some((callee) => routines.has(callee));
  const storesSite = (statement: Statement): boolean =>
    !!statement.site && (debug ? statement.kind.startsWith("call") : callsAny(statement, blamesCaller));
  const changesSite = reachable.routinesReaching(storesSite);

  for (const routine of reachable.routines) {
    routine.body = rewrite(routine.body, (statement) => {
      if (runtimeEffects(statement).fails) {
        statement.operands.push(siteNumber(statement.site, routine));
        return [statement];
      }
      if (storesSite(statement))
        return [runtime("setSite", [siteNumber(statement.site, routine)], statement), statement];
      if (statement.site || !blamesCaller.has(routine) || !callsAny(statement, changesSite)) return undefined;
      // Library code that calls back into the game must not be blamed on the callback afterwards.
      const saved = local("i32");
      return [{ ...runtime("getSite", []), target: saved }, statement, runtime("setSite", [saved])];
    });
    if (debug && routine.origin === "game") routine.body = [runtime("enterFrame", []), ...routine.body];
  }
  return places;
}
