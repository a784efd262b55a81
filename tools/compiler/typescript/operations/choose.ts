// Expressions that take one of several ways.
import { Body } from "../body.ts";
import { SELF } from "../output/definitions.ts";
import type { Statement } from "../output/statements.ts";
import { soleObjectOf } from "../source/sole-objects.ts";
import {
  type Atom,
  type Type,
  UNDEFINED,
  isNullish,
  isOnly,
  isUnmanaged,
  kindIn,
  mixesFixed,
  some,
  union,
  where,
} from "../types/atoms.ts";
import { summaryOf } from "../types/forms.ts";
import { BOOL, numberRep, zeroOf } from "../types/layout.ts";
import { heldAs, isIntegral } from "../types/numbers.ts";
import {
  type Formula,
  type Refinements,
  UNDEFINED_VALUE,
  type Value,
  type Want,
  booleanValue,
  effectValue,
} from "../value.ts";
import { asDeclared } from "./convert.ts";
import { asNumber, floatLiteral, isConstantNumber, isInexact } from "./numbers.ts";
import { represent, wordOf } from "./recode.ts";
import { classIdCode, isAmong, isFamily, restrict, testAmong } from "./tests.ts";

export interface Case {
  /** The last case has none. */
  test?: string;
  shows?: Refinements;
  lower: () => Value;
}

interface Arm {
  test?: string;
  statements: Statement[];
  value?: Value;
}

export function refine(body: Body, shown: Refinements | undefined): void {
  if (shown && shown.size > 0) body.refinements = new Map([...body.refinements, ...shown]);
}

function isUndefined({ type }: Value): boolean {
  return type.size === 1 && type.has(UNDEFINED);
}

/** `test ? first : second`, whose numbers can still become whatever kind is wanted of the whole. */
function conditional(body: Body, test: string, first: Value, second: Value): Value {
  const type = union([first.type, second.type]);
  const rep = body.layout.of(type);
  const code = `(${test} ? ${represent(body, first, rep, type)} : ${represent(body, second, rep, type)})`;
  if (isUndefined(second) && second.isStable && first.guard)
    return {
      type,
      code,
      guard: { test: `(${test} && ${first.guard.test})`, value: first.guard.value },
      form: first.form,
    };
  if (isUndefined(second) && second.isStable && !some(first.type, isNullish))
    return { type, code, guard: { test, value: first }, form: first.form };
  if (!isOnly(type, "number") || ![first, second].some((arm) => arm.formula || isConstantNumber(arm)))
    return { type, code };
  const [one, other] = [first, second].map((arm) =>
    isConstantNumber(arm) ? floatLiteral(arm.exact ?? arm.constant) : arm.formula?.factor,
  );
  const formula: Formula = {
    as: (kind) =>
      kind === heldAs(kindIn(type)!)
        ? undefined
        : `(${test} ? ${asNumber(body, first, kind)} : ${asNumber(body, second, kind)})`,
    over: (hold) =>
      first.isStable && second.isStable
        ? conditional(body, hold(booleanValue(test)).code, first, second)
        : hold({ type, code }),
    isInexact: isInexact(first) || isInexact(second),
    factor: one && other && !isIntegral(kindIn(type)!) ? `(${test} ? ${one} : ${other})` : undefined,
  };
  return { type, code, formula };
}

/** Keeps a number that may be undefined out of its box: the arms set a flag beside it. */
function unboxed(body: Body, arms: readonly Arm[], numbers: Type): Value {
  const rep = body.layout.of(numbers);
  const [isThere, number] = [body.local(BOOL), body.local(rep)];
  body.emit(`${number} = ${zeroOf(rep.type)}`);
  for (const { statements, value } of arms) {
    const keep = (given: Value): void => body.emit(`${number} = ${represent(body, given, rep, numbers)}`);
    const put = (given: Value): void => {
      if (isUndefined(given)) body.discard(given);
      else if (!given.guard) keep(given);
      body.emit(`${isThere} = ${given.guard?.test ?? !isUndefined(given)}`);
      if (given.guard) body.when(isThere, () => keep(given.guard!.value));
    };
    if (value) statements.push(...body.nested(() => put(value)));
  }
  return conditional(body, isThere, { type: numbers, code: number, isStable: true }, UNDEFINED_VALUE);
}

/** Ends each arm by putting its value where the code after them finds it. */
function gather(body: Body, arms: readonly Arm[], values: readonly Value[]): Value {
  if (values.every((value) => value === UNDEFINED_VALUE)) return UNDEFINED_VALUE;
  const type = union(values.map((value) => value.type));
  const given = values.filter((value) => !isUndefined(value)).map((value) => (value.guard?.value ?? value).type);
  if (type.has(UNDEFINED) && isOnly(union(given), "number")) return unboxed(body, arms, union(given));
  const result = body.local(body.layout.of(type));
  for (const { statements, value } of arms) {
    if (value) statements.push(body.placed(`${result} = ${represent(body, value, body.layout.of(type), type)}`));
  }
  return { type, code: result, isStable: true };
}

/** Takes the first case whose test holds. A test has no statements, and is not reached unless those before it fail. */
export function choose(body: Body, cases: readonly Case[], want: Want = {}): Value {
  if (cases.length === 1) return cases[0].lower();
  const arms = cases.map(({ test, shows, lower }): Arm => {
    let value: Value | undefined;
    const statements = body.nested(() => {
      refine(body, shows);
      const result = lower();
      if (want.isUnused || result.effect) body.discard(result);
      value = want.isUnused || result.effect ? UNDEFINED_VALUE : result;
    });
    return { test, statements, value };
  });
  const [first, second] = arms;
  if (want.keepsValues && mixesFixed(union(arms.flatMap(({ value }) => value?.type ?? [])))) {
    for (const arm of arms)
      if (arm.value && isOnly(arm.value.type, "number")) arm.value = asDeclared(body, arm.value, "f64");
  }
  if (arms.length === 2 && !want.isUnused && arms.every(({ statements }) => statements.length === 0))
    return conditional(body, first.test!, first.value!, second.value!);

  const { number } = summaryOf(want.form);
  for (const arm of arms)
    if (arm.value && number && !isIntegral(number) && isOnly(arm.value.type, "number"))
      arm.value = asDeclared(body, arm.value, number);
  const values = arms.flatMap(({ value }) => value ?? []);
  const result = gather(body, arms, values);
  if (arms.length === 2) {
    body.emit({ kind: "if", test: body.placed(first.test!), ifTrue: first.statements, ifFalse: second.statements });
  } else {
    // One after another, since a chain of `else` would nest as deep as it is long.
    body.labelled("block", (done) => {
      for (const { test, statements } of arms) {
        if (test === undefined) body.append(statements);
        else
          body.emit({
            kind: "if",
            test: body.placed(test),
            ifTrue: [...statements, { kind: "jump", label: done }],
            ifFalse: [],
          });
      }
    });
  }
  if (values.length === 0) body.deadEnd();
  return result;
}

/** What `lower` gives if the test holds, and otherwise undefined. */
export function maybe(body: Body, test: string, lower: () => Value): Value {
  return choose(body, [{ test, lower }, { lower: () => UNDEFINED_VALUE }]);
}

/** Goes one way with a value that is there, and another if it is null or undefined. */
export function ifPresent(
  body: Body,
  given: Value,
  there: (value: Value) => Value,
  absent: (value: Value) => Value,
  want: Want = {},
): Value {
  const { guard } = given;
  if (guard)
    return choose(
      body,
      [
        { test: guard.test, lower: () => there({ ...guard.value, node: given.node }) },
        { lower: () => absent(UNDEFINED_VALUE) },
      ],
      want,
    );
  const [nullish, others] = [where(given.type, isNullish), where(given.type, (atom) => !isNullish(atom))];
  if (nullish.size === 0) return there(given);
  const value = body.hold(given);
  if (others.size === 0) return absent(value);
  const shows = (type: typeof others): Refinements | undefined => given.variable && new Map([[given.variable, type]]);
  const test = isAmong(body, wordOf(body, value), value.type, others);
  const cases = [
    { test, shows: shows(others), lower: () => there(restrict(body, value, others, false)) },
    { shows: shows(nullish), lower: () => absent(restrict(body, value, nullish, false)) },
  ];
  return choose(body, cases, want);
}

/** Puts code in a function of its own, which every place that comes to the same code shares. */
export function outline(
  body: Body,
  title: string,
  operands: readonly Value[],
  lower: (inner: Body, operands: Value[]) => Value,
): Value {
  const settled = (value: Value): Value =>
    value.isStatic ? value : { ...value, formula: undefined, guard: undefined, variable: undefined };
  if (!body.world.isWriting) return lower(body, operands.map(settled));
  const inner = Object.assign(new Body(body.world, body.procedure), {
    at: body.at,
    loop: body.loop,
    isPlaced: false,
    isUnchecked: body.isUnchecked,
  });
  const parameters = operands.map((value): Value => {
    return value.isStatic
      ? value
      : { ...settled(value), code: inner.parameter(body.layout.of(value.type)), isStable: true, effect: undefined };
  });
  const result = inner.attempt(() => lower(inner, parameters));
  const isVoid = !result || isUndefined(result);
  if (result && isVoid) inner.discard(result);
  else if (result) inner.stop(`return ${result.code}`);
  const text = `function ${inner.text(SELF, isVoid ? "void" : body.layout.of(result.type).type)}`;
  const args = operands.filter(({ isStatic }) => !isStatic).map(({ code }) => code);
  const code = `${body.world.definitions.shared(title, "function", text)}(${args.join(", ")})`;
  return result && isVoid ? effectValue(code) : { ...body.value(result?.type ?? new Set(), code), form: result?.form };
}

export interface Dispatch {
  /** Names the function that a long dispatch is put in. */
  title: string;
  /** The same for atoms that one piece of code can handle, and undefined for any that cannot be here. */
  keyOf(atom: Atom): unknown;
  apply(body: Body, receiver: Value, operands: Value[]): Value;
  want?: Want;
  /** It is all that its function does, and so needs none of its own. */
  isInLine?: boolean;
}

/** A dispatch among more atoms than this is shared between the places that need it. */
const MOST_IN_LINE = 3;

export function groupsOf(type: Iterable<Atom>, keyOf: Dispatch["keyOf"]): Set<Atom>[] {
  const groups = new Map<unknown, Set<Atom>>();
  for (const atom of type) {
    const key = keyOf(atom);
    if (key !== undefined) groups.set(key, (groups.get(key) ?? new Set()).add(atom));
  }
  return [...groups.values()];
}

/** Does one thing for each kind of atom that the receiver can be. With one kind, as is usual, nothing is tested. */
export function dispatch(body: Body, given: Value, operands: readonly Value[], how: Dispatch): Value {
  const groups = groupsOf(given.type, (atom) => how.keyOf(atom));
  const receiver = restrict(body, given, union(groups), true);
  if (groups.length === 1) return how.apply(body, receiver, [...operands]);
  // The last group needs no test, so it is the one whose test would cost most.
  const isDear = (atom: Atom): boolean =>
    isFamily(atom) || atom.kind === "function" || (isUnmanaged(atom) && !soleObjectOf(atom));
  const weight = (group: Set<Atom>): number => group.size + (some(group, isDear) ? receiver.type.size : 0);
  groups.sort((first, second) => weight(first) - weight(second));

  const lower = (inner: Body, values: Value[]): Value => {
    const [subject, ...rest] = values.map((value) => inner.hold(value));
    const word = wordOf(inner, subject);
    let classId = classIdCode(word, subject.type);
    if (groups.length > 2 && !some(subject.type, ({ kind }) => kind === "function" || kind === "static")) {
      const id = inner.local(numberRep("u32"));
      inner.emit(`${id} = ${classId}`);
      classId = id;
    }
    const cases = groups.map((group, index): Case => ({
      test: index < groups.length - 1 ? testAmong(inner, word, subject.type, group, classId) : undefined,
      lower: () => how.apply(inner, restrict(inner, subject, group, false), [...rest]),
    }));
    return choose(inner, cases, how.want);
  };
  const values = [receiver, ...operands];
  return !how.isInLine && (groups.length > 2 || receiver.type.size > MOST_IN_LINE)
    ? outline(body, how.title, values, lower)
    : lower(body, values);
}
