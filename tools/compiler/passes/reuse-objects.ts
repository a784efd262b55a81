// In `this.position = add(this.position, this.velocity)`, the old object is garbage if only that field ever held it. It
// can then take the new one's values, and nothing is allocated. An object that is made for such a store says so by
// giving its size as one byte more or less, which leaves its footprint the same.
import { Frequencies, HOT } from "../ir/frequency.ts";
import {
  type Access,
  HEADER_BYTES,
  HEADER_FAMILY,
  type Label,
  type Local,
  type Operand,
  type Program,
  type Routine,
  type Statement,
  type StatementOf,
  integer,
  integerValue,
  local,
} from "../ir/ir.ts";
import { rewriteBackwards } from "../ir/liveness.ts";
import type { Reachable } from "../ir/reachable.ts";
import {
  block,
  branch,
  childLists,
  copyOf,
  leaves,
  placeOf,
  rewrite,
  someStatement,
  uniform,
} from "../ir/statements.ts";
import { callsOf } from "../ir/summary.ts";
import { type Holder, Ownership, holderOf } from "./ownership.ts";
import { isSmallAllocation } from "./scalar-replace.ts";
import { simplify } from "./simplify.ts";

/** A new object that is filled, and then put in its holder. */
interface Renewal {
  allocation: Statement;
  fills: StatementOf<"store">[];
  put: StatementOf<"store" | "setGlobal">;
  holder: Holder;
}

const GRANULE_BYTES = 8;
/** Both kinds of RAM have this in an address's top seven bits, which no null, number or constant has. */
const RAM = { shift: 25, bits: 1 };

function renewalFrom(list: readonly Statement[], index: number): Renewal | undefined {
  const allocation = list[index];
  const object = allocation.target!;
  const fills: Renewal["fills"] = [];
  for (const statement of list.slice(index + 1)) {
    if (leaves(statement)) return undefined;
    if (!someStatement([statement], ({ operands, target }) => target === object || operands.includes(object))) continue;
    if (statement.kind !== "store" && statement.kind !== "setGlobal") return undefined;
    if (statement.kind === "store" && statement.operands[0] === object) {
      if (statement.operands[1] === object || !statement.access.family) return undefined;
      fills.push(statement);
      continue;
    }
    const holder = holderOf(statement);
    // What is left out would have to be zeroed.
    const filled = new Map(fills.map(({ offset, access }) => [offset, access.bytes]));
    const isFull = [...filled.values()].reduce((sum, bytes) => sum + bytes, 0) === integerValue(allocation.operands[0]);
    return holder && isFull && fills.length > 0 ? { allocation, fills, put: statement, holder } : undefined;
  }
  return undefined;
}

function renewalsIn(program: Program, list: readonly Statement[], made = new Set<Operand>()): Renewal[] {
  return list.flatMap((statement, index) => {
    if (statement.kind !== "runtime" || statement.name !== "allocate" || !statement.target)
      return childLists(statement).flatMap((inner) => renewalsIn(program, inner, made));
    made.add(statement.target);
    const isPlain = program.layouts[integerValue(statement.operands[1]) ?? -1]?.kind === "fields";
    const renewal = isPlain && isSmallAllocation(program, statement) ? renewalFrom(list, index) : undefined;
    // A new owner has no old object.
    return renewal && !(renewal.put.kind === "store" && made.has(renewal.put.operands[0])) ? [renewal] : [];
  });
}

/** Leaves in the allocation's local the holder's object if that can be used again, and else a new one. */
function oldOrNew({ allocation, put }: Renewal): Statement {
  const object = allocation.target!;
  const [size, classId] = allocation.operands;
  const marked = integer(integerValue(size)! + (integerValue(size)! % GRANULE_BYTES === 0 ? -1 : 1));
  const [done, fresh]: Label[] = [{ kind: "label" }, { kind: "label" }];
  const body: Statement[] = [];
  const emit = (statement: Statement): Local => body[body.push(uniform({ ...statement, ...placeOf(put) })) - 1].target!;
  const operate = (operator: string, ...operands: Operand[]): Local =>
    emit({ kind: "operate", operator, target: local("i32"), operands });
  const expect = (found: Operand, wanted: Operand): unknown =>
    emit({
      kind: "if",
      operands: [operate("NeInt32", found, wanted)],
      whenTrue: [branch(fresh)],
      whenFalse: [],
    });
  const header = (offset: number, bytes: number): Local => {
    const access: Access = { type: "i32", bytes, signed: false, alignment: "natural", family: HEADER_FAMILY };
    return emit({ kind: "load", target: local("i32"), access, offset, operands: [object] });
  };
  if (put.kind === "store") emit({ ...put, kind: "load", target: object, operands: [put.operands[0]] });
  else emit({ ...put, kind: "getGlobal", target: object, operands: [] });
  expect(operate("ShrUInt32", object, integer(RAM.shift)), integer(RAM.bits));
  expect(header(-4, 4), marked);
  expect(header(-HEADER_BYTES, 2), classId);
  emit(branch(done));
  return block(done, [block(fresh, body, put), uniform({ ...allocation, operands: [marked, classId] }), put], put);
}

function reuse(program: Program, routine: Routine, renewals: readonly Renewal[]): void {
  const replacements = new Map<Statement, Statement[]>();
  for (const renewal of renewals) {
    const { allocation, fills, put } = renewal;
    // The values are worked out where they were, since they may come from the old object.
    const stores = fills.map((fill) => {
      const value = local(fill.operands[1].type);
      replacements.set(fill, [copyOf(value, fill.operands[1], fill)]);
      return uniform({ ...fill, operands: [allocation.target!, value] });
    });
    replacements.set(allocation, []).set(put, [oldOrNew(renewal), ...stores]);
  }
  routine.body = rewrite(routine.body, (statement) => replacements.get(statement));
  simplify(program, routine);
}

/** A patch could not tell whether its own code keeps to what this relies on, so a program that can be patched goes without. */
export function reuseObjects(program: Program, reachable: Reachable): void {
  if (program.isPatchable) return;
  const candidates = reachable.routines
    .filter((routine) => !routine.name.endsWith("#constructor"))
    .filter((routine) => callsOf(routine).some((call) => isSmallAllocation(program, call)))
    .map((routine) => ({ routine, renewals: renewalsIn(program, routine.body) }))
    .filter(({ renewals }) => renewals.length > 0);
  if (candidates.length === 0) return;
  const frequencies = new Frequencies(reachable, program.start);
  const ownership = new Ownership(reachable);
  // Where a holder goes from one variant of a union to another, the old object is seldom of the new one's class.
  const all = candidates.flatMap(({ renewals }) => renewals);
  const classOf = ({ allocation }: Renewal): number | undefined => integerValue(allocation.operands[1]);
  const classes = new Map(all.map((each) => [each.holder, classOf(each)]));
  const mixed = new Set(all.filter((each) => classes.get(each.holder) !== classOf(each)).map(({ holder }) => holder));
  const chosen = candidates.map(({ routine, renewals }) => {
    const hot = new Set<Statement>();
    frequencies.forEachCall(routine, (call, times) => times * frequencies.ofEntry(routine) >= HOT && hot.add(call));
    const safe = new Set(
      renewals.filter(
        ({ allocation, put, holder }) =>
          hot.has(allocation) && !mixed.has(holder) && ownership.isSoleAt(holder, routine, put),
      ),
    );
    const byPut = new Map<Statement, Renewal>(renewals.map((each) => [each.put, each]));
    rewriteBackwards(routine, (statement, liveAfter) => {
      const renewal = byPut.get(statement);
      if (renewal && liveAfter.has(renewal.allocation.target!)) safe.delete(renewal);
      return undefined;
    });
    return { routine, renewals: [...safe] };
  });
  for (const { routine, renewals } of chosen) if (renewals.length > 0) reuse(program, routine, renewals);
}
