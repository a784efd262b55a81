// The fields that an object's construction uses before their declarations have run, as when a base's constructor calls an override.
import ts from "../../../system/typescript.cts";
import type { Field, GameClass } from "../types/atoms.ts";
import type { ClassAtom } from "../types/classes.ts";
import { summaryOf } from "../types/forms.ts";
import type { World } from "../world.ts";
import { constructorOf, propertyName } from "./names.ts";
import { walkInOrder } from "./walk.ts";

const { SyntaxKind } = ts;

function keyOfOwn({ checked }: World, node: ts.Node): string | undefined {
  const isOwn = ts.isPropertyAccessExpression(node) && node.expression.kind === SyntaxKind.ThisKeyword;
  return isOwn ? propertyName(checked, node.name) : undefined;
}

function operatorOf(node: ts.Node): string {
  if (ts.isBinaryExpression(node)) return ts.tokenToString(node.operatorToken.kind)!;
  return ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node) ? ts.tokenToString(node.operator)! : "";
}

/** What `+=` and its like make of a field is lost once that gets its first value. */
function isOnlyChanged(node: ts.Node): boolean {
  const { parent } = node;
  return /^([-+*/|]?=|\+\+|--)$/.test(operatorOf(parent)) && (!ts.isBinaryExpression(parent) || parent.left === node);
}

/** One that declares no first value starts as zero or null, as in AssemblyScript, if its type has those. */
function startsUndefined({ classes }: World, lineage: GameClass[], { name, place }: Field): boolean {
  const nodes = lineage.flatMap(({ declaration }) => classes.ownMembers(declaration).get(name) ?? []);
  const { kinds } = summaryOf(place.form);
  const hasValue = nodes.some((node) => ts.isParameter(node) || (ts.isPropertyDeclaration(node) && node.initializer));
  return hasValue || kinds.has("undefined") || !(kinds.has("number") || kinds.has("boolean") || kinds.has("null"));
}

/** It follows the object's own methods and accessors, and takes an assignment to happen even if it is conditional. */
export function earlyFieldsOf(world: World, atom: GameClass): Field[] {
  const { classes } = world;
  const lineage = classes.lineage(atom).filter((each) => each.kind === "instance");
  const assigned = new Set<string>();
  const entered = new Set<ts.Node>();
  const early = new Set<Field>();

  const enter = (node: ts.FunctionLikeDeclaration | undefined, owner: GameClass): void => {
    if (!node?.body || node.asteriskToken || entered.has(node)) return;
    entered.add(node);
    walk(node.body, owner);
  };
  const use = (from: ClassAtom | undefined, key: string, node: ts.Node): void => {
    const member = classes.member(from, key);
    if (member?.kind === "field" && !assigned.has(key)) early.add(member.field);
    else if (member?.kind === "accessor") enter(member.get, member.owner);
    else if (member?.kind === "method" && ts.isCallExpression(node.parent) && node.parent.expression === node)
      enter(member.node, member.owner);
  };
  const assign = (key: string): void => {
    const member = classes.member(atom, key);
    if (member?.kind === "accessor") enter(member.set, member.owner);
    assigned.add(key);
  };
  const walk = (root: ts.Node, owner: GameClass): void =>
    walkInOrder(root, {
      enter: (node) => !ts.isClassLike(node),
      leave: (node) => {
        const key = keyOfOwn(world, node);
        const target = operatorOf(node) === "=" ? keyOfOwn(world, (node as ts.BinaryExpression).left) : undefined;
        if (target !== undefined) assign(target);
        else if (key !== undefined && !isOnlyChanged(node)) use(atom, key, node);
        else if (ts.isPropertyAccessExpression(node) && node.expression.kind === SyntaxKind.SuperKeyword)
          use(owner.base, node.name.text, node);
        return ts.isAwaitExpression(node);
      },
    });

  for (const owner of lineage.toReversed()) {
    for (const [key, [node]] of classes.ownMembers(owner.declaration)) {
      const initializer = ts.isPropertyDeclaration(node) ? node.initializer : undefined;
      if (initializer) walk(initializer, owner);
      const member = classes.member(atom, key);
      if (member?.kind !== "field") continue;
      const isBlank =
        !initializer &&
        ts.isPropertyDeclaration(node) &&
        (!!node.exclamationToken || summaryOf(member.field.place.form).kinds.has("undefined"));
      // Such a declaration does nothing, so what was stored before it stays.
      if (isBlank && assigned.has(key)) early.add(member.field);
      if (initializer || isBlank || ts.isParameter(node)) assigned.add(key);
    }
    enter(constructorOf(owner.declaration), owner);
  }
  return [...early].filter((field) => startsUndefined(world, lineage, field));
}
