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

/** Every word of a node that might name a variable. */
function wordsOf(node: asc.Node): string[] {
  return node.range.toString().match(/(?<![\p{ID_Continue}$]|[^.]\.)[\p{ID_Start}_$][\p{ID_Continue}$]*/gu) ?? [];
}

function assignedIn(statement: asc.Statement, name: string): asc.Expression | undefined {
  const assignment = statement instanceof asc.ExpressionStatement && statement.expression;
  if (!(assignment instanceof asc.BinaryExpression) || assignment.operator !== asc.Token.Equals) return undefined;
  const { left, right } = assignment;
  const isField = left instanceof asc.PropertyAccessExpression && left.isAccessOnThis && left.property.text === name;
  return isField ? right : undefined;
}

/** What a class itself gives a field, whatever the arguments: in its constructor, as a parameter's default, or in its declaration. */
function firstValueIn(owner: asc.Class, field: asc.Property): asc.Expression | undefined {
  const constructor = owner.prototype.constructorPrototype;
  const parameters = constructor?.functionTypeNode.parameters ?? [];
  const statements = constructor?.bodyNode instanceof asc.BlockStatement ? constructor.bodyNode.statements : [];
  const variables = statements.flatMap((statement) =>
    statement instanceof asc.VariableStatement ? statement.declarations : [],
  );
  const locals = [...parameters, ...variables].map(({ name }) => name.text);
  const defaultOf = (name: string): asc.Expression | undefined =>
    parameters.find((parameter) => parameter.name.text === name)?.initializer ?? undefined;

  const assigned = statements.map((statement) => assignedIn(statement, field.name)).findLast(Boolean);
  const choices = [assigned instanceof asc.IdentifierExpression && defaultOf(assigned.text), assigned];
  const isDeclarer = field.getBoundClassOrInterface() === owner;
  if (isDeclarer && field.prototype.parameterIndex >= 0) choices.push(defaultOf(field.name));
  const found = choices.find((choice) => choice && !wordsOf(choice).some((word) => locals.includes(word)));
  return found || (isDeclarer && field.prototype.initializerNode) || undefined;
}

export function initialiserOf(instance: asc.Class, field: asc.Property): Initialiser | undefined {
  const { program } = instance;
  for (const owner of lineage(instance)) {
    const value = firstValueIn(owner, field);
    if (!value) continue;
    const name = `~first|${field.name}`;
    const readsObject = wordsOf(value).some((word) => word === "this" || word === "super");
    const known = program.instancesByName.get(`${owner.internalName}#${name}`);
    if (known instanceof asc.Function) return { method: known, readsObject };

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
    return { method: new asc.Function(name, prototype, null, signature, owner.contextualTypeArguments), readsObject };
  }
  return undefined;
}
