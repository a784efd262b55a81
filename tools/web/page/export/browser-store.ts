import { type SaveStore, type WriteResult, fromBase64, toBase64 } from "../stored-save.ts";
import { holdsFormat1Save } from "./format-1.ts";

/** What tells a game from the others on its host, which on itch.io is all of them. */
export interface GameIdentity {
  /** Only this is sure to be the game's own, and to last. */
  id?: string;
  /** The ROM's file name and title. */
  name: string;
  /** The names of its `SaveFile`s. */
  files: string[];
}

interface Entry extends GameIdentity {
  time: number;
  chip: string;
}

const PREFIX = "cartwright-save-2:";
/** Followed by a game's name. The value is the chip alone. */
const FORMAT_1_PREFIX = "cartwright-save:";

function itemsUnder(prefix: string): [string, string][] {
  const items = Object.entries(localStorage) as [string, string][];
  return items.filter(([key]) => key.startsWith(prefix)).map(([key, value]) => [key.slice(prefix.length), value]);
}

/** Other pages share the storage, so an item may be anything. */
function parsed<T>(parse: () => T): T[] {
  try {
    return [parse()];
  } catch {
    return [];
  }
}

/** Whether an entry may be from an earlier upload of the game, which has been renamed since, or has gained or lost a file. */
function isForerunner({ id, name, files }: Entry, game: GameIdentity): boolean {
  const [fewer, more] = [files, game.files].sort((first, second) => first.length - second.length);
  if (id || !fewer.every((file) => more.includes(file))) return false;
  return name === game.name || (!game.id && fewer.length > 0);
}

/** Keeps a save in `localStorage`, which unlike IndexedDB can still be written as the page closes. */
export class BrowserStore implements SaveStore {
  private readonly key: string;
  /** The item as this tab last read or wrote it. */
  private known: string | null = null;

  constructor(private readonly game: GameIdentity) {
    this.key = PREFIX + (game.id ?? JSON.stringify([game.name, ...game.files]));
  }

  async read(): Promise<Uint8Array | undefined> {
    return parsed(() => {
      this.known = localStorage.getItem(this.key);
      return this.known ? fromBase64((JSON.parse(this.known) as Entry).chip) : this.inherit();
    })[0];
  }

  async write(content: Uint8Array): Promise<WriteResult> {
    const item = JSON.stringify({ ...this.game, time: Date.now(), chip: toBase64(content) } satisfies Entry);
    try {
      if (localStorage.getItem(this.key) !== this.known) return "outdated";
      localStorage.setItem(this.key, item);
    } catch {
      return "refused";
    }
    this.known = item;
    return "stored";
  }

  async hasChanged(): Promise<boolean> {
    return parsed(() => localStorage.getItem(this.key) !== this.known)[0] ?? false;
  }

  /** A game with no save starts from a copy of its forerunner's, which stays, since that may be another game after all. */
  private inherit(): Uint8Array {
    const { game } = this;
    const entries = itemsUnder(PREFIX)
      .flatMap(([, item]) => parsed(() => JSON.parse(item) as Entry))
      .filter((entry) => parsed(() => isForerunner(entry, game))[0])
      .sort((first, second) => second.time - first.time)
      .flatMap(({ name, chip }) => parsed(() => ({ name, chip: fromBase64(chip) })));
    const format1 = itemsUnder(FORMAT_1_PREFIX).flatMap(([name, chip]) =>
      parsed(() => ({ name, chip: fromBase64(chip) })),
    );
    const proven = format1.filter(({ chip }) => game.files.some((file) => holdsFormat1Save(chip, file)));
    const isSameName = ({ name }: { name: string }): boolean => name === game.name;
    const choices = [
      entries.find(isSameName),
      proven.find(isSameName),
      entries.at(0),
      game.id ? undefined : proven.at(0),
      format1.find(isSameName),
    ];
    return choices.find(Boolean)?.chip ?? new Uint8Array();
  }
}
