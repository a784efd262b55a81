import { readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { packageRoot } from "../package-root.ts";
import { type Files, pageFiles } from "./page-files.ts";
import { MGBA_RELEASE } from "../mgba/mgba-layout.ts";

export interface WebGame {
  rom: Uint8Array;
  title: string;
  /** Tells this game's save from those of others on the same host. */
  saveKey: string;
}

const PAGE = "export.html";
const LICENSES = path.join(packageRoot, "tools", "web", "static", "licenses.html");

/** Every file of an exported game. */
export async function siteFiles({ rom, title, saveKey }: WebGame): Promise<Files> {
  const player = await pageFiles("export");
  const site: Files = new Map([
    ["index.html", fill(new TextDecoder().decode(player.get(PAGE)), { title, saveKey })],
    ["licenses.html", fill(readFileSync(LICENSES, "utf8"), { title, ...notices() })],
    ["game.gba", rom],
  ]);
  for (const [name, content] of player) if (name !== PAGE) site.set(`player/${name}`, content);
  return site;
}

/** Read from the installed packages, so that they describe what was really compiled. */
function notices(): Record<string, string> {
  const assemblyScript = path.dirname(fileURLToPath(import.meta.resolve("assemblyscript/package.json")));
  const read = (...parts: string[]): string => readFileSync(path.join(...parts), "utf8");
  const sunNotice = /Copyright \(C\) 1993 by Sun[^]*?is preserved\./.exec(read(assemblyScript, "std/assembly/math.ts"));
  if (!sunNotice) throw new Error("AssemblyScript's math.ts no longer has the notice that exports reproduce");
  return {
    mgbaVersion: MGBA_RELEASE.version,
    mgbaCommit: MGBA_RELEASE.commit,
    cartwrightLicense: read(packageRoot, "LICENSE"),
    assemblyScriptNotice: read(assemblyScript, "NOTICE"),
    sunNotice: sunNotice[0].replaceAll("// ", ""),
    apacheLicense: read(assemblyScript, "LICENSE"),
  };
}

/** Replaces each `{{name}}` with text that stays text, between tags or in a quoted attribute. */
function fill(template: string, values: Record<string, string>): Uint8Array {
  const escape = (text: string): string => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
  return Buffer.from(template.replace(/\{\{ *(\w+) *\}\}/g, (_, name: string) => escape(values[name])));
}
