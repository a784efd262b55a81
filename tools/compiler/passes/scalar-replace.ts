import {
  type Access,
  type Local,
  type Operand,
  type Program,
  type Routine,
  type Statement,
  integer,
  integerValue,
  local,
  sameOperand,
  zero,
} from "../ir/ir.ts";
import { rewriteBackwards } from "../ir/liveness.ts";
import { childLists, forEachStatement, leaves, placeOf, rewrite } from "../ir/statements.ts";
import { callsOf } from "../ir/summary.ts";

const LARGEST_OBJECT = 64;
const MOST_FIELDS_MADE_LATE = 4;
const HANDS_OVER = /^(store|setGlobal|call|return)$/;

/** Locals that are copied to one another, and so may hold the same objects. */
interface Family {
  members: Local[];
  fields: Map<number, Access>;
  allocations: Statement[];
  /** The statements that hand an object over. It may be enough to make it there. */
  exits: Set<Statement>;
  mayBeNull: boolean;
  escapes: boolean;
}

export function isSmallAllocation({ layouts }: Program, statement: Statement): boolean {
  if (statement.kind !== "runtime" || statement.name !== "allocate") return false;
  const [size, classId] = statement.operands.map(integerValue);
  // The collector can find the elements of an Array or a Map only through the object itself.
  const layout = layouts[classId ?? -1]?.kind;
  return size !== undefined && size >>> 0 <= LARGEST_OBJECT && (layout === "fields" || layout === "staticArray");
}

function familiesOf(program: Program, { body }: Routine): Map<Operand | undefined, Family> {
  const families = new Map<Operand | undefined, Family>();
  const familyOf = (member: Local): Family => {
    if (!families.has(member)) {
      families.set(member, {
        members: [member],
        fields: new Map(),
        allocations: [],
        exits: new Set(),
        mayBeNull: false,
        escapes: false,
      });
    }
    return families.get(member)!;
  };
  forEachStatement(body, (statement) => {
    const [source] = statement.operands;
    if (statement.target && isSmallAllocation(program, statement))
      familyOf(statement.target).allocations.push(statement);
    if (statement.kind !== "copy" || source.kind !== "local") return;
    const [smaller, larger] = [source, statement.target]
      .map(familyOf)
      .sort((a, b) => a.members.length - b.members.length);
    if (smaller === larger) return;
    larger.allocations.push(...smaller.allocations);
    for (const member of smaller.members) {
      larger.members.push(member);
      families.set(member, larger);
    }
  });
  for (const [member, { allocations }] of families) if (allocations.length === 0) families.delete(member);
  return families;
}

/** The stores to new objects that come before any second local can hold them. */
function findFirstStores(program: Program, body: readonly Statement[], stores = new Set<Statement>()): Set<Statement> {
  const unshared = new Set<Operand | undefined>();
  for (const statement of body) {
    if (unshared.size > 0) {
      forEachStatement([statement], ({ kind, target, operands }) => {
        unshared.delete(target);
        if (kind === "copy") unshared.delete(operands[0]);
      });
      forEachStatement(
        [statement],
        (inner) => inner.kind === "store" && unshared.has(inner.operands[0]) && stores.add(inner),
      );
    }
    if (isSmallAllocation(program, statement)) unshared.add(statement.target);
    for (const list of childLists(statement)) findFirstStores(program, list, stores);
  }
  return stores;
}

function testsForNull(statement: Statement, index: number): boolean {
  if (statement.kind !== "operate") return statement.kind === "if";
  if (statement.operator === "Select") return index === 2;
  if (statement.operator === "EqZInt32") return true;
  return /^(Eq|Ne)Int32$/.test(statement.operator) && integerValue(statement.operands[1 - index]) === 0;
}

/**
 * The families that hold only null or objects made here, and only reach their fields. An object that two locals may
 * hold must never change, since each will have a copy.
 */
function findCandidates(program: Program, routine: Routine): Set<Family> {
  const families = familiesOf(program, routine);
  if (families.size === 0) return new Set();
  const firstStores = findFirstStores(program, routine.body);
  const refuse = (operand: Operand | undefined): void => {
    if (families.has(operand)) families.get(operand)!.escapes = true;
  };
  routine.parameters.forEach(refuse);
  forEachStatement(routine.body, (statement) => {
    const { kind, target, operands } = statement;
    if (kind === "copy" && operands[0].kind !== "local" && families.has(target)) families.get(target)!.mayBeNull = true;
    if (kind === "copy" && (operands[0].kind === "local" || integerValue(operands[0]) === 0)) return;
    if (!isSmallAllocation(program, statement)) refuse(target);
    operands.forEach((operand, index) => {
      const family = families.get(operand);
      if (!family || testsForNull(statement, index)) return;
      const isField =
        index === 0 &&
        (statement.kind === "load" || statement.kind === "store") &&
        (kind === "load" || family.members.length === 1 || firstStores.has(statement)) &&
        addField(family.fields, statement.offset, statement.access);
      const isHandedOver =
        HANDS_OVER.test(kind) &&
        (kind !== "store" || index === 1) &&
        operands.filter((each) => families.get(each) === family).length === 1;
      if (isHandedOver) family.exits.add(statement);
      else if (!isField) refuse(operand);
    });
  });
  const candidates = new Set([...families.values()].filter(({ escapes }) => !escapes));
  for (const family of candidates)
    if (family.exits.size > 0 && !gainsByWaiting(program, routine, family)) candidates.delete(family);
  const late = [...candidates].filter(({ exits }) => exits.size > 0);
  if (late.length === 0) return candidates;
  rewriteBackwards(routine, (statement, liveAfter) => {
    for (const family of late)
      if (
        family.exits.has(statement) &&
        statement.kind !== "return" &&
        family.members.some((member) => liveAfter.has(member))
      )
        candidates.delete(family);
    return undefined;
  });
  return candidates;
}

/** Whether the objects are alike, and none is sure to be handed over. */
function gainsByWaiting(
  { layouts }: Program,
  { body }: Routine,
  { allocations, exits, fields, mayBeNull }: Family,
): boolean {
  const [first] = allocations;
  if (mayBeNull || fields.size > MOST_FIELDS_MADE_LATE || exits.size > allocations.length) return false;
  const isAlike = ({ operands }: Statement): boolean =>
    operands.every((each, index) => sameOperand(each, first.operands[index]));
  if (layouts[integerValue(first.operands[1])!].isTemporary || !allocations.every(isAlike)) return false;
  const isSureIn = (list: readonly Statement[]): boolean =>
    list.some((statement, index) => {
      if (!allocations.includes(statement)) return childLists(statement).some(isSureIn);
      const next = list.slice(index).find((each) => exits.has(each) || leaves(each));
      return !!next && exits.has(next);
    });
  return !isSureIn(body);
}

function addField(fields: Map<number, Access>, offset: number, access: Access): boolean {
  const { type, bytes, volatile } = access;
  if (offset < 0 || volatile || (type === "i64" && bytes < 8)) return false;
  for (const [start, field] of fields) {
    if (start === offset) return field.bytes === bytes && field.type === type;
    if (start < offset + bytes && offset < start + field.bytes) return false;
  }
  fields.set(offset, access);
  return true;
}

function read(target: Local, variable: Local, { bytes, signed }: Access): Statement {
  if (bytes >= 4) return { kind: "copy", target, operands: [variable] };
  return signed
    ? { kind: "operate", operator: `ExtendS${8 * bytes}Int32`, target, operands: [variable] }
    : { kind: "operate", operator: "AndInt32", target, operands: [variable, integer((1 << (8 * bytes)) - 1)] };
}

/** Hands over a copy in place of the family's own object, which then never leaves. */
function makeAtExits(routine: Routine, { members, allocations, fields, exits }: Family): void {
  routine.body = rewrite(routine.body, (exit) => {
    if (!exits.has(exit)) return undefined;
    const index = exit.operands.findIndex((each) => members.includes(each as Local));
    const [own, made] = [exit.operands[index], local("i32")];
    const copies = [...fields].flatMap(([offset, access]): Statement[] => {
      const [value, shared] = [local(access.type), { access, offset, ...placeOf(allocations[0]) }];
      return [
        { kind: "load", target: value, operands: [own], ...shared },
        { kind: "store", operands: [made, value], ...shared },
      ];
    });
    exit.operands = exit.operands.with(index, made);
    return [{ ...allocations[0], target: made }, ...copies, exit];
  });
}

/**
 * Keeps the fields of objects that never leave a routine in variables, and says whether there were any. The local that
 * held an object then only says whether it is null.
 */
export function replaceScalars(program: Program, routine: Routine): boolean {
  if (!callsOf(routine).some((call) => isSmallAllocation(program, call))) return false;
  const variables = new Map<Operand | undefined, Map<number, Local>>();
  const candidates = findCandidates(program, routine);
  for (const { members, fields } of candidates) {
    for (const member of members)
      variables.set(member, new Map([...fields].map(([at, { type }]) => [at, local(type)])));
  }
  if (variables.size === 0) return false;
  for (const family of candidates) if (family.exits.size > 0) makeAtExits(routine, family);
  routine.body = rewrite(routine.body, (statement): Statement[] | undefined => {
    const place = placeOf(statement);
    const copy = (target: Local, value: Operand): Statement => ({ kind: "copy", target, operands: [value], ...place });
    const from = variables.get(statement.operands[0]);
    const to = variables.get(statement.target);
    if (to) {
      const fields = [...to].map(([at, variable]) => copy(variable, from?.get(at) ?? zero(variable.type)));
      return [statement.kind === "copy" ? statement : copy(statement.target!, integer(1)), ...fields];
    }
    if (!from || (statement.kind !== "load" && statement.kind !== "store")) return undefined;
    const variable = from.get(statement.offset)!;
    return statement.kind === "load"
      ? [{ ...read(statement.target, variable, statement.access), ...place }]
      : [copy(variable, statement.operands[1])];
  });
  return true;
}
