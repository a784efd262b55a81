import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { packageRoot } from "../package-root.ts";

/** Files by relative URL. */
export type Files = Map<string, Uint8Array>;

const SCRIPTS = fileURLToPath(new URL("page", import.meta.url));
/** Folders of scripts that Node runs too. A page has them beside the player's, so imports of them are rewritten. */
const SHARED = { dev: ["mgba", "reflection"], export: ["mgba"] };
const STATIC = path.join(packageRoot, "tools", "web", "static");

const CONTENT_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export function contentType(name: string): string {
  return CONTENT_TYPES[path.extname(name)] ?? "application/octet-stream";
}

/** All that a page needs but the ROM: the emulator, the player, the scripts in `page/NAME/`, and `static/NAME*`. */
export async function pageFiles(page: "dev" | "export"): Promise<Files> {
  const wasm = createRequire(import.meta.url).resolve("@thenick775/mgba-wasm/dist/mgba.wasm");
  const files: Files = new Map([["mgba.wasm", readFileSync(wasm)]]);
  for (const name of readdirSync(STATIC).sort()) {
    if (name.startsWith(page)) files.set(name, readFileSync(path.join(STATIC, name)));
  }
  const shared = SHARED[page].map((name) => path.join(SCRIPTS, "..", "..", name));
  for (const folder of [...shared, SCRIPTS]) {
    for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
      const url = name.replaceAll(path.sep, "/");
      if (!/(?<!\.d)\.[jt]s$/.test(url) || (url.includes("/") && !url.startsWith(`${page}/`))) continue;
      const source = readFileSync(path.join(folder, name), "utf8").replaceAll(/\.\.\/\.\.\/(mgba|reflection)\//g, "./");
      files.set(url.replace(/\.ts$/, ".js"), url.endsWith(".ts") ? await transpile(source) : Buffer.from(source));
    }
  }
  return files;
}

/** Only Cartwright's own checkout, run from source, has TypeScript here: the package holds compiled scripts. */
export async function transpile(source: string): Promise<Uint8Array> {
  const { default: ts } = await import("../system/typescript.cts");
  const compilerOptions = {
    target: ts.ScriptTarget.ES2023,
    module: ts.ModuleKind.ES2022,
    verbatimModuleSyntax: true,
    rewriteRelativeImportExtensions: true,
  };
  return Buffer.from(ts.transpileModule(source, { compilerOptions }).outputText);
}
