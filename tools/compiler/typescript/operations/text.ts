// Strings, and other values as strings.
import { quoted } from "../output/quoted.ts";
import type { Body } from "../body.ts";
import { scopesOf } from "../source/scopes.ts";
import {
  type Atom,
  LITERAL,
  STRING,
  type StringAtom,
  isCallable,
  isOnly,
  isPrimitive,
  typeOf,
} from "../types/atoms.ts";
import { numberRep } from "../types/layout.ts";
import { heldAs, isFloat } from "../types/numbers.ts";
import type { Value } from "../value.ts";
import { roomyKind } from "./arithmetic.ts";
import { dispatch, ifPresent } from "./choose.ts";
import { conform } from "./convert.ts";
import { asNumber, isConstantNumber } from "./numbers.ts";
import { ownPrimitiveOf } from "./protocols.ts";

export const STRING_TYPE = typeOf(STRING);
const LITERAL_TYPE = typeOf(LITERAL);

/** A literal that is known by its text wherever it goes. */
export function keyAtom(body: Body, text: string): StringAtom {
  return body.world.memo("key", text, () => ({ kind: "string", isLiteral: true, text }));
}

export function stringConstant(body: Body, constant: string, isKey = false): Value {
  const keys = body.world.memo(
    "keys",
    "",
    () =>
      new Set(["length", "size", ...body.checked.gameFiles.flatMap((file) => [...scopesOf(body.checked, file).keys])]),
  );
  const type = isKey || keys.has(constant) ? typeOf(keyAtom(body, constant)) : LITERAL_TYPE;
  return { type, code: quoted(constant), constant, isStable: true, isStatic: true };
}

export function stringValue(code: string): Value {
  return { type: STRING_TYPE, code };
}

function numberText(body: Body, value: Value): Value {
  const kind = heldAs(roomyKind(value));
  if (!isFloat(kind)) return stringValue(`${asNumber(body, value, kind)}.toString()`);
  // The test stands here, where the passes may know the number to be whole and never make a float of it.
  const number = body.local(numberRep("f64"));
  return stringValue(
    `($$isInt32(${number} = ${asNumber(body, value, "f64")}) ? $$whole(${number}).toString() : $$floatText(${number}))`,
  );
}

/** What `String(value)` gives. */
export function textOf(body: Body, given: Value): Value {
  const value = ownPrimitiveOf(body, given, "string");
  if (isOnly(value.type, "string")) return value;
  if (isConstantNumber(value) || typeof value.constant === "boolean")
    return stringConstant(body, String(value.constant));
  if (value.guard)
    return ifPresent(
      body,
      value,
      (inner) => textOf(body, inner),
      () => stringConstant(body, "undefined"),
    );
  const keyOf = (atom: Atom): unknown => (isPrimitive(atom) ? atom.kind : isCallable(atom) ? "function" : "object");
  const apply = (inner: Body, each: Value): Value => {
    const [atom] = each.type;
    if (atom.kind === "string") return each;
    if (atom.kind === "number") return numberText(inner, each);
    if (atom.kind === "boolean") return { type: LITERAL_TYPE, code: `(${each.code} ? "true" : "false")` };
    if (keyOf(atom) !== "object") {
      inner.discard(each);
      return stringConstant(inner, String(keyOf(atom)));
    }
    const text = inner.lowering.callMethod(inner, { ...each, node: undefined }, "toString", {
      site: inner.at!,
      key: "text",
      args: [],
      want: {},
    });
    return conform(inner, text, { kind: "string" });
  };
  return dispatch(body, value, [], { title: "text", keyOf, apply });
}

/** Joins strings, making no more of them on the way than it must. */
export function concatenate(body: Body, parts: readonly Value[]): Value {
  const pieces: Value[] = [];
  for (const part of parts) {
    const last = pieces.at(-1);
    if (typeof last?.constant === "string" && typeof part.constant === "string")
      pieces[pieces.length - 1] = stringConstant(body, last.constant + part.constant);
    else if (part.constant !== "") pieces.push(part);
  }
  if (pieces.length <= 1) return { ...(pieces[0] ?? stringConstant(body, "")), variable: undefined };
  if (pieces.length === 2) return stringValue(`(${pieces[0].code} + ${pieces[1].code})`);
  return stringValue(`(\`${pieces.map(({ code }) => `\${${code}}`).join("")}\`)`);
}
