// What runs where a class, an enum or a namespace is written. A class's members are translated when they are used.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { classValue } from "../operations/statics.ts";
import { leaveUndefined, variableFor, writeVariable } from "../operations/variables.ts";
import { constantValue } from "../operations/numbers.ts";
import { isAmbient, isStatic } from "../source/names.ts";
import { summaryOf } from "../types/forms.ts";
import { NULL_VALUE, type Value, booleanConstant } from "../value.ts";
import { initialiseGlobal, statementList } from "./declarations.ts";

function staticField(body: Body, member: ts.PropertyDeclaration): void {
  if (member.initializer) return initialiseGlobal(body, member, member.initializer);
  const variable = variableFor(body, member);
  const { kinds, number } = summaryOf(variable.place.form);
  if (kinds.size === 1 && (number || kinds.has("boolean")))
    writeVariable(body, variable, number ? constantValue(0) : booleanConstant(false));
  else if (kinds.has("null") && !kinds.has("undefined")) writeVariable(body, variable, NULL_VALUE);
  else leaveUndefined(body, variable);
}

export function classDeclaration(body: Body, node: ts.ClassLikeDeclaration): void {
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
