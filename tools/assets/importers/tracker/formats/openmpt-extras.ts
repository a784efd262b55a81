// What OpenMPT adds to the XM and IT files that it saves.
import type { ModuleFile } from "./module-file.ts";

/** A plug-in's chunk is a name of four bytes and a size, and then at least this header. */
const PLUG_IN = { bytes: 128, flags: 8, name: 32, library: 64 };
const BYPASSED = 2;

export function warnOfOpenMptExtras(file: ModuleFile): void {
  if (openMptSetting(file, "..MT")) {
    file.warn(
      "OpenMPT's alternative and modern tempo modes cannot be played, so the song's speed will be wrong.",
      "Choose the classic tempo mode in Song Properties.",
    );
  }
  for (const name of plugInsOf(file)) {
    file.warn(
      `The plug-in ${JSON.stringify(name)} cannot be played on the console, and is left out.`,
      "Record its sound into the samples and remove it, or export the song as a recording.",
    );
  }
}

/** The first byte of a setting. They come at the end of the file, each a name of four bytes, a size and a value. */
export function openMptSetting(file: ModuleFile, name: string): number | undefined {
  const start = file.bytes.lastIndexOf("STPM");
  for (let at = start + 4; start >= 0 && at + 6 < file.bytes.length; at += 6 + file.u16(at + 4)) {
    if (file.text(at, 4) === name) return file.u8(at + 6);
  }
  return undefined;
}

/** Their place depends on the format and on which other extras there are, so they are found by their look. */
function plugInsOf(file: ModuleFile): string[] {
  const { bytes } = file;
  // After the size comes the kind, in four letters such as "PtsV" for VST.
  return [...bytes.toString("latin1").matchAll(/F[X12]\d\d.{4}[ -~]{4}/gs)].flatMap(({ index }) => {
    const [start, size] = [index + 8, file.u32(index + 4)];
    if (size < PLUG_IN.bytes || start + size > bytes.length || bytes[start + PLUG_IN.flags] & BYPASSED) return [];
    const textAt = (from: number, to: number): string =>
      bytes.toString("utf8", start + from, start + to).split("\0")[0];
    return textAt(PLUG_IN.library, PLUG_IN.bytes) || textAt(PLUG_IN.name, PLUG_IN.library) || file.text(index, 4);
  });
}
