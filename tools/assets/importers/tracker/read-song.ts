import type { Diagnostic } from "../../../diagnostics/diagnostic.ts";
import type { Song } from "../../models/song.ts";
import type { AssetOptions } from "../../settings.ts";
import { USUAL_RATE } from "../../sound/rates.ts";
import type { Source } from "../importer.ts";
import { rememberDecoding } from "../remember.ts";
import { fullScaleGain, trimSilence } from "./audible.ts";
import { markBeats } from "./beats.ts";
import { ModuleFile } from "./formats/module-file.ts";
import { readModule } from "./formats/read-module.ts";
import { trackerLimits } from "./limits.ts";
import { perform } from "./playback/perform.ts";
import { assignVoices, limitPolyphony } from "./polyphony.ts";
import { toNotes } from "./sample-copies.ts";
import { isTone, toTones } from "./tones.ts";

export const trackerExtensions = [".mod", ".xm", ".s3m", ".it"];

const USUAL_ROWS_PER_BEAT = 4;

/** The song plays in tune at any rate. `sampleRate` only decides how much of its samples' treble is worth keeping. */
type SongOptions = Pick<AssetOptions, "sampleRate" | "rowsPerBeat" | "gameBoy">;

export function readSong(source: Source): Promise<Song> {
  const bytes = source.folder.bytes(source.file);
  const { sampleRate, rowsPerBeat, gameBoy } = source.options;
  const options = { sampleRate, rowsPerBeat, gameBoy };
  return rememberDecoding(source, bytes, [options], (report) => compileSong(bytes, source.file, report, options));
}

export function compileSong(
  bytes: Buffer,
  file: string,
  report: (diagnostic: Diagnostic) => void,
  { sampleRate = USUAL_RATE, rowsPerBeat, gameBoy = false }: SongOptions = {},
): Song {
  const module = readModule(new ModuleFile(bytes, file, report));
  const performance = perform(module, file, report);
  const { takes, tickSeconds, loopTick, restartTick } = performance;
  const { tones, gain: mostGain } = gameBoy
    ? toTones(takes.filter(isTone), tickSeconds, module.format, file, report)
    : { tones: [], gain: Infinity };
  const mixed = gameBoy ? takes.filter((take) => !isTone(take)) : takes;
  const gain = Math.min(fullScaleGain(mixed, tickSeconds), mostGain);
  const heard = limitPolyphony(trimSilence(mixed, gain), trackerLimits.voices - tones.length, file, report);
  if (heard.length === 0 && !tones.flat().some(Boolean)) {
    report({ severity: "warning", message: "The song plays no notes.", location: { file } });
  }
  const voices = assignVoices(toNotes(heard, tickSeconds, gain, sampleRate), loopTick, tickSeconds.length);
  const beats = markBeats(performance, rowsPerBeat ?? module.rowsPerBeat ?? USUAL_ROWS_PER_BEAT);
  return { tickSeconds, loopTick, restartTick, beats, voices, tones };
}
