import path from "node:path";
import { z } from "zod";
import { languageCode } from "../assets/languages/language-codes.ts";
import { assetSettingsSchema } from "../assets/settings.ts";
import { DEFAULT_SAVE_CHIP, SAVE_CHIPS, gameCodeDigit } from "../rom/save-chip.ts";
import { readJsonFile } from "../system/json-file.ts";

export const CONFIG_FILE = "cartwright.json";
export const TITLE_LENGTH = 12;

export const configSchema = z
  .strictObject({
    /** The name in the cartridge header, which holds only capitals. */
    title: z
      .string()
      .regex(/^[ -~]+$/, "a cartridge title is made of ASCII letters, digits, spaces and punctuation")
      .max(TITLE_LENGTH, `a cartridge title has at most ${TITLE_LENGTH} characters`)
      .toUpperCase()
      .optional(),
    gameCode: z
      .string()
      .regex(/^[A-Z0-9]{4}$/, 'a game code is four capitals or digits, such as "2CWE"')
      .regex(/^(?!F)/, "a code that starts with F makes mGBA pick the wrong save chip")
      .optional(),
    /** Any text that is this game's alone and never changes. Browsers keep its saves under it. */
    id: z.string().min(1).optional(),
    /** The cartridge's save chip. */
    save: z.enum(SAVE_CHIPS).optional(),
    /** The stack that recursion may use, which comes out of the 32 KiB of fast RAM. */
    stackKiB: z.int().min(1).max(24).optional(),
    /** The ARM compiler or its folder, relative to the project. */
    compiler: z.string().min(1).optional(),
    /** The language that the game's own texts are written in. */
    sourceLanguage: languageCode.optional(),
    assets: assetSettingsSchema.optional(),
  })
  .superRefine(({ gameCode, save = DEFAULT_SAVE_CHIP }, context) => {
    const digit = gameCodeDigit(save);
    if (!gameCode || !/^[1-4]/.test(gameCode) || gameCode[0] === digit) return;
    const message = `a code that starts with ${gameCode[0]} makes flash carts pick the wrong save chip; "${save}" needs ${digit}`;
    context.addIssue({ code: "custom", path: ["gameCode"], message });
  });

export type Config = z.infer<typeof configSchema>;

/** The project's settings, with `compiler` made absolute. The file is optional, as is every key. */
export function readConfig(root: string): Config {
  const config = readJsonFile(path.join(root, CONFIG_FILE), configSchema) ?? {};
  return { ...config, compiler: config.compiler && path.resolve(root, config.compiler) };
}
