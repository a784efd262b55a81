// Destructuring, in declarations and in assignments.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { arrayAtom, buildArray, lengthOf, readIndex } from "../operations/arrays.ts";
import { order } from "../operations/compare.ts";
import { leave, runLoop } from "../operations/control.ts";
import { store } from "../operations/convert.ts";
import { iterate, itemValue } from "../operations/iteration.ts";
import { deleteKey, readElement } from "../operations/keys.ts";
import { readMember } from "../operations/members.ts";
import { narrowed } from "../operations/narrow.ts";
import { constantValue, numberValue } from "../operations/numbers.ts";
import { present } from "../operations/tests.ts";
import { stringConstant } from "../operations/text.ts";
import { propertyName, withoutWrapping } from "../source/names.ts";
import { every, isArrayLike, nativeOf } from "../types/atoms.ts";
import { I32 } from "../types/layout.ts";
import { UNDEFINED_VALUE, type Value, type Want } from "../value.ts";
import { buildObject, ifDefined, spreadEntries } from "./objects.ts";

/** Where the values of a pattern go: new variables, or whatever can be assigned to. */
export interface Targets {
  want(target: ts.Node): Want;
  put(target: ts.Node, value: Value): void;
}

interface Part {
  target?: ts.Node;
  key?: ts.PropertyName;
  fallback?: ts.Expression;
  isRest?: boolean;
}

function partOf(node: ts.Node): Part {
  if (ts.isOmittedExpression(node)) return {};
  if (ts.isBindingElement(node))
    return {
      target: node.name,
      key: node.propertyName ?? (node.name as ts.Identifier),
      fallback: node.initializer,
      isRest: !!node.dotDotDotToken,
    };
  if (ts.isSpreadElement(node) || ts.isSpreadAssignment(node)) return { target: node.expression, isRest: true };
  if (ts.isShorthandPropertyAssignment(node))
    return { target: node.name, key: node.name, fallback: node.objectAssignmentInitializer };
  if (ts.isPropertyAssignment(node)) return { ...partOf(node.initializer), key: node.name };
  const hasFallback = ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken;
  return hasFallback ? { target: node.left, fallback: node.right } : { target: node };
}

function isArrayPattern(node: ts.Node): node is ts.ArrayBindingPattern | ts.ArrayLiteralExpression {
  return ts.isArrayBindingPattern(node) || ts.isArrayLiteralExpression(node);
}

export function isPattern(node: ts.Node): boolean {
  return isArrayPattern(node) || ts.isObjectBindingPattern(node) || ts.isObjectLiteralExpression(node);
}

function wantOf({ target, fallback }: Part, targets: Targets): Want {
  const own = target && !isPattern(target) ? targets.want(target) : {};
  return fallback ? { ...own, allowsMissing: true } : own;
}

export function withFallback(body: Body, value: Value, fallback: ts.Expression | undefined, want: Want): Value {
  return fallback
    ? ifDefined(
        body,
        body.hold(value),
        (each) => each,
        () => body.expression(fallback, want),
      )
    : value;
}

function putPart(body: Body, part: Part, targets: Targets, read: (want: Want) => Value): void {
  const { target, fallback } = part;
  if (!target) return;
  body.within(target, () => {
    const want = wantOf(part, targets);
    const value = withFallback(body, read(want), fallback, want);
    assignPattern(body, target, { ...value, node: ts.isIdentifier(target) ? target : undefined }, targets);
  });
}

/** As many items as a pattern needs, in an array. An iterator is closed once it has given them. */
function firstItems(body: Body, iterable: Value, count: number | undefined): Value {
  const atom = arrayAtom(body, undefined, "items");
  const items = body.hold(buildArray(body, atom, []));
  body.labelled("block", (breakTo) => {
    const control = { breakTo };
    body.controls.push(control);
    const each = (item: Value | Value[]): void => {
      body.emit(`${items.code}.push(${store(body, itemValue(body, item), atom.args)})`);
      if (count !== undefined)
        body.when(`${items.code}.length >= ${count}`, () => leave(body, control, () => body.jump(breakTo)));
    };
    body.attempt(() => iterate(body, iterable, { each }));
    body.controls.pop();
  });
  return items;
}

function restOf(body: Body, array: Value, start: number): Value {
  const atom = arrayAtom(body, undefined, "rest");
  const rest = body.hold(buildArray(body, atom, []));
  const lengths = new Set([...array.type].map((each) => nativeOf(each)!.positions?.length));
  const push = (index: Value): void =>
    body.emit(`${rest.code}.push(${store(body, readIndex(body, array, index), atom.args)})`);
  const [length] = lengths;
  if (lengths.size === 1 && length !== undefined) {
    for (let index = start; index < length; index++) push(constantValue(index));
    return rest;
  }
  const index = numberValue("i32", body.local(I32));
  body.emit(`${index.code} = ${start}`);
  runLoop(body, {
    test: () => order(body, "<", index, lengthOf(body, array)),
    turn: () => push(index),
    step: () => body.emit(`${index.code} = ${index.code} + 1`),
  });
  return rest;
}

function assignArray(body: Body, parts: Part[], given: Value | Value[], targets: Targets): void {
  const hasRest = parts.at(-1)?.isRest;
  if (Array.isArray(given) && !hasRest)
    return parts.forEach((part, index) => putPart(body, part, targets, () => given[index] ?? UNDEFINED_VALUE));
  const source = present(body, narrowed(body, itemValue(body, given)));
  const array = every(source.type, isArrayLike)
    ? { ...body.hold(source), node: undefined, form: source.form }
    : firstItems(body, source, hasRest ? undefined : parts.length);
  parts.forEach((part, index) =>
    putPart(body, part, targets, (want) =>
      part.isRest ? restOf(body, array, index) : readElement(body, array, constantValue(index), want),
    ),
  );
}

function assignObject(body: Body, parts: Part[], given: Value, targets: Targets): void {
  const object = { ...body.hold(given), form: given.form };
  const taken: Value[] = [];
  const rest = (): Value => {
    const shape = body.memo("rest", () => body.world.shapes.create(undefined));
    const others = body.hold(
      buildObject(
        body,
        shape,
        spreadEntries(
          body,
          object,
          taken.map(({ constant }) => String(constant)),
        ),
      ),
    );
    for (const key of taken) if (shape.table || key.constant === undefined) deleteKey(body, others, key);
    return others;
  };
  for (const part of parts) {
    const name = part.isRest ? undefined : propertyName(body.checked, part.key!);
    const key = part.isRest
      ? undefined
      : name === undefined
        ? body.hold(body.expression((part.key as ts.ComputedPropertyName).expression))
        : stringConstant(body, name);
    if (key) taken.push(key);
    putPart(body, part, targets, (want) =>
      !key
        ? rest()
        : name === undefined || /^\d+$/.test(name)
          ? readElement(body, object, key, want)
          : readMember(body, object, name, want),
    );
  }
}

/** `value` may be the elements of an array that has not been made. */
export function assignPattern(body: Body, target: ts.Node, value: Value | Value[], targets: Targets): void {
  if (isArrayPattern(target)) assignArray(body, [...target.elements].map(partOf), value, targets);
  else if (ts.isObjectBindingPattern(target))
    assignObject(body, target.elements.map(partOf), itemValue(body, value), targets);
  else if (ts.isObjectLiteralExpression(target))
    assignObject(body, target.properties.map(partOf), itemValue(body, value), targets);
  else targets.put(target, itemValue(body, value));
}

/** What stands to the right of a pattern. In `[a, b] = [b, a]` no array is made. */
export function sourceFor(body: Body, target: ts.Node, wrapped: ts.Expression, want: Want): Value | Value[] {
  const node = withoutWrapping(wrapped);
  const isDirect =
    isArrayPattern(target) &&
    ts.isArrayLiteralExpression(node) &&
    !want.form &&
    !node.elements.some((each) => ts.isSpreadElement(each) || ts.isOmittedExpression(each));
  return isDirect
    ? node.elements.map((each) => body.hold(body.expression(each)))
    : body.expression(wrapped, { ...want, allowsMissing: false });
}
