// `a.b`, `a[b]`, `a()` and `new a()`, alone or in an optional chain.
import ts from "../../../system/typescript.cts";
import type { Body, Call } from "../body.ts";
import { ADVICE } from "../checking/advice.ts";
import { allowHoles } from "../operations/arrays.ts";
import { callValue } from "../operations/calls.ts";
import { dispatch, ifPresent } from "../operations/choose.ts";
import { baseClassOf } from "../operations/inheritance.ts";
import { construct } from "../operations/construct.ts";
import { seenAs } from "../operations/convert.ts";
import { functionAtom } from "../operations/copies.ts";
import { callFunction, invoke } from "../operations/invoke.ts";
import { readElement } from "../operations/keys.ts";
import { readMember } from "../operations/members.ts";
import { callMethod, callNativeSuper } from "../operations/methods.ts";
import { cast } from "../operations/recode.ts";
import { narrowed } from "../operations/narrow.ts";
import { classValue } from "../operations/statics.ts";
import { advanceCode } from "../operations/resumers.ts";
import { callLibrary } from "../operations/invoke.ts";
import { markAs } from "../operations/steering.ts";
import { present } from "../operations/tests.ts";
import { goesWhereUndefinedCan, namesUndefined } from "../source/missing.ts";
import { constantKey, isStatic, propertyName, withoutCasts } from "../source/names.ts";
import { type GameClass, builtInName, every, isCollection, nativeOf, some, typeOf } from "../types/atoms.ts";
import { NO_BINDINGS } from "../types/forms.ts";
import { UNDEFINED_VALUE, type Value, type Want, effectValue } from "../value.ts";
import { superCall } from "./constructors.ts";
import { thisValue } from "./names.ts";

type Access = ts.PropertyAccessExpression | ts.ElementAccessExpression;
type Link = Access | ts.CallExpression | ts.NonNullExpression;

function isAccess(node: ts.Node): node is Access {
  return ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
}

/** The key of an access, if it is always the same text. */
export function keyOf(body: Body, node: Access): string | undefined {
  if (ts.isPropertyAccessExpression(node)) return propertyName(body.checked, node.name);
  const key = constantKey(body.checked, node.argumentExpression);
  return key?.startsWith("@@") || ts.isStringLiteralLike(node.argumentExpression)
    ? key?.replace(/^\d+$/, "") || undefined
    : undefined;
}

export function callAt(body: Body, node: ts.CallExpression | ts.NewExpression, want: Want): Call {
  return {
    site: node,
    args: node.arguments ?? [],
    typeArguments: node.typeArguments?.map((each) => body.formOf(each)!),
    want,
  };
}

/** What an interface or a function type declares of a result may be another kind of number than the function gives. */
function asDeclaredResult(body: Body, node: ts.CallExpression, value: Value): Value {
  if (
    !body.checked.isGame(node) ||
    !some(value.type, (atom) => atom.kind === "number" || atom.kind === "shape" || !!builtInName(atom))
  )
    return value;
  const declaration = body.checked.checker.getResolvedSignature(node)?.declaration;
  const isGames = declaration && body.checked.isGame(declaration) && !ts.isJSDocSignature(declaration);
  return isGames ? seenAs(body, value, body.world.forms.read(declaration.type, NO_BINDINGS)) : value;
}

function expectsGap({ checked }: Body, node: Access): boolean {
  return checked.isGame(node) && (namesUndefined(checked.typeAt(node)) || goesWhereUndefinedCan(checked, node));
}

function readAccess(body: Body, node: Access, object: Value, want: Want): Value {
  const name = keyOf(body, node);
  if (name !== undefined) return readMember(body, object, name, want);
  const operands = [object];
  body.inOrder(operands, () =>
    body.expression((node as ts.ElementAccessExpression).argumentExpression, { allowsMissing: false }),
  );
  const allowsMissing = want.allowsMissing ?? (expectsGap(body, node) || undefined);
  if (want.seeksUndefined) allowHoles(body, operands[0], ["written"]);
  const value = readElement(body, { ...operands[0], form: object.form }, operands[1], { ...want, allowsMissing });
  // Which of a union's tuples it is, only the checker can tell.
  const isOfTuples = object.type.size > 1 && every(object.type, (atom) => !!nativeOf(atom)?.positions);
  return isOfTuples && !allowsMissing ? narrowed(body, { ...value, node }) : value;
}

function callAccess(
  body: Body,
  node: ts.CallExpression,
  access: Access,
  given: Value,
  want: Want,
  callee?: Value,
): Value {
  const name = keyOf(body, access);
  const call = callAt(body, node, want);
  const steps = name === "next" && every(given.type, (atom) => builtInName(atom) === "Coroutine");
  if (steps && call.args.length === 0)
    return want.isUnused ? effectValue(advanceCode(body, given)) : callLibrary(body, "iteration", "plainStep", [given]);
  // A result that is not used need not be made.
  if (steps && want.isUnused) {
    markAs(body, given.type, "steered");
    return callMethod(body, given, "send", call);
  }
  if (name !== undefined) return callMethod(body, given, name, call);
  const object = { ...body.hold(given), form: given.form };
  return callValue(body, callee ?? calleeOf(body, access, object, false), call, { value: object });
}

function calleeOf(body: Body, access: Access, object: Value, allowsMissing: boolean): Value {
  return body.within(access, () => ({ ...readAccess(body, access, object, { allowsMissing }), node: access }));
}

/** The class whose method or constructor a `super` stands in. */
export function superOwner(body: Body): GameClass | undefined {
  let home = body.procedure;
  while (!home.owner && home.parent) home = home.parent;
  return home.owner;
}

/** `super.name` in a subclass of Map, Set or Array is that member of the plain collection. */
function inheritedFromCollection(body: Body, self: Value, owner: GameClass, name: string, call?: Call): Value {
  const type = typeOf(nativeOf(owner)!);
  const plain = { type, code: cast(self.code, body.layout.of(type).type), isStable: true };
  if (!call) return readMember(body, plain, name);
  const result = callMethod(body, plain, name, call);
  if (!/^(set|add|sort|reverse|fill|copyWithin)$/.test(name)) return result;
  body.discard(result);
  return self;
}

function superAccess(body: Body, access: Access, call: Call | undefined): Value {
  const { world } = body;
  const name = keyOf(body, access) ?? body.refuse(ADVICE.computedMember);
  const member =
    ts.findAncestor(access, (each) => ts.isClassElement(each) && ts.isClassLike(each.parent)) ??
    body.refuse(ADVICE.unsupported);
  const self = thisValue(body, access.expression);
  if (isStatic(member)) {
    const own = classValue(body, member.parent as ts.ClassLikeDeclaration);
    const base = dispatch(body, own, [], { title: "super", keyOf: (atom) => atom, apply: baseClassOf });
    const inherited = readMember(body, base, name);
    return call ? callValue(body, inherited, call, { value: self }) : inherited;
  }
  const owner = superOwner(body)!;
  const found = world.classes.member(owner.base, name);
  if (found?.kind === "method" && call)
    return callFunction(body, functionAtom(world, found.node, { owner: found.owner }), call, { self });
  if ((!found || found.kind === "native") && isCollection(owner))
    return inheritedFromCollection(body, self, owner, name, call);
  if (found?.kind === "native")
    return callNativeSuper(body, self, owner, name, call ?? { site: access, args: [], want: {} });
  if (found?.kind !== "accessor" || !found.get) return body.refuse(ADVICE.unsupported);
  const value = invoke(body, functionAtom(world, found.get, { owner: found.owner }).copies.get(undefined)!, [], {
    self,
  });
  return call ? callValue(body, value, call, { value: self }) : value;
}

/** The accesses and calls that stand or fall together, from the inside out. */
function linksOf(node: Link): Link[] {
  const inner = node.expression;
  // `a.b!()` and `(a.b as F)()` have `a` as their `this` too.
  const callee = ts.isCallExpression(node) ? withoutCasts(inner) : undefined;
  if (callee && isAccess(callee)) return [...linksOf(callee), node];
  return ts.isOptionalChain(node) && ts.isOptionalChain(inner) ? [...linksOf(inner as Link), node] : [node];
}

export function chain(body: Body, node: Link, want: Want): Value {
  const links = linksOf(node);
  const base = links[0].expression;
  const isOptional = (link: Link | undefined): boolean =>
    !!link && "questionDotToken" in link && !!link.questionDotToken;
  const wantBefore = (index: number): Want => {
    if (index < links.length) return { allowsMissing: isOptional(links[index]) };
    return ts.isOptionalChain(node) && want.allowsMissing === undefined ? { ...want, allowsMissing: true } : want;
  };

  const follow = (index: number, value: Value): Value => {
    const [link, next] = [links[index], links[index + 1]];
    if (!link) return value;
    const call = isAccess(link) && next && ts.isCallExpression(next) ? next : undefined;
    const after = index + (call ? 2 : 1);
    const finish = (object: Value, callee?: Value): Value => {
      const result = body.within(call ?? link, (): Value => {
        const wanted = wantBefore(after);
        if (ts.isNonNullExpression(link)) return present(body, object);
        if (ts.isCallExpression(link))
          return asDeclaredResult(body, link, callValue(body, object, callAt(body, link, wanted)));
        const isSuper = link.expression.kind === ts.SyntaxKind.SuperKeyword;
        if (isSuper) return superAccess(body, link, call && callAt(body, call, wanted));
        return call
          ? asDeclaredResult(body, call, callAccess(body, call, link, object, wanted, callee))
          : readAccess(body, link, object, wanted);
      });
      // In a chain that spans lines, each call is on the line of its name.
      const name = ts.isPropertyAccessExpression(link) ? link.name : link;
      const place = (code: string): string => (result.isStable || !call ? code : body.placed(code, name));
      return follow(after, {
        ...result,
        code: place(result.code),
        effect: result.effect && place(result.effect),
        node: call ?? link,
      });
    };
    // In `a.b?.().c`, all that follows is skipped with the call.
    const step = (given: Value): Value => {
      if (!call?.questionDotToken || link.expression.kind === ts.SyntaxKind.SuperKeyword) return finish(given);
      const object = { ...body.hold(given), form: given.form };
      const callee = calleeOf(body, link as Access, object, true);
      return ifPresent(
        body,
        callee,
        (there) => finish(object, there),
        () => UNDEFINED_VALUE,
        want,
      );
    };
    return isOptional(link) ? ifPresent(body, value, step, () => UNDEFINED_VALUE, want) : step(value);
  };

  if (base.kind === ts.SyntaxKind.SuperKeyword)
    return ts.isCallExpression(links[0]) ? superCall(body, callAt(body, links[0], want)) : follow(0, UNDEFINED_VALUE);
  // In `new Array(3).fill(0)`, the array that is made is the one that is wanted.
  const fills =
    ts.isPropertyAccessExpression(links[0]) && /^(fill|set|add)$/.test(links[0].name.text) && links.length === 2;
  return follow(0, body.expression(base, { ...wantBefore(0), form: fills ? want.form : undefined }));
}

export function newExpression(body: Body, node: ts.NewExpression, want: Want): Value {
  return construct(body, body.expression(node.expression, { allowsMissing: false }), callAt(body, node, want));
}
