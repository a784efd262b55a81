import { z } from "zod";
import { languageCode } from "../../languages/language-codes.ts";

const character = z.string().regex(/^.$/su, "Write one character.");
const range = z
  .tuple([character, character])
  .refine(([first, last]) => first.codePointAt(0)! <= last.codePointAt(0)!, "Write the range's lower end first.");
const pixels = z.int().min(1).max(255);

export const fontOptions = {
  /** The characters to pack: text, or a list of texts and `[first, last]` ranges. */
  characters: z.union([z.string().min(1), z.array(z.union([z.string(), range])).min(1)]).optional(),
  /** The languages whose texts it shows. */
  languages: z.array(languageCode).optional(),
  /** Whether the built-in font may borrow its glyphs. */
  fallback: z.boolean().optional(),
  /** An outline font's em, in pixels. */
  size: z.number().min(4).max(128).optional(),
  glyphSize: z.tuple([pixels, pixels]).optional(),
  /** What an image font's cells show, in reading order. */
  glyphOrder: z.string().min(1).optional(),
  /** Pixels to add between the two characters of each pair, besides an outline font's own; `false` for none at all. */
  kerning: z
    .union([
      z.literal(false),
      z.record(z.string().regex(/^[\0-\uffff]{2}$/u, "Write two characters."), z.int().min(-127).max(127)),
    ])
    .optional(),
  monospace: z.boolean().optional(),
  /** Pixels between the glyphs of an image font. */
  spacing: z.int().min(-8).max(64).optional(),
};
