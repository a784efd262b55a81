import { readFileSync } from "node:fs";
import path from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { buildAssets } from "../../tools/assets/build-assets.ts";
import { parseArguments } from "../../tools/cli/command.ts";
import { COMMAND_NAMES, loadCommand } from "../../tools/cli/commands.ts";
import { compileSource } from "../../tools/compiler/frontend/compile-source.ts";
import { type Diagnostic, DiagnosticError } from "../../tools/diagnostics/diagnostic.ts";
import { packageRoot } from "../../tools/package-root.ts";
import { configSchema } from "../../tools/project/config.ts";
import { typeErrors } from "../assets/type-errors.ts";
import { scratchFolders, writeFiles } from "../support/scratch.ts";
import { type Sample, samples } from "./pages.ts";
import { assets, givens, settings, sourceWords } from "./sample-game.ts";

const scratch = scratchFolders();
// A tutorial's code is a series of edits, which its own test follows.
const isTutorialCode = ({ page, language }: Sample) => page.startsWith("docs/guide/tutorial") && language !== "sh";
const inLanguage = (language: string) =>
  samples.filter((sample) => sample.language === language && !isTutorialCode(sample));
const runsOnNode = ({ code }: Sample) => /from "(cartwright\/(node|play)|vitest|node:.*|[./]*tools\/.*)"/.test(code);
const nameOf = ({ page, line }: Sample) => `${page.replaceAll(/\W/g, "-")}-${line}`;
const wordsOf = (code: string) => new Set(code.replaceAll(/\/\/.*|"[^"\n]*"/g, "").match(/(?<![.\w])\w+/g));
const topLevel = (code: string) => ts.createSourceFile("sample.ts", code, ts.ScriptTarget.Latest).statements;

const importable = Object.entries({
  cartwright: ["index.ts", "cartwright.ts"].flatMap((file) =>
    readFileSync(path.join(packageRoot, "assembly", file), "utf8").match(/\b(?!type\b)\w+(?=[\w, ]* })/g)!,
  ),
  "./assets": ["levels", "sprites", "sounds", "music", "data"],
});

/** A sample with imports must stand alone. One without is an excerpt, and gets what it leaves unsaid. */
function complete(code: string) {
  if (/^import /m.test(code)) return code;
  const own = topLevel(code).flatMap((statement) =>
    (ts.isVariableStatement(statement) ? [...statement.declarationList.declarations] : [statement]).map((node) =>
      (node as ts.NamedDeclaration).name && ts.isIdentifier((node as ts.NamedDeclaration).name!)
        ? ((node as ts.NamedDeclaration).name as ts.Identifier).text
        : "",
    ),
  );
  const words = wordsOf(code);
  const declarations: string[] = [];
  for (const word of words) {
    const given = !own.includes(word) && givens.get(word);
    if (!given) continue;
    declarations.unshift(given);
    for (const further of wordsOf(given)) words.add(further);
  }
  const imports = importable.map(([from, names]) => {
    const used = names.filter((name) => words.has(name) && !own.includes(name));
    return `import { ${used.join()} } from "${from}";`;
  });
  return `${[...imports, ...declarations].join(" ")} ${code}`;
}

/** asc compiles only what is used, so each function is named. */
function useFunctions(code: string) {
  const functions = topLevel(code)
    .filter(ts.isFunctionDeclaration)
    .filter((node) => node.body && !node.typeParameters);
  return code + functions.map(({ name }) => `console.log(${name!.text}.index);`).join("");
}

test("every block says what language it is in", () => {
  const known = ["ts", "c", "json", "sh", "text", "ini", "yaml"];
  expect(samples.filter(({ language }) => !known.includes(language)).map(nameOf)).toEqual([]);
});

test("game samples compile, with no warning from Cartwright or an editor", async () => {
  const root = scratch(Object.fromEntries(Object.entries(assets).map(([file, bytes]) => [`assets/${file}`, bytes])));
  const { source, symbols } = await buildAssets({ root, settings, words: sourceWords });
  const games = inLanguage("ts").filter((sample) => !runsOnNode(sample));
  expect(games.length).toBeGreaterThan(40);
  // A first line such as `// src/coins.ts` lets other samples import that one.
  const fileOf = (sample: Sample) =>
    /^\/\/ src\/((?!main)[\w.-]+\.ts)/.exec(sample.code)?.[1] ?? `${nameOf(sample)}.ts`;
  const files = Object.fromEntries(games.map((sample) => [fileOf(sample), useFunctions(complete(sample.code))]));
  expect(Object.keys(files)).toHaveLength(games.length);
  const main = Object.keys(files).map((file) => `import "./${file.slice(0, -3)}";`);
  writeFiles(path.join(root, "src"), { "assets.ts": source, "main.ts": main.join("\n") });

  const editor = typeErrors(root, files).flatMap((errors, index) =>
    errors.map((error) => `${nameOf(games[index])}: ${error}`),
  );
  const { diagnostics } = await compileSource({ entry: path.join(root, "src/main.ts"), root, symbols }).catch(
    (error) => {
      if (error instanceof DiagnosticError) return error;
      throw error;
    },
  );
  const place = ({ location }: Diagnostic) => `${path.basename(location?.file ?? "")}:${location?.line}`;
  expect([...editor, ...diagnostics.map((diagnostic) => `${place(diagnostic)}: ${diagnostic.message}`)]).toEqual([]);
});

test("Node samples type-check", () => {
  // They are placed among the tests, from where a contributor's sample imports the tools.
  const files = new Map(
    inLanguage("ts")
      .filter(runsOnNode)
      .map((sample) => [path.join(import.meta.dirname, `${nameOf(sample)}.ts`), sample.code]),
  );
  expect(files.size).toBeGreaterThan(2);
  const paths = { "cartwright/node": ["./index.ts"], "cartwright/play": ["./play/index.ts"] };
  const config = { extends: "./tsconfig.json", compilerOptions: { paths, rootDir: "..", noEmit: true } };
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, path.join(packageRoot, "tools"));
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => files.get(path.resolve(file)) ?? ts.sys.readFile(file);
  const program = ts.createProgram([...files.keys()], options, host);
  const errors = [...files.keys()].flatMap((file) => {
    const source = program.getSourceFile(file)!;
    return [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)].map(
      ({ messageText }) => `${path.basename(file)}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`,
    );
  });
  expect(errors).toEqual([]);
});

test("JSON samples parse, and those of cartwright.json are accepted", () => {
  const values = inLanguage("json").map(({ code }) => JSON.parse(code) as object);
  const settings = values.filter((value) => Object.keys(value).some((key) => key in configSchema.shape));
  expect(settings.length).toBeGreaterThan(4);
  for (const value of settings) expect(configSchema.safeParse(value).error).toBeUndefined();
});

test("the commands in shell samples exist, with their options", async () => {
  const lines = inLanguage("sh").flatMap(
    ({ code }) => code.replaceAll("\\\n", " ").match(/(?<=^ *(npx )?cartwright )[^#\n|>]+/gm) ?? [],
  );
  expect(lines.length).toBeGreaterThan(10);
  for (const line of lines) {
    const [name, ...args] = line.match(/"[^"]*"|\S+/g)!;
    expect(COMMAND_NAMES).toContain(name);
    parseArguments(await loadCommand(name), args);
  }
});
