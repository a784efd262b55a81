// What a constructor does besides its own code: call its base's, and give the fields their first values.
import ts from "../../../system/typescript.cts";
import type { Body, Call } from "../body.ts";
import { wantFor } from "../operations/arguments.ts";
import { keepClass } from "../operations/class-closures.ts";
import { constructBase } from "../operations/construct.ts";
import { memberReference } from "../operations/members.ts";
import { cast } from "../operations/recode.ts";
import {
  forceUndefined,
  holderOf,
  readVariable,
  startAsFloat,
  thisVariable,
  variableFor,
} from "../operations/variables.ts";
import { memberName } from "../output/class-text.ts";
import { quoted } from "../output/quoted.ts";
import { hasModifier } from "../source/names.ts";
import { type GameClass, NULL, UNDEFINED, builtInName } from "../types/atoms.ts";
import { summaryOf } from "../types/forms.ts";
import type { Place } from "../types/place.ts";
import { UNDEFINED_VALUE, type Value } from "../value.ts";
import { store } from "../operations/convert.ts";

/** A base's constructor may have stored something there. */
function undefinedUnlessSet(body: Body, target: string, place: Place): void {
  body.when(`${cast(target, "usize")} == 0`, () => body.emit(`${target} = ${forceUndefined(body, place)}`));
}

function initialiseField(
  body: Body,
  owner: GameClass,
  self: Value,
  name: string,
  node: ts.PropertyDeclaration | ts.ParameterDeclaration,
): void {
  const member = body.world.classes.member(owner, name);
  const lower = (form: Value["form"]): Value =>
    ts.isParameter(node)
      ? readVariable(body, variableFor(body, node))
      : body.expression(node.initializer!, wantFor(form));
  const hasValue = ts.isParameter(node) || node.initializer;
  if (member?.kind !== "field") {
    const reference = hasValue && memberReference(body, self, name);
    return reference ? reference.set(lower(reference.form)) : undefined;
  }
  const { place } = member.field;
  const target = `${cast(self.code, member.owner.name)}.${memberName(body.world, member.owner, name)}`;
  if (hasValue) {
    const value = lower(place.form);
    startAsFloat(body, place, value);
    return body.emit(`${target} = ${store(body, value, [place])}`);
  }
  // A new object's numbers are 0 and its references null, which for any other type must read as undefined.
  const { kinds, number } = summaryOf(place.form);
  if (member.owner !== owner || owner.isUnmanaged) return;
  const startsUndefined =
    kinds.has("undefined") ||
    !!node.questionToken ||
    ((node as ts.PropertyDeclaration).exclamationToken && !number && !kinds.has("boolean"));
  if (startsUndefined && member.field.isUsedEarly) undefinedUnlessSet(body, target, place);
  else if (startsUndefined) body.emit(`${target} = ${forceUndefined(body, place)}`);
  else if (kinds.has("null") && !place.type.has(UNDEFINED)) body.world.flows.put(NULL, place);
}

/** Once the object exists: for a subclass, as soon as `super(...)` returns. */
export function initialiseFields(body: Body): void {
  const { procedure, world, layout } = body;
  const variable = thisVariable(procedure, procedure.node!)!;
  body.emit(`${holderOf(body, variable)} = ${cast("this", layout.ofPlaces([variable.place]).type)}`);
  keepClass(body);
  if (builtInName(procedure.owner!)?.endsWith("Error") && body.checked.isGame(procedure.node!))
    body.emit(`this.stack = ${quoted(body.checked.nameOfClass(procedure.owner!.declaration))}`);
  const self = readVariable(body, variable);

  for (const { name, place, isLate } of procedure.owner!.fields.values())
    if (isLate)
      undefinedUnlessSet(
        body,
        `${cast(self.code, procedure.owner!.name)}.${memberName(world, procedure.owner!, name)}`,
        place,
      );
  for (const [name, [node]] of world.classes.ownMembers(procedure.owner!.declaration)) {
    if (
      !(ts.isPropertyDeclaration(node) || ts.isParameter(node)) ||
      hasModifier(node, ts.ModifierFlags.Abstract | ts.ModifierFlags.Ambient)
    )
      continue;
    body.within(node, () => body.attempt(() => initialiseField(body, procedure.owner!, self, name, node)));
  }
}

export function superCall(body: Body, call: Call): Value {
  const { owner, self } = body.procedure;
  constructBase(body, owner!.base!, body.read(self!), call);
  initialiseFields(body);
  return UNDEFINED_VALUE;
}
