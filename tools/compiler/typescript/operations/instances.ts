// What follows from making an object of a class of the game's.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { Procedure } from "../procedure.ts";
import { earlyFieldsOf } from "../source/early-fields.ts";
import { parametersOf } from "../source/names.ts";
import { type GameClass, type Native, UNDEFINED, isCollection, nativeOf, typeOf } from "../types/atoms.ts";
import { type Bindings, type Form, NO_BINDINGS, isVoid } from "../types/forms.ts";
import { referenceRep } from "../types/layout.ts";
import { passingPlace } from "../types/place.ts";
import type { World } from "../world.ts";
import { constructorAtom, functionAtom } from "./copies.ts";
import { invoke } from "./invoke.ts";
import { fromNative, toNative } from "./native-values.ts";
import { recode } from "./recode.ts";
import { replacedOr } from "./replacements.ts";

interface Expected {
  /** `update`, or `get width`. */
  heading: string;
  parameters: Form[];
  result?: Form;
}

/** A real member of the class, through which plain AssemblyScript reaches the function that a method has become. */
function expose(
  world: World,
  atom: GameClass,
  owner: GameClass,
  node: ts.FunctionLikeDeclaration,
  { heading, parameters, result }: Expected,
): void {
  const member = world.memo(owner, `exposed ${heading}`, () => {
    const lower = (body: Body): string => {
      const names = parameters.map((form) => body.parameter(body.layout.ofForm(form)));
      body.attempt(() => {
        const type = body.read(made.self!);
        const self = {
          type,
          code: recode(body, "this", referenceRep(owner.name), body.layout.of(type), type),
          isStable: true,
        };
        const args = parameters.map((form, index) => ({ ...fromNative(body, names[index], form), isStable: true }));
        const value = replacedOr(
          body,
          self,
          { owner, name: heading },
          (_, replacement) =>
            body.lowering.callMethod(body, replacement, "call", { site: node, args: [self, ...args], want: {} }),
          () => invoke(body, functionAtom(world, node, { owner }).copies.get(undefined)!, args, { self }),
        );
        if (!result || isVoid(result)) body.discard(value);
        else body.stop(`return ${toNative(body, value, result)}`);
      });
      return body.text(heading, result && body.layout.ofForm(result).type);
    };
    const made: Procedure = Object.assign(
      new Procedure(undefined, (body) => body.within(node, () => lower(Object.assign(body, { isPlaced: false })))),
      { self: passingPlace() },
    );
    owner.members.set(heading, () => world.write(made));
    return made;
  });
  world.flows.write(typeOf(atom), member.self!);
  world.reach(member);
}

function expectedOf(world: World, name: string, node: ts.FunctionLikeDeclaration, bindings: Bindings): Expected {
  const parameters = parametersOf(node).map((each) => world.forms.read(each.type, bindings)!);
  const prefix = ts.isGetAccessor(node) ? "get " : ts.isSetAccessor(node) ? "set " : "";
  return { heading: prefix + name, parameters, result: world.forms.read(node.type, bindings) };
}

/** Exposes the members that override those of a plain base class. */
function exposeOverrides(world: World, atom: GameClass, base: Native): void {
  const { classes } = world;
  const own = classes.lineage(atom).filter(({ kind }) => kind === "instance");
  for (const name of new Set(own.flatMap(({ declaration }) => [...classes.ownMembers(declaration).keys()]))) {
    const [inherited, member] = [classes.member(base, name), classes.member(atom, name)];
    if (inherited?.kind !== "native" || (member?.kind !== "method" && member?.kind !== "accessor")) continue;
    const bindings = classes.bindingsOf([inherited.owner]);
    for (const node of member.kind === "method" ? [member.node] : [member.get, member.set]) {
      const overridden = inherited.nodes.find(({ kind }) => kind === node?.kind) as
        ts.FunctionLikeDeclaration | undefined;
      if (node && overridden && !overridden.typeParameters)
        expose(world, atom, member.owner, node, expectedOf(world, name, overridden, bindings));
    }
  }
}

export function noteInstance({ world }: Body, atom: GameClass): void {
  if (world.classes.instancesOf(atom.declaration).atoms.has(atom)) return;
  for (const each of world.classes.lineage(atom)) {
    world.flows.put(atom, world.classes.instancesOf(each.declaration));
    if (each.kind === "instance")
      each.members.set("constructor", () => world.write(constructorAtom(world, each).copies.get(undefined)!));
  }
  for (const field of atom.isUnmanaged || !world.checked.isGame(atom.declaration) ? [] : earlyFieldsOf(world, atom)) {
    field.isUsedEarly = true;
    world.flows.put(UNDEFINED, field.place);
  }
  const base = nativeOf(atom);
  if (base && !isCollection(base)) exposeOverrides(world, atom, base);
}

/** Generic AssemblyScript, such as a test's `expect`, may call `toString` on whatever it is given. */
export function exposeText({ world }: Body, atom: GameClass): void {
  const member = world.classes.member(atom, "toString");
  if (member?.kind !== "method" || nativeOf(atom)?.isStandard) return;
  expose(world, atom, member.owner, member.node, {
    ...expectedOf(world, "toString", member.node, NO_BINDINGS),
    parameters: [],
    result: { kind: "string" },
  });
}
