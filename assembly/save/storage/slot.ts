// Decides which blocks a write may use, so that it never touches a good save of this game's.
import { Bytes } from "../bytes";
import { saveChip } from "./chip";
import { isThisGames, ownerFor } from "./ownership";
import { Headers, Record, blocksFor, capacityOf } from "./record";

/** What a block holds. A write takes them in this order. */
const enum Use {
  Nothing,
  /** A slot's last record, which is damaged or says that the slot was erased. */
  NoSave,
  OtherGame,
  ThisGame,
}

/** The largest save, which leaves room for its own next version. */
export function largestSave(): i32 {
  return capacityOf(saveChip().blocks / 2);
}

/** One slot of one file, on the chip as it was when this was made. */
export class Slot {
  /** Its newest whole record. */
  readonly current: Record | null;
  /** Whether something was written after that, and has been damaged since. */
  readonly isDamaged: boolean;
  lackedRoom: boolean = false;

  private readonly headers: Headers = new Headers();
  private readonly records: Record[] = [];
  private readonly own: Record[] = [];

  constructor(
    private readonly name: u32,
    private readonly slot: i32,
  ) {
    const own = this.own;
    for (let block = 0; block < saveChip().blocks; block++) {
      const record = Record.at(block, this.headers);
      if (!record) continue;
      this.records.push(record);
      if (record.slot == slot && record.belongsTo(name)) own.push(record);
    }
    const current = newestWhole(own);
    let isDamaged = false;
    for (let index = 0; index < own.length; index++) {
      if (!current || own[index].isNewerThan(current)) isDamaged = true;
    }
    this.current = current;
    this.isDamaged = isDamaged;
  }

  /** Says whether it reads back. */
  write(data: Bytes): boolean {
    const blocks = this.findRoom(blocksFor(data.length));
    this.lackedRoom = !blocks;
    if (!blocks) return false;
    const current = this.current;
    const record = new Record();
    record.name = this.name;
    record.slot = this.slot;
    record.owner = ownerFor(this.name);
    record.sequence = current && current.format > 1 ? current.sequence : 0;
    record.seal(data, this.headers);
    // The damaged records would otherwise seem newer than this one.
    if (this.isDamaged) this.destroyAllBut(current);
    record.write(data, blocks);

    const written = Record.at(blocks[blocks.length - 1], new Headers());
    if (written && written.checksum == record.checksum && written.isWhole) return true;
    if (written && written.checksum == record.checksum) written.destroy();
    return false;
  }

  /** Needs no room. The newest record goes last, so that a power cut cannot bring back an older one. */
  erase(): boolean {
    const current = this.current;
    this.destroyAllBut(current);
    if (current) current.destroy();
    return new Slot(this.name, this.slot).own.length == 0;
  }

  private destroyAllBut(kept: Record | null): void {
    for (let index = 0; index < this.own.length; index++) if (this.own[index] != kept) this.own[index].destroy();
  }

  /** Null if that many blocks are not to be had, or would leave one of the game's saves no room to be written again. */
  private findRoom(needed: i32): i32[] | null {
    const count = saveChip().blocks;
    const current = this.current;
    const uses = new StaticArray<Use>(count);
    const last = this.lastRecords();
    let others = 0;
    let largest = needed;
    for (let index = 0; index < last.length; index++) {
      const record = last[index];
      const use = useOf(record);
      for (let part = 0; part < record.blocks.length; part++) uses[record.blocks[part]] = use;
      if (use != Use.ThisGame || record == current) continue;
      others += record.blocks.length;
      largest = max(largest, record.blocks.length);
    }
    const grows = !current || current.length == 0 || needed > current.blocks.length;
    if (grows && others + needed + largest > count) return null;

    // Each slot's records go round the chip, which spreads the wear.
    const free: i32[] = [];
    const start = current ? current.blocks[0] + 1 : 0;
    for (let step = 0; step < count; step++) {
      if (uses[(start + step) % count] == Use.Nothing) free.push((start + step) % count);
    }
    for (let use = Use.NoSave; use < Use.ThisGame; use++) {
      for (let index = 0; index < last.length; index++) {
        const blocks = last[index].blocks;
        if (uses[blocks[0]] == use) for (let part = 0; part < blocks.length; part++) free.push(blocks[part]);
      }
    }
    return free.length < needed ? null : free.slice(0, needed);
  }

  /** For each slot of each file, the record that would be loaded, or failing that a damaged one. */
  private lastRecords(): Record[] {
    const last: Record[] = [];
    const isSeen = new StaticArray<boolean>(this.records.length);
    for (let first = 0; first < this.records.length; first++) {
      if (isSeen[first]) continue;
      const record = this.records[first];
      const sameSlot: Record[] = [];
      for (let index = first; index < this.records.length; index++) {
        if (isSeen[index] || !this.records[index].sharesSlotWith(record)) continue;
        isSeen[index] = true;
        sameSlot.push(this.records[index]);
      }
      const whole = newestWhole(sameSlot);
      last.push(whole ? whole : record);
    }
    return last;
  }
}

function useOf(record: Record): Use {
  if (!record.isWhole || record.length == 0) return Use.NoSave;
  return isThisGames(record) ? Use.ThisGame : Use.OtherGame;
}

/** Reads no more of them than it must. */
function newestWhole(records: Record[]): Record | null {
  const isTried = new StaticArray<boolean>(records.length);
  for (let tries = 0; tries < records.length; tries++) {
    let best = isTried.indexOf(false);
    for (let index = best; index < records.length; index++) {
      if (!isTried[index] && records[index].isNewerThan(records[best])) best = index;
    }
    if (records[best].isWhole) return records[best];
    isTried[best] = true;
  }
  return null;
}
