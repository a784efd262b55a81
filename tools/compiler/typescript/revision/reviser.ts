// Goes on from a finished translation, to that of the same game after an edit. All that was found to flow still counts, so
// a type may be wider than the game now needs. That costs only speed, unless it is the type of a number.
import type ts from "typescript";
import { requireForPatch } from "../../cannot-patch.ts";
import type { ProgramReader } from "../checking/program.ts";
import type { Procedure } from "../procedure.ts";
import { scopesOf } from "../source/scopes.ts";
import { type Atom, NUMBERS, atomsOf } from "../types/atoms.ts";
import { Place } from "../types/place.ts";
import type { World } from "../world.ts";
import { Edits, type LineMoves } from "./edits.ts";
import { Rewriter } from "./rewrite.ts";

export type { LineMoves };

/** Whether arithmetic on what a place holds might be otherwise without one of its kinds of number. */
function dependsOn({ atoms, type }: Place, kind: Atom): boolean {
  if (kind === NUMBERS.natural || kind === NUMBERS.i32) return atoms.has(NUMBERS.whole);
  return kind !== NUMBERS.whole && atomsOf(type, "number").length > 1;
}

function mayNarrow([{ kindsGiven }, before]: [Procedure, Procedure["kindsGiven"]]): boolean {
  return [...before].some(([place, kinds]) =>
    [...kinds].some((kind) => !kindsGiven.get(place)?.has(kind) && dependsOn(place, kind)),
  );
}

export class Reviser {
  private readonly edits: Edits;
  private readonly rewriter: Rewriter;

  constructor(
    private readonly world: World,
    reader: ProgramReader,
  ) {
    this.edits = new Edits(world.checked, reader);
    this.rewriter = new Rewriter(world.definitions, (name, alias) => {
      if (world.constants.has(name)) world.constants.set(alias, world.constants.get(name)!);
    });
  }

  /** Gives the declarations that have changed, with their marks. */
  revise(texts: ReadonlyMap<string, string>): { text: string; moves: LineMoves[] } {
    const { world } = this;
    const { files, methods, moves } = this.edits.take(texts);
    for (const method of methods) world.classes.addMethod(method);
    const { hasClosures } = world;
    const read = (world.readAgain = new Set<Procedure>());
    world.flows.watchPlacesBefore(new Place());
    const before = this.startOver(files);
    world.solve();
    for (const file of new Set([...read].flatMap(({ node }) => node?.getSourceFile() ?? [])))
      world.flows.wakeReaders(world.typesIn(file));

    let changed: Map<string, string>;
    do {
      world.solve();
      world.startWriting();
      changed = this.rewriter.changes(this.candidates(read), (name) => this.isCurrent(name));
    } while (world.flows.stale.size > 0);
    requireForPatch(world.errors.size === 0, "the translator has found errors");
    requireForPatch(world.hasClosures === hasClosures, "the game has its first closure");
    requireForPatch(![...before].some(mayNarrow), "a variable may now be a narrower kind of number");
    return { text: this.rewriter.accept(changed), moves };
  }

  /** Has the files' code read again, with new variables. Gives the kinds of number that it used to put anywhere else. */
  private startOver(files: ReadonlySet<ts.SourceFile>): Map<Procedure, Procedure["kindsGiven"]> {
    const { checked, flows, called, globals } = this.world;
    const isEdited = (node: ts.Node | undefined): boolean => !!node && files.has(node.getSourceFile());
    const procedures = called.filter(({ node }) => isEdited(node) && !checked.removed.has(node!));
    const own = new Set(procedures.flatMap(({ variables }) => [...variables.values()].map(({ place }) => place)));
    const before = new Map(
      procedures.map((each) => [each, new Map([...each.kindsGiven].filter(([place]) => !own.has(place)))]),
    );
    for (const procedure of procedures) {
      const { node, atom, self } = procedure;
      requireForPatch(!atom || self || !scopesOf(checked, node!).usesThis(node!), "a function has come to use `this`");
      requireForPatch(!procedure.owner?.closure, "a class is made at run time");
      procedure.variables.clear();
      flows.stale.add(procedure);
    }
    for (const [declaration, variable] of globals) if (isEdited(declaration)) variable.varies = false;
    return before;
  }

  /** The code that writes to a place is not read again when that grows, though it may then hold its values otherwise. */
  private candidates(read: ReadonlySet<Procedure>): string[] {
    const { definitions, flows } = this.world;
    if (flows.isDisturbed) return definitions.names();
    const hasNoCode = (name: string): boolean =>
      definitions.sectionOf(name) === "global" ||
      (definitions.sectionOf(name) === "class" && !definitions.sourcesOf(name));
    const isRead = (name: string): boolean => [...(definitions.sourcesOf(name) ?? [])].some((each) => read.has(each));
    return definitions.names().filter((name) => hasNoCode(name) || isRead(name));
  }

  /** What was written for code that has since been deleted stays as it is, since a type may still include it. */
  private isCurrent(name: string): boolean {
    const { definitions, checked } = this.world;
    const [first] = definitions.sourcesOf(name) ?? [];
    const node = first?.node ?? definitions.declarationOf(name);
    return !node || !checked.removed.has(node);
  }
}
