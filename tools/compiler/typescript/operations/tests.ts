// Telling at run time which of its atoms a value is.
import type { Body } from "../body.ts";
import { soleObjectOf } from "../source/sole-objects.ts";
import {
  type Atom,
  NULL,
  type Static,
  type Type,
  UNDEFINED,
  every,
  isCallable,
  isNullish,
  isPrimitive,
  isUnmanaged,
  some,
  where,
} from "../types/atoms.ts";
import type { Value } from "../value.ts";
import { nativeNameOf } from "./declared-names.ts";
import { cast, recode, wordOf } from "./recode.ts";

/** The standard library's classes that the compiler itself extends, or that are often extended. */
const FAMILIES = /Error$|Coroutine$/;

/** A class or a namespace is, as a value, a function that is never called. */
export function tokenOf(body: Body, atom: Static): string {
  const { world } = body;
  const name = world.memo(atom, "token", () =>
    world.definitions.add(atom.name, {
      section: "function",
      title: atom.name,
      write: (own) => `function ${own}(): void {}`,
    }),
  );
  return cast(name, "$$Closure");
}

/** Whether an atom stands for objects of several classes. */
export function isFamily(atom: Atom): boolean {
  return atom.kind === "native" && !atom.isUnmanaged && (!atom.isStandard || FAMILIES.test(atom.name));
}

function anyOf(tests: readonly string[]): string {
  if (tests.length <= 1) return tests[0] ?? "false";
  // Halving keeps the expression shallow.
  const half = tests.length >> 1;
  return `(${anyOf(tests.slice(0, half))} || ${anyOf(tests.slice(half))})`;
}

export function classIdCode(word: string, type: Type): string {
  return `${some(type, (atom) => isPrimitive(atom) && atom.kind !== "string") ? "$$classOf" : "$$classIdOf"}(${word})`;
}

export function instanceTest(word: string, className: string): string {
  return `($$isObject(${word}) && ${cast(word, "Object")} instanceof ${className})`;
}

/** Whether an atom has nothing to be known by, but that it is no other. */
function isUnmarked(body: Body, atom: Atom, type: Type): boolean {
  return (
    atom.kind === "foreign" || (isUnmanaged(atom) && !soleObjectOf(atom) && body.layout.of(type).machine === "raw")
  );
}

function testFor(body: Body, word: string, type: Type, subset: Type, atom: Atom, classId: string): string {
  const { layout } = body;
  if (isNullish(atom)) return `(${word} == ${atom === NULL ? 0 : 1})`;
  if (atom.kind === "boolean") return `((${word} | 1) == 3)`;
  if (atom.kind === "number") return `$$isNumber(${word})`;
  if (atom.kind === "static") return `(${word} == ${cast(tokenOf(body, atom), "usize")})`;
  if (atom.kind === "function") {
    const code = `${cast(word, "$$Closure")}.code == ${atom.copies.get(undefined)!.name}.index`;
    return every(type, isCallable) ? `(${code})` : `($$isObject(${word}) && ${code})`;
  }
  if (isUnmarked(body, atom, type)) return `(!$$isNullish(${word}))`;
  const sole = layout.of(type).machine === "raw" && soleObjectOf(atom);
  if (sole) return `(${word} == ${cast(nativeNameOf(body, sole), "usize")})`;
  if (isUnmanaged(atom)) return `(${classId} == idof<$$Foreign<${layout.rootOf(atom)}>>())`;
  if (atom.kind !== "native" || !isFamily(atom)) return `(${classId} == idof<${layout.className(atom)}>())`;
  const isNarrower = (other: Atom): boolean =>
    body.world.classes.derives(other, atom.declaration) && layout.className(other) !== layout.className(atom);
  const excluded = where(type, (other) => !subset.has(other) && isNarrower(other));
  const test = instanceTest(word, layout.className(atom));
  return excluded.size === 0 ? test : `(${test} && !${testAmong(body, word, type, excluded, classId)})`;
}

function testsFor(body: Body, word: string, type: Type, subset: Type, classId: string): Set<string> {
  return new Set([...subset].map((atom) => testFor(body, word, type, subset, atom, classId)));
}

/** Code that tries each atom of `subset` in turn. `word` is evaluated more than once. */
export function testAmong(body: Body, word: string, type: Type, subset: Type, classId: string): string {
  return body.world.isWriting ? anyOf([...testsFor(body, word, type, subset, classId)]) : "";
}

/** The same, but it tries the other atoms instead if that is quicker. */
export function isAmong(body: Body, word: string, type: Type, subset: Type): string {
  const rest = where(type, (atom) => !subset.has(atom));
  if (rest.size === 0 || subset.size === 0) return String(rest.size === 0);
  if (!body.world.isWriting) return "";
  if (every(rest, isNullish) && rest.size === 2) return `(!$$isNullish(${word}))`;
  if (every(subset, isNullish) && subset.size === 2) return `$$isNullish(${word})`;
  const isDear = (atom: Atom): boolean => isFamily(atom) || atom.kind === "function" || isUnmarked(body, atom, type);
  const costOf = (side: Type): number =>
    every(side, isNullish) ? 0 : side.size + (some(side, isDear) ? type.size : 0);
  const classId = classIdCode(word, type);
  const tests = testsFor(body, word, type, subset, classId);
  if (costOf(subset) <= costOf(rest)) return anyOf([...tests]);
  // Literals on both sides may have one class.
  return `(!${anyOf([...testsFor(body, word, type, rest, classId)].filter((test) => !tests.has(test)))})`;
}

/** The value as one of a smaller type. If `isChecked`, the game stops when it is not. */
export function restrict(body: Body, value: Value, type: Type, isChecked: boolean): Value {
  if (type.size === value.type.size && every(type, (atom) => value.type.has(atom))) return value;
  const { layout } = body;
  const from = layout.of(value.type);
  if (type.size === 0) {
    body.emit(some(value.type, isNullish) ? `$$defined(${wordOf(body, value)})` : value.code);
    body.emit("$$failType()");
    return body.deadEnd();
  }
  let { code } = value;
  if (isChecked && body.world.isWriting && (from.machine === "ref" || from.machine === "raw")) {
    let word = cast(code, "usize");
    const nullish = where(value.type, isNullish);
    const losesAllNullish = !some(type, isNullish);
    if (nullish.size > 0 && losesAllNullish)
      word = nullish.has(UNDEFINED) ? `$$defined(${word})` : `$$notNull(${cast(word, "Object | null")})`;
    const left = losesAllNullish ? where(value.type, (atom) => !isNullish(atom)) : value.type;
    const test = isAmong(body, "word", left, type);
    if (test !== "true") {
      const text = `function $self(word: usize): usize {\nif (!${test}) $$failType();\nreturn word;\n}`;
      word = `${body.world.definitions.shared("check", "function", text, "type check")}(${word})`;
    }
    code = cast(word, from.type);
  }
  const { node, form, variable, isSpread, isStock } = value;
  return {
    type,
    code: recode(body, code, from, layout.of(type), type),
    isStable: value.isStable && !isChecked,
    node,
    form,
    variable,
    isSpread,
    isStock,
  };
}

/** The value as one that is neither null nor undefined. The game stops if it is. */
export function present(body: Body, value: Value): Value {
  return restrict(
    body,
    value,
    where(value.type, (atom) => !isNullish(atom)),
    true,
  );
}
