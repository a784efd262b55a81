import path from "node:path";
import { fail } from "../../../diagnostics/diagnostic.ts";
import type { Loop, Sound } from "../../models/sound.ts";
import type { Importer, Source } from "../importer.ts";
import { rememberDecoding } from "../remember.ts";
import { readSong, trackerExtensions } from "../tracker/read-song.ts";
import { readCompressed, type CompressedFormat } from "./compressed.ts";
import { EXPORT_AGAIN, soundLimits } from "./limits.ts";
import { readWav } from "./wav.ts";

const extensions = [".wav", ".ogg", ".mp3", ".flac"];

export const soundImporter: Importer<"sounds"> = {
  kind: "sounds",
  extensions,
  read: async (source) => [{ model: await readSound(source) }],
};

export const recordedMusicImporter: Importer<"music"> = {
  kind: "music",
  extensions,
  read: async (source) => [{ model: await readSound(source) }],
};

export const songImporter: Importer<"music"> = {
  kind: "music",
  extensions: trackerExtensions,
  read: async (source) => [{ model: await readSong(source) }],
};

async function readSound(source: Source): Promise<Sound> {
  const sound = await decode(source);
  if (sound.channels[0].length === 0) {
    fail("The sound has no samples.", { location: { file: source.file }, fix: EXPORT_AGAIN });
  }
  const model = { ...sound, loop: chooseLoop(sound, source) };
  // A model that lasts for many builds then has its samples hashed once.
  source.cache?.noteOrigin(model, [sound, model.loop]);
  return model;
}

/** Goes by the content, since sounds are often renamed instead of converted. */
function decode(source: Source): Sound | Promise<Sound> {
  const { file, folder, report } = source;
  const bytes = folder.bytes(file, soundLimits.fileBytes);
  const start = bytes.toString("latin1", 0, 64);
  const context = { location: { file }, fix: EXPORT_AGAIN };
  const readAs = (format: CompressedFormat): Promise<Sound> =>
    rememberDecoding(source, bytes, [format], (warn) => readCompressed(bytes, format, file, warn));
  if (/^(RIFF|RF64)[^]{4}WAVE/.test(start)) return readWav(bytes, file, report);
  if (/^OggS.*OpusHead/s.test(start)) fail("This Ogg file holds Opus, and only Vorbis and FLAC are read.", context);
  if (/^fLaC|^OggS.*FLAC/s.test(start)) return readAs("FLAC");
  if (start.startsWith("OggS")) return readAs("Ogg Vorbis");
  const extension = path.extname(file).toLowerCase();
  // Either may begin with an ID3 tag, and an MP3 with anything.
  if (start.startsWith("ID3") && extension === ".flac") return readAs("FLAC");
  if (/^ID3|^\xff[\xe0-\xff]/.test(start) || extension === ".mp3") return readAs("MP3");
  return fail("This is not a WAV, Ogg, MP3 or FLAC file.", context);
}

function chooseLoop({ channels, loop: own }: Sound, { file, options, report }: Source): Loop | undefined {
  const { length } = channels[0];
  const fits = ({ start, end }: Loop): boolean =>
    Number.isInteger(start) && Number.isInteger(end) && start >= 0 && start < end && end <= length;
  const misfit = ({ start, end }: Loop): string =>
    `from sample ${start} to ${end} is no part of the sound's ${length} samples`;
  const fix = 'Set "loop": [start, end] for it in cartwright.json, counting the samples of the file.';
  if (options.loop === false) return undefined;
  if (options.loop === true) return { start: 0, end: length };
  if (options.loop) {
    const loop = { start: options.loop[0], end: options.loop[1] };
    return fits(loop) ? loop : fail(`The loop ${misfit(loop)}.`, { location: { file }, fix });
  }
  if (!own) return undefined;
  // Programs disagree on whether the end is the last sample or the one after.
  const loop = own.end === length + 1 ? { ...own, end: length } : own;
  if (fits(loop)) return loop;
  report({ severity: "warning", message: `The file's loop ${misfit(loop)}, and is ignored.`, location: { file }, fix });
  return undefined;
}
