import type ts from "typescript";
import type { Advice } from "./checking/advice.ts";
import type { Checked } from "./checking/checked.ts";
import { identifierFor } from "./output/definitions.ts";
import { type Statement, print } from "./output/statements.ts";
import type { Procedure } from "./procedure.ts";
import { type Type, every, isPrimitive } from "./types/atoms.ts";
import type { Form } from "./types/forms.ts";
import { type Layout, type Rep, zeroOf } from "./types/layout.ts";
import type { Place } from "./types/place.ts";
import { type Refinements, UNDEFINED_VALUE, type Value, type Variable, type Want } from "./value.ts";
import type { World } from "./world.ts";

/** asc's time grows quickly with the depth of an expression, so one is cut into pieces no deeper than this. */
const PIECE_DEPTH = 10;

export interface Call {
  /** Where it is written. With `key`, this tells one call's copy of a generic function from another's. */
  site: ts.Node;
  key?: string;
  /** Arguments that are still source are translated once the callee is known, since that says what it expects. */
  args: readonly (ts.Expression | Value)[];
  typeArguments?: Form[];
  want: Want;
  /** Plain AssemblyScript may make this call by itself, so it must be to the function that the value points to. */
  isThroughPointer?: boolean;
}

/** The operations that call on one another in a circle, which `syntax/table.ts` puts together. */
export interface Lowering {
  expression(body: Body, node: ts.Expression, want: Want): Value;
  statement(body: Body, node: ts.Statement): void;
  functionText(body: Body): string;
  callValue(body: Body, callee: Value, call: Call): Value;
  callStatic(body: Body, callee: Value, call: Call): Value;
  callMethod(body: Body, receiver: Value, name: string, call: Call): Value;
  callLibrary(body: Body, module: string, name: string, args: readonly Value[]): Value;
  readMember(body: Body, receiver: Value, name: string, want?: Want): Value;
  /** Runs `each` in a loop over the items of an iterable. */
  forEachItem(body: Body, iterable: Value, each: (item: Value) => void): void;
}

/** A statement that `break`, `continue` or `return` can leave. */
export interface Control {
  labels?: string[];
  breakTo?: number;
  continueTo?: number;
  /** A `finally` takes any jump that passes it, and calls `goOn` where it is to be resumed. */
  intercept?: (goOn: () => void) => void;
}

/** Thrown on reaching an expression that has no value in this program, so that what follows it cannot run. */
const DEAD_END = new Error("This code cannot be reached");

/** One pass through one function's code, and the statements that it comes to. */
export class Body {
  readonly checked: Checked;
  readonly layout: Layout;
  statements: Statement[] = [];
  /** The types of its locals, by name. All are declared at its top. */
  readonly locals = new Map<string, string>();
  readonly parameters = new Map<string, string>();
  readonly names = new Map<Variable, string>();
  readonly controls: Control[] = [];
  refinements: Refinements = new Map();
  /** The source that is being translated. */
  at?: ts.Node;
  /** The innermost loop. */
  loop?: ts.Node;
  isUnchecked = false;
  /** Code that several lines share has no line of its own. */
  isPlaced = true;

  private count = 0;
  private depth = 0;

  constructor(
    readonly world: World,
    readonly procedure: Procedure,
  ) {
    this.checked = world.checked;
    this.layout = world.layout;
    this.at = procedure.node;
  }

  get lowering(): Lowering {
    return this.world.lowering;
  }

  /** What a place holds. This code is gone through again if that grows. */
  read(place: Place): Type {
    if (!this.world.isWriting) place.readers.add(this.procedure);
    return place.type;
  }

  memo<T>(key: string, make: () => T): T {
    return this.procedure.memo(this.at, key, make);
  }

  formOf(node: ts.TypeNode | undefined): Form | undefined {
    return this.world.forms.read(node, this.procedure.bindings);
  }

  expression(node: ts.Expression, want: Want = {}): Value {
    this.checked.requirePresent(node);
    return this.within(node, () => {
      this.depth++;
      try {
        const value = this.lowering.expression(this, node, want);
        const placed = { ...value, node };
        if (!value.isStable) placed.code = this.placed(value.code);
        if (value.effect) placed.effect = this.placed(value.effect);
        return this.depth % PIECE_DEPTH === 0 ? this.hold(placed) : placed;
      } finally {
        this.depth--;
      }
    });
  }

  /** Says false if it came to a dead end. */
  statement(node: ts.Statement): boolean {
    const lower = (): boolean => {
      this.lowering.statement(this, node);
      return true;
    };
    return this.within(node, () => this.attempt(lower)) ?? false;
  }

  within<T>(node: ts.Node, run: () => T): T {
    const outer = this.at;
    this.at = node;
    try {
      return run();
    } finally {
      this.at = outer;
    }
  }

  /** Marks code as coming from the source that is being translated. */
  placed(code: string, node = this.at): string {
    return this.world.isWriting && this.isPlaced && node ? this.world.positions.mark(code, node) : code;
  }

  emit(...statements: Statement[]): void {
    const { at } = this;
    const mark = (code: string): string => this.placed(code, at);
    for (const each of statements) this.statements.push(typeof each === "string" ? mark(each) : { ...each, mark });
  }

  append(statements: readonly Statement[]): void {
    for (const each of statements) this.statements.push(each);
  }

  stop(code: string): void {
    this.emit({ kind: "stop", code: this.placed(code) });
  }

  when(test: string, ifTrue: () => void, ifFalse?: () => void): void {
    this.emit({
      kind: "if",
      test: this.placed(test),
      ifTrue: this.nested(ifTrue),
      ifFalse: ifFalse ? this.nested(ifFalse) : [],
    });
  }

  /** A block, a loop or a `try`. `run` is given its label. */
  labelled(kind: "block" | "loop" | "try", run: (label: number) => void): void {
    const label = this.newLabel();
    this.emit({ kind, label, body: this.nested(() => run(label)) });
  }

  newLabel(): number {
    return this.count++;
  }

  jump(label: number): void {
    this.emit({ kind: "jump", label });
  }

  /** The statements that `run` comes to, apart from the others. What it learns of variables ends with it. */
  nested(run: () => void): Statement[] {
    const { statements: outer, refinements } = this;
    const inner: Statement[] = (this.statements = []);
    try {
      this.attempt(run);
    } finally {
      this.statements = outer;
      this.refinements = refinements;
    }
    return inner;
  }

  /** Runs `run`, which may come to a dead end. */
  attempt<T>(run: () => T): T | undefined {
    try {
      return run();
    } catch (error) {
      if (error !== DEAD_END) throw error;
      this.stop("unreachable()");
      return undefined;
    }
  }

  deadEnd(): never {
    throw DEAD_END;
  }

  /** A value that has no type is one that never comes, as from a function that always throws. */
  value(type: Type, code: string): Value {
    if (type.size > 0) return { type, code };
    this.emit(code);
    return this.deadEnd();
  }

  /** Stops the build with an error, at the game's own line if this is the library's. */
  refuse(advice: Advice, node = this.at): never {
    let blamed = node;
    for (
      let user: Procedure | undefined = this.procedure;
      user && !(blamed && this.checked.isGame(blamed));
      user = user.creator
    )
      blamed = user.site ?? blamed;
    if (this.world.isWriting && blamed && !this.world.errors.has(blamed)) this.world.errors.set(blamed, advice);
    return this.deadEnd();
  }

  /** A new local. One with no name is the compiler's own, and a debugger does not show it. */
  local(rep: Rep, name = ""): string {
    const local = this.newName(name);
    this.locals.set(local, rep.type);
    return local;
  }

  parameter(rep: Rep, name = ""): string {
    const local = this.newName(name);
    this.parameters.set(local, rep.type);
    return local;
  }

  /** Works a value out now, so that it can be used later or more than once. */
  hold(value: Value): Value {
    if (value.isStable) return value;
    const { node, form, isSpread, isStock, isNewGenerator, shows } = value;
    if (value.formula) return { ...value.formula.over((operand) => this.hold(operand)), node, form };
    if (value.effect) {
      this.emit(value.effect);
      return UNDEFINED_VALUE;
    }
    const code = this.local(this.layout.of(value.type));
    this.emit(`${code} = ${value.code}`);
    return { type: value.type, code, isStable: true, node, form, isSpread, isStock, isNewGenerator, shows };
  }

  /** The same, but as one number even if that loses a quotient's fraction. */
  settle(value: Value): Value {
    return this.hold({ ...value, formula: undefined });
  }

  discard(value: Value): void {
    if (value.isStable) return;
    // In a bare statement, asc would take an operator's left operand to be unwanted too.
    if (!value.effect && every(value.type, isPrimitive)) this.settle(value);
    else this.emit(value.effect ?? value.code);
  }

  /** Adds a value to those of one operation. If it needs statements, the earlier ones are worked out before them. */
  inOrder(earlier: Value[], lower: () => Value): Value {
    let value: Value | undefined;
    const statements = this.nested(() => (value = lower()));
    if (statements.length > 0) earlier.forEach((each, index) => (earlier[index] = this.hold(each)));
    this.append(statements);
    if (!value) this.deadEnd();
    earlier.push(value);
    return value;
  }

  /** `name(parameters): result { ... }` */
  text(name: string, result: string | undefined, statements = this.statements): string {
    if (!this.world.isWriting) return "";
    const parameters = [...this.parameters].map(([parameter, type]) => `${parameter}: ${type}`).join(", ");
    // asc cannot see that every way out of a labelled block returns.
    const end = result && result !== "void" ? `unreachable();\nreturn ${zeroOf(result)};\n` : "";
    return `${name}(${parameters})${result ? `: ${result}` : ""} {\n${this.declarations()}${print(statements)}\n${end}}`;
  }

  declarations(): string {
    return [...this.locals].map(([name, type]) => `let ${name}: ${type} = ${zeroOf(type)};\n`).join("");
  }

  private newName(name: string): string {
    return `${name && identifierFor(name)}$${this.count++}`;
  }
}
