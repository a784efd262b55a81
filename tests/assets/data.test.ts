import { expect, test } from "vitest";
import { assetProjects, range } from "./art.ts";

const { build, refusal } = assetProjects();
const built = (text: string) => build({ "data/a.json": text });

test.each([
  ["[1, -2, 1e3]", "List<i32>"],
  ["[1, 0.5]", "List<Fixed>"],
  ["[1.0]", "List<Fixed>"],
  ["[[true], []]", "List<List<boolean>>"],
  ['["a", null]', "List<string | null>"],
  ["[null, [1, null]]", "List<List<i32> | null>"],
  ["[{}, null]", "List<Data$a | null>"],
])("%s is a %s", async (text, type) => {
  expect((await built(text)).source).toContain(`const a: ${type};`);
});

test.each([
  ['[1, "a"]', "readonly [i32, string]"],
  ['[["a", 1], ["b", 0.5], null]', "ReadonlyArray<readonly [string, Fixed] | null>"],
  ['[["a", 1], [2, "b"]]', "ReadonlyArray<ReadonlyArray<string | i32>>"],
  ["[1, 2, 3, 4, 5, 6, 7, null, true]", "ReadonlyArray<i32 | boolean | null>"],
])("%s mixes types, and is a %s", async (text, type) => {
  expect((await built(text)).source).toContain(`const a: ${type} = `);
});

test.each([
  ['{"x": {"hp": 1}, "y": {"hp": 2, "mp": 1}}', ["AData", "AId", "AItem"]],
  ['{"x": [{"name": "", "hp": 1}], "y": [{"name": "", "price": 1}]}', ["AData", "AXItem", "AYItem"]],
  ['{"x": [["a", 1]], "y": [["a", "b", 1]]}', ["AData"]],
  ['{"x": [["a", 1]], "y": [["b", 2], ["c", 3]]}', ["AData", "AId"]],
  ['{"x": [{"hp": 1}], "y": []}', ["AData", "AId", "AItem"]],
  ['{"sound": {"volume": 1}, "screen": {"dim": true, "name": ""}}', ["AData", "AScreenData", "ASoundData", "ASoundId"]],
  ['{"x": {"hp": 1, "on": true}, "y": {"hp": "full", "on": true}}', ["AData", "AXData", "AYData"]],
])("the values of %s share a class only if they are alike", async (text, names) => {
  expect((await built(text)).source.match(/(?<= as )\w+/g)?.sort()).toEqual(names);
});

test("the objects of a list share one class with all their keys", async () => {
  const { source } = await built('[{"hp": 1, "Drop Rate": 1}, {"Drop Rate": 0.5, "name": "x", "at": {"x": 1}}]');
  const fields = ["hp!: i32", "dropRate!: Fixed", "name!: string | null", "at!: Readonly<Data$a$at> | null"];
  expect(source).toContain(`class Data$a {\n${fields.map((field) => `  readonly ${field};\n`).join("")}}`);
  expect(source.match(/^export \{.*;$/gm)?.sort()).toEqual([
    "export { Data$a as AItem };",
    "export { Data$a$at as AAtData };",
  ]);
});

test("a byte-order mark, CRLF, comments and a last comma change nothing", async () => {
  const edited = await built('\ufeff{\r\n// Sizes\r\n"a": [1, 2,],\r\n"b": "\\u00e9",\r\n}\r\n');
  expect(edited.symbols).toEqual((await built('{"a":[1,2],"b":"é"}')).symbols);
});

test("a fraction too small for Fixed is a warning at its line", async () => {
  expect((await built("[0.5,\n 0.001]")).diagnostics).toMatchObject([
    { severity: "warning", message: expect.stringMatching(/^0.001 becomes 0/), location: { line: 2, column: 2 } },
  ]);
});

const ownKeys = (count: number) => JSON.stringify(range(0, count).map((index) => ({ [`k${index}`]: 1 })));
test.each<[string, string | Buffer, RegExp, number?]>([
  ["a long file that mixes types", `[${"0,".repeat(20_000)}\n"a"]`, /mixes types.* the limit is 16384/, 2],
  ["a repeated key", '{"a": 1,\n"a": 2}', /"a" appears twice/, 2],
  ["keys that make one name", '{"max hp": 1, "max_hp": "2"}', /"max hp" and "max_hp" would both be called maxHp/],
  ["a large integer", "[\n2147483648]", /2147483648 does not fit/, 2],
  ["a large number among fractions", "[0.5,\n8388608]", /8388608 does not fit: Fixed/, 2],
  ["bad syntax", "{\n'a': 1}", /not valid JSON/, 2],
  ["an empty file", "", /not valid JSON/, 1],
  ["Latin-1", Buffer.from('"é"', "latin1"), /not UTF-8/],
  ["deep nesting", "[".repeat(100_000), /33; the limit is 32/, 1],
  ["deep nesting between stray brackets", "[},".repeat(50_000), /not valid JSON/, 1],
  ["too many values", `[${"0,".repeat(300_000)}0]`, /the limit is 262144/],
  ["objects that each lack the others' keys", ownKeys(4000), /the limit is 262144/],
  ["too many keys", ownKeys(4097), /4097; the limit is 4096/],
  ["too large a file", " ".repeat(4 * 1024 * 1024 + 1), /the limit is 4194304/],
])("refuses %s", async (_, content, message, line) => {
  const error = await refusal({ "data/a.json": content });
  expect([error.file, error.message, error.line]).toEqual(["data/a.json", expect.stringMatching(message), line]);
});
