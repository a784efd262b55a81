import { passArgumentCounts } from "./argument-counts.ts";
import { separateLines, showVariables } from "../debug/passes.ts";
import type { Program } from "../ir/ir.ts";
import { Reachable } from "../ir/reachable.ts";
import { keepContainersAlive, keepPointersVisible } from "./collector-support.ts";
import { type Place, assignCrashSites, trapMisalignment } from "./crash-sites.ts";
import { propagateExceptions } from "./exceptions.ts";
import { inlineHot, inlineSmall } from "./inline.ts";
import { shareWithInterrupts } from "./interrupts.ts";
import { liftChecks } from "./loops/lift-checks.ts";
import { outlineLoops } from "./loops/outline.ts";
import { peelLoops } from "./loops/peel.ts";
import { holdProvenIntegers } from "./numbers/proven.ts";
import { holdWholeNumbers } from "./numbers/whole-numbers.ts";
import { repeatLoopBodies } from "./loops/repeat.ts";
import { findConstantData } from "./points-to.ts";
import { replaceScalars } from "./scalar-replace.ts";
import { simplify } from "./simplify.ts";
import { bindConstantParameters, specialiseForCallbacks } from "./specialise.ts";
import { evaluateConstants, settleGlobals } from "./start-up.ts";
import { stackTemporaries } from "./temporaries.ts";
import { addWriteBarrier } from "./write-barrier.ts";

/** Does to the whole program what GCC cannot, for want of knowing about objects, and returns its crash places. */
export function optimise(program: Program, debug: boolean): Place[] {
  const settle = (): void => {
    settleGlobals(program);
    const reachable = new Reachable(program);
    findConstantData(program, reachable);
    inlineSmall(program, reachable, debug);
  };

  const lifted = new Reachable(program);
  passArgumentCounts(lifted);
  propagateExceptions(lifted);
  keepContainersAlive(lifted);
  if (debug) showVariables(program);
  inlineSmall(program, lifted, debug);
  evaluateConstants(program);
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

  if (!debug) holdProvenIntegers(program, new Reachable(program));
  if (debug) trapMisalignment(program);
  else outlineLoops(program);
  const before = new Reachable(program);
  shareWithInterrupts(before);
  if (!debug) liftChecks(program, before);
  if (!debug) holdWholeNumbers(program, new Reachable(program));
  // From here on, no pass changes what calls what.
  const reachable = new Reachable(program);
  if (!debug) peelLoops(program, reachable);
  if (!debug) repeatLoopBodies(program, reachable);
  addWriteBarrier(program, reachable);
  keepPointersVisible(reachable);
  const places = assignCrashSites(reachable, debug);
  if (debug) separateLines(program);
  return places;
}
