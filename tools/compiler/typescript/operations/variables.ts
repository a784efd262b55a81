// Variables: globals, locals, those that closures share, and `this`.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { ADVICE } from "../checking/advice.ts";
import type { Procedure } from "../procedure.ts";
import { hasTag, isConst } from "../source/names.ts";
import { containerOf, isGlobal, scopesOf } from "../source/scopes.ts";
import { NUMBERS, UNDEFINED, isOnly, kindIn, typeOf, where } from "../types/atoms.ts";
import { type Form, NO_BINDINGS, ifKnown } from "../types/forms.ts";
import { type Rep, referenceRep, zeroOf } from "../types/layout.ts";
import { Place, passingPlace } from "../types/place.ts";
import { UNDEFINED_VALUE, type Value, type Variable } from "../value.ts";
import type { World } from "../world.ts";
import { load, store } from "./convert.ts";
import { cast, represent } from "./recode.ts";
import { restrict } from "./tests.ts";

/** The first value of each global that has one from the start, as a function that gives its code. */
const initialValues = new WeakMap<Variable, () => string>();

function nameOf(declaration: ts.Node): string {
  const { name } = declaration as ts.NamedDeclaration;
  return name && "text" in name ? name.text : "default";
}

function globalVariable(world: World, declaration: ts.Node): Variable {
  let variable = world.globals.get(declaration);
  if (variable) return variable;
  const { checked } = world;
  const name = nameOf(declaration);
  const holder = ts.findAncestor(declaration.parent, (at) => ts.isClassLike(at) || ts.isModuleDeclaration(at));
  const prefix =
    holder && (ts.isClassElement(declaration) || ts.isModuleDeclaration(holder)) ? `${nameOf(holder)}.` : "";
  const place = new Place(ifKnown(world.forms.declared(declaration, NO_BINDINGS)));
  const isReadonly =
    ts.isPropertyDeclaration(declaration) &&
    !!declaration.initializer &&
    (ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Readonly) !== 0;
  const isReassigned =
    !isReadonly && !isConst(declaration) && !ts.isExportAssignment(declaration) && !ts.isEnumMember(declaration);
  const write = (own: string): string => {
    const { type } = world.layout.ofPlaces([place]);
    const initial = initialValues.get(variable!)?.();
    return world.positions.mark(
      `${initial && !isReassigned ? "const" : "let"} ${own}: ${type} = ${initial ?? zeroOf(type)};`,
      declaration,
    );
  };
  const global = world.definitions.add(name, {
    section: "global",
    title: `${checked.keyOf(declaration.getSourceFile())}/${prefix}${name}`,
    write,
    declaration,
  });
  world.globals.set(declaration, (variable = { name, declaration, place, global, isReassigned }));
  return variable;
}

/** `form` is for a parameter, whose type may come from the function's context. */
export function ownVariable(world: World, home: Procedure, declaration: ts.Node, form?: Form): Variable {
  let variable = home.variables.get(declaration);
  if (variable) return variable;
  const scopes = scopesOf(world.checked, declaration);
  const cell = scopes.needsCell(declaration) ? new Place() : undefined;
  const isReassigned =
    scopes.factsOf(declaration).assignments.length > 0 ||
    (ts.isVariableDeclaration(declaration) &&
      !(ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.BlockScoped) &&
      !ts.isCatchClause(declaration.parent));
  const place = new Place(
    ifKnown(
      form ?? (ts.isFunctionDeclaration(declaration) ? undefined : world.forms.declared(declaration, home.bindings)),
    ),
  );
  place.isLasting = isReassigned || !!cell || !!home.coroutine;
  if (cell && (home.coroutine || !home.atom)) world.flows.raise(cell);
  home.variables.set(declaration, (variable = { name: nameOf(declaration), declaration, place, cell, isReassigned }));
  return variable;
}

/** A variable that stands for a function within itself. */
export function selfVariable(procedure: Procedure): Variable {
  return procedure.memo("self", "", () => {
    const place = passingPlace();
    place.atoms.add(procedure.atom!);
    return { name: "", declaration: procedure.node!, place, isReassigned: false };
  });
}

/** The variable that a declaration is, as seen from within a function. */
export function findVariable(world: World, from: Procedure | undefined, declaration: ts.Node): Variable | undefined {
  const own = scopesOf(world.checked, declaration).functionIn(declaration);
  if (!ts.isFunctionExpression(declaration) && isGlobal(declaration)) return globalVariable(world, declaration);
  const container = containerOf(declaration);
  for (let home = from; home; home = home.parent) {
    if (home.node === own) return selfVariable(home);
    if (home.node === container) return ownVariable(world, home, declaration);
  }
  return undefined;
}

export function variableFor(body: Body, declaration: ts.Node): Variable {
  return findVariable(body.world, body.procedure, declaration) ?? body.refuse(ADVICE.unsupported);
}

export function thisVariable(from: Procedure | undefined, owner: ts.Node): Variable | undefined {
  let home = from;
  while (home && home.node !== owner) home = home.parent;
  const place = home?.self;
  return place && home!.memo("this", "", () => ({ name: "this", declaration: owner, place, isReassigned: false }));
}

/** How a function holds a variable: as its value, or as the cell that has it. */
export function holderRep(world: World, { place, cell }: Variable): Rep {
  const rep = world.layout.ofPlaces([place]);
  return cell ? referenceRep(`${cell.type.size > 0 ? "$$Cell" : "$$TemporaryCell"}<${rep.type}>`) : rep;
}

export function holderOf(body: Body, variable: Variable): string {
  if (variable.global) return variable.global;
  if (!body.names.has(variable)) body.names.set(variable, body.local(holderRep(body.world, variable), variable.name));
  return body.names.get(variable)!;
}

function codeOf(body: Body, variable: Variable): string {
  return holderOf(body, variable) + (variable.cell ? ".value" : "");
}

/** An object with zeros for its fields. */
export function allocate(type: string): string {
  return cast(`__new(offsetof<${type}>(), idof<${type}>())`, type);
}

export function makeCell(body: Body, variable: Variable): void {
  body.emit(`${holderOf(body, variable)} = ${allocate(holderRep(body.world, variable).type)}`);
}

/** For a global that is tagged `@lazy`: empty until some code reads it. One that none reads is left out, value and all. */
export function demandFor({ world }: Body, { global, declaration }: Variable): Place | undefined {
  return global
    ? world.memo(declaration, "demand", () => (hasTag(declaration, "lazy") ? new Place() : undefined))
    : undefined;
}

export function readVariable(body: Body, variable: Variable): Value {
  const demand = demandFor(body, variable);
  if (demand) body.world.flows.raise(demand);
  const { place, known, isReassigned } = variable;
  const form = place.form ?? variable.hint;
  if (body.read(place).size === 0) body.deadEnd();
  if (known) return { ...known, form };
  const value = {
    ...load(body, codeOf(body, variable), [place]),
    form,
    isStable: !isReassigned,
    variable: isReassigned ? undefined : variable,
  };
  const shown = body.refinements.get(variable);
  return shown
    ? restrict(
        body,
        value,
        where(value.type, (atom) => shown.has(atom)),
        false,
      )
    : value;
}

export function writeVariable(body: Body, variable: Variable, value: Value): void {
  body.emit(`${codeOf(body, variable)} = ${store(body, value, [variable.place])}`);
}

/** The code for undefined, in a place that starts so whatever it declares. */
export function forceUndefined(body: Body, place: Place): string {
  body.world.flows.put(UNDEFINED, place);
  return represent(body, UNDEFINED_VALUE, body.layout.ofPlaces([place]));
}

export function leaveUndefined(body: Body, variable: Variable): void {
  body.emit(`${codeOf(body, variable)} = ${forceUndefined(body, variable.place)}`);
}

/** `let speed = 0.5` is an f64, whatever it meets later. */
export function startAsFloat(body: Body, place: Place, value: Value): void {
  if (
    !place.form &&
    isOnly(value.type, "number") &&
    value.constant !== undefined &&
    kindIn(value.type) === "fraction"
  ) {
    body.world.flows.write(typeOf(NUMBERS.f64), place);
  }
}

/** A variable may seem constant only until more is known of the program. Once it has varied, it is never a constant again. */
export function noteValue(body: Body, variable: Variable, constant: Value | undefined): void {
  const { known } = variable;
  if (!constant) initialValues.delete(variable);
  const differs =
    !!known &&
    (!Object.is(known.constant, constant?.constant) || [...known.type][0] !== [...(constant?.type ?? [])][0]);
  // After an edit, it may well be another constant.
  const mayBeEdited = !!variable.global && !!body.world.readAgain;
  variable.varies ||= !constant || (differs && !mayBeEdited);
  variable.known = variable.varies ? undefined : { ...constant!, formula: undefined, node: undefined, isSpread: false };
  const isEdited = mayBeEdited && (differs || !known !== !variable.known || known?.exact !== variable.known?.exact);
  if ((known && variable.varies) || isEdited) body.world.flows.wakeReaders(variable.place);
}

/** Gives a global its value before any code runs. */
export function setInitialValue(body: Body, variable: Variable, value: Value): void {
  store(body, value, [variable.place]);
  initialValues.set(variable, () => store(body, value, [variable.place]));
}
