import type ts from "typescript";
import { Body, type Lowering } from "./body.ts";
import type { Advice } from "./checking/advice.ts";
import type { Checked } from "./checking/checked.ts";
import { FloatNotes } from "./checking/float-notes.ts";
import { Definitions } from "./output/definitions.ts";
import { NativeNames } from "./output/native-names.ts";
import { Positions } from "./output/positions.ts";
import type { Procedure, WrittenCoroutine } from "./procedure.ts";
import type { Native } from "./types/atoms.ts";
import { Classes } from "./types/classes.ts";
import { Flows } from "./types/flows.ts";
import { FormReader } from "./types/form-reader.ts";
import { Layout } from "./types/layout.ts";
import { Place } from "./types/place.ts";
import { Shapes } from "./types/shapes.ts";
import type { Variable } from "./value.ts";

/** A function is gone through as soon as it is called, so that its result is known, but only to this depth of calls. */
const EAGER_DEPTH = 24;
const MOST_APART = 6;

/**
 * All that is known of one program. Its functions are gone through again and again, each time finding more that their
 * variables can hold, until nothing grows. The same code then runs once more with `isWriting` set, to give the text.
 */
export class World {
  readonly definitions = new Definitions();
  readonly positions = new Positions();
  readonly floatNotes = new FloatNotes();
  readonly forms: FormReader;
  readonly flows: Flows;
  readonly classes: Classes;
  readonly shapes: Shapes;
  readonly layout: Layout;
  readonly nativeNames: NativeNames;

  readonly globals = new Map<ts.Node, Variable>();
  /** The globals that are assigned just once, by top-level code, and so may be worked out when the game is built. */
  readonly constants = new Map<string, "constant" | "frozen">();
  /** All that is ever thrown. */
  readonly thrown = Object.assign(new Place(), { isErased: true });
  /** All that is ever given to an Error as its cause. */
  readonly causes = Object.assign(new Place(), { isErased: true });
  readonly errors = new Map<ts.Node, Advice>();
  /** Raised by the first `try` or async function. Until then, a `throw` is just a crash. */
  readonly catches = new Place();
  /** The generator function that makes each kind of frame. */
  readonly makers = new Map<Native, Procedure>();
  /** An entry is empty while its coroutine is being written. */
  readonly coroutines = new Map<Procedure, { text?: string; form?: WrittenCoroutine }>();
  readonly called: Procedure[] = [];
  /** As their top-level code runs. */
  filesInOrder: readonly ts.SourceFile[] = [];
  /** After an edit: the code that has been gone through since. */
  readAgain?: Set<Procedure>;
  hasClosures = false;
  isWriting = false;

  private readonly memos = new Map<unknown, Map<string, unknown>>();
  private depth = 0;

  constructor(
    readonly checked: Checked,
    readonly lowering: Lowering,
    readonly isDebug: boolean,
    /** Edits may follow, so top-level code is written as functions, which can be replaced. */
    readonly isRevisable: boolean,
  ) {
    this.forms = new FormReader(checked);
    this.flows = new Flows((atom, form) => this.classes.asDeclaredAsset(atom, form));
    this.nativeNames = new NativeNames(checked, this.definitions);
    this.classes = new Classes(this);
    this.shapes = new Shapes(this);
    this.layout = new Layout(this);
  }

  memo<T>(owner: unknown, key: string, make: () => T): T {
    let made = this.memos.get(owner);
    if (!made) this.memos.set(owner, (made = new Map()));
    const known = made.get(key);
    if (known !== undefined || made.has(key)) return known as T;
    const value = make();
    made.set(key, value);
    return value;
  }

  /**
   * Each use of a value takes time for each atom that it can be. So where a large game makes much the same thing in many
   * places, only the first few get an atom of their own.
   */
  ownOrShared<T>(owner: unknown, key: string, makeOwn: () => T, makeShared: () => T): T {
    const places = this.memo(owner, `count ${key}`, () => ({ count: 0 }));
    return places.count++ < MOST_APART ? makeOwn() : this.memo(owner, `shared ${key}`, makeShared);
  }

  /** It is read by code that goes by the checker's types for a file's objects, which an edit may change. */
  typesIn(file: ts.SourceFile): Place {
    return this.memo(file, "types", () => new Place());
  }

  /** Notes that a function is called. Later changes wait their turn, so that one pass through it sees many. */
  reach(procedure: Procedure): void {
    if (procedure.isCalled) return;
    procedure.isCalled = true;
    this.called.push(procedure);
    this.flows.stale.add(procedure);
    if (!this.isWriting && this.depth < EAGER_DEPTH) this.read(procedure);
  }

  solve(): void {
    this.isWriting = false;
    do {
      for (const procedure of this.flows.stale) this.read(procedure as Procedure);
      this.classes.fillPending();
    } while (this.flows.stale.size > 0 || this.flows.decide());
  }

  startWriting(): void {
    this.errors.clear();
    this.nativeNames.borrowed.length = 0;
    this.coroutines.clear();
    this.isWriting = true;
    this.layout.start();
  }

  write(procedure: Procedure): string {
    if (procedure.node) this.checked.requirePresent(procedure.node);
    if (this.isWriting && this.isRevisable) this.definitions.noteSource(procedure);
    if (!this.isWriting || !procedure.coroutine) return this.lower(procedure);
    // Others may come to rely on its frame, so it is written just once.
    if (!this.coroutines.has(procedure)) {
      this.coroutines.set(procedure, {});
      this.coroutines.get(procedure)!.text = this.lower(procedure);
    }
    return this.coroutines.get(procedure)!.text ?? "";
  }

  private lower(procedure: Procedure): string {
    const { flows } = this;
    const outer = flows.kindsGiven;
    if (this.isWriting && this.isRevisable) flows.kindsGiven = procedure.kindsGiven = new Map();
    const text = procedure.lower(new Body(this, procedure));
    flows.kindsGiven = outer;
    return text;
  }

  private read(procedure: Procedure): void {
    this.flows.stale.delete(procedure);
    if (procedure.node && this.checked.removed.has(procedure.node)) return;
    this.readAgain?.add(procedure);
    this.depth++;
    try {
      this.write(procedure);
    } finally {
      this.depth--;
    }
  }
}
