import { crash } from "../hardware/runtime";
import { Bytes } from "./bytes";
import { hashOfName } from "./checksum";
import { noteName } from "./storage/ownership";
import { FORMAT, Record } from "./storage/record";
import { Slot, largestSave } from "./storage/slot";
import { bitsOf } from "./values/actions";
import { upgradeFormat1 } from "./values/format-1";
import { Loader } from "./values/loader";
import { SavedType, savedType } from "./values/types";
import { Writer } from "./values/writer";

const SLOTS: u32 = 256;

/** What a slot holds. */
export enum SaveStatus {
  /** Nothing has been saved there, or it has been erased. */
  None,
  Saved,
  /** The last save is damaged, and the one before it loads. */
  Recovered,
  /** Nothing loads. A new save may take its place. */
  Damaged,
  /** A later version of the game wrote it. It does not load, and only `erase` removes it. */
  Newer,
}

/** A save from an earlier version of the game. */
export class OldSave {
  /** That of the `SaveFile` that wrote it. */
  readonly version: i32;
  private readonly data: Bytes;
  private readonly format: i32;
  private readonly misfits: string[];

  /** @internal */
  constructor(record: Record, misfits: string[]) {
    const data = record.read();
    this.version = <i32>data.readNumber();
    this.data = data;
    this.format = record.format;
    this.misfits = misfits;
  }

  /**
   * Reads it as any class, whose fields get the values that were stored under their names.
   * @restores
   */
  read<T>(): T {
    return changetype<T>(this.load(savedType<T>()));
  }

  private load(type: SavedType): usize {
    const data = this.data;
    data.at = 0;
    data.readNumber();
    return new Loader(this.format == 1 ? upgradeFormat1(data, type) : data, this.misfits).load(type);
  }
}

function statusOf(slot: Slot, version: i32): SaveStatus {
  const record = slot.current;
  // Format 1 erased a slot by writing an empty record.
  if (!record || record.length == 0) return slot.isDamaged ? SaveStatus.Damaged : SaveStatus.None;
  if (record.format > FORMAT || <i32>record.read(1).readNumber() > version) return SaveStatus.Newer;
  return slot.isDamaged ? SaveStatus.Recovered : SaveStatus.Saved;
}

function warnOf(misfits: string[]): void {
  for (let index = 0; index < misfits.length; index++) {
    console.warn(`The save has no value that fits the field "${misfits[index]}"`);
  }
}

/**
 * Keeps objects of a class on the cartridge. If the power fails during a write, the old save or the new one loads.
 * @restores
 */
export class SaveFile<T> {
  private readonly name: u32;
  private lackedRoom: boolean = false;
  private lastMisfits: string[] = [];

  /**
   * `game` is the file's name, which tells it from this game's other files and from other games', so it must never
   * change. `migrate` is given each save with a lower `version`. Without it, such a save loads as any other does.
   */
  constructor(
    game: string,
    private readonly version: i32 = 1,
    private readonly migrate: ((old: OldSave) => T) | null = null,
  ) {
    const name = hashOfName(game);
    this.name = name;
    noteName(name);
  }

  /** Whether the last `save` failed for lack of room. */
  get full(): boolean {
    return this.lackedRoom;
  }

  /** The fields for which the last `load` had no value that fits, because their types have changed since it was saved. */
  get misfits(): string[] {
    return this.lastMisfits;
  }

  status(slot: i32 = 0): SaveStatus {
    return statusOf(this.open(slot), this.version);
  }

  /** Null if there is no save that this version of the game can load. `status` tells why. */
  load(slot: i32 = 0): T | null {
    const found = this.open(slot);
    const status = statusOf(found, this.version);
    const misfits: string[] = [];
    this.lastMisfits = misfits;
    if (status != SaveStatus.Saved && status != SaveStatus.Recovered) return null;
    const stored = new OldSave(found.current!, misfits);
    const migrate = this.migrate;
    const object = migrate && stored.version < this.version ? migrate(stored) : stored.read<T>();
    warnOf(misfits);
    return object;
  }

  /**
   * False if the chip is missing, worn out or `full`, or the slot holds a `Newer` save. The old save then stays as it
   * was. The game stands still until it is written, but sound plays on.
   */
  save(object: T, slot: i32 = 0): boolean {
    const found = this.open(slot);
    this.lackedRoom = false;
    if (statusOf(found, this.version) == SaveStatus.Newer) return false;
    const data = new Bytes(64);
    data.writeNumber(<u32>this.version);
    const fits = new Writer(data, largestSave()).write(savedType<T>(), bitsOf<T>(object));
    if (fits && found.write(data)) return true;
    this.lackedRoom = !fits || found.lackedRoom;
    return false;
  }

  /** Empties a slot, whatever it holds and however full the chip is. False only if the chip is worn out. */
  erase(slot: i32 = 0): boolean {
    this.lackedRoom = false;
    return this.open(slot).erase();
  }

  private open(slot: i32): Slot {
    if (<u32>slot >= SLOTS) crash("There is no save slot %d: they go from 0 to %d", slot, SLOTS - 1, 0);
    return new Slot(this.name, slot);
  }
}
