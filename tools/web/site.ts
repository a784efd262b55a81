import { readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { packageRoot } from "../package-root.ts";
import type { SaveLabel } from "../rom/save-label.ts";
import { digest } from "../system/fingerprint.ts";
import { type Files, pageFiles } from "./page-files.ts";
import { MGBA_RELEASE } from "../mgba/mgba-layout.ts";

export interface WebGame {
  rom: Uint8Array;
  title: string;
  /** The page's `GameIdentity`, which tells this game's save from those of others on the same host. */
  identity: SaveLabel & { name: string };
}

const PAGE = "export.html";
const LICENSES = path.join(packageRoot, "tools", "web", "static", "licenses.html");

/** Every file of an exported game. All but the pages are named by their content, so no cache can serve old ones. */
export async function siteFiles({ rom, title, identity }: WebGame): Promise<Files> {
  const files = await pageFiles("export");
  const page = new TextDecoder().decode(files.get(PAGE));
  files.delete(PAGE);
  const names = {
    rom: `game-${nameFor([rom])}.gba`,
    player: `player/${nameFor([...files].flatMap(([name, content]) => [Buffer.from(name), content]))}`,
  };
  const site: Files = new Map([
    ["index.html", fill(page, { title, game: JSON.stringify(identity), ...names })],
    ["licenses.html", fill(readFileSync(LICENSES, "utf8"), { title, ...names, ...notices() })],
    [names.rom, rom],
  ]);
  for (const [name, content] of files) site.set(`${names.player}/${name}`, content);
  return site;
}

function nameFor(contents: Uint8Array[]): string {
  return digest(Buffer.concat(contents)).slice(0, 12);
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
