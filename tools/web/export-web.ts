import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { type Diagnostic, fail } from "../diagnostics/diagnostic.ts";
import { locateProject, openProject, titleFromName } from "../project/project.ts";
import { HEADER_SIZE, LARGEST_ROM } from "../rom/header.ts";
import { readSaveLabel, shortId } from "../rom/save-label.ts";
import { openRom } from "../run/open-rom.ts";
import { siteFiles } from "./site.ts";
import { writeFolder } from "./write-folder.ts";
import { writeZip } from "./write-zip.ts";

export interface ExportOptions {
  /** A project's folder, a `.ts` file or a ROM. */
  input: string;
  /** A folder, or a name that ends in `.zip`. By default `build/web` in a project, and otherwise `NAME-web`. */
  out?: string;
  /** The page's title, if not the game's own. */
  title?: string;
  onProgress?: (step: string) => void;
}

export interface ExportResult {
  exportPath: string;
  format: "folder" | "zip";
  title: string;
  /** In bytes: the zip's size, or the sum of the files. */
  size: number;
  files: string[];
  diagnostics: Diagnostic[];
}

/** Writes a game as a web page for any static host. */
export async function exportWeb({ input, out, title, onProgress }: ExportOptions): Promise<ExportResult> {
  const { romPath, diagnostics } = await openRom(input, { onProgress });
  const rom = readRom(romPath);
  const name = path.parse(romPath).name.normalize();
  const headerTitle = /^[ -~]*/.exec(rom.toString("latin1", 0xa0, 0xac))?.[0].trim() ?? "";
  // A header's title that was only made from the name, or from none, says less than the name does.
  const isOwnTitle = !["", titleFromName(""), titleFromName(name)].includes(headerTitle);
  title ??= isOwnTitle ? headerTitle : wordsOf(name);

  onProgress?.("Exporting");
  // A game that writes to the chip by itself has no label.
  const id = path.resolve(input) === romPath ? undefined : openProject(input).config.id;
  const label = readSaveLabel(rom) ?? { id: id && shortId(id), files: [] };
  const files = await siteFiles({ rom, title, identity: { ...label, name: `${name}/${headerTitle}` } });
  const target = path.resolve(out ?? defaultFolder(input, romPath));
  const format = /\.zip$/i.test(target) ? "zip" : "folder";
  if (format === "zip") await writeZip(target, files);
  else writeFolder(target, files);
  const size =
    format === "zip" ? statSync(target).size : [...files.values()].reduce((sum, { length }) => sum + length, 0);
  return { exportPath: target, format, title, size, files: [...files.keys()], diagnostics };
}

/** Asks only what mGBA does, since an emulator also plays a ROM whose header a console would refuse. */
function readRom(file: string): Buffer {
  const { size } = statSync(file);
  if (size > LARGEST_ROM) fail(`${file} has ${size} bytes, and a cartridge holds at most ${LARGEST_ROM} (32 MiB)`);
  const rom = readFileSync(file);
  if (size < HEADER_SIZE || rom[3] !== 0xea || rom[0xb2] !== 0x96) {
    fail(`${file} is not a Game Boy Advance ROM`, { fix: "Run `cartwright check` on it to see what is wrong." });
  }
  return rom;
}

/** `sky-quest` becomes `Sky Quest`. */
function wordsOf(name: string): string {
  return name.replace(/[-_]+/g, " ").replace(/(?<=^| )\p{Ll}/gu, (letter) => letter.toUpperCase());
}

function defaultFolder(input: string, romPath: string): string {
  const project = path.resolve(input) === romPath ? undefined : locateProject(input);
  return project && !project.isLoneFile ? path.join(project.root, "build", "web") : `${path.parse(romPath).name}-web`;
}
