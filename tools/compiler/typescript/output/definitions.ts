// The top-level declarations of the generated code. Each is written only if something that is written names it.
import type ts from "typescript";
import type { Procedure } from "../procedure.ts";

/** Generated names end in `$g` and a number. A string in the code has its dollar signs escaped. */
export const GENERATED_NAME = /[\p{ID_Continue}]+\$g\d+/gu;
/** Stands for a shared definition's own name in its text. */
export const SELF = "$self";

/** In the order in which they must come. */
const SECTIONS = ["import", "global", "class", "function"] as const;

export interface Definition {
  section: (typeof SECTIONS)[number];
  /** What profiles, debuggers and messages call it, as asc would name it. */
  title?: string;
  write(name: string): string;
  /** What a global stands for. */
  declaration?: ts.Node;
  /** Functions with the same key become one if their code comes out the same. */
  mergeKey?: () => unknown;
}

export function identifierFor(text: string): string {
  return text.replaceAll(/[^\p{ID_Continue}]/gu, "_").replace(/^(?!\p{ID_Start}|_)/u, "_");
}

export class Definitions {
  /** The text of each that asc has been given. The top-level code has no name. */
  written = new Map<string, string>();

  private readonly all = new Map<string, Definition>();
  private readonly byText = new Map<string, string>();
  private readonly merged = new Map<string, string>();
  private readonly sources = new Map<string, Set<Procedure>>();
  private current = "";

  add(stem: string, definition: Definition): string {
    const name = `${identifierFor(stem)}$g${this.all.size}`;
    this.all.set(name, definition);
    return name;
  }

  /** One definition for everything that asks for this text. */
  shared(stem: string, section: Definition["section"], text: string, title = stem): string {
    let name = this.byText.get(text);
    if (!name) {
      name = this.add(stem, {
        section,
        title,
        write: (own) => text.replaceAll(SELF, () => own),
        mergeKey: () => section === "function" && stem,
      });
      this.byText.set(text, name);
    }
    return name;
  }

  titleOf(name: string): string | undefined {
    return this.all.get(name)?.title;
  }

  /** By generated name. */
  titles(): Map<string, string | undefined> {
    return new Map([...this.all].map(([name, { title }]) => [name, title]));
  }

  has(name: string): boolean {
    return this.all.has(name);
  }

  names(): string[] {
    return [...this.all.keys()];
  }

  sectionOf(name: string): Definition["section"] | undefined {
    return this.all.get(name)?.section;
  }

  declarationOf(name: string): ts.Node | undefined {
    return this.all.get(name)?.declaration;
  }

  /** Notes that the definition which is being written has code from a procedure. */
  noteSource(procedure: Procedure): void {
    this.sources.set(this.current, (this.sources.get(this.current) ?? new Set<Procedure>()).add(procedure));
  }

  /** Its own comes first. */
  sourcesOf(name: string): ReadonlySet<Procedure> | undefined {
    return this.sources.get(name);
  }

  /** Another name with the same title. */
  addAlias(name: string): string {
    return this.add(name.replace(/\$g\d+$/, ""), this.all.get(name)!);
  }

  /** The name that stands for all that came out like this one. */
  mergedInto(name: string): string {
    return this.merged.has(name) ? this.mergedInto(this.merged.get(name)!) : name;
  }

  /** All that this name stands for. */
  copiesOf(name: string): string[] {
    return name ? [name, ...[...this.merged.keys()].filter((other) => this.mergedInto(other) === name)] : [];
  }

  /** What one comes to now, with the names that merging left. */
  textOf(name: string): string {
    return this.writeOne(name).replaceAll(GENERATED_NAME, (other) => this.mergedInto(other));
  }

  inOrder(texts: ReadonlyMap<string, string>): [name: string, text: string][] {
    return SECTIONS.flatMap((section) => [...texts].filter(([name]) => this.sectionOf(name) === section));
  }

  /** The text of all that `start` needs, followed by `start`. */
  write(start: string): string {
    const texts = (this.written = new Map([["", start]]));
    this.merged.clear();
    for (const text of texts.values()) {
      for (const [name] of text.matchAll(GENERATED_NAME)) {
        if (!texts.has(name) && this.all.has(name)) texts.set(name, this.writeOne(name));
      }
    }
    while (this.merge(texts));
    return [...this.inOrder(texts).map(([, text]) => text), texts.get("")].join("\n");
  }

  private writeOne(name: string): string {
    this.current = name;
    return this.all.get(name)!.write(name);
  }

  /** Each call of a generic function has its own copy, and most come out alike. Says whether any did. */
  private merge(texts: Map<string, string>): boolean {
    const firsts = new Map<unknown, Map<string, string>>();
    const renamed = new Map<string, string>();
    for (const [name, text] of texts) {
      const key = this.all.get(name)?.mergeKey?.();
      if (!key) continue;
      const byText = firsts.get(key) ?? new Map<string, string>();
      firsts.set(key, byText);
      const general = text.replaceAll(GENERATED_NAME, (other) => (other === name ? SELF : other));
      if (byText.has(general)) renamed.set(name, byText.get(general)!);
      else byText.set(general, name);
    }
    if (renamed.size === 0) return false;
    for (const [name, into] of renamed) {
      texts.delete(name);
      this.merged.set(name, into);
    }
    for (const [name, text] of texts)
      texts.set(
        name,
        text.replaceAll(GENERATED_NAME, (other) => renamed.get(other) ?? other),
      );
    return true;
  }
}
