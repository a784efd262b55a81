import { readFileSync } from "node:fs";

/** What the last release promised, and what has been owned up to since. No script writes any of it. */
export interface Promises {
  released: string[];
  changed: string[];
  changelog: string;
}

const read = (file: string): string => readFileSync(new URL(file, import.meta.url), "utf8");
const linesOf = (text: string): string[] => text.split(/\r?\n/).filter((line) => line && !line.startsWith("#"));

export function readPromises(): Promises {
  return {
    released: linesOf(read("released.txt")),
    changed: linesOf(read("changed.txt")),
    changelog: read("../../CHANGELOG.md"),
  };
}

const KEYWORDS =
  /^(?:(?:export|abstract|static|protected|readonly|get|set|class|const|enum|function|interface|let|namespace|type) )*/;

/** Where a line's name is found, and then the name: `cartwright`, `Body`, `update`. */
function pathOf(line: string): string[] {
  const [section, text] = line.split(/ {2}(.*)/);
  if (section === "command") return [section, ...text.split(" ").filter((word, i) => !i || word.startsWith("--"))];
  if (section === "cartwright.json") return [section, ...text.replaceAll(" (required)", "").split(" ")[0].split(".")];
  const parts = /^([\w$]+) \{ (.*) \}$/.exec(text)?.slice(1) ?? [text];
  return [section, ...parts.map((part) => /^\[?[\w$]*/.exec(part.replace(KEYWORDS, ""))![0])];
}

/** What is wrong with each released line that `listing` lacks. */
export function brokenPromises(listing: string, { released, changed, changelog }: Promises): string[] {
  const present = new Set(linesOf(listing));
  const prefixesOf = (path: string[]): string[] => path.map((_, depth) => path.slice(0, depth + 1).join(" "));
  const names = new Set([...present].map(pathOf).flatMap(prefixesOf));
  const quotedWords = new Set(changelog.match(/`[^`]+`/g)?.flatMap((code) => code.split(/[^\w$/-]+/)));
  const missing = released.filter((line) => !present.has(line));

  const stale = changed.filter((line) => !missing.includes(line));
  return [
    ...missing.flatMap((line) => {
      if (!changed.includes(line)) return [`Put this back, or explain it in scripts/surface/changed.txt: ${line}`];
      const path = pathOf(line);
      // The members of a class that has gone need no mention of their own.
      const gone = path.find((_, depth) => !names.has(prefixesOf(path)[depth]));
      const isTold = gone === undefined || quotedWords.has(gone);
      return isTold ? [] : [`\`${gone}\` has gone, so CHANGELOG.md must name it, with the upgrade step: ${line}`];
    }),
    ...stale.map((line) => `Take this out of scripts/surface/changed.txt, as it is no changed promise: ${line}`),
  ];
}
