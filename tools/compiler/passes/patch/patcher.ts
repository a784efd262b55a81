// Changes an optimised program to follow an edit, in time that follows the edit's size. The routines that have edited code
// or data built into them are made again. All that the passes found of the whole program is taken to hold still, and
// is then checked against the new code.
import { requireForPatch } from "../../cannot-patch.ts";
import { callComponents } from "../../ir/call-components.ts";
import { type Program, type Routine, type Source, type Statement, type StaticObject, integer } from "../../ir/ir.ts";
import { Reachable } from "../../ir/reachable.ts";
import { runtimeEffects } from "../../ir/runtime-functions.ts";
import { dependsOn } from "../../ir/sources.ts";
import { callsOf, summaryOf } from "../../ir/summary.ts";
import { isFiller } from "../argument-counts.ts";
import { keepPointersVisible } from "../collector-support.ts";
import { routinesOfHandlers } from "../interrupts.ts";
import { liftChecks } from "../loops/lift-checks.ts";
import { outlineLoops } from "../loops/outline.ts";
import { holdProvenIntegers } from "../numbers/proven.ts";
import { holdWholeNumbers } from "../numbers/whole-numbers.ts";
import type { Findings } from "../optimise.ts";
import { dropStores } from "../start-up.ts";
import { stackTemporaries } from "../temporaries.ts";
import { markStores } from "../write-barrier.ts";
import { ConstantUpdater, MOST_HEAP_BYTES } from "./constants.ts";
import { Gatherer } from "./gather.ts";
import { Originals } from "./originals.ts";
import { allowingForPatches, standIn } from "./strangers.ts";

/** In ARM instructions. A patch that has more than this, and this share of the program, is no quicker than a whole build. */
const LARGE_PATCH = 8000;
const LARGE_SHARE = 1 / 5;
/** How many loops the passes are to imagine round a routine that runs from IWRAM. */
const HOT_DEPTH = 3;

function callTo(callee: Routine, depth: number): Statement {
  if (depth === 0) return { kind: "call", callee, operands: callee.parameters.map(() => integer(0)) };
  return { kind: "loop", label: { kind: "label" }, body: [callTo(callee, depth - 1)], operands: [] };
}

function sizeOfAll(routines: readonly Routine[]): number {
  return routines.reduce((sum, routine) => sum + summaryOf(routine).size, 0);
}

function waitingIn(reachable: Reachable): Set<Routine> {
  return reachable.routinesReaching((statement) => runtimeEffects(statement).waits === true);
}

export class Patcher {
  private readonly originals: Originals;
  private readonly versions = new Map<Routine, Routine[]>();
  private readonly ofHandlers: ReadonlySet<Routine>;
  private waiting: ReadonlySet<Routine>;

  /** `reachable` is all that has been compiled, and grows with each patch. */
  constructor(
    private readonly program: Program,
    private readonly reachable: Reachable,
    private readonly findings: Findings,
    lift: (original: Routine) => Routine,
  ) {
    this.originals = new Originals(lift, findings);
    this.waiting = waitingIn(reachable);
    this.ofHandlers = routinesOfHandlers(reachable);
    for (const routine of reachable.routines) this.finish(routine);
    // They seem constant only since their stores were dropped.
    for (const global of findings.unread) global.mutable = true;
  }

  /** Takes the originals that have new code. Gives the routines to compile, of which some have been compiled before. */
  patch(edited: readonly Routine[], isHot: (routine: Routine) => boolean): Routine[] {
    const { program, reachable, findings, originals } = this;
    const changed = new Set<Source>(edited);
    originals.forgetEditable();
    findings.floats.restore();
    const constants = new ConstantUpdater(program, findings.evaluations, originals, changed);
    constants.update();

    const versionsOf = (original: Routine): Routine[] => this.versions.get(original) ?? [];
    const gatherer = new Gatherer(program, originals, { versionsOf, waiting: this.waiting });
    const outdated = reachable.routines.filter((routine) => routine.original && dependsOn(routine, changed));
    requireForPatch(!outdated.includes(program.start), "the start of the program has changed");
    const isSmall = (routines: readonly Routine[]): boolean =>
      sizeOfAll(routines) <= Math.max(LARGE_PATCH, LARGE_SHARE * sizeOfAll(reachable.routines));
    requireForPatch(isSmall(outdated), "much code has changed");
    const replaced = new Map(outdated.map((old) => [gatherer.replacementFor(old), old]));
    const start: Routine = { name: "", parameters: [], origin: "standard", body: [] };
    start.body = [...replaced].map(([routine, old]) => callTo(routine, isHot(old) ? HOT_DEPTH : 0));
    const part: Program = { ...program, start, exports: undefined, isPatch: true };
    const gathered = this.addPointedTo(part, gatherer, constants.objects);

    requireForPatch(isSmall(gathered.routines), "much code is new");
    const ends = new Map([...replaced, ...gatherer.standIns]);
    this.checkData(gathered, ends);
    const isOwn = (routine: Routine): boolean => routine !== start && !gatherer.standIns.has(routine);
    const routines = this.optimise(part, ends).filter(isOwn);
    const installed = routines.map((routine) => this.install(routine, ends));
    reachable.extend(installed, constants.objects);
    findings.floats.convert(reachable);
    this.checkCalls(installed);
    return installed;
  }

  private finish(routine: Routine): void {
    routine.isFinished = true;
    const { original } = routine;
    if (original) this.versions.set(original, [...(this.versions.get(original) ?? []), routine]);
  }

  /** Makes the functions that are values for the first time, and the collector's for new classes. */
  private addPointedTo(part: Program, gatherer: Gatherer, objects: ReadonlySet<StaticObject>): Reachable {
    const { reachable, originals } = this;
    for (;;) {
      const found = new Reachable(part, objects);
      const missing = [...found.outside].filter((holder) => {
        const { routine } = holder;
        return holder.kind === "code" ? !reachable.indirect.has(routine) : !reachable.has(routine);
      });
      if (missing.length === 0) return found;
      for (const holder of missing) {
        const original = holder.routine.original!;
        requireForPatch(!isFiller(original), "a function with defaults has become a value");
        holder.routine = gatherer.copy(original, []);
        originals.exceptions.requireCallable(original);
        // The passes that follow find it from here, even if only data points to it.
        const operands = holder.kind === "code" ? [holder] : [];
        const mention: Statement = { kind: "runtime", name: "keepAlive", operands };
        part.start.body = [...part.start.body, holder.kind === "code" ? mention : callTo(holder.routine, 0)];
      }
    }
  }

  /** New code may not write what was found to be constant, nor read what was found not to be worth writing. */
  private checkData(gathered: Reachable, ends: ReadonlyMap<Routine, Routine>): void {
    const { unread, pointsTo } = this.findings;
    dropStores(gathered.routines, unread);
    for (const routine of gathered.routines) {
      for (const statement of summaryOf(routine).references) {
        if (statement.kind === "getGlobal")
          requireForPatch(!unread.has(statement.global), `${statement.global.name} is first read`);
        if (statement.kind === "setGlobal")
          requireForPatch(statement.global.mutable, `${statement.global.name} is first assigned`);
      }
    }
    const written = pointsTo!.extend(gathered, ends);
    requireForPatch(!written, `${written?.name} is written in a new way`);
    const literals = [...gathered.objects].filter(
      (object) => object.group === "literal" && !this.reachable.objects.has(object),
    );
    requireForPatch(
      literals.reduce((sum, { bytes }) => sum + bytes.length, 0) <= MOST_HEAP_BYTES,
      "there is a large new table",
    );
  }

  private optimise(part: Program, ends: ReadonlyMap<Routine, Routine>): Routine[] {
    const { shared, floats, hasBarrier, sites } = this.findings;
    stackTemporaries(part);
    holdProvenIntegers(part, new Reachable(part));
    outlineLoops(part);
    const before = new Reachable(part);
    shared.mark(before.routines);
    return allowingForPatches(part, before, () => {
      const waits = [...this.reachable.indirect].some((routine) => this.waiting.has(routine));
      part.stranger = standIn({}, [], undefined, waits);
      liftChecks(part, new Reachable(part));
      if (floats.holders) holdWholeNumbers(part, new Reachable(part), floats, ends);
      const after = new Reachable(part);
      if (hasBarrier) markStores(part, after);
      keepPointersVisible(after);
      sites.assign(after);
      return after.routines.filter((routine) => routine !== part.stranger);
    });
  }

  /** A replacement becomes the body of the routine that finished code calls. */
  private install(routine: Routine, ends: ReadonlyMap<Routine, Routine>): Routine {
    for (const call of callsOf(routine)) if (call.kind === "call") call.callee = ends.get(call.callee) ?? call.callee;
    const old = ends.get(routine);
    if (!old) this.finish(routine);
    const { body, parameters, sources, position } = routine;
    return old ? Object.assign(old, { body, parameters, sources, position }) : routine;
  }

  private checkCalls(installed: readonly Routine[]): void {
    const { reachable, ofHandlers, findings } = this;
    const isNew = new Set(installed);
    const isAsBefore = (routine: Routine): boolean => ofHandlers.has(routine) && !isNew.has(routine);
    requireForPatch([...routinesOfHandlers(reachable)].every(isAsBefore), "an interrupt handler has changed");
    const waiting = waitingIn(reachable);
    const hasCome = (routine: Routine): boolean => !this.waiting.has(routine) && !isNew.has(routine);
    requireForPatch(!findings.hasBarrier || ![...waiting].some(hasCome), "a function has come to wait for frames");
    this.waiting = waiting;
    const { recursive } = callComponents(reachable);
    for (const routine of installed) if (recursive.has(routine)) findings.sites.checkStackIn(routine);
  }
}
