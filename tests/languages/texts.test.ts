import { expect, test } from "vitest";
import { readSourceWords } from "../../tools/assets/languages/source-words.ts";
import { essenceOf } from "../../tools/assets/languages/source-words.ts";
import { IMPORTS, languageProjects, po } from "./projects.ts";

const { project, build, said } = languageProjects();
const wordsOf = (code: string, files = {}) => readSourceWords(project({ "src/main.ts": IMPORTS + code, ...files }));
const found = async (code: string, files = {}) => (await wordsOf(code, files)).occurrences.map(({ text }) => text);

test.each<[string, string, string[]]>([
  ["literals", "t('a'); t(`b`); t('c' + 'd'); t(('e') as string); translatable('f');", ["a", "b", "cd", "e", "f"]],
  ["choices", "t(x ? 'a' : y ?? 'b');", ["a", "b"]],
  [
    "constants",
    "const A = 'a'; enum E { B = 'b' } const o = { c: 'c', no: 'no' }; t(A); t(E.B); t(o.c);",
    ["a", "b", "c"],
  ],
  [
    "lists",
    "const A = ['a'], B = { x: ['b'] }; t(A[i]); t(B[k][0]); for (const c of ['c']) t(c); ['d'].map((d) => t(d));",
    ["a", "b", "c", "d"],
  ],
  [
    "functions that translate",
    "function say(n: i32, text: string) { t(text); } const two = (s: string) => say(0, s); say(1, 'a'); two('b');",
    ["b", "a"],
  ],
  [
    "classes that translate",
    "class A { constructor(s: string) { t(s); } say(s: string) { t(s); } } new A('a').say('b');",
    ["a", "b"],
  ],
  ["no other t", "list.map((t) => t('no')); other.t('no'); // t('no')", []],
])("texts are found in %s", async (_, code, texts) => {
  expect(await found(code)).toEqual(texts);
});

test("texts are found under other names and in other files", async () => {
  const files = {
    "src/words.ts": 'export { t as _ } from "./assets.js"; export const HELLO = "a";',
    "src/town/inn.ts": 'import * as all from "../assets"; import "../../shared/more"; all.t("b");',
    "shared/more.ts": 'import { t } from "../src/assets"; t("c");',
  };
  expect((await found('import { _, HELLO } from "./words"; _(HELLO);', files)).sort()).toEqual(["a", "b", "c"]);
});

test("a game that imports nothing of the languages gets none of them", async () => {
  const { source } = await build({
    "src/main.ts": 'import { t } from "./time"; t("a");',
    "src/time.ts": "export const t = f;",
  });
  expect(source).toContain("export {};");
});

test("moving a text leaves the assets as they are, and changing it does not", async () => {
  const [first, moved, changed] = await Promise.all(
    ['t("a");', 'f();\n  t("a");', 't("b");'].map(async (code) => essenceOf(await wordsOf(code))),
  );
  expect([moved === first, changed === first]).toEqual([true, false]);
});

test.each([
  ['t("Hi {name}");', 'error main.ts:2 "Hi {name}" has the placeholder {name}, and is given no value for it.'],
  [
    'plural(1, "a", "{count} {x}", { y });',
    'error main.ts:2 "a" has the placeholder {x}, and is given no value for it.',
  ],
  ['t("a", { context: f() });', "error main.ts:2 A context must be known when the game is built."],
  ['plural(1, "a", "b");\nplural(1, "a", "c");', 'error main.ts:3 "a" has the plural "c" here, but "b" elsewhere.'],
  ["t(`Hi ${name}`);", "warning main.ts:2 This text is put together as the game runs, so translators never see it."],
  ["t(item.label);", "warning main.ts No text was found for label, so translators never see what this shows."],
])("%s is reported", async (code, expected) => {
  expect(await said({ "src/main.ts": IMPORTS + code })).toEqual([expected]);
});

test("values that are not spelt out are trusted", async () => {
  expect(
    await said({ "src/main.ts": `${IMPORTS}t("{a}", values); t("{a}", { ...values }); t("{a}", { a });` }),
  ).toEqual([]);
});

test("data and levels give the texts under the keys that are translated, or that are listed", async () => {
  const map = `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><objectgroup name="o">
    <object id="1" name="Bob" class="Npc" x="0" y="0"><properties><property name="Said aloud" value="Hello"/><property name="id" value="no"/></properties></object>
    </objectgroup></map>`;
  const files = {
    "src/main.ts": `${IMPORTS}t(item.name); t(npc.saidAloud);`,
    "assets/data/a.json": '[{ "name": "Potion", "kind": "no" }]',
    "assets/data/b.json": '{ "name": "no", "lines": [["Bye"]] }',
    "assets/levels/a.tmx": map,
    "assets/languages/fr.po": po({}),
  };
  expect(await said(files, { "data/b.json": { translate: ["lines"] } })).toEqual([
    'warning fr.po 3 of 3 texts have no translation and show as written: "Potion", "Bye", "Hello".',
  ]);
});
