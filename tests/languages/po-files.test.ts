import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { readPluralRule, usualPluralForms } from "../../tools/assets/languages/plural-rule.ts";
import { updateTranslations } from "../../tools/assets/update-translations.ts";
import { range } from "../assets/art.ts";
import { writeFiles } from "../support/scratch.ts";
import { IMPORTS, languageProjects, po } from "./projects.ts";

const { project, build, said } = languageProjects();
const CODE = `${IMPORTS}t("Hi <b>{name}</b>", { name }); plural(n, "{count} coin", "{count} coins");`;
const [HI, COINS] = ["Hi <b>{name}</b>", "{count} coin//{count} coins"];
const GOOD = { [HI]: "Salut <b>{name}</b>", [COINS]: ["une pièce", "{count} pièces"] };
const game = (catalog: string | Uint8Array, name = "fr.po") => ({
  "src/main.ts": CODE,
  [`assets/languages/${name}`]: catalog,
});

test.each<[string, string | Uint8Array, RegExp]>([
  [
    "an empty translation",
    po({ ...GOOD, [HI]: "" }),
    /^warning fr.po:4 1 of 2 texts has no translation and shows as written: "Hi/,
  ],
  ["a fuzzy one", po(GOOD).replace('msgid "Hi', '#, fuzzy\nmsgid "Hi'), /^warning fr.po:5 1 of 2 .* \(fuzzy\)\.$/],
  ["an empty form", po({ ...GOOD, [COINS]: ["a", ""] }), /^warning fr.po:7 1 of 2/],
  [
    "a translated placeholder",
    po({ ...GOOD, [HI]: "{nom}" }),
    /^error fr.po:4 .* has \{nom\}, for which the game gives no value/,
  ],
  ["a lost placeholder", po({ ...GOOD, [HI]: "<b>name</b>" }), /^warning fr.po:4 .* lacks \{name\}/],
  ["a lost count", po({ ...GOOD, [COINS]: ["a", "b"] }), /^warning fr.po:7 .* lacks \{count\}/],
  ["a lost tag", po({ ...GOOD, [HI]: "<b>{name}" }), /^warning fr.po:4 .* lacks <\/b>/],
  [
    "too few forms",
    po({ ...GOOD, [COINS]: ["{count}"] }),
    /^error fr.po:7 .* has 1 forms here, and the language has 2/,
  ],
  ["a text given twice", `${po(GOOD)}\nmsgid "${HI}"\nmsgstr "x"\n`, /^error fr.po:12 .* on line 4 too/],
  ["a stray quote", po(GOOD).replace("Salut", 'Sa"lu"t'), /^error fr.po:5 This PO file cannot be read/],
  [
    "a text without its last quote",
    po(GOOD).replace('Salut <b>{name}</b>"', "Salut"),
    /^error fr.po:5 This PO file cannot be read/,
  ],
  ["an entry without its translation", po(GOOD).replace(/msgstr "Salut.*/, ""), /^error fr.po:4 .* where it needs/],
  ["forms out of order", po(GOOD).replace("msgstr[0]", "msgstr[2]"), /^error fr.po:7 .* where it needs/],
  ["Latin-1", Buffer.from(po(GOOD), "latin1"), /^error fr.po This file is not UTF-8/],
  [
    "code for a rule",
    po(GOOD, "nplurals=2; plural=crash();"),
    /^error fr.po:1 The header "Plural-Forms" cannot be read/,
  ],
  ["a rule past its forms", po(GOOD, "nplurals=2; plural=n;"), /^error fr.po:1 .* for the count 2/],
  ["a rule that divides by zero", po(GOOD, "nplurals=2; plural=1%n;"), /^error fr.po:1 .* for the count 0/],
])("%s is reported", async (_, catalog, expected) => {
  expect(await said(game(catalog))).toEqual([expect.stringMatching(expected)]);
});

test("a form needs no placeholder that its own original lacks", async () => {
  const code = `${IMPORTS}plural(n, "{name} comes", "{count} {kind} come", { name, kind });`;
  const catalog = po({ "{name} comes//{count} {kind} come": ["{name} vient", "{count} {kind} viennent"] });
  expect(await said({ ...game(catalog), "src/main.ts": code })).toEqual([]);
});

test("a file is named by its language", async () => {
  expect(await said(game(po(GOOD), "french.po"))).toEqual(['error french.po "french" is not the code of a language.']);
  expect((await build(game(po(GOOD), "pt_br.po"), {}, "de")).source).toContain('= "de" | "pt-BR";');
});

test("a file as editors save it gives the same ROM", async () => {
  const saved =
    `\ufeff# A title\n#, fuzzy\n${po(GOOD, "nplurals=INTEGER; plural=EXPRESSION;")}\n#~| msgid "a"\n#~ msgid ""\n#~ "Gone"\n#~ msgstr "Parti"`
      .replace('msgstr "Salut ', '  msgstr\t""\n\n  "Salut " \n"')
      .replace('\n\nmsgid "{count}', '\n#: src/main.ts:2\nmsgid"{count}')
      .replaceAll("\n", "\r\n");
  const built = await build({ ...game(saved), "assets/languages/fr.mo": "", "assets/languages/messages.pot": "" });
  expect([built.diagnostics, built.symbols]).toEqual([[], (await build(game(po(GOOD)))).symbols]);
});

test.each(
  "ar be ca cs cy da de el en es fi fil fr ga he hi hr hu id is it ja ko lt lv nb nl pl pt pt-PT ro ru sk sl sr sv th tr uk vi zh".split(
    " ",
  ),
)("a new file for %s gets the plurals that Unicode has", (code) => {
  const rule = readPluralRule(usualPluralForms(code)!, { file: "" });
  const unicode = new Intl.PluralRules(code);
  const pairs = new Set(range(0, 2000).map((count) => `${rule.formOf(count)} ${unicode.select(count)}`));
  expect(pairs.size).toBe(rule.formCount);
});

test("updating keeps every translation and comment, and changes nothing a second time", async () => {
  const old = `# Thanks to all.\n${po({ ...GOOD, "The door is locked": "La porte est fermée", Gone: "Parti", Never: "" })}\n#~ msgid "Back"\n#~ msgstr "Revenu"\n`;
  const code = `${CODE}\n// Translators: a verb.\nt("Open", { context: "door" }); t("The door is locked!"); t("Back"); t("10"); t("constructor");`;
  const root = project({ ...game(old.replace('msgid "Hi', '# Informal.\nmsgid "Hi')), "src/main.ts": code });
  const read = (name: string) => readFileSync(path.join(root, "assets/languages", name), "utf8");
  const { files, textCount } = await updateTranslations(root, {}, ["pl", "fr"]);
  expect([textCount, files.map(({ unfinished }) => unfinished)]).toEqual([7, [4, 7]]);
  const updated = read("fr.po");
  for (const part of [
    "# Thanks to all.\n",
    `# Informal.\n#: src/main.ts:2\n#, python-brace-format\nmsgid "${HI}"\nmsgstr "Salut <b>{name}</b>"`,
    '#. a verb.\nmsgctxt "door"\nmsgid "Open"\nmsgstr ""',
    '#, fuzzy\n#| msgid "The door is locked"\nmsgid "The door is locked!"\nmsgstr "La porte est fermée"',
    '\nmsgid "Back"\nmsgstr "Revenu"',
    '#~ msgid "Gone"\n#~ msgstr "Parti"',
  ]) {
    expect(updated).toContain(part);
  }
  expect(updated).not.toContain("Never");
  expect(read("pl.po")).toMatch(/nplurals=3.*msgstr\[2\] ""/s);
  await updateTranslations(root, {}, []);
  expect(read("fr.po")).toBe(updated);

  writeFiles(root, { "src/main.ts": IMPORTS, "assets/data/broken.json": "{" });
  await expect(updateTranslations(root, {}, [])).rejects.toThrow(/not valid JSON/);
  expect(read("fr.po")).toBe(updated);
});

test("gettext accepts the files that are written, and they are read back as it rewrites them", async ({ skip }) => {
  if (spawnSync("msgfmt", ["--version"]).error) skip("gettext is not installed");
  const long = `A "long" line\\ ${"of 言葉 😀 ".repeat(20)}\n\tand another`;
  const files = {
    ...game(po({ ...GOOD, [long]: `${long}!`, Gone: "Parti" })),
    "src/main.ts": `${CODE}t(${JSON.stringify(long)});`,
  };
  const root = project(files);
  const { template, files: written } = await updateTranslations(root, {}, ["ja", "ar"]);
  for (const { file } of written) {
    const { status, stderr } = spawnSync("msgfmt", ["--check", "--output-file=-", file], { encoding: "utf8" });
    expect(status, stderr).toBe(0);
  }
  const merged = spawnSync("msgmerge", ["--quiet", "--width=30", "--indent", written[0].file, template]).stdout;
  expect((await build({ ...files, "assets/languages/fr.po": merged })).symbols).toEqual((await build(files)).symbols);
});
