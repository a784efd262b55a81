import type { ValueType } from "../models/value.ts";
import { toIdentifier, unionOfTexts } from "../module/identifiers.ts";

/**
 * A place whose texts are mostly names that the game looks things up by gets just those texts as its type. The checker
 * then finds one that names nothing, and only the assets that are named come into the ROM.
 */
export class TextTypes {
  private readonly names: ReadonlySet<string>;
  private readonly texts = new Map<ValueType, Set<string>>();

  constructor(names: ReadonlySet<string>) {
    this.names = names;
  }

  /** Returns the text. */
  note(place: ValueType, text: string): string {
    if (this.names.size > 0) this.texts.set(place, (this.texts.get(place) ?? new Set<string>()).add(text));
    return text;
  }

  /** Once all of the place's texts have been noted. */
  typeOf(place: ValueType): string {
    const texts = [...(this.texts.get(place) ?? [])];
    const given = texts.filter((text) => text !== "");
    // A name that is spelt as its file is, such as "big-slime", is then told from the right one by the checker.
    const isName = (text: string): boolean =>
      this.names.has(text) || (/^[\w-]+$/.test(text) && /[_-]/.test(text) && this.names.has(toIdentifier(text)));
    const nameCount = given.filter(isName).length;
    return nameCount > 0 && nameCount * 2 >= given.length ? unionOfTexts(texts.sort()) : "string";
  }
}
