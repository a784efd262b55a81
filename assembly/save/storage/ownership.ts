// Tells this game's records from those that another left on the cartridge.
import { addToCrc } from "../checksum";
import { Record } from "./record";

const CARTRIDGE_TITLE: usize = 0x080000a0;

/** The compiler supplies this: a count, then the hash of each text in the game that may be a `SaveFile`'s name. */
declare function writtenNames(): usize;
/** The compiler supplies this: whether a `SaveFile` is given a name that is not known until the game runs. */
declare function computesNames(): boolean;

const computedNames: u32[] = [];

function isWritten(name: u32): boolean {
  const names = writtenNames();
  for (let index = load<i32>(names); index > 0; index--) if (load<u32>(names + 4 * index) == name) return true;
  return false;
}

/** From 1 to 255, by the cartridge's title and code. */
function gameNumber(): u32 {
  let crc: u32 = 0xffffffff;
  for (let at = 0; at < 16; at += 4) crc = addToCrc(crc, load<u32>(CARTRIDGE_TITLE + at), 4);
  return max(1, crc >>> 24);
}

export function noteName(name: u32): void {
  if (computesNames() && !computedNames.includes(name)) computedNames.push(name);
}

/** A computed name may not have come up yet in a later run, so its records say whose they are. */
export function ownerFor(name: u32): u32 {
  return isWritten(name) ? 0 : gameNumber();
}

export function isThisGames(record: Record): boolean {
  if (isWritten(record.name)) return true;
  return computesNames() && (record.owner == gameNumber() || computedNames.indexOf(record.name) >= 0);
}
