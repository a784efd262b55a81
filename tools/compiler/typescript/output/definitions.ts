// The top-level declarations of the generated code. Each is written only if something that is written names it.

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
  /** Functions with the same key become one if their code comes out the same. */
  mergeKey?: () => unknown;
}

export function identifierFor(text: string): string {
  return text.replaceAll(/[^\p{ID_Continue}]/gu, "_").replace(/^(?!\p{ID_Start}|_)/u, "_");
}

export class Definitions {
  private readonly all = new Map<string, Definition>();
  private readonly byText = new Map<string, string>();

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

  /** The text of all that `start` needs, followed by `start`. */
  write(start: string): string {
    const texts = new Map([["", start]]);
    for (const text of texts.values()) {
      for (const [name] of text.matchAll(GENERATED_NAME)) {
        if (!texts.has(name) && this.all.has(name)) texts.set(name, this.all.get(name)!.write(name));
      }
    }
    while (this.merge(texts));
    const sections = SECTIONS.flatMap((section) =>
      [...texts].filter(([name]) => this.all.get(name)?.section === section),
    );
    return [...sections.map(([, text]) => text), texts.get("")].join("\n");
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
    for (const name of renamed.keys()) texts.delete(name);
    for (const [name, text] of texts)
      texts.set(
        name,
        text.replaceAll(GENERATED_NAME, (other) => renamed.get(other) ?? other),
      );
    return true;
  }
}
