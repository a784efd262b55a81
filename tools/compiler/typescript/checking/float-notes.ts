import type ts from "typescript";
import type { Procedure } from "../procedure.ts";
import { locationOf } from "./locations.ts";

/** A loop, or the part of a function that is outside its loops. */
interface Region {
  isLoop: boolean;
  callees: Set<Procedure>;
  floats: ts.Node[];
}

/** Finds floating point that runs again and again, once for each loop and each function that a loop calls. */
export class FloatNotes {
  private readonly regions = new Map<Procedure, Map<ts.Node | undefined, Region>>();

  noteFloat(procedure: Procedure, loop: ts.Node | undefined, node: ts.Node): void {
    this.regionOf(procedure, loop).floats.push(node);
  }

  noteCall(procedure: Procedure, loop: ts.Node | undefined, callee: Procedure): void {
    this.regionOf(procedure, loop).callees.add(callee);
  }

  /** The first of each region. An operation that is not among `written` was done in another kind of number after all. */
  repeated(written: ReadonlySet<ts.Node>): ts.Node[] {
    const found = new Set(
      [...this.regions.values()].flatMap((own) => [...own.values()].filter(({ isLoop }) => isLoop)),
    );
    for (const { callees } of found) for (const callee of callees) found.add(this.regionOf(callee, undefined));
    const firsts = [...found].flatMap(({ floats }) => floats.find((node) => written.has(node)) ?? []);
    const lineOf = (node: ts.Node): string => `${locationOf(node).file}:${locationOf(node).line}`;
    return [...new Map(firsts.map((node) => [lineOf(node), node])).values()];
  }

  private regionOf(procedure: Procedure, loop: ts.Node | undefined): Region {
    const own = this.regions.get(procedure) ?? new Map<ts.Node | undefined, Region>();
    this.regions.set(procedure, own);
    if (!own.has(loop)) own.set(loop, { isLoop: !!loop, callees: new Set(), floats: [] });
    return own.get(loop)!;
  }
}
