// A class whose constructor needs arguments is loaded without it. A field that a save lacks still needs its first value.
import * as asc from "assemblyscript";
import { fieldsOf, lineage } from "./kinds.ts";

export interface Initialiser {
  /** A method that returns the value. */
  method: asc.Function;
  readsObject: boolean;
}

/** Whether `new` with no arguments is allowed, and gives its fields any values. */
export function constructsItself(instance: asc.Class): boolean {
  const declared = lineage(instance).find((owner) => owner.prototype.constructorPrototype)?.constructorInstance;
  if (declared) return declared.signature.requiredParameters === 0;
  return fieldsOf(instance).some((field) => field.initializerNode);
}

/** For a class of the SDK's or a package's, which the front end has not been through. */
function methodFromDeclaration(field: asc.Property, value: asc.Expression): asc.Function {
  const owner = field.getBoundClassOrInterface()!;
  const { program } = owner;
  const name = `~first|${field.name}`;
  const known = program.instancesByName.get(`${owner.internalName}#${name}`);
  if (known instanceof asc.Function) return known;

  const { Node } = asc;
  const { range } = value;
  const { signature: unused } = program.makeNativeFunctionDeclaration(name);
  const body = Node.createBlockStatement([Node.createReturnStatement(value, range)], range);
  const identifier = Node.createIdentifierExpression(name, range);
  const declaration = Node.createMethodDeclaration(
    identifier,
    null,
    asc.CommonFlags.Instance,
    null,
    unused,
    body,
    range,
  );
  const prototype = new asc.FunctionPrototype(name, owner, declaration);
  const signature = asc.Signature.create(program, [], field.type, owner.type);
  return new asc.Function(name, prototype, null, signature, owner.contextualTypeArguments);
}

/** A game's classes get these methods from typescript/operations/first-values.ts. */
export function initialiserOf(instance: asc.Class, field: asc.Property): Initialiser | undefined {
  for (const owner of lineage(instance)) {
    for (const suffix of ["first", "derived"]) {
      const name = `${field.name}$${suffix}`;
      if (owner.prototype.instanceMembers?.has(name))
        return { method: owner.getMethod(name)!, readsObject: suffix === "derived" };
    }
  }
  const value = field.initializerNode;
  return value
    ? { method: methodFromDeclaration(field, value), readsObject: /\bthis\b/.test(value.range.toString()) }
    : undefined;
}
