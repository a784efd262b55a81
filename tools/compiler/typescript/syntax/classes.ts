// What runs where a class, an enum or a namespace is written. A class's members are translated when they are used.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { wantFor } from "../operations/arguments.ts";
import { dispatch } from "../operations/choose.ts";
import { BASE } from "../operations/class-closures.ts";
import { makeClosure } from "../operations/closures.ts";
import { functionAtom } from "../operations/copies.ts";
import { accessorKey, writeMember } from "../operations/members.ts";
import { addProperty, writeProperty } from "../operations/properties.ts";
import { markReady } from "../operations/readiness.ts";
import { classValue } from "../operations/statics.ts";
import { leaveUndefined, variableFor, writeVariable } from "../operations/variables.ts";
import { constantValue } from "../operations/numbers.ts";
import { extendsClause, isAmbient, isStatic, propertyName } from "../source/names.ts";
import { type Atom, type FunctionAtom, type Static, atomsOf } from "../types/atoms.ts";
import { type Form, summaryOf } from "../types/forms.ts";
import { NULL_VALUE, UNDEFINED_VALUE, type Value, booleanConstant } from "../value.ts";
import { enterScope, initialiseGlobal, statementList } from "./declarations.ts";

function staticField(body: Body, member: ts.PropertyDeclaration): void {
  if (member.initializer) return initialiseGlobal(body, member, member.initializer);
  const variable = variableFor(body, member);
  const { kinds, number } = summaryOf(variable.place.form);
  if (kinds.size === 1 && (number || kinds.has("boolean")))
    writeVariable(body, variable, number ? constantValue(0) : booleanConstant(false));
  else if (kinds.has("null") && !kinds.has("undefined")) writeVariable(body, variable, NULL_VALUE);
  else leaveUndefined(body, variable);
}

/** Its methods and accessors are there before any field gets its value. */
function defineStatics(body: Body, made: Value, node: ts.ClassLikeDeclaration): void {
  const define = (member: ts.ClassElement, key: string, lower: (form?: Form) => Value): void =>
    body.within(member, () => {
      const form = ts.isPropertyDeclaration(member)
        ? body.world.forms.declared(member, body.procedure.bindings)
        : undefined;
      for (const atom of atomsOf(made.type, "function")) addProperty(body, atom, key, form);
      writeMember(body, made, key, lower(form));
    });
  const keyOf = ({ name }: ts.ClassElement): string => propertyName(body.checked, name!)!;
  const members = node.members.filter(isStatic);
  for (const member of members) {
    if (!(ts.isMethodDeclaration(member) || ts.isAccessor(member)) || !member.body) continue;
    const key = ts.isAccessor(member)
      ? accessorKey(keyOf(member), ts.isGetAccessor(member) ? "get" : "set")
      : keyOf(member);
    define(member, key, () => makeClosure(body, functionAtom(body.world, member, { parent: body.procedure })));
  }
  for (const member of members) {
    if (ts.isClassStaticBlockDeclaration(member)) body.statement(member.body);
    else if (ts.isPropertyDeclaration(member))
      define(member, keyOf(member), (form) =>
        member.initializer ? body.expression(member.initializer, wantFor(form)) : UNDEFINED_VALUE,
      );
  }
}

function closureFor(body: Body, node: ts.ClassLikeDeclaration, base?: Value): Value {
  const atom = functionAtom(body.world, node, {
    parent: body.procedure,
    base: base && ([...base.type][0] as FunctionAtom | Static),
  });
  body.world.flows.raise(atom.identity);
  body.world.flows.raise(atom.escapes);
  if (base) addProperty(body, atom, BASE);
  const made = makeClosure(body, atom);
  if (base) body.discard(writeProperty(body, made, BASE, base));
  return made;
}

function makeClass(body: Body, node: ts.ClassLikeDeclaration): void {
  const clause = extendsClause(node);
  const isItself = (atom: Atom | undefined): boolean =>
    atom?.kind === "function" && (atom.node === node || isItself(atom.base));
  // A mixin in a loop could otherwise be taken to extend itself without end.
  const keyOf = (atom: Atom): unknown => (body.world.classes.classIn(atom) && !isItself(atom) ? atom : undefined);
  enterScope(body, node);
  const made = body.hold(
    clause
      ? dispatch(body, body.hold(body.expression(clause.expression)), [], {
          title: "class",
          keyOf,
          isInLine: true,
          apply: (inner, base) => closureFor(inner, node, inner.hold(base)),
        })
      : closureFor(body, node),
  );
  writeVariable(body, variableFor(body, node), made);
  defineStatics(body, made, node);
}

export function classDeclaration(body: Body, node: ts.ClassLikeDeclaration): void {
  markReady(body, node);
  if (!isAmbient(node) && body.world.classes.isMadeAtRunTime(node)) return makeClass(body, node);
  for (const member of isAmbient(node) ? [] : node.members.filter(isStatic)) {
    if (ts.isClassStaticBlockDeclaration(member)) body.statement(member.body);
    else if (ts.isPropertyDeclaration(member)) body.within(member, () => staticField(body, member));
  }
}

export function classExpression(body: Body, node: ts.ClassExpression): Value {
  classDeclaration(body, node);
  return classValue(body, node);
}

export function enumDeclaration(body: Body, node: ts.EnumDeclaration): void {
  for (const member of isAmbient(node) ? [] : node.members) {
    if (member.initializer && body.checked.checker.getConstantValue(member) === undefined)
      initialiseGlobal(body, member, member.initializer);
  }
}

export function moduleDeclaration(body: Body, node: ts.ModuleDeclaration): void {
  if (!node.body || isAmbient(node)) return;
  if (ts.isModuleBlock(node.body)) statementList(body, node.body.statements);
  else moduleDeclaration(body, node.body as ts.ModuleDeclaration);
}
