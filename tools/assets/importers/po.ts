import path from "node:path";
import type { GetTextTranslations, PoParser } from "gettext-parser";
import { fail, type Location } from "../../diagnostics/diagnostic.ts";
import { toLanguageCode } from "../languages/language-codes.ts";
import { keyOf, quote } from "../languages/messages.ts";
import { limits } from "../limits.ts";
import type { Catalog, CatalogEntry } from "../models/catalog.ts";
import type { Importer, Source } from "./importer.ts";

const FIX = "Correct it in a text editor, or save the file again from a PO editor.";
const KEYWORD = /^(?:#~\s*)?(msgctxt|msgid_plural|msgid|msgstr(?:\[\d+\])?)(?![\w[])/;

export const poImporter: Importer<"languages"> = {
  kind: "languages",
  extensions: [".po"],
  // A template, and what Poedit compiles whenever it saves.
  companions: [".pot", ".mo"],
  read: async (source) => [{ model: await readCatalog(source) }],
};

/** The lines of one entry. The library tells no lines and keeps only the last of two alike, so it gets one at a time. */
interface Block {
  lines: string[];
  start: number;
  /** The line of its first keyword. */
  line?: number;
  keywords: string[];
}

async function readCatalog({ file, folder }: Source): Promise<Catalog> {
  const name = path.basename(file, path.extname(file));
  const language =
    toLanguageCode(name) ??
    fail(`${JSON.stringify(name)} is not the code of a language.`, {
      location: { file },
      fix: "Name the file by its language, such as fr.po, ja.po or pt_BR.po.",
    });
  const bytes = folder.bytes(file, limits.catalogBytes);
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    fail("This file is not UTF-8 text.", { location: { file }, fix: "Save it with the encoding UTF-8." });
  }

  const { po } = await import("gettext-parser");
  const catalog: Catalog = { language, headers: {}, entries: [] };
  const lines = new Map<string, number>();
  for (const block of blocksOf(text)) {
    const { headers, translations, obsolete } = parseBlock(po, block, file);
    const [found] = Object.values(obsolete ?? translations).flatMap((byText) => Object.values(byText));
    if (!found) continue;
    const entry: CatalogEntry = { ...found, obsolete: obsolete !== undefined, line: block.line! };
    const key = keyOf(entry.msgid, entry.msgctxt);
    if (!entry.obsolete && lines.has(key)) {
      const location = { file, line: entry.line };
      fail(`${quote(entry.msgid)} is here, and on line ${lines.get(key)} too.`, { location, fix: "Delete one." });
    }
    if (!entry.obsolete) lines.set(key, entry.line);
    if (headers) Object.assign(catalog, { headers, heading: entry });
    else catalog.entries.push(entry);
  }
  return catalog;
}

function blocksOf(text: string): Block[] {
  const blocks: Block[] = [{ lines: [], start: 1, keywords: [] }];
  text.split(/\r\n?|\n/).forEach((written, index) => {
    const line = written.trim();
    const keyword = KEYWORD.exec(line)?.[1];
    const opens = keyword === "msgctxt" || keyword === "msgid" || (!keyword && /^#(?!~\s*")/.test(line));
    if (opens && blocks.at(-1)!.keywords.at(-1)?.startsWith("msgstr"))
      blocks.push({ lines: [], start: index + 1, keywords: [] });
    const block = blocks.at(-1)!;
    block.lines.push(line);
    if (!keyword) return;
    block.line ??= index + 1;
    block.keywords.push(keyword);
  });
  return blocks;
}

function parseBlock(po: PoParser, { lines, start, line, keywords }: Block, file: string): GetTextTranslations {
  const broken = (reason: string, location: Location): never =>
    fail(`This PO file cannot be read: ${reason}.`, { location, fix: FIX });
  // The library would take a stray quote for the start of another text.
  const odd = lines.findIndex(
    (each) => !/^(#.*|(\S+?\s*)?"([^"\\]|\\.)*"|)$/s.test(each) || !(KEYWORD.test(each) || /^(#|"|$)/.test(each)),
  );
  if (odd >= 0) {
    const reason =
      'this line is not a comment, nor a keyword and a text in quotes, within which a quote is written \\"';
    broken(reason, { file, line: start + odd, lineText: lines[odd] });
  }
  const forms = keywords.filter((keyword) => keyword.startsWith("msgstr["));
  const expected =
    forms.length > 0 ? ["msgid", "msgid_plural", ...forms.map((_, index) => `msgstr[${index}]`)] : ["msgid", "msgstr"];
  const given = keywords[0] === "msgctxt" ? keywords.slice(1) : keywords;
  if (keywords.length > 0 && given.join() !== expected.join()) {
    const wanted = given.includes("msgid_plural")
      ? "msgid, msgid_plural, msgstr[0], msgstr[1] and so on"
      : "msgid, msgstr";
    broken(`this entry has ${given.slice(0, 8).join(", ")}, where it needs ${wanted}`, { file, line });
  }
  try {
    return po.parse(`${lines.join("\n")}\n`);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return broken("this entry is damaged", { file, line: line ?? start });
  }
}
