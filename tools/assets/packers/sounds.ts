import { attemptEach } from "../attempt.ts";
import { checkLimit, limits } from "../limits.ts";
import type { NamedAsset } from "../models/asset.ts";
import type { Song } from "../models/song.ts";
import type { Sound } from "../models/sound.ts";
import { encodeAdpcm, encodePcm } from "../sound/encode.ts";
import { fitSound, toMono } from "../sound/fit.ts";
import { FRAMES_A_SECOND, samplesPerFrame, USUAL_RATE } from "../sound/rates.ts";
import type { PackContext, Packer } from "./packer.ts";
import { recordOf, type Field } from "./rom-writer.ts";
import { writeSong } from "./songs.ts";
import { writeRecordingTimeline, writeSongTimeline } from "./timelines.ts";

export const packSounds: Packer<"sounds"> = (assets, context) => {
  const constants = attemptEach(assets, context.report, (asset) => {
    const [fields] = soundRecords(asset, asset.model, false, context).records;
    context.rom.define(asset.path, fields);
    return { path: asset.path, type: "Sound", comment: `${asset.source}: ${lengthOf(asset.model)}.` };
  });
  return { imports: ["Sound"], classes: [], constants };
};

export const packMusic: Packer<"music"> = (assets, context) => {
  const constants = attemptEach(assets, context.report, (asset) => {
    const { path, source, model } = asset;
    const comment = "channels" in model ? defineRecording(asset, model, context) : defineSong(asset, model, context);
    return { path, type: "Music", comment: `${source}: ${comment}.` };
  });
  return { imports: ["Music"], classes: [], constants };
};

function defineRecording(asset: NamedAsset, sound: Sound, context: PackContext): string {
  const { records, length, rate } = soundRecords(asset, sound, asset.options.stereo ?? false, context);
  const [left, right = 0] = records.map((fields) => context.rom.add("sound", fields));
  const timeline = writeRecordingTimeline(context.rom, length, rate, asset.options);
  context.rom.define(asset.path, recordOf("Music", { channelCount: records.length, song: 0, left, right, timeline }));
  return lengthOf(sound);
}

function defineSong({ path, file }: NamedAsset, song: Song, { rom, features, cache }: PackContext): string {
  const count = song.voices.length;
  const parts = { song: writeSong(rom, song, file, cache), timeline: writeSongTimeline(rom, song) };
  rom.define(path, recordOf("Music", { channelCount: count, left: 0, right: 0, ...parts }));
  features.add("Songs");
  if (song.tones.length > 0) features.add("ToneSongs");
  return `${song.tones.length > 0 ? "the Game Boy channels and " : ""}${count} of the mixer's channels`;
}

/** The `Sound` of assembly/assets/sound.ts, for each side that is kept. */
function soundRecords(
  { file, options }: NamedAsset,
  sound: Sound,
  stereo: boolean,
  context: PackContext,
): { records: Field[][]; length: number; rate: number } {
  const { sampleRate = USUAL_RATE, adpcm = false } = options;
  const sides = stereo && sound.channels.length === 2 ? 2 : 1;
  const perFrame = samplesPerFrame(sampleRate);
  const rate = perFrame * FRAMES_A_SECOND;
  const size = Math.ceil((sides * sound.channels[0].length * rate) / sound.rate / (adpcm ? 2 : 1));
  const fix = `Shorten it, or ${adpcm ? "" : 'set "adpcm": true or '}lower its "sampleRate" in cartwright.json.`;
  checkLimit(`The size in bytes of ${lengthOf(sound)} of sound`, size, limits.cartridgeBytes, { file }, fix);

  const { encoded, length, loop } = context.cache.remember(["sound", sound, rate, sides, adpcm], () => {
    context.progress("Resampling", file);
    const fitted = fitSound({ ...sound, channels: sides === 2 ? sound.channels : [toMono(sound.channels)] }, rate);
    const encoded = fitted.channels.map((channel) => (adpcm ? encodeAdpcm : encodePcm)(channel, fitted.loop));
    return { encoded, length: fitted.channels[0].length, loop: fitted.loop };
  });
  if (adpcm) context.features.add("Adpcm");
  const timing = {
    length,
    loopEnd: loop.end,
    loopLength: loop.end - loop.start,
    speed: Math.round(perFrame * 0x10000),
  };
  const records = encoded.map((bytes) =>
    recordOf("Sound", { samples: context.rom.add("samples", [bytes]), ...timing, isAdpcm: adpcm }),
  );
  return { records, length, rate };
}

function lengthOf({ channels, rate }: Sound): string {
  return `${(channels[0].length / rate).toFixed(2)} s`;
}
