/** A change to asc's standard library, whose files are named without `~lib/` or `.ts`. */
export interface Patch {
  files: readonly string[];
  find: RegExp;
  replace: string;
}

/** Puts `text` in place of the function or method whose first line starts with `head`, which gives its indentation. */
export function replaceBody(files: readonly string[], head: string, text: string): Patch {
  const indent = /^ */.exec(head)![0];
  return { files, find: new RegExp(`^${head.replaceAll("(", "\\(")}[^]*?^${indent}\\}`, "gm"), replace: text };
}
