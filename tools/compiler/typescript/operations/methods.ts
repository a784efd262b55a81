// Calling a member by its name. Each class's method is a function of its own, and the call picks among them.
import ts from "../../../system/typescript.cts";
import type { Body, Call } from "../body.ts";
import { ADVICE } from "../checking/advice.ts";
import { isShown, parametersOf } from "../source/names.ts";
import { isTakenAsArray } from "../source/views.ts";
import {
  type Atom,
  type FunctionAtom,
  type Type,
  builtInName,
  every,
  isArrayLike,
  isCallable,
  isOnly,
  isPrimitive,
  nativeOf,
  some,
  union,
  where,
} from "../types/atoms.ts";
import { type Member, commonForm } from "../types/classes.ts";
import { summaryOf } from "../types/forms.ts";
import { numberRep } from "../types/layout.ts";
import { UNDEFINED_VALUE, type Value, type Want, effectValue } from "../value.ts";
import { isValue, takeArguments, wantFor } from "./arguments.ts";
import { asElement, elementsOf, lengthOf, readIndex } from "./arrays.ts";
import { callValue } from "./calls.ts";
import { dispatch, groupsOf, maybe } from "./choose.ts";
import { noteCompared } from "./closures.ts";
import { conform, numeric } from "./convert.ts";
import { copyFor, functionAtom } from "./copies.ts";
import { callDispatcher, needsDispatcher } from "./dispatchers.ts";
import { callFunction, libraryFunction, wantAt } from "./invoke.ts";
import { checksRanges, inRange, isLimited, noteHandler } from "./library-errors.ts";
import { type Found, checkPresence, libraryName, lookUp, nativeCode, readMember, receiverFor } from "./members.ts";
import { partsOf } from "./narrow.ts";
import { type NativeCallee, finishNativeCall, ownersOf, takeNativeArguments } from "./native-calls.ts";
import { asNumber, constantValue, numberValue } from "./numbers.ts";
import { cast } from "./recode.ts";
import { replacedOr } from "./replacements.ts";
import { markAs } from "./steering.ts";
import { restrict } from "./tests.ts";
import { stringValue } from "./text.ts";

const DISPATCHED = "dispatched";
const ROUNDED = "rounded";
const CHECKED = "checked";
const HANDLES_ERRORS = /^(catch|then2|allSettled|any)$/;
const TAKES_THIS = /^(forEach|map|flatMap|filter|some|every|find(Last)?(Index)?)$/;

function nativeCallee(body: Body, receiver: Value, name: string): NativeCallee {
  const { classes } = body.world;
  const owners = ownersOf(body, receiver, name);
  const { nodes } = classes.member(owners[0], name) as Member & { kind: "native" };
  const own = (nodes[0].name as ts.Identifier).text;
  return {
    nodes,
    bindings: classes.bindingsOf(owners.filter(({ declaration }) => declaration === owners[0].declaration)),
    write: (types, args) => `${nativeCode(body, receiver, name)}.${own}${types}(${args})`,
    result: (code) => ({ type: receiver.type, code: cast(code, body.layout.of(receiver.type).type) }),
  };
}

/** `map.get(key)` where that may be undefined, with one search. */
function getIfThere(body: Body, map: Value, key: Value, call: Call): Value {
  const apply = (inner: Body, each: Value, args: Value[]): Value => {
    const [table, entry] = [nativeCode(inner, each, "get"), inner.local(numberRep("u32"))];
    const as = (name: string, write: NativeCallee["write"]): Value =>
      finishNativeCall(inner, { ...nativeCallee(inner, each, name), write }, { ...call, want: {} }, args);
    const isThere = as("has", (_, code) => `((${entry} = <u32>${table}.__find(${code})) != 0)`);
    return maybe(inner, isThere.code, () => as("get", () => `${table}.__valueIn(${entry})`));
  };
  return dispatch(body, map, [key], { title: "get", keyOf: (atom) => lookUp(body, atom, "get", true)!.key, apply });
}

/** `splice` as a statement makes no array of what it removes. */
function removeItems(body: Body, given: Value, call: Call): Value {
  const [array, ...args] = takeNativeArguments(body, nativeCallee(body, given, "splice"), call, [given]);
  const apply = (inner: Body, each: Value, values: Value[]): Value => {
    const held = inner.hold(each);
    let code = "";
    const write = (_: string, list: string): string =>
      (code = `${nativeCode(inner, held, "splice")}.__remove(${list})`);
    finishNativeCall(inner, { ...nativeCallee(inner, held, "splice"), write }, call, values);
    return effectValue(code);
  };
  const keyOf = (atom: Atom): unknown => lookUp(body, atom, "splice", true)!.key;
  return dispatch(body, array, args, { title: "splice", keyOf, apply, want: call.want });
}

function callNativeMethod(body: Body, given: Value, name: string, call: Call): Value {
  if (
    name === "fill" &&
    call.key !== ROUNDED &&
    every(given.type, (atom) => builtInName(atom) === "Uint8ClampedArray")
  ) {
    const [array, value, ...range] = takeArguments(body, call, [given], () => ({}));
    return callNativeMethod(body, array, name, {
      ...call,
      key: ROUNDED,
      args: [asElement(body, array, value), ...range],
    });
  }
  const expected = nativeCallee(body, given, name);
  const [receiver, ...args] = takeNativeArguments(body, expected, call, [given]);
  if (args.length > 0 && some(receiver.type, (atom) => /^(Map|Set)$/.test(builtInName(atom) ?? "")))
    noteCompared(body, args[0].type);
  // An array that a method makes must be of the same class as its own, not just of one that is laid out alike.
  const makesArray = /Array|\[\]/.test((expected.nodes[0] as ts.MethodDeclaration).type?.getText() ?? "");
  const keyOf = (atom: Atom): unknown =>
    makesArray && isArrayLike(atom) && body.world.isWriting
      ? body.layout.className(nativeOf(atom)!)
      : lookUp(body, atom, name, true)!.key;
  const hasStatements = args.some(
    ({ type }) => type.size > 1 || some(type, ({ kind }) => kind === "shape" || kind === "instance"),
  );
  const apply = (inner: Body, each: Value, values: Value[]): Value =>
    finishNativeCall(inner, nativeCallee(inner, hasStatements ? inner.hold(each) : each, name), call, values);
  return dispatch(body, receiver, args, { title: name, keyOf, apply, want: call.want });
}

/** In `count = counts.get(key)`, where `count` has no annotation, only the checker knows that it takes no undefined. */
function mayGiveUndefined({ checked }: Body, site: ts.Node): boolean {
  const expected =
    ts.isCallExpression(site) && checked.isGame(site) ? checked.checker.getContextualType(site) : undefined;
  const open =
    ts.TypeFlags.Undefined | ts.TypeFlags.Void | ts.TypeFlags.Any | ts.TypeFlags.Unknown | ts.TypeFlags.Instantiable;
  return !expected || ts.isTemplateSpan(site.parent) || partsOf(expected).some(({ flags }) => flags & open);
}

/** Whether a character's code is asked after or shown, and not computed with. */
function mayGiveNaN({ checked }: Body, { site, want }: Call): boolean {
  if (!checked.isGame(site)) return false;
  const { parent } = site;
  const isTested = ts.isCallExpression(parent) && parent.expression.getText().endsWith("isNaN");
  return !!want.allowsMissing || isTested || isShown(site);
}

/** `get`, `pop`, `shift` and `at` give undefined where the code allows for it, and elsewhere are AssemblyScript's. */
function callPartial(body: Body, given: Value, name: string, call: Call): Value | undefined {
  const isMap = name === "get" && every(given.type, (atom) => builtInName(atom) === "Map");
  const isList =
    /^(pop|shift|at)$/.test(name) &&
    every(given.type, (atom) => isArrayLike(atom) || (name === "at" && atom.kind === "string"));
  if (!isMap && !isList) return undefined;
  const allowsMissing = call.want.allowsMissing ?? mayGiveUndefined(body, call.site);
  if (!allowsMissing && name !== "at") return callNativeMethod(body, given, name, call);
  const [receiver, key] = (
    isMap
      ? takeNativeArguments(body, nativeCallee(body, given, name), call, [given])
      : takeArguments(body, call, [given], () => ({}))
  ).map((value) => body.hold(value));
  const plain = { ...call, args: key ? [key] : [] };
  if (isMap) return getIfThere(body, receiver, key, plain);
  const length = body.hold(lengthOf(body, receiver));
  if (name !== "at")
    return maybe(body, `(${length.code} > 0)`, () => callNativeMethod(body, receiver, name, { ...plain, want: {} }));
  const position = body.settle(
    numberValue("i32", asNumber(body, numeric(body, key ?? constantValue(0)), "i32", "cast")),
  );
  const index = body.settle(
    numberValue("i32", `(${position.code} < 0 ? ${position.code} + ${length.code} : ${position.code})`),
  );
  return isOnly(receiver.type, "string")
    ? characterAt(body, receiver, index, { allowsMissing })
    : readIndex(body, receiver, index, { allowsMissing });
}

export function characterAt(body: Body, text: Value, index: Value, want: Want): Value {
  const [held, at] = [body.hold(text), body.settle(numberValue("i32", asNumber(body, numeric(body, index), "i32")))];
  const test = `(<u32>${at.code} < <u32>${held.code}.length)`;
  if (want.allowsMissing) return maybe(body, test, () => stringValue(`${held.code}.charAt(${at.code})`));
  body.when(`!${test}`, () => body.emit(`__failIndex(${at.code}, ${held.code}.length)`));
  return stringValue(`${held.code}.charAt(${at.code})`);
}

/** The uses of library methods that asc's own serve as well, with no array of arguments and no iterator. */
function isStockCall({ checked }: Body, receiver: Value, name: string, { args, site }: Call): boolean {
  if (name === "keys" || name === "values") {
    const hasOwn = (atom: Atom): boolean =>
      builtInName(atom) === "Map" || (builtInName(atom) === "Set" && name === "values");
    return every(receiver.type, hasOwn) && isTakenAsArray(checked, site);
  }
  if (
    !every(receiver.type, (atom) => builtInName(atom) === "Array") ||
    args.some((each) => (isValue(each) ? each.isSpread : ts.isSpreadElement(each)))
  )
    return false;
  return name === "splice" ? args.length <= 2 : /^(push|unshift)$/.test(name) && args.length === 1;
}

function functionFor(body: Body, found: Found, name: string, { args }: Call): FunctionAtom | undefined {
  if (found.kind === "library")
    return (
      libraryFunction(body, found.module, `${name}Given${args.length}`) ??
      libraryFunction(body, found.module, libraryName(name))
    );
  if (found.kind !== "class" || found.member.kind !== "method") return undefined;
  const { member } = found;
  return (member.atom ??= functionAtom(body.world, member.node, { owner: member.owner }));
}

function isNativeMethod(found: Found): boolean {
  return found.kind === "class" && found.member.kind === "native" && ts.isMethodDeclaration(found.member.nodes[0]);
}

/** A member that holds a function, which is called with the object as its `this`. */
function callHeldFunction(body: Body, given: Value, name: string, call: Call): Value {
  const receiver = { ...body.hold(given), form: given.form };
  const holdersOf = (atom: FunctionAtom): Type =>
    where(
      receiver.type,
      (each) => each.kind !== "shape" || !!each.table || !!each.fields.get(name)?.place.atoms.has(atom),
    );
  const callee = body.within(calleeNode(body), () => readMember(body, receiver, name, { allowsMissing: false }));
  return callValue(body, callee, call, { value: receiver, holdersOf });
}

/** `a.b` within `a.b()`, of which the checker knows what is declared. */
function calleeNode({ at }: Body): ts.Node {
  return at && ts.isCallExpression(at) ? at.expression : at!;
}

/** `function.call(self, ...)`. */
function callWithThis(body: Body, callee: Value, call: Call): Value {
  const [self = UNDEFINED_VALUE, ...args] = call.args;
  const [held, value] = takeArguments(body, { ...call, args: [self] }, [callee], () => ({})).map((each) =>
    body.hold(each),
  );
  return callValue(body, held, { ...call, args }, { value });
}

/** `items.push(a, b)` needs no array of its arguments. */
function pushEach(body: Body, given: Value, call: Call): Value {
  const want = wantFor(commonForm([...given.type].map((atom) => elementsOf(body, atom))));
  const [array, ...items] = takeArguments(body, call, [given], () => want).map((each) => body.hold(each));
  return items.map((item) => body.hold(callNativeMethod(body, array, "push", { ...call, args: [item] }))).at(-1)!;
}

/** `items.forEach(visit, self)`. */
function callWithBoundVisitor(body: Body, given: Value, name: string, call: Call): Value {
  const [receiver, visit, self] = takeArguments(body, call, [given], () => ({})).map((each) => body.hold(each));
  const bound = callMethod(body, visit, "bind", { site: call.site, key: "visitor", args: [self], want: {} });
  return callMethod(body, receiver, name, { ...call, args: [bound] });
}

/** Another locale, or any option, would be passed over in silence. */
function requireEnglish(body: Body, name: string, { args }: Call): void {
  const [locale, options] = args.slice(name === "localeCompare" ? 1 : 0);
  if (options || (locale && !isValue(locale) && !/^(undefined|.en(-US|-GB)?.)$/.test(locale.getText())))
    body.refuse(ADVICE.locale);
}

function callNumberMethod(body: Body, receiver: Value, name: string, call: Call): Value {
  const [number, ...args] = takeArguments(body, call, [receiver], () => ({}));
  return stringValue(`${number.code}.${name}(${args.map((each) => asNumber(body, each, "i32")).join()})`);
}

export function callMethod(body: Body, given: Value, name: string, call: Call): Value {
  if (HANDLES_ERRORS.test(name === "then" ? `then${call.args.length}` : name)) noteHandler(body);
  if (
    isLimited(name) &&
    call.args.length > 0 &&
    call.key !== CHECKED &&
    every(given.type, isPrimitive) &&
    checksRanges(body)
  ) {
    const [held, first, ...rest] = takeArguments(body, call, [given], () => ({})).map((each) => body.hold(each));
    return callMethod(body, held, name, { ...call, key: CHECKED, args: [inRange(body, name, first), ...rest] });
  }
  if (/^(localeCompare|toLocale\w+)$/.test(name) && every(given.type, isPrimitive)) requireEnglish(body, name, call);
  if (name === "call" && every(given.type, isCallable)) return callWithThis(body, given, call);
  if (name === "charCodeAt" && isOnly(given.type, "string") && mayGiveNaN(body, call))
    return callMethod(body, given, "charCodeOrNaN", call);
  if (given.isStock && isOnly(given.type, "number")) return callNumberMethod(body, given, name, call);
  const receiver = { ...receiverFor(body, given, name), form: given.form };
  const isBuiltIn = (): boolean => every(receiver.type, (atom) => lookUp(body, atom, name)?.kind === "library");
  if (call.args.length === 2 && TAKES_THIS.test(name) && isBuiltIn())
    return callWithBoundVisitor(body, receiver, name, call);
  if (name === "return" || name === "throw" || (name === "next" && call.args.length > 0))
    markAs(body, receiver.type, "steered");
  const partial =
    receiver.isStock ||
    some(
      receiver.type,
      (atom) => lookUp(body, atom, name)?.kind === "class" && !isNativeMethod(lookUp(body, atom, name)!),
    )
      ? undefined
      : callPartial(body, receiver, name, call);
  if (partial) return partial;
  checkPresence(body, receiver, name);
  const isStock = receiver.isStock || isStockCall(body, receiver, name, call);
  if (
    name === "push" &&
    call.args.length > 1 &&
    isOnly(receiver.type, "native") &&
    call.args.every((each) => isStockCall(body, receiver, name, { ...call, args: [each] }))
  )
    return pushEach(body, receiver, call);
  if (name === "splice" && call.want.isUnused && call.args.length > 0 && isStockCall(body, receiver, name, call))
    return removeItems(body, receiver, call);
  const find = (atom: Atom): Found | undefined => lookUp(body, atom, name, isStock);
  const keyOf = (atom: Atom): unknown => {
    const found = find(atom);
    if (found && isNativeMethod(found)) return (found as { member: Member & { kind: "native" } }).member.nodes[0];
    return found && (functionFor(body, found, name, call) ?? (found.kind === "static" ? atom : "held"));
  };
  const callOn = (inner: Body, each: Value, own: Call): Value => {
    const found = find([...each.type][0])!;
    const target = functionFor(inner, found, name, call);
    const original = (self: Value): Value => callFunction(inner, target!, own, { self });
    const replaced = (self: Value, replacement: Value): Value => callValue(inner, replacement, own, { value: self });
    if (target)
      return target.owner
        ? replacedOr(inner, each, { owner: target.owner, name, want: own.want }, replaced, original)
        : original(each);
    if (!isNativeMethod(found)) return callHeldFunction(inner, { ...each, form: receiver.form }, name, own);
    return (!receiver.isStock && callPartial(inner, each, name, own)) || callNativeMethod(inner, each, name, own);
  };
  const groups = groupsOf(receiver.type, keyOf);
  if (groups.length <= 1)
    return dispatch(body, receiver, [], { title: name, keyOf, apply: (inner, each) => callOn(inner, each, call) });

  // The arguments are worked out once, as the first of the methods expects them.
  const leader = groups
    .map((group) => ({ group, target: functionFor(body, find([...group][0])!, name, call) }))
    .find(({ target }) => target);
  const expected = leader && copyFor(body, leader.target!, call, leader.group);
  const wantFrom = (index: number): Want => (expected ? wantAt(body, expected, index) : {});
  const [held, ...taken] = takeArguments(body, call, [receiver], wantFrom);
  const args = taken.map((value, index) =>
    isOnly(value.type, "number") && value.formula && summaryOf(wantFrom(index).form).number
      ? conform(body, value, wantFrom(index).form)
      : value,
  );
  const apply = (inner: Body, each: Value, values: Value[]): Value => callOn(inner, each, { ...call, args: values });
  const isGeneric = !!expected && expected !== expected.atom!.copies.get(undefined);
  if (call.key === DISPATCHED || isGeneric || !needsDispatcher(held, args, groups.length)) {
    return dispatch(body, held, args, {
      title: name,
      keyOf,
      apply,
      want: call.want,
      isInLine: call.key === DISPATCHED,
    });
  }
  return callDispatcher(body, restrict(body, held, union(groups), true), args, {
    name,
    forms: args.map((_, index) => wantFrom(index).form),
    lower: (inner, self, values) =>
      callMethod(inner, self, name, { site: call.site, key: DISPATCHED, args: values, want: {} }),
  });
}

/** `super.name(...)` where that is a plain class's method, which only a member of the class can call without dispatch. */
export function callNativeSuper(
  body: Body,
  self: Value,
  owner: Atom & { kind: "instance" },
  name: string,
  call: Call,
): Value {
  const { classes, layout } = body.world;
  const { nodes, owner: declarer } = classes.member(owner.base, name) as Member & { kind: "native" };
  const bindings = classes.bindingsOf([declarer]);
  const callee = { nodes, bindings };
  const args = takeNativeArguments(body, callee, call, []);
  const write = (types: string, codes: string): string => {
    const node = nodes[0] as ts.MethodDeclaration;
    const typeOfNode = (type: ts.TypeNode | undefined): string =>
      layout.ofForm(body.world.forms.read(type, bindings) ?? { kind: "void" }).type;
    const member = `super_${name}_${args.length}_${classes.lineage(owner).length}`;
    owner.members.set(member, () => {
      const parameters = parametersOf(node).slice(0, args.length);
      const list = parameters.map(({ type }, index) => `p${index}: ${typeOfNode(type)}`).join(", ");
      const result = node.type && ts.isThisTypeNode(node.type) ? layout.className(declarer) : typeOfNode(node.type);
      return `${member}(${list}): ${result} { return super.${name}${ts.isMethodDeclaration(node) ? `(${parameters.map((_, index) => `p${index}`).join(", ")})` : ""}; }`;
    });
    return `${cast(self.code, owner.name)}.${member}${types}(${codes})`;
  };
  return finishNativeCall(
    body,
    { ...callee, write, result: (code) => ({ type: self.type, code: cast(code, layout.of(self.type).type) }) },
    call,
    args,
  );
}
