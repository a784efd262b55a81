// The collector can spread its marking over several frames only if it is told where the game stores references in
// between. A game that makes no garbage from frame to frame is spared that.
import { drivesHardware, holdsNoGameData } from "../ir/game-data.ts";
import { type Local, type Program, type Statement, type StatementOf, integer, integerValue } from "../ir/ir.ts";
import type { Reachable } from "../ir/reachable.ts";
import { runtimeEffects } from "../ir/runtime-functions.ts";
import { childLists, placeOf, rewrite, someStatement } from "../ir/statements.ts";
import { callsOf } from "../ir/summary.ts";

type Test = (statement: Statement) => boolean;

function isCallTo(statement: Statement, name: string): boolean {
  return statement.kind === "runtime" && statement.name === name;
}

/** The parts of the SDK that drive the hardware allocate only to set themselves up. */
function isGamesWork(statement: Statement): boolean {
  const within = [
    statement,
    ...(statement.position?.inlined ?? []),
    ...(statement.kind === "call" ? [statement.callee] : []),
  ];
  return !within.some(({ position }) => drivesHardware(position?.file));
}

/** Whether a statement passes `test`, or calls something that does. */
function directlyOrNot(reachable: Reachable, test: Test, through: Test = () => true): Test {
  const routines = reachable.routinesReaching((statement) => test(statement) && through(statement), through);
  return (statement) =>
    (test(statement) || reachable.calleesOf(statement).some((callee) => routines.has(callee))) && through(statement);
}

/** Whether a statement may make an object for the game. */
export function allocatesForGame(reachable: Reachable): Test {
  return directlyOrNot(reachable, (statement) => isCallTo(statement, "allocate"), isGamesWork);
}

function makesGarbageBetweenFrames(reachable: Reachable, waits: Test): boolean {
  const allocates = allocatesForGame(reachable);
  const isFrameLoop: Test = (statement) =>
    statement.kind === "loop" && someStatement(statement.body, waits) && someStatement(statement.body, allocates);
  return reachable.routines.some((routine) => callsOf(routine).some(waits) && someStatement(routine.body, isFrameLoop));
}

function mayStoreReference({ access, operands: [, value] }: StatementOf<"store">): boolean {
  return !access.plain && access.bytes === 4 && access.type === "i32" && value.kind === "local";
}

/** The stores to fields of objects that are younger than the last wait, which the collector cannot have scanned. */
function initialisingStores(program: Program, body: readonly Statement[], waits: Test): Set<Statement> {
  const found = new Set<Statement>();
  const walk = (list: readonly Statement[], fresh: Map<Local, number[]>): void => {
    for (const statement of list) {
      const { target, operands } = statement;
      // A loop may come round again after anything that is in it.
      for (const inner of childLists(statement)) walk(inner, new Map(statement.kind === "loop" ? [] : fresh));
      if (statement.kind === "store" && fresh.get(operands[0] as Local)?.includes(statement.offset))
        found.add(statement);
      if (fresh.size > 0) {
        if (someStatement([statement], waits)) fresh.clear();
        for (const held of fresh.keys())
          if (someStatement([statement], (inner) => inner.target === held)) fresh.delete(held);
      }
      const layout = isCallTo(statement, "allocate") ? program.layouts[integerValue(operands[1]) ?? -1] : undefined;
      if (target && layout?.kind === "fields" && layout.offsets.length > 0) fresh.set(target, layout.offsets);
    }
  };
  walk(body, new Map());
  return found;
}

function waitTest(reachable: Reachable): Test {
  return directlyOrNot(reachable, (statement) => runtimeEffects(statement).waits === true);
}

export function markStores(program: Program, reachable: Reachable, waits = waitTest(reachable)): void {
  for (const routine of reachable.routines) {
    const spared = initialisingStores(program, routine.body, waits);
    routine.body = rewrite(routine.body, (statement) => {
      const [address, , length] = statement.operands;
      const after = (name: string, ...operands: Statement["operands"]): Statement[] => [
        statement,
        { kind: "runtime", name, operands, ...placeOf(statement) },
      ];
      if (statement.kind === "store" && mayStoreReference(statement) && !spared.has(statement))
        return after("touch", address, integer(statement.offset));
      const copiesReferences = isCallTo(statement, "copyMemory") && !holdsNoGameData(statement.position?.file);
      return copiesReferences ? after("touchRange", address, length) : undefined;
    });
  }
}

/** Says whether the game needs one. */
export function addWriteBarrier(program: Program, reachable: Reachable): boolean {
  const waits = waitTest(reachable);
  if (!makesGarbageBetweenFrames(reachable, waits)) return false;
  markStores(program, reachable, waits);
  program.start.body = [{ kind: "runtime", name: "useCards", operands: [] }, ...program.start.body];
  return true;
}
