// Finds which of the generated declarations an edit changes, and writes those again.
import { requireForPatch } from "../../cannot-patch.ts";
import { type Definitions, GENERATED_NAME } from "../output/definitions.ts";
import { MEMBER, withoutMarks } from "../output/positions.ts";

/** What callers rely on: all of a function's first line but the names of its parameters. */
function headOf(text: string): string {
  return withoutMarks(text)
    .split(" {\n", 1)[0]
    .replaceAll(/[\p{ID_Continue}]*\$\d+(?=:)/gu, "");
}

function namesIn(text: string): string[] {
  return text.match(GENERATED_NAME) ?? [];
}

export class Rewriter {
  /** The names that asc knows some by. */
  private readonly aliases = new Map<string, string>();

  constructor(
    private readonly definitions: Definitions,
    private readonly onAlias: (name: string, alias: string) => void,
  ) {}

  /** The texts of those candidates that have changed, and of whatever is new or changes with them. */
  changes(candidates: Iterable<string>, mayWrite: (name: string) => boolean): Map<string, string> {
    const { definitions } = this;
    const texts = new Map<string, string>();
    const changed = new Map<string, string>();
    const queue = new Set(candidates);
    const isWritten = (name: string): boolean => definitions.written.has(definitions.mergedInto(name));
    for (const name of queue) if (!isWritten(name)) queue.delete(name);
    for (const name of queue) {
      if (!mayWrite(name)) continue;
      const own = definitions.mergedInto(name);
      const text = definitions.textOf(name);
      requireForPatch((texts.get(own) ?? text) === text, "copies of a generic function have come to differ");
      if (texts.has(own)) continue;
      texts.set(own, text);
      if (text === definitions.written.get(own)) continue;
      changed.set(own, text);
      for (const other of namesIn(text)) if (definitions.has(other) && !isWritten(other)) queue.add(other);
      if (!isWritten(own)) continue;
      const users = definitions.sectionOf(own) === "class" ? [] : this.usersOf(own);
      for (const other of [own, ...users]) for (const copy of definitions.copiesOf(other)) queue.add(copy);
    }
    return changed;
  }

  /** Accepts the changes, and gives the code that tells asc of them. A class has only the members that change. */
  accept(changed: Map<string, string>): string {
    const { definitions, aliases } = this;
    const { written } = definitions;
    // asc builds a global, an inlined function and a function's type into the code that names it.
    const isBuiltIn = (name: string, text: string): boolean =>
      definitions.sectionOf(name) === "global" ||
      (definitions.sectionOf(name) === "function" &&
        (headOf(text).includes("@inline") || headOf(text) !== headOf(written.get(name)!)));
    const renewed = new Set(
      [...changed].flatMap(([name, text]) => (written.has(name) && isBuiltIn(name, text) ? name : [])),
    );
    for (const name of renewed) {
      aliases.set(name, definitions.addAlias(name));
      this.onAlias(name, aliases.get(name)!);
      for (const user of this.usersOf(name)) {
        requireForPatch(user !== "", "an exported variable has changed");
        if (!changed.has(user)) changed.set(user, written.get(user)!);
        if (isBuiltIn(user, changed.get(user)!)) renewed.add(user);
      }
    }
    const parts = definitions.inOrder(changed).map(([name, text]) => {
      const isKnownClass = definitions.sectionOf(name) === "class" && written.has(name);
      return isKnownClass ? changedMembers(written.get(name)!, text, renewed) : text;
    });
    for (const [name, text] of changed) written.set(name, text);
    return parts.join("\n").replaceAll(GENERATED_NAME, (name) => aliases.get(name) ?? name);
  }

  private usersOf(name: string): string[] {
    const users: string[] = [];
    for (const [user, text] of this.definitions.written)
      if (user !== name && text.includes(name) && namesIn(text).includes(name)) users.push(user);
    return users;
  }
}

function changedMembers(before: string, after: string, renewed: ReadonlySet<string>): string {
  const [[oldFields, ...oldMembers], [fields, ...members]] = [before, after].map((text) => text.split(MEMBER));
  const isAlike =
    members.length === oldMembers.length && members.every((text, at) => headOf(text) === headOf(oldMembers[at]));
  requireForPatch(fields === oldFields && isAlike, "a class is laid out differently");
  const changed = members
    .slice(0, -1)
    .filter((text, at) => text !== oldMembers[at] || namesIn(text).some((name) => renewed.has(name)));
  return `${headOf(fields)} {\n${changed.join("\n")}\n}`;
}
