import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { packageRoot } from "../../tools/package-root.ts";

/** From the bottom up. A file may import from its own folder, and from those on earlier lines. */
const LAYERS = {
  assembly: [
    "editor math collections",
    "hardware physics",
    "input",
    "system",
    "language",
    "assets cartridge link runtime save test",
    "audio graphics",
    "flow text",
    "bitmap",
    "iteration screen",
    "index story",
    "cartwright",
    "preview",
  ],
  tools: [
    "diagnostics mgba package-root reflection",
    "system",
    "toolchain",
    "rom",
    "assets cartridge compiler emulator",
    "project",
    "build media preview",
    "index run",
    "play size web",
    "dev profile testing",
    "cli",
  ],
};

test.each(Object.entries(LAYERS))("imports in %s point one way", (folder, layers) => {
  const root = path.join(packageRoot, folder);
  const partOf = (file: string) => file.split(path.sep)[0].replace(/\.ts$/, "");
  const heightOf = (file: string) => layers.findIndex((layer) => layer.split(" ").includes(partOf(file)));
  const files = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"));
  expect(
    files.filter((file) => heightOf(file) < 0),
    "files in no layer",
  ).toEqual([]);

  const upward = files.flatMap((file) =>
    ts
      .preProcessFile(readFileSync(path.join(root, file), "utf8"))
      .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
      .map(({ fileName }) => path.join(path.dirname(file), fileName))
      .filter((target) => partOf(target) !== partOf(file) && heightOf(target) >= heightOf(file))
      .map((target) => `${file} imports ${target}`),
  );
  expect(upward).toEqual([]);
});

test("no files of the graphics or the text import each other in a circle", () => {
  const root = path.join(packageRoot, "assembly");
  const done = new Set<string>();
  const visit = (file: string, trail: string[]) => {
    expect(trail, "a circle of imports").not.toContain(file);
    if (done.has(file) || !/^(graphics|text)/.test(file)) return;
    for (const { fileName } of ts.preProcessFile(readFileSync(path.join(root, file), "utf8")).importedFiles) {
      visit(path.join(path.dirname(file), `${fileName}.ts`), [...trail, file]);
    }
    done.add(file);
  };
  for (const file of readdirSync(root, { recursive: true, encoding: "utf8" }))
    if (file.endsWith(".ts")) visit(file, []);
  expect(done.size).toBeGreaterThan(60);
});
