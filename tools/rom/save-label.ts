// A ROM that uses saves says whose they are, so that a web page can find them whatever the game is called.
import { digest } from "../system/fingerprint.ts";

const MARK = "CARTWRIGHT SAVES ";
const NO_ID = "-".repeat(16);

export interface SaveLabel {
  /** From `id` in cartwright.json. */
  id?: string;
  /** The names of its `SaveFile`s, as far as the compiler knows them. */
  files: string[];
}

export function shortId(id: string): string {
  return digest(Buffer.from(id)).slice(0, NO_ID.length);
}

/** The names are in hexadecimal, lest a flash cart take one for a save chip's ID. */
export function labelBytes(files: Iterable<string>): Uint8Array {
  const names = [...files].sort().map((name) => ` ${Buffer.from(name, "utf16le").toString("hex")}`);
  return Buffer.from(`${MARK}${NO_ID}${names.join("")}\0`);
}

export function writeGameId(image: Uint8Array, id: string): void {
  const at = Buffer.from(image.buffer, image.byteOffset, image.length).indexOf(MARK + NO_ID);
  if (at >= 0) image.set(Buffer.from(shortId(id)), at + MARK.length);
}

export function readSaveLabel(rom: Buffer): SaveLabel | undefined {
  const at = rom.indexOf(MARK);
  if (at < 0) return undefined;
  const [id, ...names] = rom.toString("latin1", at + MARK.length, rom.indexOf(0, at)).split(" ");
  return {
    id: id === NO_ID ? undefined : id,
    files: names.map((name) => Buffer.from(name, "hex").toString("utf16le")),
  };
}
