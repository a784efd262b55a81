// Going through the items of anything iterable. Arrays, strings, maps and sets need no iterator object.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { unavailable } from "../checking/advice.ts";
import { ASYNC_ITERATOR, ITERATOR } from "../source/names.ts";
import { type Atom, type Native, builtInName, every, isArrayLike, nativeOf, typeOf } from "../types/atoms.ts";
import { elementForm, ifKnown } from "../types/forms.ts";
import { BOOL, I32, referenceRep } from "../types/layout.ts";
import { UNDEFINED_VALUE, type Value, booleanValue } from "../value.ts";
import { buildArray, lengthOf, mayHaveHoles, readIndex, tupleAtom } from "./arrays.ts";
import { dispatch, groupsOf, ifPresent } from "./choose.ts";
import { order } from "./compare.ts";
import { runLoop, tryFinally } from "./control.ts";
import { load } from "./convert.ts";
import { awaitValue } from "./coroutines.ts";
import { isFresh } from "./freshness.ts";
import { callLibrary } from "./invoke.ts";
import { readElement } from "./keys.ts";
import { lookUp, readMember } from "./members.ts";
import { callMethod } from "./methods.ts";
import { narrowed } from "./narrow.ts";
import { numberValue } from "./numbers.ts";
import { cast } from "./recode.ts";
import { advanceCode, spliceIntoLoop } from "./resumers.ts";
import { markAs, mayBe } from "./steering.ts";
import { present, restrict } from "./tests.ts";
import { stringValue } from "./text.ts";
import { not, truthOf } from "./truth.ts";

/** An entry is kept as its two halves, so that a pattern can take it apart with no array made. */
export type Item = Value | Value[];

export interface Iteration {
  /** Which of a collection's methods the loop is over. */
  view?: "keys" | "values" | "entries";
  labels?: string[];
  /** The loop asks whether each item is there. */
  allowsHoles?: boolean;
  each: (item: Item) => void;
}

export function itemValue(body: Body, item: Item): Value {
  return Array.isArray(item) ? buildArray(body, tupleAtom(body, item.length, undefined, "entry"), item) : item;
}

type Way = "list" | "indexed" | "string" | "table" | "generator" | "iterator";

function wayOf(body: Body, atom: Atom): Way | undefined {
  const iterator = lookUp(body, atom, ITERATOR);
  if (iterator && iterator.kind !== "library") return "iterator";
  if (isArrayLike(atom)) return "list";
  if (atom.kind === "string") return "string";
  const name = builtInName(atom);
  if (name) return name === "Coroutine" ? "generator" : name === "Map" || name === "Set" ? "table" : undefined;
  return lookUp(body, atom, "length") && lookUp(body, atom, "operator []") ? "indexed" : undefined;
}

export function isIterable(body: Body, atom: Atom): boolean {
  return wayOf(body, atom) !== undefined;
}

/** Whether a loop over its `keys()`, `values()` or `entries()` can go over the collection itself. */
export function hasViews(body: Body, atom: Atom): boolean {
  return atom.kind === "native" && /^(list|table)$/.test(wayOf(body, atom) ?? "");
}

function viewed(view: Iteration["view"], key: () => Value, value: () => Value): Item {
  return view === "entries" ? [key(), value()] : view === "keys" ? key() : value();
}

function overIndices(body: Body, source: Value, { view, labels, each, allowsHoles }: Iteration, isList: boolean): void {
  const index = numberValue("i32", body.local(I32));
  body.emit(`${index.code} = 0`);
  const want = allowsHoles && mayHaveHoles(body, source) ? { allowsMissing: true } : {};
  const item = (): Value => {
    const value = isList ? readIndex(body, source, index, want, true) : readElement(body, source, index);
    return body.hold({ ...value, form: value.form ?? ifKnown(elementForm(source.form)) });
  };
  runLoop(body, {
    labels,
    test: () => order(body, "<", index, isList ? lengthOf(body, source) : readMember(body, source, "length")),
    turn: () => each(viewed(view, () => body.hold(index), item)),
    step: () => body.emit(`${index.code} = ${index.code} + 1`),
  });
}

function overCharacters(body: Body, { code }: Value, { labels, each }: Iteration): void {
  const index = body.local(I32);
  body.emit(`${index} = 0`);
  const turn = (): void => {
    const character = body.hold(
      stringValue(`${code}.substr(${index}, ${code}.codePointAt(${index}) > 0xffff ? 2 : 1)`),
    );
    body.emit(`${index} = ${index} + ${character.code}.length`);
    each(character);
  };
  runLoop(body, { labels, test: () => booleanValue(`(${index} < ${code}.length)`), turn });
}

function overTable(body: Body, source: Value, { view, labels, each }: Iteration): void {
  const isMap = builtInName([...source.type][0]) === "Map";
  const index = { ...numberValue("i32", body.local(I32)), isStable: true };
  const clears = { ...numberValue("i32", body.local(I32)), isStable: true };
  // An ArrayBuffer, which is passed on like any value where tables of several classes need code of their own.
  const seen = {
    type: typeOf(body.world.classes.builtIn("ArrayBuffer")),
    code: body.local(referenceRep("ArrayBuffer")),
    isStable: true,
  };
  const onTable = (
    lower: (inner: Body, table: string, types: string, cursor: string[], tables: Native[]) => Value,
  ): Value => {
    const apply = (inner: Body, table: Value, cursor: Value[]): Value => {
      const tables = [...table.type].map((atom) => nativeOf(atom)!);
      const className = inner.layout.classNameOfAll(tables);
      const types = tables[0].args.map((_, at) => inner.layout.ofPlaces(tables.map(({ args }) => args[at])).type);
      return lower(
        inner,
        cast(table.code, className),
        [...types, "void"].slice(0, 2).join(", "),
        cursor.map(({ code }) => code),
        tables,
      );
    };
    return dispatch(body, source, [seen, index, clears], {
      title: "entry",
      keyOf: (atom) => body.layout.keyOfNative(nativeOf(atom)!),
      apply,
    });
  };
  const look = (): void => {
    body.emit(`${seen.code} = ${onTable((_, table) => ({ type: seen.type, code: `$$entriesOf(${table})` })).code}`);
    body.emit(`${clears.code} = ${onTable((_, table) => numberValue("i32", `$$clearsOf(${table})`)).code}`);
  };
  body.emit(`${index.code} = 0`);
  look();
  const test = (): Value => {
    const next = onTable((inner, table, types, cursor, tables) =>
      numberValue(
        "i32",
        `$$nextEntry<${inner.layout.classNameOfAll(tables)}, ${types}>(${table}, ${cursor.join(", ")})`,
      ),
    );
    body.emit(`${index.code} = ${next.code}`);
    look();
    return booleanValue(`(${index.code} != -1)`);
  };
  const part = (name: string, at: number) => (): Value =>
    body.hold(
      onTable((inner, _, types, cursor, tables) =>
        load(
          inner,
          `$$${name}<${types}>(${cursor.slice(0, 2).join(", ")})`,
          tables.map(({ args }) => args[at]),
        ),
      ),
    );
  const turn = (): void =>
    each(
      viewed(view ?? (isMap ? "entries" : "values"), part("keyAt", 0), isMap ? part("valueAt", 1) : part("keyAt", 0)),
    );
  runLoop(body, { labels, test, turn, step: () => body.emit(`${index.code} = ${index.code} + 1`) });
}

/** The iterators of arrays and the like are generators here, but have no `return` for a loop to call. */
function staysOpen({ world, checked }: Body, atom: Atom): boolean {
  const maker = world.makers.get(atom as Native)?.node;
  return !!maker && checked.keyOf(maker.getSourceFile()).includes("/language/library/methods/");
}

function overGenerator(body: Body, { type, code }: Value, { labels, each }: Iteration, isUnseen: boolean): void {
  const yielded = ([...type] as Native[]).map(({ args }) => args[0]);
  const loop = {
    labels,
    test: () => booleanValue(advanceCode(body, { type, code })),
    turn: () => each(body.hold(load(body, `${code}.value`, yielded))),
  };
  if ((isUnseen && !mayBe(body, type, "guarded")) || every(type, (atom) => staysOpen(body, atom)))
    return runLoop(body, loop);
  tryFinally(
    body,
    () => runLoop(body, loop),
    () => {
      const isGuarded = mayBe(body, type, "guarded");
      if (isGuarded) markAs(body, type, "steered");
      body.emit(isGuarded ? `$$close(${code})` : `${code}.state = 0`);
    },
  );
}

/** The protocol of `next()` and `return()`. `step` gives the next result. */
function overIterator(
  body: Body,
  iterator: Value,
  { labels, each }: Iteration,
  step: () => Value,
  settle: (result: Value) => Value,
): void {
  const isOpen = body.local(BOOL);
  let result = UNDEFINED_VALUE;
  const test = (): Value => {
    body.emit(`${isOpen} = false`);
    result = { ...body.hold(step()), node: undefined };
    return not(truthOf(body, readMember(body, result, "done", { allowsMissing: true })));
  };
  const turn = (): void => {
    body.emit(`${isOpen} = true`);
    const unfinished = new Set([...result.type].filter((atom) => !isFinished(atom)));
    each(body.hold(readMember(body, restrict(body, result, unfinished, false), "value", { allowsMissing: true })));
  };
  const close = (): Value => settle(callMethod(body, iterator, "return", { site: body.at!, args: [], want: {} }));
  const closeIfOpen = (): void =>
    body.discard(
      ifPresent(body, readMember(body, iterator, "return", { allowsMissing: true }), close, () => UNDEFINED_VALUE, {
        isUnused: true,
      }),
    );
  tryFinally(
    body,
    () => runLoop(body, { labels, test, turn }),
    () => body.when(isOpen, closeIfOpen),
  );
}

/** A result that is written with `done: true` has no item in it. */
function isFinished(atom: Atom): boolean {
  const properties =
    atom.kind === "shape" && atom.node && ts.isObjectLiteralExpression(atom.node) ? atom.node.properties : [];
  return properties.some(
    (each) =>
      ts.isPropertyAssignment(each) && each.name.getText() === "done" && each.initializer.getText().startsWith("true"),
  );
}

function method(body: Body, receiver: Value, name: string): Value {
  return callMethod(body, { ...receiver, node: undefined }, name, { site: body.at!, args: [], want: {} });
}

export function iterate(body: Body, given: Value, iteration: Iteration): void {
  if (spliceIntoLoop(body, given, iteration.labels, iteration.each)) return;
  const known = present(body, every(given.type, (atom) => isIterable(body, atom)) ? given : narrowed(body, given));
  const keyOf = (atom: Atom): unknown => (wayOf(body, atom) === "table" ? nativeOf(atom)!.name : wayOf(body, atom));
  const groups = groupsOf(known.type, keyOf);
  if (groups.length === 0) body.refuse(unavailable("Going through such a value"), given.node);
  let source = restrict(body, known, new Set(groups.flatMap((group) => [...group])), true);
  if (groups.length > 1) {
    const walk = (inner: Body, each: Value): Value => {
      const items = iteration.view ? method(inner, each, iteration.view) : each;
      return callLibrary(inner, "iteration", "walk", [items], String(keyOf([...each.type][0])));
    };
    source = dispatch(body, source, [], { title: "items", keyOf, apply: walk });
  }
  source = { ...body.hold(source), node: undefined, form: given.form };
  const way = wayOf(body, [...source.type][0]);
  if (way === "list" || way === "indexed") return overIndices(body, source, iteration, way === "list");
  if (way === "string") return overCharacters(body, source, iteration);
  if (way === "table") return overTable(body, source, iteration);
  if (way === "generator") return overGenerator(body, source, iteration, groups.length === 1 && isFresh(body, given));
  const iterator = body.hold(method(body, source, ITERATOR));
  if (every(iterator.type, (atom) => atom.kind === "native")) return iterate(body, iterator, iteration);
  overIterator(
    body,
    iterator,
    iteration,
    () => method(body, iterator, "next"),
    (result) => result,
  );
}

/** What `yield*` steers, as generators: the source itself, or the iterator that a class or a literal gives. */
export function delegateFor(body: Body, source: Value): Value | undefined {
  const areAll = ({ type }: Value, way: Way): boolean => every(type, (atom) => wayOf(body, atom) === way);
  if (areAll(source, "generator")) return source;
  if (!areAll(source, "iterator")) return undefined;
  const iterator = body.hold(method(body, source, ITERATOR));
  return areAll(iterator, "generator") ? iterator : callLibrary(body, "iteration", "relay", [iterator]);
}

/** `for await`. */
export function iterateAsync(body: Body, given: Value, iteration: Iteration): void {
  const source = present(body, narrowed(body, given));
  const isAsync = every(source.type, (atom) => !!lookUp(body, atom, ASYNC_ITERATOR));
  const iterator = body.hold(
    isAsync ? method(body, source, ASYNC_ITERATOR) : callLibrary(body, "iteration", "walk", [source]),
  );
  const step = (): Value =>
    awaitValue(
      body,
      isAsync ? method(body, iterator, "next") : callLibrary(body, "iteration", "awaitedStep", [iterator]),
      "next",
    );
  overIterator(body, iterator, iteration, step, (result) => awaitValue(body, result, "return"));
}

export function forEachItem(body: Body, iterable: Value, each: (item: Value) => void): void {
  iterate(body, iterable, { each: (item) => each(itemValue(body, item)) });
}
