// A function of the source, and the copies of it that are compiled: one, or one for each call if it is generic.
import ts from "../../../system/typescript.cts";
import type { Body, Call } from "../body.ts";
import { type Coroutine, Procedure } from "../procedure.ts";
import { constructorOf, hasModifier, isStatic, nameOfFunction, parametersOf, propertyName } from "../source/names.ts";
import { scopesOf } from "../source/scopes.ts";
import {
  type Atom,
  builtInName,
  type FunctionAtom,
  type GameClass,
  type Type,
  UNDEFINED,
  isArrayLike,
  isTypedArray,
  nativeOf,
} from "../types/atoms.ts";
import { commonForm } from "../types/classes.ts";
import {
  type Binding,
  type Bindings,
  type Form,
  NO_BINDINGS,
  argumentsFor,
  describeForm,
  idOf,
  ifKnown,
  isVoid,
  orUndefined,
  soleMember,
} from "../types/forms.ts";
import { Place, passingPlace } from "../types/place.ts";
import type { World } from "../world.ts";
import { isValue } from "./arguments.ts";
import { elementsOf } from "./arrays.ts";

/** Past this many generic calls within one another, a call has one copy wherever it is made from. */
const DEEPEST_COPY = 10;

type Origin = Pick<FunctionAtom, "parent" | "owner" | "base" | "expected">;

export function functionAtom(world: World, node: FunctionAtom["node"], origin: Origin = {}): FunctionAtom {
  const key = `function ${origin.parent && idOf(origin.parent)} ${origin.owner?.name} ${origin.base && idOf(origin.base)} ${describeForm(origin.expected)}`;
  return world.memo(node, key, () => {
    const atom: FunctionAtom = {
      kind: "function",
      node,
      ...origin,
      escapes: new Place(),
      identity: new Place(),
      properties: new Map(),
      copies: new Map(),
    };
    atom.copies.set(undefined, makeCopy(world, atom, []));
    return atom;
  });
}

export function constructorAtom(world: World, owner: GameClass): FunctionAtom {
  return functionAtom(world, constructorOf(owner.declaration) ?? owner.declaration, { owner });
}

export function isConstructor(node: ts.Node | undefined): boolean {
  return !!node && (ts.isConstructorDeclaration(node) || ts.isClassLike(node));
}

/** A class without a constructor takes what its base's takes. */
export function declaredParameters(
  world: World,
  { node, owner }: FunctionAtom,
  own: Bindings,
): { nodes: ts.ParameterDeclaration[]; bindings: Bindings } {
  if (!ts.isClassLike(node)) return { nodes: parametersOf(node), bindings: own };
  if (!owner) return { nodes: [], bindings: own };
  const ancestor = world.classes.lineage(owner).find(({ declaration }) => constructorOf(declaration));
  const bindings = !ancestor
    ? own
    : ancestor.kind === "instance"
      ? ancestor.bindings
      : world.classes.bindingsOf([ancestor]);
  const finisher = ancestor?.kind !== "instance" && finisherOf(owner);
  const extra = finisher ? parametersOf(world.checked.libraryExport("constructors", finisher)).slice(1) : [];
  return { nodes: [...parametersOf(ancestor && constructorOf(ancestor.declaration)), ...extra], bindings };
}

/** The library's function that takes the last argument of a class of JavaScript's, which AssemblyScript's lacks. */
export function finisherOf(atom: Atom): string | undefined {
  const name = builtInName(atom) ?? "";
  return name === "Map" || name === "Set" ? `fill${name}` : name.endsWith("Error") ? "takeCause" : undefined;
}

/** What profiles and debuggers call it. The form is asc's. */
function titleOf(world: World, { node, parent, owner }: FunctionAtom): string {
  const { checked } = world;
  const file = checked.keyOf(node.getSourceFile());
  const holder = node.parent;
  const name = nameOfFunction(checked, node);
  if (owner && isConstructor(node)) return `${file}/${checked.nameOfClass(owner.declaration)}#constructor`;
  const access = ts.isGetAccessor(node) ? "get:" : ts.isSetAccessor(node) ? "set:" : "";
  if (ts.isClassLike(holder))
    return `${file}/${checked.nameOfClass(holder)}${isStatic(node) ? "." : "#"}${access}${name}`;
  const spaces = ts.isModuleBlock(holder) ? `${holder.parent.name.text}.` : "";
  if (name && (!parent?.atom || ts.isSourceFile(parent.node!))) return `${file}/${spaces}${name}`;
  const siblings = world.memo(parent?.node, "inner functions", () => new Map<ts.Node, number>());
  if (!siblings.has(node)) siblings.set(node, siblings.size);
  return `${parent?.title ?? `start:${file}`}~${name || "anonymous"}|${siblings.get(node)}`;
}

/** A method that says nothing of its result gives what the one that it overrides does. */
function inheritedResult(world: World, { node, owner }: FunctionAtom): Form | undefined {
  const name = owner && node.name && propertyName(world.checked, node.name);
  for (const ancestor of name ? world.classes.lineage(owner).slice(1) : []) {
    const [member] = world.classes.ownMembers(ancestor.declaration).get(name!) ?? [];
    const bindings = ancestor.kind === "instance" ? ancestor.bindings : world.classes.bindingsOf([ancestor]);
    const form = member && ts.isFunctionLike(member) ? world.forms.read(member.type, bindings) : undefined;
    if (form) return form.kind === "number" ? form : undefined;
  }
  return undefined;
}

function coroutineFor(world: World, node: ts.FunctionLikeDeclaration, result: Form | undefined): Coroutine | undefined {
  const isAsync = hasModifier(node, ts.ModifierFlags.Async);
  if (!isAsync && !node.asteriskToken) return undefined;
  const { classes, flows } = world;
  const name = !node.asteriskToken ? "Future" : isAsync ? "AsyncCoroutine" : "Coroutine";
  const [first, ...others] = argumentsFor(result, world.checked.builtInClass(name)!);
  const produced = classes.placeFor(first);
  if (!node.asteriskToken) return { object: classes.builtIn(name, [produced]), returned: produced, isAsync };
  // A generator that has ended gives undefined, and so does a `next()` with nothing in it.
  const [returned, sent] = [0, 1].map((index) => new Place(ifKnown(others[index]) && orUndefined(others[index])));
  for (const place of [returned, sent]) flows.put(UNDEFINED, place);
  return { object: classes.builtIn(name, [produced, returned, sent]), yielded: produced, returned, sent, isAsync };
}

function makeCopy(world: World, atom: FunctionAtom, typeArguments: readonly (Form | undefined)[]): Procedure {
  const { node, owner } = atom;
  const parent = atom.parent ?? owner?.closure?.parent;
  const procedure = Object.assign(new Procedure(node, (body) => body.lowering.functionText(body)), {
    atom,
    parent,
    owner,
    creator: parent,
  });
  const inherited = owner?.bindings ?? parent?.bindings ?? NO_BINDINGS;
  const own = (ts.isClassLike(node) ? undefined : node.typeParameters) ?? [];
  const bound = own.map((parameter, index): [ts.Node, Binding] => [
    parameter,
    { places: [world.classes.placeFor(typeArguments[index])], form: ifKnown(typeArguments[index]) },
  ]);
  procedure.bindings = own.length > 0 ? new Map([...inherited, ...bound]) : inherited;

  const expected = soleMember(atom.expected, "function");
  const { nodes, bindings } = declaredParameters(world, atom, procedure.bindings);
  const result = ts.isClassLike(node)
    ? undefined
    : (world.forms.read(node.type, bindings) ?? ifKnown(expected?.result()) ?? inheritedResult(world, atom));
  procedure.coroutine = ts.isClassLike(node) ? undefined : coroutineFor(world, node, result);
  procedure.inputs = nodes.map((parameter, index) => {
    const form = ifKnown(
      world.forms.declared(parameter, bindings) ??
        (parameter.dotDotDotToken ? undefined : expected?.parameters()[index]),
    );
    const place = world.classes.placeFor(form && parameter.initializer ? orUndefined(form) : form);
    return Object.assign(place, { isLasting: !!procedure.coroutine });
  });
  const mayGiveMore =
    !procedure.coroutine && isVoid(result) && !(node as ts.FunctionLikeDeclaration).type && world.checked.isGame(node);
  if (mayGiveMore) procedure.isResultUsed = new Place();
  procedure.result = new Place(procedure.coroutine || mayGiveMore ? undefined : ifKnown(result));
  if (procedure.coroutine?.yielded) world.makers.set(procedure.coroutine.object, procedure);
  if (procedure.coroutine) world.flows.put(procedure.coroutine.object, procedure.result);
  if (isConstructor(node) || owner?.closure || scopesOf(world.checked, node).usesThis(node) || takesThis(node))
    procedure.self = passingPlace();

  procedure.title = titleOf(world, atom);
  const stem = /[\p{ID_Continue}]*(?=(\|\d+)?$)/u.exec(procedure.title)![0];
  // One that is never called has no code to compare, and its address may be all that tells it from another.
  const mergeKey = (): unknown => procedure.isCalled && node;
  procedure.name = world.definitions.add(stem, {
    section: "function",
    title: procedure.title,
    write: () => world.write(procedure),
    mergeKey,
  });
  return procedure;
}

function takesThis(node: ts.Node): boolean {
  return ts.isFunctionLike(node) && node.parameters.length > parametersOf(node).length;
}

function mentions(node: ts.Node | undefined, name: string): boolean {
  return (
    !!node &&
    ((ts.isIdentifier(node) && node.text === name) || !!ts.forEachChild(node, (child) => mentions(child, name)))
  );
}

/** The types that a receiver declares for a library method's `this: T[]` or `this: Map<K, V>`. */
function fromReceiver(body: Body, node: ts.FunctionLikeDeclaration, receiver: Type, name: string): Form | undefined {
  const pattern = takesThis(node) ? node.parameters[0].type : undefined;
  const args = !pattern
    ? []
    : ts.isArrayTypeNode(pattern)
      ? [pattern.elementType]
      : ts.isTypeReferenceNode(pattern)
        ? (pattern.typeArguments ?? [])
        : [];
  const index = args.findIndex((each) => each.getText() === name);
  if (index < 0) return undefined;
  const places = [...receiver].map((atom) =>
    isArrayLike(atom) ? elementsOf(body, atom) : nativeOf(atom)?.args[index],
  );
  // A typed array takes any number, and cuts it down itself.
  return places.includes(undefined) || [...receiver].some(isTypedArray) ? undefined : commonForm(places as Place[]);
}

/** In `const speeds: Fixed[] = rows.map(...)`, what the result must be says what the callback must give. */
function fromResult(
  body: Body,
  node: ts.FunctionLikeDeclaration,
  wanted: Form | undefined,
  name: string,
): Form | undefined {
  if (!wanted || !node.type || !ts.isArrayTypeNode(node.type) || node.type.elementType.getText() !== name)
    return undefined;
  const isGiven = node.parameters.some(
    ({ type }) => type && (ts.isArrayTypeNode(type) ? type.elementType : type).getText() === name,
  );
  return isGiven || !mentions(node, name) ? undefined : argumentsFor(wanted, body.checked.builtInClass("Array")!)[0];
}

/** In `on("hit", (damage) => ...)`, the key says what `Events[K]` is, and so which kind of number `damage` is. */
function fromKey(
  body: Body,
  node: ts.FunctionLikeDeclaration,
  call: Call,
  { name, constraint }: ts.TypeParameterDeclaration,
): Form | undefined {
  const takers = parametersOf(node).flatMap(({ type }, index) =>
    type?.getText() === name.text ? [call.args[index]] : [],
  );
  const [given] = takers;
  if (!constraint || takers.length !== 1 || !given || isValue(given) || !ts.isStringLiteralLike(given))
    return undefined;
  return { kind: "string", literal: given.text };
}

/** The copy that a call is to. */
export function copyFor(body: Body, atom: FunctionAtom, call: Call, receiver?: Type): Procedure {
  const { node } = atom;
  if (ts.isClassLike(node) || !node.typeParameters) return atom.copies.get(undefined)!;
  const isLibrary = body.checked.roleOf(node) === "library";
  let forms = node.typeParameters.map((parameter, index) => {
    const { name } = parameter;
    const given = isLibrary ? undefined : (call.typeArguments?.[index] ?? fromKey(body, node, call, parameter));
    const form =
      given ??
      (receiver && fromReceiver(body, node, receiver, name.text)) ??
      fromResult(body, node, wantedOf(body, call, node, name.text), name.text);
    return ifKnown(form?.kind === "parameter" ? form.binding.form : form);
  });
  const ancestors: Procedure[] = [];
  for (let each: Procedure | undefined = body.procedure; each; each = each.creator) ancestors.push(each);
  const isDeep = ancestors.filter(({ site }) => site).length > DEEPEST_COPY;
  if (isDeep) forms = [];
  const variant = forms.map((form) => (form?.kind === "string" ? JSON.stringify(form) : describeForm(form))).join();
  const key = `${isDeep ? "" : idOf(body.procedure)} ${idOf(call.site)} ${call.key} ${variant}`;
  let copy =
    ancestors.find((each) => each.atom === atom && each.site && each.variant === variant) ?? atom.copies.get(key);
  if (!copy)
    atom.copies.set(
      key,
      (copy = Object.assign(makeCopy(body.world, atom, forms), { creator: body.procedure, site: call.site, variant })),
    );
  for (const [index, form] of (isLibrary ? [] : (call.typeArguments ?? [])).entries()) {
    const places = copy.bindings.get(node.typeParameters[index])?.places;
    if (places) body.world.flows.follow(body.world.classes.valuesOf(form), places[0]);
  }
  return copy;
}

/** `rows.map<Fixed>(...)` says as much as a declared result does. */
function wantedOf(body: Body, call: Call, node: ts.FunctionLikeDeclaration, name: string): Form | undefined {
  const last = call.typeArguments?.at(-1);
  const isLast = node.typeParameters!.at(-1)!.name.text === name;
  return last && isLast && body.checked.roleOf(node) === "library"
    ? body.world.forms.builtIn("Array", [last])
    : call.want.form;
}
