// The last passes go by what each call can do. That is unknown for code that a patch may replace, and for the code that a
// patch calls.
import { type Program, type Routine, type Statement, type ValueType, integer, local } from "../../ir/ir.ts";
import type { Reachable } from "../../ir/reachable.ts";
import { isReplaceable } from "../../ir/sources.ts";
import { rewrite, uniform } from "../../ir/statements.ts";

const POSITION = { file: { path: "", name: "", origin: "standard" }, line: 0 } as const;

function runtime(name: string, ...operands: Statement["operands"]): Statement {
  return uniform({ kind: "runtime", name, operands, position: POSITION });
}

/** Runs passes that must allow for any later patch. */
export function allowingForPatches<Result>(program: Program, { routines }: Reachable, run: () => Result): Result {
  if (!program.isPatchable) return run();
  const marked = routines.filter(isReplaceable);
  for (const routine of marked) routine.body = [runtime("doAnything"), ...routine.body];
  program.stranger = { name: "", parameters: [], body: [runtime("doAnything")], origin: "standard" };
  const result = run();
  program.stranger = undefined;
  const isMark = (statement: Statement): boolean => statement.kind === "runtime" && statement.name === "doAnything";
  for (const routine of marked)
    routine.body = rewrite(routine.body, (statement) => (isMark(statement) ? [] : undefined));
  return result;
}

/** What a patch's passes see of a finished routine. */
export function standIn(
  like: Partial<Routine>,
  types: ValueType[],
  result: ValueType | undefined,
  waits: boolean,
): Routine {
  const { name = "", origin = "standard", position, placement, isUsual } = like;
  const body = [runtime("doAnythingOrFail"), ...(waits ? [runtime("waitForVBlank", integer(0))] : [])];
  return { name, parameters: types.map((type) => local(type)), result, body, origin, position, placement, isUsual };
}
