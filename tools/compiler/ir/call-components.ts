import type { Routine } from "./ir.ts";
import type { Reachable } from "./reachable.ts";
import { callsOf } from "./summary.ts";

/** Tarjan's strongly connected components of the call graph, callees first, and the routines that can call themselves. */
export function callComponents(reachable: Reachable): { components: Routine[][]; recursive: Set<Routine> } {
  const components: Routine[][] = [];
  const recursive = new Set<Routine>();
  const stack: Routine[] = [];
  const order = new Map<Routine, number>();
  const visit = (routine: Routine): number => {
    const known = order.get(routine);
    if (known !== undefined) return known;
    const own = order.size;
    const depth = stack.length;
    let lowest = own;
    order.set(routine, own);
    stack.push(routine);
    for (const call of callsOf(routine)) {
      for (const callee of reachable.calleesOf(call)) {
        if (callee === routine) recursive.add(routine);
        lowest = Math.min(lowest, visit(callee));
      }
    }
    if (lowest < own) return lowest;
    const component = stack.splice(depth);
    for (const member of component) {
      order.set(member, Infinity);
      if (component.length > 1) recursive.add(member);
    }
    components.push(component);
    return Infinity;
  };
  for (const routine of reachable.routines) visit(routine);
  return { components, recursive };
}
