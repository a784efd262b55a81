// Where a line of Japanese or Chinese may end, as it has no spaces to end at.

const CANNOT_START =
  "、。，．・：；？！ー〜～々ゝゞヽヾ）」』】〕〉》］｝ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ　…‥’”,.:;!?)]";
const CANNOT_END = "（「『【〔〈《［｛‘“([";

/** Kana, ideographs and their punctuation. Korean has spaces. */
export function isUnspaced(codePoint: i32): boolean {
  if (codePoint < 0x3000) return false;
  const isHangul = <u32>(codePoint - 0x3130) < 0x60 || <u32>(codePoint - 0xac00) < 0x2c00;
  return !isHangul && (codePoint < 0xa000 || <u32>(codePoint - 0xff00) < 0xa0 || <u32>(codePoint - 0x20000) < 0x20000);
}

function isAmong(characters: string, codePoint: i32): boolean {
  for (let index = 0; index < characters.length; index++) if (characters.charCodeAt(index) == codePoint) return true;
  return false;
}

export function mayBreakBetween(before: i32, after: i32): boolean {
  if (!isUnspaced(before) && !isUnspaced(after)) return false;
  return !isAmong(CANNOT_START, after) && !isAmong(CANNOT_END, before);
}
