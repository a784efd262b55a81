import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { builtInFont } from "../../tools/assets/languages/glyphs.ts";
import { range } from "../assets/art.ts";
import { bdf, decodeFont } from "../assets/font-files.ts";
import { IMPORTS, languageProjects, po } from "./projects.ts";

const { build, said } = languageProjects();
const MISAKI = "/usr/share/fonts/truetype/misaki/misaki_gothic.ttf";
const ASCII = String.fromCharCode(...range(32, 95));
const fontOf = (others: string, height = 5) =>
  bdf(Object.fromEntries(Array.from(ASCII + others, (character) => [character, range(0, height).map(() => "#")])));
const packed = (built: Awaited<ReturnType<typeof build>>, name?: string) =>
  String.fromCodePoint(...decodeFont(built.symbols, name).others);

const GAME = {
  "src/main.ts": `${IMPORTS}t("Yes");`,
  "assets/languages/fr.po": po({ Yes: "Évidemment\u202f!" }),
  "assets/languages/ja.po": po({ Yes: "はい", "No longer used": "いいえ" }),
};
const naming = (code: string) => ({ ...GAME, "src/main.ts": GAME["src/main.ts"] + code });

test("a font packs the characters of the source, the data and the translations in use, and no others", async () => {
  const files = {
    ...naming('f("☃", `${a}☂`); // ☀'),
    "assets/data/a.json": '["♪"]',
    "assets/fonts/a.bdf": fontOf("Éç☀☂☃♪いえは日本語"),
  };
  expect(packed(await build(files))).toBe("\u00a0Éç☂☃♪いは日本語");
  expect(packed(await build(files, { fonts: { languages: ["en"] } }))).toBe("ç☂☃♪日本語");
  expect(packed(await build(files, { fonts: { characters: "☀" } }))).toBe("☀");
});

test("a glyph that no font has is reported where it is used", async () => {
  expect(await said(GAME)).toEqual([
    'warning ja.po:4 The built-in font has no glyph for "は" (U+306F), "い" (U+3044), which texts in ja use.',
    expect.stringMatching(/^warning ja.po The built-in font has no glyph for "日".* which the languages' names use/),
  ]);
});

test("a font that the game names must have the glyphs of its languages", async () => {
  const fonts = { "assets/fonts/a.bdf": fontOf("はい日本語") };
  expect(await said({ ...GAME, ...fonts })).toEqual([]);
  const files = { ...naming("f(fonts.a);"), ...fonts };
  expect(await said(files)).toEqual(['warning fr.po:4 fonts.a has no glyph for "É" (U+00C9), which texts in fr use.']);
  expect(await said(files, { fonts: { languages: ["ja"] } })).toEqual([]);
  expect(await said(files, { fonts: { languages: ["jp"] } })).toContainEqual(
    expect.stringMatching(/has jp, which is not one/),
  );
});

test("the built-in font borrows only what it lacks, and only what fits its lines", async () => {
  const withFont = (height: number) => ({ ...GAME, "assets/fonts/a.bdf": fontOf("Éはい日本語", height) });
  const built = await build(withFont(12));
  expect(packed(built, "borrowedGlyphs")).toBe("いは日本語");
  expect(decodeFont(built.symbols, "borrowedGlyphs")).toMatchObject({ lineHeight: 12, baseline: 10 });
  expect(await said(withFont(13))).toContainEqual(
    expect.stringMatching(/^warning ja.po:4 The built-in font has no glyph/),
  );
  const { symbols } = await build(withFont(12), { fonts: { fallback: false } });
  expect(symbols.map(({ name }) => name)).not.toContain("borrowedGlyphs");
});

test("the build knows the characters that the manual gives the built-in font", () => {
  const documented = [
    ...range(32, 95),
    ...range(0xa0, 96).filter((code) => code !== 0xad),
    ...Array.from("ŒœŸ–—‘’“”•…€←↑→↓▶▼♥", (each) => each.codePointAt(0)!),
  ];
  expect(documented.filter((code) => !builtInFont().characters.has(code))).toEqual([]);
});

test("a real Japanese font gives just the glyphs of a translation", async ({ skip }) => {
  if (!existsSync(MISAKI)) skip("fonts-misaki is not installed");
  const text = "勇者よ、ようこそ！";
  const files = {
    "src/main.ts": GAME["src/main.ts"],
    "assets/languages/ja.po": po({ Yes: text }),
    "assets/fonts/a.ttf": readFileSync(MISAKI),
  };
  const built = await build(files);
  expect([built.diagnostics, packed(built)]).toEqual([[], [...new Set(`${text}日本語`)].sort().join("")]);
  expect(decodeFont(built.symbols).rows("日").join("\n")).toMatch(/(#{5,}.*\n(\.*#\.+#\.*\n)+.*){2}#{5,}/);
});
