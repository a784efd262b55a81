import ts from "../../../system/typescript.cts";

export interface Walker {
  /** Says whether to go into a node. */
  enter(node: ts.Node): boolean;
  /** After all its parts. Says whether to stop there. */
  leave(node: ts.Node): boolean;
}

/** Goes through the code that runs at once, which leaves out its functions. A chain may be too long for recursion. */
export function walkInOrder(root: ts.Node, walker: Walker): void {
  const stack: [ts.Node, isLeaving: boolean][] = [[root, false]];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [node, isLeaving] = next;
    if (isLeaving && walker.leave(node)) return;
    if (isLeaving || ts.isFunctionLike(node) || ts.isPartOfTypeNode(node) || !walker.enter(node)) continue;
    const parts: ts.Node[] = [];
    ts.forEachChild(node, (part) => void parts.push(part));
    stack.push([node, true]);
    for (const part of parts.toReversed()) stack.push([part, false]);
  }
}
