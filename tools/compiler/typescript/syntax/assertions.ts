// `as`, `<T>` and `!`. Between numbers a cast converts, as in AssemblyScript.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { asDeclared, numeric, typeIn } from "../operations/convert.ts";
import { asSubclass } from "../operations/narrow.ts";
import { present, restrict } from "../operations/tests.ts";
import { truthOf } from "../operations/truth.ts";
import { isProbingCast } from "../source/missing.ts";
import { type Atom, every, isOnly, isUnmanaged, kindIn, some, where } from "../types/atoms.ts";
import { type Form, ifKnown, soleMember, summaryOf } from "../types/forms.ts";
import { type Storage, heldAs } from "../types/numbers.ts";
import type { Value, Want } from "../value.ts";

/** `<T>0` in a generic function makes a number of whatever kind the function is called with. */
function storageOf(body: Body, node: ts.AssertionExpression, form: Form): Storage | undefined {
  const { number, kinds } = summaryOf(form);
  if (number || form.kind !== "parameter" || !ts.isTypeAssertionExpression(node))
    return kinds.size === 1 ? number : undefined;
  const kind = kindIn(typeIn(body, form.binding.places ?? []));
  return kind && heldAs(kind);
}

export function assertion(body: Body, node: ts.AssertionExpression, want: Want): Value {
  if (ts.isConstTypeReference(node.type)) return body.expression(node.expression, want);
  const form = body.formOf(node.type)!;
  const { kinds, isOpen, objects } = summaryOf(form);
  const storage = storageOf(body, node, form);
  const allowsMissing = kinds.has("undefined")
    ? true
    : isOpen
      ? want.allowsMissing
      : storage
        ? false
        : (want.allowsMissing ?? false);
  const value = body.expression(node.expression, {
    form: storage ? undefined : (ifKnown(form) ?? want.form),
    allowsMissing,
  });
  if (storage && some(value.type, ({ kind }) => kind === "number" || kind === "boolean"))
    return asDeclared(body, numeric(body, { ...value, node: undefined }), storage, "cast");
  if (kinds.size === 1 && kinds.has("boolean") && isOnly(value.type, "number")) return truthOf(body, value);
  const target = objects.length === 1 && !isOpen ? soleMember(form, "class")?.declaration : undefined;
  const isOwn = every(value.type, (atom) => atom.kind !== "native" && !isUnmanaged(atom));
  if (!target || (isOwn && isProbingCast(node)))
    return { ...value, form: ifKnown(form) ?? value.form, variable: undefined };

  // An object of another branch of the same family is no such thing, and the game stops there.
  const { classes } = body.world;
  const isWrong = (atom: Atom): boolean =>
    atom.kind === "instance" &&
    !classes.derives(atom, target) &&
    classes.lineage(atom).some(({ declaration }) => classes.extends(target, declaration));
  const named = asSubclass(body, value, [target]);
  return {
    ...restrict(
      body,
      named,
      where(named.type, (atom) => !isWrong(atom)),
      true,
    ),
    variable: undefined,
  };
}

export function nonNull(body: Body, node: ts.NonNullExpression, want: Want): Value {
  return present(body, body.expression(node.expression, { form: want.form, allowsMissing: false }));
}

export function satisfies(body: Body, node: ts.SatisfiesExpression, want: Want): Value {
  return body.expression(node.expression, { ...want, form: want.form ?? ifKnown(body.formOf(node.type)) });
}
