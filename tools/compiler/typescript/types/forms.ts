// What the source declares of a type. TypeScript's checker forgets which kind of number an annotation names, so
// annotations are read again for that. What cannot be read is `unknown`, and is then inferred from the values.
import type ts from "typescript";
import { type Storage, joinKinds, widened } from "./numbers.ts";
import type { Place } from "./place.ts";

/** What a type parameter stands for. */
export interface Binding {
  /** The values that are of that type. An alias's parameter has none. */
  places?: Place[];
  form?: Form;
}
export type Bindings = ReadonlyMap<ts.Node, Binding>;

export interface ClassForm {
  kind: "class";
  /** Absent for `Iterable` and the like, which any container fits. */
  declaration?: ts.ClassLikeDeclaration;
  args(): Form[];
}

export interface ObjectForm {
  kind: "object";
  id: string;
  property(name: string): Form | undefined;
  /** What an index signature gives. */
  index(): Form | undefined;
  /** The names that it spells out. */
  keys(): string[];
}

export interface FunctionForm {
  kind: "function";
  id: string;
  parameters(): Form[];
  result(): Form;
}

export type Form =
  | { kind: "number"; storage: Storage; literal?: number }
  | { kind: "string" | "boolean"; literal?: string | boolean }
  | { kind: "null" | "undefined" | "void" | "unknown" }
  | { kind: "union"; members: Form[] }
  | { kind: "tuple"; elements(): Form[] }
  | { kind: "parameter"; binding: Binding }
  | ClassForm
  | ObjectForm
  | FunctionForm;

export const UNKNOWN: Form = { kind: "unknown" };
export const NO_BINDINGS: Bindings = new Map();

export function numberForm(storage: Storage): Form {
  return { kind: "number", storage };
}

export function unionForm(members: Form[]): Form {
  return members.length === 1 ? members[0] : { kind: "union", members };
}

export function orUndefined(form: Form): Form {
  return unionForm([form, { kind: "undefined" }]);
}

/** The alternatives of a form, with type parameters replaced by what is declared of them. */
export function membersOf(form: Form | undefined): Form[] {
  if (!form) return [UNKNOWN];
  if (form.kind === "parameter") return membersOf(form.binding.form);
  return form.kind === "union" ? form.members.flatMap(membersOf) : [form];
}

/** What a form allows. */
export interface Summary {
  /** Anything, since some of it is unknown. */
  isOpen: boolean;
  number?: Storage;
  kinds: Set<Form["kind"]>;
  objects: Form[];
}

const summaries = new WeakMap<Form, Summary>();

export function summaryOf(form: Form = UNKNOWN): Summary {
  let summary = summaries.get(form);
  if (summary) return summary;
  const members = membersOf(form);
  const kinds = new Set(members.map(({ kind }) => (kind === "void" ? "undefined" : kind)));
  const numbers = [...new Set(members.flatMap((member) => (member.kind === "number" ? [member.storage] : [])))];
  const isOpen = kinds.has("unknown") || members.length === 0;
  const number = isOpen ? undefined : numbers.length > 1 ? joinKinds(numbers.map(widened)) : numbers[0];
  const objects = members.filter(({ kind }) => /^(class|object|tuple|function)$/.test(kind));
  summaries.set(form, (summary = { isOpen, number, kinds, objects }));
  return summary;
}

/** The form, unless it says nothing. */
export function ifKnown(form: Form | undefined): Form | undefined {
  const { kinds, isOpen } = summaryOf(form);
  return isOpen && kinds.size <= 1 ? undefined : form;
}

export function isVoid(form: Form | undefined): boolean {
  const members = membersOf(form);
  return members.length === 1 && members[0].kind === "void";
}

/** What all the alternatives that have something to say agree on. */
function agreed(forms: (Form | undefined)[]): Form | undefined {
  const found = forms.filter((form) => form !== undefined);
  const numbers = new Set(found.map((form) => summaryOf(form).number).filter(Boolean));
  return found.length > 0 && numbers.size <= 1 ? unionForm(found) : undefined;
}

export function propertyForm(form: Form | undefined, name: string): Form | undefined {
  const { objects } = summaryOf(form);
  return agreed(
    objects.map((member) => {
      if (member.kind === "tuple") return member.elements()[Number(name)];
      return member.kind === "object" ? (member.property(name) ?? member.index()) : undefined;
    }),
  );
}

/** Of an array's element, or of what any key gives. */
export function elementForm(form: Form | undefined): Form | undefined {
  return agreed(
    summaryOf(form).objects.map((member) => {
      if (member.kind === "class") return member.args().length === 1 ? member.args()[0] : undefined;
      return member.kind === "object" ? member.index() : undefined;
    }),
  );
}

/** The one alternative of this kind, if there is just one. */
export function soleMember<K extends Form["kind"]>(
  form: Form | undefined,
  kind: K,
  test: (member: Form & { kind: K }) => boolean = () => true,
): (Form & { kind: K }) | undefined {
  const members = summaryOf(form).objects.filter((member): member is Form & { kind: K } => member.kind === kind);
  const found = members.filter(test);
  return found.length === 1 ? found[0] : undefined;
}

/** The type arguments that a form gives a container of this class. */
export function argumentsFor(form: Form | undefined, declaration: ts.Node): Form[] {
  const fits = (member: ClassForm): boolean => !member.declaration || member.declaration === declaration;
  return soleMember(form, "class", fits)?.args() ?? [];
}

const nodeIds = new WeakMap<object, number>();
let nodeCount = 0;

export function idOf(node: object): number {
  if (!nodeIds.has(node)) nodeIds.set(node, nodeCount++);
  return nodeIds.get(node)!;
}

/** A text that is the same for forms that mean the same. */
export function describeForm(form: Form | undefined, depth = 4): string {
  if (!form || depth === 0) return "?";
  const list = (forms: Form[]): string => forms.map((each) => describeForm(each, depth - 1)).join();
  switch (form.kind) {
    case "number":
      return form.storage;
    case "union":
      return `(${form.members.map((member) => describeForm(member, depth)).join("|")})`;
    case "tuple":
      return `[${list(form.elements())}]`;
    case "class":
      return `${form.declaration ? idOf(form.declaration) : "any"}<${list(form.args())}>`;
    case "parameter":
      return `T${form.binding.places?.map(({ id }) => id).join("+") ?? ""}:${describeForm(form.binding.form, depth - 1)}`;
    case "object":
    case "function":
      return form.id;
    default:
      return form.kind;
  }
}

/** The kinds of number that a form names, directly or as elements. Empty if it names none. */
export function numbersNamed(form: Form | undefined, depth = 3): string {
  const { number, objects } = summaryOf(form);
  const inner = depth > 0 ? objects.flatMap((member) => (member.kind === "class" ? member.args() : [])) : [];
  const nested = inner.map((each) => numbersNamed(each, depth - 1));
  return (number ?? "") + (nested.some(Boolean) ? `<${nested.join()}>` : "");
}
