// Plays a song's last four tracks on the Game Boy channels, but for those that the game has borrowed for a tone.
// A track's sound is a square's duty plus 1 or the song's number for a wave, and its pitch is the hardware's own.
import { Song } from "../../assets/song";
import {
  SOUND1CNT_H,
  SOUND1CNT_L,
  SOUND1CNT_X,
  SOUND2CNT_H,
  SOUND2CNT_L,
  SOUND3CNT_H,
  SOUND3CNT_X,
  SOUND4CNT_H,
  SOUND4CNT_L,
} from "../../hardware/io/sound";
import {
  CHANNEL_COUNT,
  LEFT,
  Loan,
  NO_SWEEP,
  RIGHT,
  loadWave,
  loanOf,
  route,
  setLoan,
  switchOn,
  waveVolume,
} from "../tones/sharing";
import { PITCH, SOUND, Track } from "./track";

const WAVE = 2;
const NOISE = 3;
const RESTARTS = 0x8000;
const CENTER = 64;

/** The level, from 0 to 15, that each channel was last given. */
const levels = new StaticArray<u8>(CHANNEL_COUNT);
/** The sides that the song's notes sound on, as `route` takes them. */
let routes = 0;

/** Runs in the interrupt. `forced` are changes for every track, and `volume` is from 0 to 256. */
export function driveTones(song: Song, forced: u32, volume: i32): void {
  let owned = 0;
  for (let index = 0; index < CHANNEL_COUNT; index++) {
    const loan = loanOf(index);
    if (loan == Loan.Borrowed) continue;
    const sides = (LEFT | RIGHT) << index;
    owned |= sides;
    const track = Track.at(song.voiceCount + 1 + index);
    const changes = track.changes | forced | (loan == Loan.Returned ? SOUND : 0);
    if (!changes) continue;
    track.changes = 0;
    setLoan(index, Loan.None);
    const level = track.sound ? (<i32>track.volume * volume * 15 + 0x8000) >> 16 : 0;
    routes &= ~sides;
    if (level > 0) {
      routes |= ((<i32>track.balance <= CENTER ? LEFT : 0) | (<i32>track.balance >= CENTER ? RIGHT : 0)) << index;
      sound(index, song, track, changes, level);
    }
    unchecked((levels[index] = <u8>level));
  }
  // This is done in every frame, as the game may have been interrupted half way through its own routing.
  route(owned, routes & owned);
}

/** The song must not be ticking. */
export function silenceTones(): void {
  switchOn();
  routes = 0;
  for (let index = 0; index < CHANNEL_COUNT; index++) {
    if (loanOf(index) != Loan.Borrowed) route((LEFT | RIGHT) << index, 0);
  }
}

function sound(index: i32, song: Song, track: Track, changes: u32, level: i32): void {
  const before = <i32>unchecked(levels[index]);
  const starts = (changes & SOUND) != 0 || before == 0;
  if (index == WAVE) {
    if (starts) loadWave(changetype<usize>(song.sound(track.sound)));
    SOUND3CNT_H.write(waveVolume((level + 2) >> 2));
    SOUND3CNT_X.write(track.pitch, starts);
    return;
  }
  // These take up a new volume only as they start.
  const restarts = starts || level != before;
  if (!restarts && !(changes & PITCH)) return;
  if (index == NOISE) {
    if (restarts) SOUND4CNT_L.write(level);
    SOUND4CNT_H.all.write(track.pitch | (restarts ? RESTARTS : 0));
    return;
  }
  if (starts && index == 0) SOUND1CNT_L.all.write(NO_SWEEP);
  if (restarts) (index == 0 ? SOUND1CNT_H : SOUND2CNT_L).write(level, 0, false, track.sound - 1);
  (index == 0 ? SOUND1CNT_X : SOUND2CNT_H).write(track.pitch, restarts);
}
