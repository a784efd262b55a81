import { existsSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "../../tools/package-root.ts";
import { CODE_BLOCK, pages, textOf } from "./pages.ts";

const proseOf = (page: string) => textOf(page).replaceAll(CODE_BLOCK, "");
const anchorsOf = (page: string) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replaceAll(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

const links = pages.flatMap((page) =>
  [
    ...proseOf(page)
      .replaceAll(/`[^`\n]*`/g, "")
      .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
  ].map(([, target, anchor]) => ({
    page,
    file: target ? path.posix.join(path.posix.dirname(page), target) : page,
    anchor,
  })),
);

test("every link leads to a file, and to a heading of it", () => {
  const broken = links.filter(
    ({ file, anchor }) => !existsSync(path.join(packageRoot, file)) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test("the index leads to every page of the manual", () => {
  const linked = links.filter(({ page }) => page === "docs/README.md").map(({ file }) => file);
  expect(pages.filter((page) => /^docs\/(?!README)/.test(page) && !linked.includes(page))).toEqual([]);
});
