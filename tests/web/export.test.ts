import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import yauzl from "yauzl";
import { parseArguments } from "../../tools/cli/command.ts";
import { exportCommand } from "../../tools/cli/export-command.ts";
import { writeHeader } from "../../tools/rom/header.ts";
import { exportWeb } from "../../tools/web/export-web.ts";
import { writeFolder } from "../../tools/web/write-folder.ts";
import { writeZip } from "../../tools/web/write-zip.ts";
import { exampleRom } from "../support/example.ts";
import { scratchFolders, writeFiles } from "../support/scratch.ts";

const scratch = scratchFolders();
const filesOf = (texts: Record<string, string>) =>
  new Map(Object.entries(texts).map(([name, text]) => [name, Buffer.from(text)]));
const hash = (content: Uint8Array) => createHash("sha256").update(content).digest("hex");

function contents(folder: string) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    statSync(path.join(folder, name)).isFile(),
  );
  return Object.fromEntries(
    names.map((name) => [name.replaceAll(path.sep, "/"), hash(readFileSync(path.join(folder, name)))]),
  );
}

async function unzip(file: string) {
  const zip = await promisify<Buffer, yauzl.ZipFile>(yauzl.fromBuffer)(readFileSync(file));
  const entries: yauzl.Entry[] = [];
  await new Promise((resolve) => zip.on("entry", (entry) => entries.push(entry)).on("end", resolve));
  const open = promisify(zip.openReadStream.bind(zip));
  return Object.fromEntries(
    await Promise.all(entries.map(async (entry) => [entry.fileName, hash(await buffer(await open(entry)))])),
  );
}

let input: string;
let site: string;
beforeAll(async () => {
  input = await exampleRom("saves");
  site = (await exportWeb({ input, out: path.join(scratch(), "new", "site") })).exportPath;
});

test("the command writes a zip of the same files, with index.html at its root", async () => {
  const out = path.join(scratch(), "game.zip");
  const print = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => print.mockRestore());
  expect(await exportCommand.run(parseArguments(exportCommand, ["web", input, "-o", out, "--json"]))).toBe(0);
  expect(print.mock.calls.map(([text]) => JSON.parse(text))).toMatchObject([
    { ok: true, exportPath: out, format: "zip", size: statSync(out).size },
  ]);

  const { "player/exported-files.json": _, ...expected } = contents(site);
  expect(await unzip(out)).toEqual(expected);
  expect(expected).toMatchObject({
    "index.html": expect.any(String),
    [`game-${hash(readFileSync(input)).slice(0, 12)}.gba`]: hash(readFileSync(input)),
  });
  expect(Object.keys(expected).filter((name) => /dev|\.ts$/.test(name))).toEqual([]);
});

test("a zip is the same at any time and place, and replaces only an earlier export", async () => {
  const folder = scratch({ "mine.zip": "PK my own" });
  const files = filesOf({ "index.html": "new" });
  const [first, second] = ["a.zip", "b.zip"].map((name) => path.join(folder, name));
  await writeZip(first, filesOf({ "index.html": "old" }));
  await writeZip(first, files);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 1e9 });
  vi.stubEnv("TZ", "Asia/Kathmandu");
  await writeZip(second, files).finally(() => vi.useRealTimers().unstubAllEnvs());
  expect(readFileSync(second)).toEqual(readFileSync(first));

  await expect(writeZip(path.join(folder, "mine.zip"), files)).rejects.toThrow("is not an earlier export");
  expect(readFileSync(path.join(folder, "mine.zip"), "utf8")).toBe("PK my own");
});

test("the notices cover the emulator and what is in the ROM", () => {
  const text = readFileSync(path.join(site, "licenses.html"), "utf8").replace(/&#(\d+);/g, (_, code) =>
    String.fromCharCode(code),
  );
  for (const file of ["LICENSE", "node_modules/assemblyscript/NOTICE", "node_modules/assemblyscript/LICENSE"]) {
    expect(text).toContain(readFileSync(path.join(import.meta.dirname, "../..", file), "utf8"));
  }
  for (const words of [
    /Mozilla Public License 2\.0/,
    /thenick775\/mgba\/tree\/[0-9a-f]{40}/,
    /Brush Technology/,
    /Sun Microsystems/,
    /GCC Runtime Library Exception/,
  ]) {
    expect(text).toMatch(words);
  }
  expect(text).not.toContain("{{");
});

test("a new export replaces the last, and keeps a person's files", () => {
  const folder = scratch({ CNAME: "games.example", "player/cover.png": "art" });
  const own = contents(folder);
  writeFolder(folder, filesOf({ "index.html": "one\n", "player/old.js": "old", "player/edited.js": "old" }));
  writeFiles(folder, { "index.html": "one\r\n", "player/edited.js": "mine now" });
  writeFolder(folder, filesOf({ "index.html": "two\n" }));
  expect(contents(folder)).toEqual({
    ...own,
    "index.html": hash(Buffer.from("two\n")),
    "player/edited.js": hash(Buffer.from("mine now")),
    "player/exported-files.json": expect.any(String),
  });
  expect(readdirSync(folder).sort()).toEqual(["CNAME", "index.html", "player"]);
});

test.each<[string, (folder: string) => unknown]>([
  ["its game.gba is not from an earlier export", (folder) => writeFiles(folder, { "game.gba": "mine" })],
  ["its game.gba is not from an earlier export", (folder) => mkdirSync(path.join(folder, "game.gba"))],
  ["its index.html has been changed since", (folder) => writeFiles(folder, { "index.html": "edited" })],
  [
    "player is a file, not a folder",
    (folder) => {
      rmSync(path.join(folder, "player"), { recursive: true });
      writeFileSync(path.join(folder, "player"), "mine");
    },
  ],
  ["is not a valid key", (folder) => writeFiles(folder, { "player/exported-files.json": '{ "../notes.txt": "0" }' })],
])("nothing is written when %s", (message, change) => {
  const folder = scratch();
  writeFolder(folder, filesOf({ "index.html": "one" }));
  change(folder);
  const before = contents(folder);
  expect(() => writeFolder(folder, filesOf({ "index.html": "two", "game.gba": "rom", "player/a.js": "" }))).toThrow(
    message,
  );
  expect(contents(folder)).toEqual(before);
});

test("a project goes to build/web, named after itself", async () => {
  const root = scratch({ "package.json": '{ "name": "ludum-dare-55-entry" }', "src/main.ts": "console.log('hi');" });
  expect(await exportWeb({ input: root })).toMatchObject({
    exportPath: path.join(root, "build", "web"),
    title: "Ludum Dare 55 Entry",
  });
  expect(existsSync(path.join(root, "build", "web", "index.html"))).toBe(true);
});

test.each([
  ["игра_два", "GAME", "Игра Два"],
  ["final", "SKY QUEST", "SKY QUEST"],
])("the ROM %s.gba with the header title %s is called %s", async (name, title, shown) => {
  const rom = readFileSync(input);
  writeHeader(rom, { title, gameCode: "2CWE" });
  const folder = scratch({ [`${name}.gba`]: rom });
  expect((await exportWeb({ input: path.join(folder, `${name}.gba`), out: folder })).title).toBe(shown);
});

test.each([
  [[], "Say what to export"],
  [["itch"], 'Cannot export to "itch"'],
  [["web", "missing.gba"], "does not exist"],
  [["web", "empty.gba"], "is not a Game Boy Advance ROM"],
  [["web", "text.gba"], "is not a Game Boy Advance ROM"],
])("export %j is refused", async (words, message) => {
  const folder = scratch({ "empty.gba": "", "text.gba": "words ".repeat(100) });
  const args = [
    ...words.map((word) => (word.endsWith(".gba") ? path.join(folder, word) : word)),
    "-o",
    path.join(folder, "site"),
  ];
  await expect(exportCommand.run(parseArguments(exportCommand, args))).rejects.toThrow(message);
  expect(existsSync(path.join(folder, "site"))).toBe(false);
});
