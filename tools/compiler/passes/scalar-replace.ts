import {
  type Access,
  type Local,
  type Operand,
  type Program,
  type Routine,
  type Statement,
  type ValueType,
  integer,
  integerValue,
  local,
  zero,
} from "../ir/ir.ts";
import { childLists, forEachStatement, placeOf, rewrite } from "../ir/statements.ts";
import { callsOf } from "../ir/summary.ts";

const LARGEST_OBJECT = 64;

interface Field {
  type: ValueType;
  bytes: number;
}

/** Locals that are copied to one another, and so may hold the same objects. */
interface Family {
  members: Local[];
  fields: Map<number, Field>;
  allocates: boolean;
  escapes: boolean;
}

function isSmallAllocation({ layouts }: Program, statement: Statement): boolean {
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
      families.set(member, { members: [member], fields: new Map(), allocates: false, escapes: false });
    }
    return families.get(member)!;
  };
  forEachStatement(body, (statement) => {
    const [source] = statement.operands;
    if (statement.target && isSmallAllocation(program, statement)) familyOf(statement.target).allocates = true;
    if (statement.kind !== "copy" || source.kind !== "local") return;
    const [smaller, larger] = [source, statement.target]
      .map(familyOf)
      .sort((a, b) => a.members.length - b.members.length);
    if (smaller === larger) return;
    larger.allocates ||= smaller.allocates;
    for (const member of smaller.members) {
      larger.members.push(member);
      families.set(member, larger);
    }
  });
  for (const [member, { allocates }] of families) if (!allocates) families.delete(member);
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
      if (!isField) refuse(operand);
    });
  });
  return new Set([...families.values()].filter(({ escapes }) => !escapes));
}

function addField(fields: Map<number, Field>, offset: number, { type, bytes, volatile }: Access): boolean {
  if (offset < 0 || volatile || (type === "i64" && bytes < 8)) return false;
  for (const [start, field] of fields) {
    if (start === offset) return field.bytes === bytes && field.type === type;
    if (start < offset + bytes && offset < start + field.bytes) return false;
  }
  fields.set(offset, { type, bytes });
  return true;
}

function read(target: Local, variable: Local, { bytes, signed }: Access): Statement {
  if (bytes >= 4) return { kind: "copy", target, operands: [variable] };
  return signed
    ? { kind: "operate", operator: `ExtendS${8 * bytes}Int32`, target, operands: [variable] }
    : { kind: "operate", operator: "AndInt32", target, operands: [variable, integer((1 << (8 * bytes)) - 1)] };
}

/**
 * Keeps the fields of objects that never leave a routine in variables, and says whether there were any. The local that
 * held an object then only says whether it is null.
 */
export function replaceScalars(program: Program, routine: Routine): boolean {
  if (!callsOf(routine).some((call) => isSmallAllocation(program, call))) return false;
  const variables = new Map<Operand | undefined, Map<number, Local>>();
  for (const { members, fields } of findCandidates(program, routine)) {
    for (const member of members)
      variables.set(member, new Map([...fields].map(([at, { type }]) => [at, local(type)])));
  }
  if (variables.size === 0) return false;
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
