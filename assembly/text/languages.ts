// What the generated assets.ts builds `t` and `plural` on.
import { Font, lendGlyphs } from "../assets/font";
import { builtInFont } from "./built-in-font";

export { Phrasebook } from "../assets/phrasebook";

export function lendToBuiltInFont(glyphs: Font): void {
  lendGlyphs(glyphs, builtInFont());
}
