import { List } from "./list";

const ROM_START: usize = 0x08000000;
const RECENT_COUNT = 64;

/** One of the game's texts. */
@unmanaged
export class Phrase {
  readonly hash!: u32;
  readonly text!: string;
  readonly context!: string | null;
  /** In rows, with a text for each language: first the plain translations, and then each form of a plural. */
  readonly translations!: List<string | null>;
}

/** A text in ROM never moves, so it is known again by its address. Each of these is followed by its `Phrase`. */
class Recent {
  @lazy static readonly pairs: StaticArray<usize> = new StaticArray<usize>(RECENT_COUNT * 2);
}

/** The translations of a game's texts. */
@unmanaged
export class Phrasebook {
  private readonly languageCount!: i32;
  /** 1 if the language of the game's own texts changes none of them, and otherwise 0. */
  private readonly firstTranslated!: i32;
  /** In the order of their hashes. */
  private readonly phrases!: List<Phrase>;

  /** Null for a text that this language does not translate. */
  translate(text: string, context: string | null, language: i32, row: i32): string | null {
    if (language < this.firstTranslated) return null;
    const phrase = this.recall(text, context !== null && context.length > 0 ? context : null);
    const index = row * this.languageCount + language;
    return phrase !== null && index < phrase.translations.length ? phrase.translations[index] : null;
  }

  private recall(text: string, context: string | null): Phrase | null {
    const address = changetype<usize>(text);
    if (address < ROM_START || context !== null) return this.search(text, context);
    const pairs = Recent.pairs;
    const at = <i32>((<u32>address * 0x9e3779b1) >> 26) * 2;
    if (unchecked(pairs[at]) != address) {
      unchecked((pairs[at + 1] = changetype<usize>(this.search(text, null))));
      unchecked((pairs[at] = address));
    }
    return changetype<Phrase | null>(unchecked(pairs[at + 1]));
  }

  private search(text: string, context: string | null): Phrase | null {
    let hash: u32 = 0;
    const start = changetype<usize>(text);
    for (let at = start; at < start + <usize>text.length * 2; at += 2) hash = hash * 31 + load<u16>(at);
    const phrases = this.phrases;
    let low = 0;
    for (let high = phrases.length; low < high;) {
      const middle = (low + high) >> 1;
      if (phrases[middle].hash < hash) low = middle + 1;
      else high = middle;
    }
    for (; low < phrases.length && phrases[low].hash == hash; low++) {
      if (phrases[low].text == text && phrases[low].context == context) return phrases[low];
    }
    return null;
  }
}
