import { callComponents } from "../ir/call-components.ts";
import { type Operand, type Position, type Program, type Routine, type Statement, integer, local } from "../ir/ir.ts";
import { Reachable } from "../ir/reachable.ts";
import { runtimeEffects } from "../ir/runtime-functions.ts";
import { isAccess, placeOf, rewrite } from "../ir/statements.ts";
import { callsOf } from "../ir/summary.ts";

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

/** Without recursion the stack's depth is known when linking, so only recursion needs a check. */
function stackCheck({ origin, position }: Routine): Statement {
  return { ...runtime("checkStack", []), position, site: origin === "game" ? position : undefined };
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

export function lineOfSite(site: number): number {
  return site & LAST_LINE;
}

export function placeOfSite(site: number): number {
  return site >>> LINE_BITS;
}

export function siteAt(place: number, line: number): number {
  return (place << LINE_BITS) | Math.min(line, LAST_LINE);
}

export class CrashSites {
  /** What sites refer to. */
  readonly places: Place[] = [{ file: "" }];
  private readonly numbers = new Map<string, number>();

  constructor(private readonly debug: boolean) {}

  /** For a routine that is found to be recursive once it has its sites. */
  checkStackIn(routine: Routine): void {
    if (callsOf(routine).some((call) => call.kind === "runtime" && call.name === "checkStack")) return;
    const check = stackCheck(routine);
    routine.body = [{ ...check, operands: [this.numberOf(check.site, routine)] }, ...routine.body];
  }

  /**
   * Tells everything that can crash which line of the game to blame. A check in the game's code has its site as a
   * constant; before a call to library code that has checks of its own, the site is stored for them.
   */
  assign(reachable: Reachable): void {
    const { debug } = this;
    for (const routine of callComponents(reachable).recursive) routine.body = [stackCheck(routine), ...routine.body];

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
          statement.operands.push(this.numberOf(statement.site, routine));
          return [statement];
        }
        if (storesSite(statement))
          return [runtime("setSite", [this.numberOf(statement.site, routine)], statement), statement];
        if (statement.site || !blamesCaller.has(routine) || !callsAny(statement, changesSite)) return undefined;
        // Library code that calls back into the game must not be blamed on the callback afterwards.
        const saved = local("i32");
        return [{ ...runtime("getSite", []), target: saved }, statement, runtime("setSite", [saved])];
      });
      if (debug && routine.origin === "game") routine.body = [runtime("enterFrame", []), ...routine.body];
    }
  }

  private numberOf(site: Position | undefined, routine: Routine): Operand {
    if (!site) return integer(0);
    const place = { file: site.file.name, function: this.debug ? displayName(routine) : undefined };
    const key = `${place.file}\n${place.function}`;
    if (!this.numbers.has(key)) this.numbers.set(key, this.places.push(place) - 1);
    return integer(siteAt(this.numbers.get(key)!, site.line));
  }
}
