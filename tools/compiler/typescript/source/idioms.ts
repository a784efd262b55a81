// Habits of JavaScript that name a prototype and need none.
import ts from "../../../system/typescript.cts";
import type { Checked } from "../checking/checked.ts";
import { namesGlobal } from "./names.ts";

export type Idiom = "hasOwn" | "emptyRecord" | "ownPrototype";

export function idiomOf(checked: Checked, node: ts.Node): Idiom | undefined {
  if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return undefined;
  if (!/^(call|create|setPrototypeOf)$/.test(node.expression.name.text)) return undefined;
  if (!namesGlobal(checked, node.getFirstToken()!, "Object")) return undefined;
  const callee = node.expression.getText();
  if (callee === "Object.prototype.hasOwnProperty.call" && node.arguments.length === 2) return "hasOwn";
  const args = node.arguments.map((each) => each.getText()).join();
  if (callee === "Object.create" && args === "null") return "emptyRecord";
  // Subclasses of Error often do this, for the sake of compilers to ES5.
  const owner = ts.findAncestor(node, ts.isConstructorDeclaration)?.parent;
  const isOwn = !!owner && [owner.name?.text, "new.target"].some((name) => args === `this,${name}.prototype`);
  return callee === "Object.setPrototypeOf" && isOwn ? "ownPrototype" : undefined;
}
