import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { fail } from "../diagnostics/diagnostic.ts";
import { didYouMean } from "../diagnostics/suggest.ts";
import { packageRoot } from "../package-root.ts";
import { CONFIG_FILE, readConfig } from "./config.ts";

/** By path from the project's folder, with forward slashes. */
export type Files = Map<string, Uint8Array | string>;

/** Two of the games are examples, so they are also played by the examples' tests. */
const FOLDERS = new Map([
  ["minimal", "templates/minimal"],
  ["platformer", "examples/platformer"],
  ["rpg", "templates/rpg"],
  ["top-down", "examples/top-down"],
]);

/** The files of a new project, before it has a title or depends on Cartwright. */
export async function readTemplate(template: string, packageName: string): Promise<Files> {
  const folder = FOLDERS.get(template);
  if (!folder) {
    const names = [...FOLDERS.keys()];
    fail(`There is no template called "${template}"`, {
      fix: didYouMean(template, names) ?? `Choose one of ${names.join(", ")}.`,
    });
  }
  const root = path.join(packageRoot, folder);
  // A leading dot is spelt `_`, because npm leaves files such as .gitignore out of a package.
  const common = readFiles(path.join(packageRoot, "templates", "common"), ["."]).map(
    ([file, content]): [string, string] => [
      file.replace(/^_/, "."),
      content.toString().replaceAll("GAME_NAME", packageName),
    ],
  );
  const files: Files = new Map<string, Uint8Array | string>([
    ...common,
    ...readFiles(root, [CONFIG_FILE, "src", "assets", "tests"]),
  ]);
  // Without this file, an editor would report errors until the first build.
  const { buildAssets } = await import("../assets/build-assets.ts");
  const { assets = {}, sourceLanguage } = readConfig(root);
  const { source } = await buildAssets({ root, settings: assets, sourceLanguage });
  return files.set("src/assets.ts", source);
}

/** Reads the named files and folders under `root`, keyed by their paths from it. */
function readFiles(root: string, names: readonly string[]): [string, Buffer][] {
  return names.flatMap((name) => {
    const target = path.join(root, name);
    if (!existsSync(target)) return [];
    if (statSync(target).isFile()) return [[name, readFileSync(target)]];
    return readFiles(
      root,
      readdirSync(target).map((child) => path.posix.join(name, child)),
    );
  });
}
