// What the game's tones and a song on the Game Boy channels both use, and which of the two has each channel.
import { SOUND3CNT_L, SOUNDCNT_H, SOUNDCNT_L, SOUNDCNT_X, WAVE_RAM } from "../../hardware/io/sound";
import { read32, write32 } from "../../hardware/memory";

export const CHANNEL_COUNT = 4;
/** The first channel's bits for each side. */
export const RIGHT = 0x0100;
export const LEFT = 0x1000;
export const NO_SWEEP = 0x08;

const BOTH_SIDES_LOUDEST = 0x0077;
/** Tones at full volume, and the mixer's two sides as it sets them, so that it does not matter which starts first. */
const MIXING = 0x120e;
const OTHER_BANK = 0x40;
const WAVE_ENABLED = 0x80;
/** The hardware's codes for 0 to 4 quarters of full volume, a hex digit each from the right. */
const WAVE_VOLUMES = 0x14230;

/** The game borrows a channel for a tone and returns it, and then the interrupt gives it the song's note again. */
export enum Loan {
  None,
  Borrowed,
  Returned,
}
const loans = new StaticArray<u32>(CHANNEL_COUNT);

export function loanOf(index: i32): Loan {
  return read32(changetype<usize>(loans) + <usize>index * 4);
}

export function setLoan(index: i32, loan: Loan): void {
  write32(changetype<usize>(loans) + <usize>index * 4, loan);
}

/** The channels' registers cannot be written before this. */
export function switchOn(): void {
  SOUNDCNT_X.enabled.write(true);
  SOUNDCNT_H.all.write(MIXING);
}

/** Of the sides of channels in `mask`, lets those in `heard` sound. */
export function route(mask: i32, heard: i32): void {
  SOUNDCNT_L.all.write((SOUNDCNT_L.all.read() & ~mask) | heard | BOTH_SIDES_LOUDEST);
}

/** Stops the wave channel and gives it 16 bytes of levels. Only the bank that is not selected can be written. */
export function loadWave(levels: usize): void {
  SOUND3CNT_L.all.write(OTHER_BANK);
  for (let at = 0; at < 8; at++) WAVE_RAM(at).write(load<u16>(levels + <usize>at * 2));
  SOUND3CNT_L.all.write(WAVE_ENABLED);
}

export function waveVolume(quarters: i32): i32 {
  return WAVE_VOLUMES >> (4 * quarters);
}
