import type { Routine, Statement } from "../ir/ir.ts";
import { type RuntimeFunction, nativeCallee, runtimeEffects } from "../ir/runtime-functions.ts";
import { callsOf, summaryOf } from "../ir/summary.ts";
import type { Game } from "./c-source.ts";

/** The deepest that the runtime goes below a caller: reporting a crash from the collector, or taking an interrupt. */
const RUNTIME_BYTES = 768;
const BYTES_PER_HANDLER = 96;
/** What a program that has recursion may use for it, unless it asks for another amount. */
const DEFAULT_STACK_KIB = 8;

export interface StackSize {
  total: number;
  /** What must stay free below the last function that checks the stack. */
  margin: number;
}

function recursionBytes({ reachable, native, stackKiB = DEFAULT_STACK_KIB }: Game): number {
  const isUnbounded = (statement: Statement): boolean =>
    statement.kind === "runtime" &&
    (statement.name === "checkStack" || !!native?.functions.get(nativeCallee(statement) ?? "")?.isUnbounded);
  const recurses = reachable.routines.some((routine) => callsOf(routine).some(isUnbounded));
  return recurses ? 1024 * stackKiB : 0;
}

/** Works out the stack that a game needs, from GCC's `-fstack-usage` report and the call graph. */
export function stackSize(game: Game, report: string): StackSize {
  const frames = new Map([...report.matchAll(/:(\w+)\t(\d+)\t/g)].map(([, name, bytes]) => [name, Number(bytes)]));
  return stackWith(game, (routine) => frames.get(game.names.of(routine)) ?? 0);
}

/** The same before GCC has run, going by each routine's size. */
export function guessStackSize(game: Game): StackSize {
  return stackWith(game, (routine) => 16 + 4 * Math.sqrt(summaryOf(routine).size));
}

function stackWith(game: Game, frameOf: (routine: Routine) => number): StackSize {
  const { program, reachable, native } = game;
  const depths = new Map<Routine, number>();
  const asides = new Set(
    program.layouts.flatMap((layout, id) =>
      layout.kind === "visitor" && reachable.classIds.has(id) ? [layout.routine] : [],
    ),
  );
  const handlers = new Set<Routine>();
  const drivers = new Set<RuntimeFunction>();

  const depthOf = (routine: Routine): number => {
    if (depths.has(routine)) return depths.get(routine)!;
    depths.set(routine, 0);
    let deepest = 0;
    for (const statement of callsOf(routine)) {
      drivers.add(runtimeEffects(statement));
      deepest = Math.max(deepest, native?.functions.get(nativeCallee(statement) ?? "")?.stackBytes ?? 0);
      for (const callee of reachable.calleesOf(statement)) {
        if (runtimeEffects(statement).callback?.when === "anytime") handlers.add(callee);
        else deepest = Math.max(deepest, depthOf(callee));
      }
    }
    depths.set(routine, deepest + frameOf(routine));
    return depths.get(routine)!;
  };

  let margin = RUNTIME_BYTES + depthOf(program.start) + Math.max(0, ...[...asides].map(depthOf));
  // Handlers can interrupt one another.
  for (const handler of handlers) margin += BYTES_PER_HANDLER + depthOf(handler);
  for (const { stackBytes = 0 } of drivers) margin += stackBytes;
  margin = (margin + 7) & ~7;
  return { margin, total: margin + recursionBytes(game) };
}
