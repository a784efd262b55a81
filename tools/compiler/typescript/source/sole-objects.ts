import ts from "../../../system/typescript.cts";
import type { Atom } from "../types/atoms.ts";
import { hasModifier, isAmbient } from "./names.ts";

const byFile = new WeakMap<ts.SourceFile, Map<string, ts.Node[]>>();

function mentionsIn(file: ts.SourceFile): Map<string, ts.Node[]> {
  const mentions = new Map<string, ts.Node[]>();
  const visit = (node: ts.Node): void => {
    if (ts.isIdentifier(node) && !ts.isClassLike(node.parent)) {
      if (!mentions.has(node.text)) mentions.set(node.text, []);
      mentions.get(node.text)!.push(node);
    }
    node.forEachChild(visit);
  };
  visit(file);
  return mentions;
}

/**
 * The declared constant that is the only object of an unmanaged class, as a sprite with animations is of its own. Such
 * an object has no header, but is known by its address. Nothing else may so much as name the class.
 */
export function soleObjectOf(atom: Atom): ts.VariableDeclaration | undefined {
  if (atom.kind !== "instance" || !atom.isUnmanaged || !atom.declaration.name) return undefined;
  if (hasModifier(atom.declaration, ts.ModifierFlags.Export)) return undefined;
  const file = atom.declaration.getSourceFile();
  if (!byFile.has(file)) byFile.set(file, mentionsIn(file));
  const [mention, other] = byFile.get(file)!.get(atom.declaration.name.text) ?? [];
  const holder = mention && !other && ts.isTypeReferenceNode(mention.parent) ? mention.parent.parent : undefined;
  const isConstant = holder && ts.isVariableDeclaration(holder) && holder.parent.flags & ts.NodeFlags.Const;
  return isConstant && isAmbient(holder) ? holder : undefined;
}
