const SIGNATURES: readonly [RegExp, string][] = [
  [/^.PNG\r\n.\n/s, "a PNG"],
  [/^.PNG/s, "a PNG whose line ends have been changed, as git does to a file that it takes for text"],
  [/^GIF8[79]a/, "a GIF"],
  [/^BM/, "a BMP"],
  [/^\xff\xd8\xff/, "a JPEG"],
  [/^RIFF....WEBP/s, "a WebP image"],
  [/^....ftyp(avif|hei[cx]|mif1)/s, "an AVIF or HEIC image"],
  [/^8BPS/, "a Photoshop file"],
  [/^....\xe0\xa5/s, "an Aseprite file"],
  [/^version https:\/\/git-lfs/, "a Git LFS pointer, which `git lfs pull` replaces with the file"],
  [/^\s*<(!doctype html|html)/i, "a web page"],
];

/** Why a file that is not in the format that its name says cannot be read. */
export function whyNotThatFormat(bytes: Buffer): string {
  if (bytes.length === 0) return "it is empty";
  const start = bytes.toString("latin1", 0, 64);
  const kind = SIGNATURES.find(([signature]) => signature.test(start))?.[1];
  return kind ? `it is in another format, being ${kind}` : "it is in another format";
}
