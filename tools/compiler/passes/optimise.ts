import { passArgumentCounts } from "./argument-counts.ts";
import { separateLines, showVariables } from "../debug/passes.ts";
import type { Global, Program, Routine } from "../ir/ir.ts";
import { Reachable } from "../ir/reachable.ts";
import { keepContainersAlive, keepPointersVisible } from "./collector-support.ts";
import { CrashSites, trapMisalignment } from "./crash-sites.ts";
import { type Exceptions, propagateExceptions } from "./exceptions.ts";
import { inlineHot, inlineSmall } from "./inline.ts";
import { type Shared, shareWithInterrupts } from "./interrupts.ts";
import { liftChecks } from "./loops/lift-checks.ts";
import { outlineLoops } from "./loops/outline.ts";
import { peelLoops } from "./loops/peel.ts";
import { FloatData } from "./numbers/float-data.ts";
import { holdProvenIntegers } from "./numbers/proven.ts";
import { holdWholeNumbers } from "./numbers/whole-numbers.ts";
import { repeatLoopBodies } from "./loops/repeat.ts";
import { unrollOverTables } from "./loops/unroll.ts";
import { allowingForPatches } from "./patch/strangers.ts";
import { type PointsTo, findConstantData } from "./points-to.ts";
import { reuseObjects } from "./reuse-objects.ts";
import { replaceScalars } from "./scalar-replace.ts";
import { simplify } from "./simplify.ts";
import { bindConstantParameters, specialiseForCallbacks } from "./specialise.ts";
import { type Evaluations, evaluateConstants, settleGlobals } from "./start-up.ts";
import { stackTemporaries } from "./temporaries.ts";
import { addWriteBarrier } from "./write-barrier.ts";

/** What the passes have found of a whole program. A patch must keep to it. */
export interface Findings {
  /** As it was before any pass. */
  lifted: Reachable;
  exceptions?: Exceptions;
  containerMethods: ReadonlySet<Routine>;
  evaluations: Evaluations;
  /** The globals whose stores have been dropped. */
  unread: ReadonlySet<Global>;
  /** Kept only if the program can be patched. */
  pointsTo?: PointsTo;
  shared: Shared;
  floats: FloatData;
  hasBarrier: boolean;
  sites: CrashSites;
}

/** Does to the whole program what GCC cannot, for want of knowing about objects. */
export function optimise(program: Program, debug: boolean): Findings {
  const unread = new Set<Global>();
  let pointsTo: PointsTo | undefined;
  const settle = (): void => {
    settleGlobals(program, unread);
    const reachable = new Reachable(program);
    const found = findConstantData(program, reachable);
    pointsTo = program.isPatchable ? found : undefined;
    inlineSmall(program, reachable, debug);
  };

  const lifted = new Reachable(program);
  passArgumentCounts(lifted);
  const exceptions = propagateExceptions(lifted);
  const containerMethods = keepContainersAlive(lifted);
  if (debug) showVariables(program);
  inlineSmall(program, lifted, debug);
  const evaluations = evaluateConstants(program);
  settle();
  specialiseForCallbacks(program);
  bindConstantParameters(program);
  settle();
  // The second round sees the calls that the first made direct.
  for (let round = 0; round < 2; round++) {
    inlineHot(program, debug);
    for (const routine of new Reachable(program).routines)
      while (replaceScalars(program, routine)) simplify(program, routine);
  }
  bindConstantParameters(program);
  settle();
  stackTemporaries(program);
  if (!debug) reuseObjects(program, new Reachable(program));

  if (!debug) unrollOverTables(program, new Reachable(program));
  if (!debug) holdProvenIntegers(program, new Reachable(program));
  if (debug) trapMisalignment(program);
  else outlineLoops(program);
  const before = new Reachable(program);
  const shared = shareWithInterrupts(before);
  const [floats, sites] = [new FloatData(), new CrashSites(debug)];
  const hasBarrier = allowingForPatches(program, before, () => {
    if (!debug) liftChecks(program, new Reachable(program));
    if (!debug) holdWholeNumbers(program, new Reachable(program), floats);
    // From here on, no pass changes what calls what.
    const reachable = new Reachable(program);
    if (!debug) peelLoops(program, reachable);
    if (!debug) repeatLoopBodies(program, reachable);
    const isNeeded = addWriteBarrier(program, reachable);
    keepPointersVisible(reachable);
    sites.assign(reachable);
    return isNeeded;
  });
  if (debug) separateLines(program);
  return { lifted, exceptions, containerMethods, evaluations, unread, pointsTo, shared, floats, hasBarrier, sites };
}
