// Numbers, strings, templates and arrays.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { addItem, wantFor } from "../operations/arguments.ts";
import { arrayAtom, buildArray, rawTextIn, tupleAtom } from "../operations/arrays.ts";
import { constantValue } from "../operations/numbers.ts";
import { concatenate, stringConstant, textOf } from "../operations/text.ts";
import { propertyName } from "../source/names.ts";
import { typeOf } from "../types/atoms.ts";
import { elementForm, soleMember } from "../types/forms.ts";
import { kindOfConstant } from "../types/numbers.ts";
import { UNDEFINED_VALUE, type Value, type Want } from "../value.ts";

export function numericLiteral(_: Body, node: ts.NumericLiteral): Value {
  const text = node.getText().replaceAll("_", "");
  const value = Number(node.text);
  // `1.0` asks for a float, though JavaScript cannot tell it from `1`.
  if (/^\d*(\.|e)/i.test(text))
    return { ...constantValue(value, Math.abs(value) < 2 ** 23 ? "fraction" : "f64"), isTyped: true };
  return { ...constantValue(value, kindOfConstant(value)), long: BigInt(text) };
}

export function template(body: Body, node: ts.TemplateExpression): Value {
  const parts = [stringConstant(body, node.head.text)];
  for (const { expression, literal } of node.templateSpans) {
    body.inOrder(parts, () => body.within(expression, () => textOf(body, body.expression(expression))));
    parts.push(stringConstant(body, literal.text));
  }
  return concatenate(body, parts);
}

export function taggedTemplate(body: Body, node: ts.TaggedTemplateExpression, want: Want): Value {
  const { template: text } = node;
  const spans = ts.isTemplateExpression(text) ? text.templateSpans : [];
  const parts = [ts.isTemplateExpression(text) ? text.head : text, ...spans.map(({ literal }) => literal)];
  const list = (key: "text" | "rawText"): Value =>
    buildArray(
      body,
      arrayAtom(body, { kind: "string" }, key),
      parts.map((part) => stringConstant(body, part[key] ?? "")),
    );
  const access = ts.isPropertyAccessExpression(node.tag) ? node.tag : undefined;
  const tag = body.hold(body.expression(access?.expression ?? node.tag));
  const strings =
    body.read(rawTextIn(body)).size > 0
      ? body.lowering.callLibrary(body, "constructors", "withRawText", [list("text"), list("rawText")])
      : list("text");
  const call = { site: node, args: [strings, ...spans.map(({ expression }) => expression)], want };
  return access
    ? body.lowering.callMethod(body, tag, propertyName(body.checked, access.name)!, call)
    : body.lowering.callValue(body, tag, call);
}

/** A table of numbers is an ordinary array even `as const`, so that its elements are all of one kind. */
function isTuple(body: Body, node: ts.ArrayLiteralExpression): boolean {
  const isNumber = (element: ts.Expression): boolean =>
    ts.isNumericLiteral(ts.isPrefixUnaryExpression(element) ? element.operand : element);
  return !node.elements.every(isNumber) && body.checked.checker.isTupleType(body.checked.typeAt(node));
}

export function arrayLiteral(body: Body, node: ts.ArrayLiteralExpression, { form }: Want): Value {
  const tuple = soleMember(form, "tuple");
  const element = elementForm(form);
  const items: Value[] = [];
  for (const each of node.elements)
    addItem(
      body,
      items,
      ts.isOmittedExpression(each) ? UNDEFINED_VALUE : each,
      wantFor(tuple?.elements()[items.length] ?? element),
    );
  if (!items.some(({ isSpread }) => isSpread) && (tuple || (!element && isTuple(body, node))))
    return buildArray(body, tupleAtom(body, items.length, form), items);
  const isStatic = soleMember(form, "class")?.declaration === body.checked.builtInClass("StaticArray");
  if (isStatic && items.some(({ isSpread }) => isSpread)) {
    const source = arrayAtom(body, element);
    const code = `StaticArray.fromArray<${body.layout.ofPlaces(source.args).type}>(${buildArray(body, source, items).code})`;
    return { type: typeOf(body.world.classes.builtIn("StaticArray", source.args)), code };
  }
  const atom = arrayAtom(body, element, "", isStatic ? "StaticArray" : "Array");
  if (items.length === 0 && body.checked.isGame(node)) atom.holes ??= "empty";
  return buildArray(body, atom, items);
}
