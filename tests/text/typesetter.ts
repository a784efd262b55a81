// Sets text from drawings of its letters, word by word, with no knowledge of the SDK's records or layout.

import { accentedLetters, drawings } from "../../assembly/text/glyph-drawings.ts";
import { CLEAR, Picture } from "../graphics/picture.ts";

/** In a glyph, the colour that the style chooses. */
export const INK = -2;

export interface Typeface {
  lineHeight: number;
  /** Each is as wide as its advance, and starts at the top of the line. */
  glyphs: Map<string, Picture>;
  missing: string;
  kerning?: Record<string, number>;
}

export interface Style {
  face?: Typeface;
  color?: number;
  /** 0 is left, 1 centre and 2 right. */
  align?: number;
  width?: number;
  lineSpacing?: number;
  digits?: number;
  outline?: number;
  shadow?: number;
}

export const glyphOf = (rows: string[], top = 0) =>
  new Picture(rows[0].length + 1, top + rows.length, (x, y) => (rows[y - top]?.[x] === "#" ? INK : CLEAR));

function builtInFace(): Typeface {
  const shapes = new Map<string, { top: number; rows: string[] }>();
  for (const text of drawings()) shapes.set(text[0], { top: text.charCodeAt(1) - 48, rows: text.slice(3).split(" ") });
  const glyphs = new Map([...shapes].map(([character, { top, rows }]) => [character, glyphOf(rows, top)]));
  for (const [character, plain, accent] of accentedLetters().match(/.../g)!) {
    const letter = shapes.get(plain)!;
    const mark = shapes.get(accent)!.rows.filter((row) => row.includes("#"));
    const glyph = new Picture(letter.rows[0].length + 1, 12);
    glyph.draw(glyphs.get(plain)!, 0, 0);
    const top = accent === "¸" ? 10 : Math.max(letter.top - mark.length - 1, 0);
    glyph.draw(glyphOf(mark), Math.ceil((letter.rows[0].length - mark[0].length) / 2), top);
    glyphs.set(character, glyph);
  }
  return { lineHeight: 12, glyphs, missing: "\ufffd" };
}

export const BUILT_IN = builtInFace();

const glyphFor = (face: Typeface, character: string) =>
  /[\r\u00ad]/.test(character) ? new Picture(0, 0) : (face.glyphs.get(character) ?? face.glyphs.get(face.missing)!);

export const widthOf = (text: string, face = BUILT_IN) =>
  Array.from(text).reduce(
    (sum, character, index, all) =>
      sum + glyphFor(face, character).width + (face.kerning?.[all[index - 1] + character] ?? 0),
    0,
  );

/** Each line, and where it starts in the text. */
function wrap(text: string, limit: number, face: Typeface) {
  const lines: { text: string; start: number }[] = [];
  let start = 0;
  for (const paragraph of text.split("\n")) {
    let line = "";
    const endLine = () => {
      lines.push({ text: line.replace(/ +$/, ""), start });
      start += line.length;
      line = "";
    };
    for (const word of paragraph.match(/ +|-?[^ -]+-?|-/g) ?? []) {
      if (word[0] !== " " && line.trim() && widthOf(line + word, face) > limit) endLine();
      for (const character of word) {
        if (character !== " " && line && widthOf(line + character, face) > limit) endLine();
        line += character;
      }
    }
    lines.push({ text: line, start });
    start += line.length + 1;
  }
  return lines;
}

/** Every glyph lies over every outline, and those over every shadow. */
export function typeset(on: Picture, content: string | number, x: number, y: number, style: Style = {}, count = 1e9) {
  const { outline = -1, shadow = -1 } = style;
  const steps = outline < 0 ? [0] : [-1, 0, 1];
  for (const [color, offset] of [
    [shadow, 1],
    [outline, 0],
  ].filter(([color]) => color >= 0)) {
    for (const right of steps)
      for (const down of steps) setGlyphs(on, content, x + offset + right, y + offset + down, style, count, color);
  }
  setGlyphs(on, content, x, y, style, count);
}

function setGlyphs(
  on: Picture,
  content: string | number,
  x: number,
  y: number,
  style: Style,
  count: number,
  flat?: number,
) {
  const { face = BUILT_IN, color = 0xffffff, align = 0, width = 0, lineSpacing = 0, digits = 1 } = style;
  const text = typeof content === "string" ? content : String(content).replace(/\d+/, (n) => n.padStart(digits, "0"));
  wrap(text, (typeof content === "string" && width) || Infinity, face).forEach((line, row) => {
    let pen = x + Math.floor(((width - widthOf(line.text, face)) * align) / 2);
    let index = line.start;
    let previous = "";
    for (const character of line.text) {
      if (index >= count) return;
      pen += face.kerning?.[previous + character] ?? 0;
      previous = character;
      const glyph = glyphFor(face, character);
      const inked = new Picture(glyph.width, glyph.height, (a, b) =>
        glyph.at(a, b) === CLEAR ? CLEAR : (flat ?? (glyph.at(a, b) === INK ? color : glyph.at(a, b))),
      );
      on.draw(inked, pen, y + row * (face.lineHeight + lineSpacing));
      pen += glyph.width;
      index += character.length;
    }
  });
}
