import type ts from "typescript";
import type { Body } from "./body.ts";
import type { Statement } from "./output/statements.ts";
import type { Atom, FunctionAtom, GameClass, Native } from "./types/atoms.ts";
import { type Bindings, NO_BINDINGS } from "./types/forms.ts";
import { Place } from "./types/place.ts";
import type { Variable } from "./value.ts";

/** What a generator or an async function hands back at once, and where its values go later. */
export interface Coroutine {
  object: Native;
  returned: Place;
  yielded?: Place;
  sent?: Place;
  isAsync: boolean;
}

/** A coroutine's code, once it is written. */
export interface WrittenCoroutine {
  /** The text of the function that takes its frame further. */
  resumer: string;
  frameClass: string;
  /** With their pauses still in them. */
  statements: Statement[];
  /** Their types, by name. */
  locals: ReadonlyMap<string, string>;
  /** The locals that its frame starts with. */
  initial: string[];
  /** Its author has chosen where it runs from. */
  isPlaced: boolean;
}

/** Functions that one call can reach through a pointer, and that must therefore take and give their values alike. */
export class Signature {
  /** Arguments that callers pass and no function has a parameter for. */
  readonly extras: Place[] = [];

  constructor(readonly members: Procedure[]) {}

  get arity(): number {
    return Math.max(this.extras.length, ...this.members.map(({ inputs }) => inputs.length));
  }

  /** Everything that the argument at this index may go to. */
  slot(index: number): Place[] {
    const inputs = this.members.flatMap(({ inputs: own }) => own[index] ?? []);
    return inputs.length > 0 ? inputs : [this.extras[index]];
  }

  get results(): Place[] {
    return this.members.map(({ result }) => result);
  }

  absorb(other: Signature): void {
    if (other === this) return;
    for (const member of other.members) member.signature = this;
    this.members.push(...other.members);
    this.extras.push(...other.extras.slice(this.extras.length));
  }
}

/** One copy of a function, a file's top-level code, or a function that the compiler makes up. */
export class Procedure {
  /** In the generated code. */
  name = "";
  title = "";
  atom?: FunctionAtom;
  /** The code that it is written within, whose variables it can use. */
  parent?: Procedure;
  /** The code whose call this copy was made for, and that call. */
  creator?: Procedure;
  site?: ts.Node;
  /** What told it from other copies for the same call. */
  variant = "";
  owner?: GameClass;
  bindings: Bindings = NO_BINDINGS;
  self?: Place;
  inputs: Place[] = [];
  result = new Place();
  /** Raised once a caller asks whether it has given anything, and so allows for an element that is not there. */
  readonly isAskedAfter = new Place();
  /** Present if it goes where no result is expected. It then gives none, until this is raised by a caller that uses one. */
  isResultUsed?: Place;
  coroutine?: Coroutine;
  signature = new Signature([this]);
  isCalled = false;
  /** The kinds of number that it gives to places which declare none. */
  kindsGiven = new Map<Place, Set<Atom>>();

  readonly variables = new Map<unknown, Variable>();
  private readonly memos = new Map<unknown, Map<string, unknown>>();

  /** `lower` goes through its code, and gives its text. */
  constructor(
    readonly node: ts.Node | undefined,
    readonly lower: (body: Body) => string,
  ) {}

  /** Its code is gone through many times, and what a piece of it makes must be the same each time. */
  memo<T>(site: unknown, key: string, make: () => T): T {
    let made = this.memos.get(site);
    if (!made) this.memos.set(site, (made = new Map()));
    if (!made.has(key)) made.set(key, make());
    return made.get(key) as T;
  }
}
