import { readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { packageRoot } from "../package-root.ts";
import { transpile } from "../web/page-files.ts";
import type { Report } from "./profile.ts";

const STATIC = path.join(packageRoot, "tools", "profile", "static");
const SCRIPTS = [
  "../emulator/timing",
  "../web/page/dom",
  "profile",
  "page/tooltip",
  "page/frame-plot",
  "page/flame-graph",
  "page/function-table",
  "page/main",
];

/** A module as a URL that holds it. Such a module has no folder, so it names the others by way of the import map. */
async function embed(script: string): Promise<[specifier: string, url: string]> {
  const file = fileURLToPath(new URL(script + path.extname(import.meta.url), import.meta.url));
  const source = readFileSync(file, "utf8");
  const code = file.endsWith(".ts") ? Buffer.from(await transpile(source)).toString() : source;
  const bare = code.replaceAll(/from "[\w./-]*\/([\w-]+)\.js"/g, 'from "$1"');
  return [path.basename(script), `data:text/javascript;base64,${Buffer.from(bare).toString("base64")}`];
}

/** One page that needs no other file. All that comes from the game is in it as Base64, so none can be taken for HTML. */
export async function reportPage(report: Report): Promise<string> {
  const parts: Record<string, string> = {
    style: `<style>\n${readFileSync(path.join(STATIC, "report.css"), "utf8")}</style>`,
    data: [
      `<script type="importmap">${JSON.stringify({ imports: Object.fromEntries(await Promise.all(SCRIPTS.map(embed))) })}</script>`,
      `<script type="text/plain" id="data">${gzipSync(JSON.stringify(report)).toString("base64")}</script>`,
    ].join("\n"),
  };
  const page = readFileSync(path.join(STATIC, "report.html"), "utf8");
  return page.replaceAll(/<!-- (style|data) -->/g, (_, name: string) => parts[name]);
}
