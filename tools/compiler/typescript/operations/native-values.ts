// Values that cross between the game's code and plain AssemblyScript, whose types are exactly what it declares.
import ts from "../../../system/typescript.cts";
import { Body } from "../body.ts";
import { sdkNeeds } from "../checking/advice.ts";
import { SELF } from "../output/definitions.ts";
import { scopesOf } from "../source/scopes.ts";
import {
  type Atom,
  NULL,
  type Native,
  UNDEFINED,
  atomsOf,
  every,
  isCallable,
  isNullish,
  isOnly,
  nativeOf,
  some,
  where,
} from "../types/atoms.ts";
import {
  type ClassForm,
  type Form,
  type FunctionForm,
  isVoid,
  membersOf,
  soleMember,
  summaryOf,
} from "../types/forms.ts";
import { type Rep, isReference, referenceRep } from "../types/layout.ts";
import { NULL_VALUE, type Value, effectValue } from "../value.ts";
import { ifPresent } from "./choose.ts";
import { conform, numeric, store } from "./convert.ts";
import { parameterNodes, returnsNothing } from "./invoke.ts";
import { narrowed } from "./narrow.ts";
import { type Rounding, asNumber } from "./numbers.ts";
import { cast, recode, represent } from "./recode.ts";
import { restrict } from "./tests.ts";
import { truthOf } from "./truth.ts";
import { allocate } from "./variables.ts";

export function fromNative(body: Body, code: string, form: Form): Value {
  if (isVoid(form)) return effectValue(code);
  const { type } = body.value(body.read(body.world.classes.valuesOf(form)), code);
  return { type, code: recode(body, code, body.layout.ofForm(form), body.layout.of(type), type), form };
}

/** Whether a function does nothing with a parameter but call it. */
export function onlyCalls(body: Body, parameter: ts.ParameterDeclaration): boolean {
  if (
    !("body" in parameter.parent && parameter.parent.body) ||
    ts.isParameterPropertyDeclaration(parameter, parameter.parent)
  )
    return false;
  const { references } = scopesOf(body.checked, parameter).factsOf(parameter);
  return references.every((node) => ts.isCallExpression(node.parent) && node.parent.expression === node);
}

/** Whether these functions already take and give their values just as the form says. */
function hasSignature(body: Body, value: Value, form: FunctionForm): boolean {
  const { layout } = body;
  const functions = atomsOf(value.type, "function").map(({ copies }) => copies.get(undefined)!);
  if (functions.length === 0 || functions.length < where(value.type, isCallable).size)
    return isOnly(value.type, "foreign");
  const [{ signature }] = functions;
  const isPlain = functions.every(
    (each) => each.isCalled && !each.self && !parameterNodes(body, each).some(({ dotDotDotToken }) => dotDotDotToken),
  );
  const takesSame =
    signature.arity === form.parameters().length &&
    form
      .parameters()
      .every((each, index) => layout.ofForm(each).machine === layout.ofPlaces(signature.slot(index)).machine);
  const result = returnsNothing(functions[0]) ? "void" : layout.ofPlaces(signature.results).machine;
  return isPlain && takesSame && result === layout.ofForm(form.result()).machine;
}

/** A function for plain AssemblyScript to call. One with another signature goes through a function that has this one. */
function callback(body: Body, value: Value, form: FunctionForm, isKept: boolean): string {
  const { world, layout } = body;
  const callee = restrict(body, value, where(value.type, isCallable), false);
  for (const atom of atomsOf(callee.type, "function")) {
    if (isKept) world.flows.raise(atom.escapes);
    const { extras } = atom.copies.get(undefined)!.signature;
    extras.push(
      ...form
        .parameters()
        .slice(extras.length)
        .map((each) => world.classes.valuesOf(each)),
    );
  }
  if (world.isWriting && hasSignature(body, callee, form)) return value.code;

  const inner = Object.assign(new Body(world, body.procedure), { at: body.at, loop: body.loop, isPlaced: false });
  const names = form.parameters().map((each) => inner.parameter(layout.ofForm(each)));
  const className = callee.isStatic
    ? undefined
    : world.definitions.shared("Adapter", "class", `class $self extends $$Closure { inner: $$Closure; }`, "closure");
  const code = className ? `${inner.parameter(referenceRep(className))}.inner` : callee.code;
  inner.attempt(() => {
    const args = form.parameters().map((each, index) => ({ ...fromNative(inner, names[index], each), isStable: true }));
    const want = isVoid(form.result()) ? { isUnused: true } : { form: form.result() };
    const result = inner.lowering.callValue(
      inner,
      { type: callee.type, code, isStable: true },
      { site: body.at!, key: "callback", args, want, isThroughPointer: true },
    );
    if (want.isUnused) inner.discard(result);
    else inner.stop(`return ${toNative(inner, result, form.result())}`);
  });
  if (!world.isWriting) return "";
  const adapter = world.definitions.shared(
    "adapter",
    "function",
    `function ${inner.text(SELF, layout.ofForm(form.result()).type)}`,
    "callback",
  );
  if (!className) return cast(adapter, "$$Closure");
  world.hasClosures = true;
  const make = `function $self(inner: $$Closure | null): $$Closure | null {
if (!inner) return null;
const made = ${allocate(className)};
made.code = ${adapter}.index;
made.inner = inner;
return made;
}`;
  return `${world.definitions.shared("adapt", "function", make, "callback")}(${value.code})`;
}

/** The contents of a container must be held just as plain AssemblyScript holds them, since it is the same object. */
function checkContents(body: Body, atom: Native, form: ClassForm, node: ts.Node | undefined): void {
  const { world, layout } = body;
  form.args().forEach((arg, index) => {
    const place = atom.args[index];
    if (arg.kind === "parameter") for (const bound of arg.binding.places ?? []) world.flows.follow(place, bound);
    else if (summaryOf(arg).number && !place.storage.form) world.flows.write(world.classes.valuesOf(arg).type, place);
    const named = soleMember(arg, "class")?.declaration;
    const isForeign = (each: Atom): boolean =>
      !!named && !isNullish(each) && !world.classes.derives(each, named) && each.kind !== "native";
    const isSame = layout.machineOf(place) === layout.ofForm(arg).machine || body.read(place).size === 0;
    if (!isSame || some(body.read(place), isForeign))
      body.refuse(sdkNeeds(`${atom.name === "Array" ? "an array" : `a ${atom.name}`} of ${describe(body, arg)}`), node);
  });
}

function describe(body: Body, form: Form): string {
  return soleMember(form, "class")?.declaration?.name?.text ?? body.layout.ofForm(form).type;
}

function objectFor(body: Body, given: Value, form: Form, rep: Rep): string {
  const { classes } = body.world;
  const named = soleMember(form, "class");
  const fitsForm = (atom: Atom): boolean =>
    atom === NULL || (named ? classes.derives(atom, named.declaration!) : atom.kind === "string");
  let value = conform(body, given, form);
  if (!every(value.type, fitsForm)) value = narrowed(body, { ...value, node: given.node });
  if (!every(value.type, fitsForm))
    body.refuse(sdkNeeds(named ? `a real ${describe(body, form)}` : "a string"), given.node);
  for (const atom of named && named.args().length > 0 ? value.type : []) {
    const own =
      atom === NULL
        ? undefined
        : classes.lineage(nativeOf(atom)!).find(({ declaration }) => declaration === named!.declaration);
    if (own) checkContents(body, own as Native, named!, given.node);
  }
  return represent(body, value, rep);
}

export interface Crossing {
  rounding?: Rounding;
  /** A function that is given is only called, and so need not outlive this call. */
  isBorrowed?: boolean;
}

/** The code for a value that goes into a parameter or a field of this form. */
export function toNative(body: Body, given: Value, form: Form, { rounding, isBorrowed }: Crossing = {}): string {
  const own = form.kind === "union" ? form.members.filter(({ kind }) => kind !== "null") : [form];
  const [member] = own;
  const rep = body.layout.ofForm(form);
  if (own.length === 1 && member.kind === "parameter" && member.binding.places) {
    const isNullable = form.kind === "union";
    if (isNullable && isOnly(given.type, "null")) return cast("0", rep.type);
    return store(body, given, member.binding.places);
  }
  const { number, kinds, isOpen } = summaryOf(form);
  if (isOpen) return given.code;
  if (number) return asNumber(body, numeric(body, given), number, rounding);
  if (kinds.has("boolean")) return truthOf(body, given).code;
  const value =
    given.type.has(UNDEFINED) && kinds.has("null")
      ? ifPresent(
          body,
          given,
          (there) => there,
          () => NULL_VALUE,
        )
      : given;
  const called = membersOf(form).find((each) => each.kind === "function");
  if (!called) return isReference(rep) || !body.world.isWriting ? objectFor(body, value, form, rep) : value.code;
  const callable = conform(body, value, form);
  return cast(some(callable.type, isCallable) ? callback(body, callable, called, !isBorrowed) : "0", rep.type);
}
