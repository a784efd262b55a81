import { expect, test } from "vitest";
import { Emulator } from "../../tools/emulator/emulator.ts";
import { range } from "../assets/art.ts";
import { bdf } from "../assets/font-files.ts";
import { buildProgram, runProgram } from "../support/rom.ts";
import { IMPORTS, languageProjects, po } from "./projects.ts";

const { build } = languageProjects();
const COUNTS = [0, 1, 2, 5, 12, 21, 22, 111, 1002, -1];
const FORMS = ["one", "few", "many"];

test("texts are translated, filled and counted in the language of the moment", async () => {
  const cases: Record<string, [en: string, fr: string]> = {
    't("Stay")': ["Stay", "Rester"],
    't("St" + "ay".repeat(one))': ["Stay", "Rester"],
    't("Only in English")': ["Only in English", "Only in English"],
    't("Open") + " " + t("Open", { context: "shop" })': ["Open Open", "Ouvrir Ouvert"],
    // These two have one hash.
    't("Aa") + t("BB")': ["AaBB", "12"],
    't("{who} pays {price}.", { who: "{price}", price: 20 * one })': ["{price} pays 20.", "20 pour {price}, {price} !"],
    't("{who} pays {price}.", { price: half, who: t("Stay") })': ["Stay pays 0.5.", "0.5 pour Rester, Rester !"],
    't("{who} pays {price}.", { price: 2000000000 * one, who: true })': [
      "true pays 2000000000.",
      "2000000000 pour true, true !",
    ],
    't("{who} pays {price}.", { who: half, price: 2000000000 * one })': [
      "0.5 pays 2000000000.",
      "2000000000 pour 0.5, 0.5 !",
    ],
    't("{who} pays {price}.", Object.fromEntries([["who", "I"]]))': ["I pays {price}.", "{price} pour I, I !"],
    't("{ {} {{x}} {a b} {", { x: 1 })': ["{ {} {1} {a b} {", "{ {} {1} {a b} {"],
    '[0, 1, 2].map((n) => plural(n, "{count} coin", "{count} coins")).join()': [
      "0 coins,1 coin,2 coins",
      "0 pièce,1 pièce,2 pièces",
    ],
    'plural(3, "{who} has a key", "{who} has {count} keys", { who: "Jo" })': ["Jo has 3 keys", "Jo a 3 clés"],
    't("Bat") + plural(2, "Bat", "Bats")': ["BatBats", "Chauve-sourisChauves-souris"],
    "t(data.items[1].name)": ["Sword", "Épée"],
    "t(marked.label)": ["Magic", "Magie"],
    't("Colour")': ["Color", "Colour"],
  };
  const program = `${IMPORTS}import { Fixed } from "cartwright";
    import { data, type Language } from "./assets";
    let one = 1;
    const half: Fixed = 0.5;
    const marked = [{ label: translatable("Magic") }][0];
    function show(): void {
      ${Object.keys(cases)
        .map((code) => `console.log(${code});`)
        .join("\n")}
    }
    show();
    language.current = "fr";
    show();
    language.current = "ru";
    console.log(${JSON.stringify(COUNTS)}.map((n) => plural(n, "{count} coin", "{count} coins")).join());
    language.current = "gone" as string as Language;
    console.log(language.current, language.all.join(), language.all.map((code) => language.nameOf(code)).join());`;
  const { source, symbols } = await build({
    "src/main.ts": program,
    "assets/data/items.json": '[{ "name": "Potion" }, { "name": "Sword" }]',
    "assets/languages/en.po": po({ Colour: "Color" }),
    "assets/languages/fr.po": po({
      Stay: "Rester",
      Open: "Ouvrir",
      "shop|Open": "Ouvert",
      Aa: "1",
      BB: "2",
      "{who} pays {price}.": "{price} pour {who}, {who} !",
      "{count} coin//{count} coins": ["{count} pièce", "{count} pièces"],
      "{who} has a key//{who} has {count} keys": ["{who} a une clé", "{who} a {count} clés"],
      "Bat//Bats": ["Chauve-souris", "Chauves-souris"],
      Sword: "Épée".normalize("NFD"),
      Magic: "Magie",
    }),
    "assets/languages/ru.po": po(
      { "{count} coin//{count} coins": FORMS.map((form) => `{count} ${form}`) },
      "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);",
    ),
  });
  expect(await runProgram(program, { files: { "assets.ts": source }, symbols })).toEqual([
    ...[0, 1].flatMap((index) => Object.values(cases).map((texts) => texts[index])),
    COUNTS.map((count) => `${count} ${new Intl.PluralRules("ru").select(count)}`).join(),
    "en en,fr,ru English,Français,Русский",
  ]);
});

test("Japanese is drawn in borrowed glyphs, breaks where it may, and is quick to look up", async () => {
  // Each glyph is a bar as tall as its place in this text.
  const KANA = "あいうっ。「";
  const bar = (height: number) => range(0, 7).map((row) => (row >= 6 - height && row < 6 ? "#######" : "......."));
  const others = Object.fromEntries(range(0, 500).map((index) => [`Text ${index}`, "あ"]));
  const lines = ["あいうあいう", "あいう。あい", "あい「うあ", "あいっっあ", "あ いうあ", "Ii あいう"];
  const program = `${IMPORTS}import { TextStyle, screen } from "cartwright";
    export const others = [${Object.keys(others)
      .map((text) => `translatable("${text}")`)
      .join()}];
    const style = new TextStyle();
    style.width = 24;
    language.current = "ja";
    let total = 0;
    function lookUp(): void { total += t("A fairly long line, of the kind that an innkeeper says.").length; }
    lookUp();
    console.log("start");
    for (let turn = 0; turn < 100; turn++) lookUp();
    console.log("end");
    console.log(total);
    while (true) {
      ${lines.map((_, index) => `screen.textOnLayer(t("Line ${index}"), ${index * 32}, 0, style);`).join("\n")}
      screen.commit();
    }`;
  const { source, symbols } = await build({
    "src/main.ts": program,
    "assets/fonts/kana.bdf": bdf(
      Object.fromEntries(Array.from(KANA, (character, index) => [character, bar(index + 1)])),
    ),
    "assets/languages/ja.po": po({
      ...others,
      "A fairly long line, of the kind that an innkeeper says.": "あい",
      ...Object.fromEntries(lines.map((line, index) => [`Line ${index}`, line])),
    }),
  });
  const gba = await Emulator.start((await buildProgram(program, { files: { "assets.ts": source }, symbols })).romPath);
  try {
    await gba.runFrames(10);
    const [start, end, total] = gba.log;
    expect(total.text).toBe("202");
    expect((end.cycle - start.cycle) / 100).toBeLessThan(200);
    const screen = await gba.screenshot();
    const glyphAt = (x: number, y: number) =>
      KANA[range(0, 12).filter((row) => screen.pixel(x + 6, y + row) !== 0).length - 1] ?? "";
    const read = (index: number) =>
      range(0, 3)
        .map((line) =>
          range(0, 3)
            .map((at) => glyphAt(index * 32 + at * 8, line * 12))
            .join(""),
        )
        .filter(Boolean);
    expect(range(0, 5).map(read)).toEqual([
      ["あいう", "あいう"],
      ["あい", "う。あ", "い"],
      ["あい", "「うあ"],
      ["あ", "いっっ", "あ"],
      ["あ", "いうあ"],
    ]);
    // After a Latin word, the line is filled.
    expect(read(5).at(-1)).toBe("いう");
  } finally {
    await gba.close();
  }
});
