// A save is loaded without any constructor that needs arguments, yet a field that it lacks must get its first value.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { memberName } from "../output/class-text.ts";
import { Procedure } from "../procedure.ts";
import { constructorOf, propertyName } from "../source/names.ts";
import { type GameClass, typeOf } from "../types/atoms.ts";
import { passingPlace } from "../types/place.ts";
import type { World } from "../world.ts";
import { wantFor } from "./arguments.ts";
import { store } from "./convert.ts";
import { constructorAtom } from "./copies.ts";
import { cast } from "./recode.ts";
import { holderOf, thisVariable } from "./variables.ts";

function contains(node: ts.Node, test: (inner: ts.Node) => boolean): boolean {
  return test(node) || !!ts.forEachChild(node, (child) => contains(child, test));
}

function isThis({ kind }: ts.Node): boolean {
  return kind === ts.SyntaxKind.ThisKeyword || kind === ts.SyntaxKind.SuperKeyword;
}

/** What one class gives its fields whatever the arguments: in their declarations, as defaults, or in its constructor. */
function firstValuesIn({ checked, classes }: World, { declaration }: GameClass): Map<string, ts.Expression> {
  const constructor = constructorOf(declaration);
  const declarationOf = (node: ts.Node): ts.Node | undefined =>
    ts.isIdentifier(node) ? checked.symbolAt(node)?.valueDeclaration : undefined;
  const values = new Map<string, ts.Expression>();
  const add = (key: string | undefined, given: ts.Expression | undefined): void => {
    const source = given && declarationOf(given);
    const value = source && ts.isParameter(source) ? source.initializer : given;
    const isOutside = (local: ts.Node | undefined): boolean =>
      !!ts.findAncestor(local, (at) => at === constructor) && !ts.findAncestor(local, (at) => at === value);
    const usesLocal = (node: ts.Node): boolean =>
      !(ts.isPropertyAccessExpression(node.parent) && node.parent.name === node) && isOutside(declarationOf(node));
    if (key !== undefined && value && !contains(value, usesLocal)) values.set(key, value);
  };
  for (const [key, [node]] of classes.ownMembers(declaration))
    if (ts.isPropertyDeclaration(node) || ts.isParameter(node)) add(key, node.initializer);
  for (const statement of constructor?.body?.statements ?? []) {
    const assignment =
      ts.isExpressionStatement(statement) && ts.isBinaryExpression(statement.expression)
        ? statement.expression
        : undefined;
    if (assignment?.operatorToken.kind !== ts.SyntaxKind.EqualsToken) continue;
    const { left, right } = assignment;
    if (ts.isPropertyAccessExpression(left) && isThis(left.expression)) add(propertyName(checked, left.name), right);
  }
  return values;
}

/** A method, `name$first` or if it uses other fields `name$derived`, that tools/compiler/saves calls for the value. */
function methodFor(world: World, owner: GameClass, key: string, value: ts.Expression): Procedure | undefined {
  const member = world.classes.member(owner, key);
  if (member?.kind !== "field") return undefined;
  const { place } = member.field;
  const atom = constructorAtom(world, owner);
  const name = `${memberName(world, member.owner, key)}$${contains(value, isThis) ? "derived" : "first"}`;
  const lower = (body: Body): string => {
    const self = thisVariable(procedure, atom.node)!;
    body.attempt(() => {
      body.emit(`${holderOf(body, self)} = ${cast("this", body.layout.ofPlaces([self.place]).type)}`);
      body.stop(`return ${store(body, body.expression(value, wantFor(place.form)), [place])}`);
    });
    return body.placed(body.text(name, body.layout.ofPlaces([place]).type), value);
  };
  const procedure: Procedure = Object.assign(new Procedure(atom.node, lower), {
    atom,
    owner,
    bindings: owner.bindings,
    self: passingPlace(),
    title: atom.copies.get(undefined)!.title,
  });
  owner.members.set(name, () => world.write(procedure));
  return procedure;
}

export function exposeFirstValues({ world }: Body, atom: GameClass): void {
  for (const owner of world.classes.lineage(atom)) {
    if (owner.kind !== "instance") continue;
    const methods = world.memo(owner, "first values", () =>
      [...firstValuesIn(world, owner)].flatMap(([key, value]) => methodFor(world, owner, key, value) ?? []),
    );
    for (const method of methods) {
      world.flows.write(typeOf(atom), method.self!);
      world.reach(method);
    }
  }
}
