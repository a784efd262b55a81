import { callComponents } from "./call-components.ts";
import type { Label, Routine, Statement, StatementOf, Workload } from "./ir.ts";
import type { Reachable } from "./reachable.ts";
import { runtimeEffects } from "./runtime-functions.ts";
import { crashes, ownSize, someStatement } from "./statements.ts";
import { summaryOf } from "./summary.ts";

const LOOP_TRIPS = 8;
/** A game's loops go through its objects, which tend to be more than the rows and parts that a library's do. */
const GAME_LOOP_TRIPS = 24;
/** A guarded call that costs more instructions than these is taken to be rare. */
const CHEAP_LIBRARY_CALL = 300;
const CHEAP_GAME_CALL = 4000;
/** A loop that waits for VBlank is the game itself, which must outrank any nest of start-up loops. */
const FRAME_LOOP_TRIPS = 32_768;
const BRANCH_TAKEN = 0.6;
/** Keeps recursion, which has no loop to show for it, among the hot code. */
const RECURSION_TRIPS = 16;
/** Routines that are called once in many times: to grow a container, for a number that needs a box, or where a loop's guard has failed. */
const RARE =
  /^~lib\/(array\/(ensureCapacity|Array<.*>#__(extend|lengthen))|(map\/Map|set\/Set)<.*>#rehash)$|\/runtime\/(tables\/stillThere<|value\/unusual)|:checked$/;
const RARE_SHARE = 0.02;
/** The tests of runtime/numbers.h whose second arm works with floats, for when integers will not do. */
const TESTS_WORDS = /^Number(IsWhole|AreWhole|CanDivide|Unless)/;
const FLOAT_SHARE = 0.001;

/** What the SDK keeps in ROM it runs only when a scene changes or a picture overflows, and so all that this calls. */
function isExceptional({ origin, placement }: Routine): boolean {
  return origin === "sdk" && placement === "rom";
}

export function isRare(routine: Routine): boolean {
  return (routine.hasRareName ??= RARE.test(routine.name)) || isExceptional(routine);
}

/** Code that runs at least this often is worth making fast. */
export const HOT = 2;

/** The nearest loop round a statement, and the blocks between the two. */
interface Trip {
  loop?: Label;
  blocks: Label[];
}

/** Guesses from the shape of the code how often each part runs. */
export class Frequencies {
  /** Routines that can call themselves. */
  readonly recursive: ReadonlySet<Routine>;

  private readonly entries = new Map<Routine, number>();
  /** Instructions for each call, those of its own calls included. */
  private readonly costs = new Map<Routine, number>();
  private readonly waiting: Set<Routine>;
  private readonly reachable: Reachable;

  constructor(reachable: Reachable, start: Routine) {
    this.reachable = reachable;
    this.waiting = reachable.routinesReaching(isWait, (call) => call.kind === "call");
    const { components, recursive } = callComponents(reachable);
    this.recursive = recursive;
    for (const routine of components.flat()) this.costs.set(routine, this.costOf(routine));
    this.entries.set(start, 1);
    for (const component of components.toReversed()) {
      if (this.recursive.has(component[0])) {
        const total = component.reduce((sum, routine) => sum + this.ofEntry(routine), 0);
        for (const routine of component) this.entries.set(routine, total * RECURSION_TRIPS);
      }
      for (const routine of component) this.spreadFrom(routine, component);
    }
  }

  ofEntry(routine: Routine): number {
    return this.entries.get(routine) ?? 0;
  }

  /** Whether a routine has a loop that waits for VBlank, and one of the game's own loops inside that. */
  loopsInEachFrame(routine: Routine): boolean {
    const isGameLoop = ({ kind, position }: Statement): boolean => kind === "loop" && position?.file.origin === "game";
    return (
      this.waiting.has(routine) &&
      this.workloadOf(routine).loops.some(
        ({ loop }) => this.tripsOf(loop) === FRAME_LOOP_TRIPS && someStatement(loop.body, isGameLoop),
      )
    );
  }

  /** Visits each statement of a routine with the times that it runs per call. */
  forEach(routine: Routine, visit: (statement: Statement, times: number) => void): void {
    this.walk(routine, (statement, times, isSure) => visit(statement, this.timesOf(statement, times, isSure)));
  }

  /** The same, for its calls alone. */
  forEachCall(routine: Routine, visit: (call: Statement, times: number) => void): void {
    for (const [call, times, isSure] of this.workloadOf(routine).calls) visit(call, this.timesOf(call, times, isSure));
  }

  /** A routine's loops, with the times that each is entered in all. */
  loopsOf(routine: Routine): { loop: StatementOf<"loop">; runs: number }[] {
    return this.workloadOf(routine).loops.map(({ loop, times }) => ({ loop, runs: times * this.ofEntry(routine) }));
  }

  private workloadOf(routine: Routine): Workload {
    const waits = this.waiting.has(routine);
    const known = waits ? undefined : summaryOf(routine).workload;
    if (known) return known;
    const workload: Workload = { work: 0, calls: [], loops: [] };
    this.walk(routine, (statement, times, isSure) => {
      const { kind } = statement;
      if (kind === "call" || kind === "callIndirect" || kind === "runtime")
        workload.calls.push([statement, times, isSure]);
      else workload.work += times * ownSize(statement);
      if (kind === "loop" && !statement.label.pauses) workload.loops.push({ loop: statement, times });
    });
    if (!waits) summaryOf(routine).workload = workload;
    return workload;
  }

  private walk(routine: Routine, visit: (...reached: Workload["calls"][number]) => void): void {
    const waits = this.waiting.has(routine);
    const walk = (body: readonly Statement[], times: number, isSure: boolean, trip: Trip): void => {
      let previous: Statement | undefined;
      for (const statement of body) {
        visit(statement, times, isSure);
        if (statement.kind === "block") {
          walk(statement.body, times, isSure, { ...trip, blocks: [...trip.blocks, statement.label] });
        } else if (statement.kind === "loop") {
          walk(statement.body, times * (waits ? this.tripsOf(statement) : plainTrips(statement)), true, {
            loop: statement.label,
            blocks: [],
          });
        } else if (statement.kind === "if") {
          const wasSure: boolean = isSure;
          for (const arm of [statement.whenTrue, statement.whenFalse]) {
            const last = arm.at(-1);
            const repeats = last?.kind === "branch" && last.label === trip.loop;
            const leavesLoop = trip.loop !== undefined && last?.kind === "return";
            const share = crashes(arm) ? 0 : repeats ? 1 : leavesLoop ? 1 / LOOP_TRIPS : BRANCH_TAKEN;
            const isForFloats =
              arm === statement.whenFalse && previous?.kind === "operate" && TESTS_WORDS.test(previous.operator);
            walk(arm, times * (isForFloats ? FLOAT_SHARE : share), wasSure && repeats, trip);
            const skipsRest = last?.kind === "branch" ? trip.blocks.includes(last.label) : last?.kind === "return";
            if (skipsRest && !leavesLoop) isSure = false;
          }
        }
        previous = statement;
      }
    };
    walk(routine.body, 1, true, { blocks: [] });
  }

  /** The more that a call costs, the less often the condition that guards it can hold, or the game would crawl. */
  private timesOf(statement: Statement, times: number, isSure: boolean): number {
    if (isSure || statement.kind !== "call" || this.waiting.has(statement.callee) || statement.callee.isUsual)
      return times;
    const cost = this.costs.get(statement.callee) ?? 0;
    // In a library such a call is a cache miss. In a game it may be one of the states that it spends its time in.
    const origin = statement.position?.file.origin;
    const isLibrary = origin === "sdk" || origin === "standard";
    return times * Math.min(1, isLibrary ? CHEAP_LIBRARY_CALL / cost : Math.sqrt(CHEAP_GAME_CALL / cost));
  }

  private costOf(routine: Routine): number {
    let cost = this.workloadOf(routine).work;
    this.forEachCall(routine, (statement, times) => {
      const called = statement.kind === "call" && !isRare(statement.callee) ? this.costs.get(statement.callee) : 0;
      cost += times * (ownSize(statement) + (called ?? 0));
    });
    return cost;
  }

  private tripsOf(loop: StatementOf<"loop">): number {
    const { body } = loop;
    const waits = (statement: Statement): boolean =>
      isWait(statement) || (statement.kind === "call" && this.waiting.has(statement.callee));
    if (!someStatement(body, waits)) return plainTrips(loop);
    // Only the innermost waiting loop counts frames: one around it goes through levels or scenes.
    const nested = someStatement(body, (inner) => inner.kind === "loop" && someStatement(inner.body, waits));
    return nested ? 2 : FRAME_LOOP_TRIPS;
  }

  private spreadFrom(routine: Routine, component: readonly Routine[]): void {
    const entry = this.ofEntry(routine);
    this.forEachCall(routine, (statement, times) => {
      const callees = this.reachable.calleesOf(statement);
      if (callees.length === 0) return;
      const installs = runtimeEffects(statement).callback?.when === "anytime";
      for (const callee of callees) {
        if (component.includes(callee)) continue;
        const share = (isExceptional(callee) ? 0 : isRare(callee) ? RARE_SHARE : 1) / Math.sqrt(callees.length);
        const calls = installs ? FRAME_LOOP_TRIPS * LOOP_TRIPS : entry * times * share;
        this.entries.set(callee, this.ofEntry(callee) + calls);
      }
    });
  }
}

function plainTrips({ label, position }: StatementOf<"loop">): number {
  if (label.pauses) return 1;
  return position?.file.origin === "game" ? GAME_LOOP_TRIPS : LOOP_TRIPS;
}

function isWait(statement: Statement): boolean {
  return statement.kind === "runtime" && statement.name === "waitForVBlank";
}
