// `typeof` and `instanceof`.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { dispatch } from "../operations/choose.ts";
import { classOf, isClassClosure, isOneOfSeveral } from "../operations/class-closures.ts";
import { equals } from "../operations/compare.ts";
import { callMethod } from "../operations/methods.ts";
import { wordOf } from "../operations/recode.ts";
import { staticMember } from "../operations/statics.ts";
import { instanceTest, isFamily } from "../operations/tests.ts";
import { stringConstant } from "../operations/text.ts";
import { decided, showing, testOf, truthOf } from "../operations/truth.ts";
import { withoutWrapping } from "../source/names.ts";
import {
  type Atom,
  type FunctionAtom,
  type GameClass,
  type Static,
  isOnly,
  isPrimitive,
  some,
  union,
  where,
} from "../types/atoms.ts";
import type { ClassAtom } from "../types/classes.ts";
import { type Value, booleanValue } from "../value.ts";

const HAS_INSTANCE = "@@hasInstance";

function categoryOf(body: Body, atom: Atom): string {
  if (atom.kind === "function" || atom.kind === "foreign") return "function";
  if (body.world.classes.isSymbol(atom)) return "symbol";
  if (atom.kind !== "static") return isPrimitive(atom) && atom.kind !== "null" ? atom.kind : "object";
  const isSpace = atom.symbol
    ? !(atom.symbol.flags & (ts.SymbolFlags.Function | ts.SymbolFlags.Method)) && !body.world.classes.classIn(atom)
    : /^(Math|JSON|console)$/.test(atom.path!);
  return isSpace ? "object" : "function";
}

function operandOf(body: Body, node: ts.TypeOfExpression): Value {
  return body.expression(node.expression, { allowsMissing: true, seeksUndefined: true });
}

export function typeofExpression(body: Body, node: ts.TypeOfExpression): Value {
  const apply = (inner: Body, value: Value): Value => {
    inner.discard(value);
    return stringConstant(inner, categoryOf(inner, [...value.type][0]));
  };
  return dispatch(body, operandOf(body, node), [], { title: "typeof", keyOf: (atom) => categoryOf(body, atom), apply });
}

/** `typeof value === "string"`, which needs no text at run time. */
export function typeofTest(body: Body, { left, right }: ts.BinaryExpression): Value | undefined {
  const sides = [left, right].map(withoutWrapping);
  const [asked, name] = [sides.find(ts.isTypeOfExpression), sides.find(ts.isStringLiteralLike)];
  if (!asked || !name) return undefined;
  const value = operandOf(body, asked);
  return testOf(
    body,
    value,
    where(value.type, (atom) => categoryOf(body, atom) === name.text),
  );
}

function isInstance(body: Body, given: Value, target: Static): Value {
  const { classes, nativeNames } = body.world;
  const declaration = classes.classIn(target);
  if (target.path === "Object" || target.path === "Function" || !declaration) {
    const isOfKind = (atom: Atom): boolean =>
      target.path === "Object"
        ? !isPrimitive(atom)
        : target.path === "Function" && categoryOf(body, atom) === "function";
    return testOf(body, given, where(given.type, isOfKind));
  }
  const certain = where(given.type, (atom) => classes.derives(atom, declaration));
  // An object from plain AssemblyScript may be of any subclass.
  const possible = where(
    given.type,
    (atom) => !certain.has(atom) && isFamily(atom) && classes.extends(declaration, (atom as ClassAtom).declaration),
  );
  if (possible.size === 0) return testOf(body, given, certain);
  const made = body.checked.isNative(declaration)
    ? [nativeNames.of(declaration)]
    : [...body.read(classes.instancesOf(declaration))].map(
        (atom) => classes.lineage(atom as ClassAtom).find((each) => each.declaration === declaration)!.name,
      );
  if (made.length === 0) return decided(body, false, given);
  const word = wordOf(body, body.hold(given));
  const test = booleanValue(`(${[...new Set(made)].map((name) => instanceTest(word, name)).join(" || ")})`);
  return showing(
    test,
    given,
    union([certain, possible]),
    where(given.type, (atom) => !certain.has(atom)),
  );
}

/** Classes that one declaration makes at different times are different classes. */
function isMadeBy(body: Body, given: Value, target: Value): Value {
  const ownerIn = (atom: Atom): GameClass | undefined =>
    atom.kind === "instance"
      ? (body.world.classes.lineage(atom) as GameClass[]).find(({ closure }) => target.type.has(closure!))
      : undefined;
  const candidates = where(given.type, (atom) => !!ownerIn(atom));
  if (!some(candidates, (atom) => isOneOfSeveral(ownerIn(atom)!))) return testOf(body, given, candidates);
  const apply = (inner: Body, each: Value, [made]: Value[]): Value => {
    const owner = ownerIn([...each.type][0]);
    return owner ? equals(inner, classOf(inner, each, owner), made) : decided(inner, false, each);
  };
  const test = dispatch(body, given, [target], {
    title: "instanceof",
    keyOf: (atom) => ownerIn(atom) ?? "other",
    apply,
  });
  return showing(test, given, candidates, given.type);
}

export function instanceOf(body: Body, value: Value, target: Value): Value {
  const apply = (inner: Body, each: Value, [operand]: Value[]): Value => {
    const held = each.isStable ? operand : inner.hold(operand);
    const [atom] = each.type;
    if (
      atom.kind === "static"
        ? staticMember(inner, atom, HAS_INSTANCE)
        : inner.read((atom as FunctionAtom).identity) && (atom as FunctionAtom).properties.has(HAS_INSTANCE)
    )
      return truthOf(inner, callMethod(inner, each, HAS_INSTANCE, { site: inner.at!, args: [held], want: {} }));
    if (!isOnly(each.type, "static")) return isMadeBy(inner, held, inner.hold(each));
    inner.discard(each);
    return isInstance(inner, held, [...each.type][0] as Static);
  };
  return dispatch(body, target, [value], {
    title: "instanceof",
    keyOf: (atom) => (atom.kind === "static" || isClassClosure(body, atom) ? atom : undefined),
    apply,
  });
}
