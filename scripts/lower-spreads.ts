// Rewrites `{ ...value, node }` in the built compiler with `Object.assign`, as tsc would for ES2017. The V8 of Node 20
// takes five times as long over the spread, which comes to a tenth of the time before GCC starts.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import ts from "typescript";
import { packageRoot } from "../tools/package-root.ts";

const FOLDER = path.join(packageRoot, "dist", "compiler");

/** Each edit replaces the text from `start` up to `end`. */
type Edit = [start: number, end: number, text: string];

function isSlow({ properties }: ts.ObjectLiteralExpression): boolean {
  // `Object.assign` would call a getter, and not copy it.
  return properties.length > 1 && ts.isSpreadAssignment(properties[0]) && !properties.some(ts.isAccessor);
}

function lowered(file: ts.SourceFile): string {
  const edits: Edit[] = [];
  const visit = (node: ts.Node): void => {
    if (ts.isObjectLiteralExpression(node) && isSlow(node)) {
      const [first, second] = node.properties;
      const { expression } = first as ts.SpreadAssignment;
      // Two calls, so that the copy is made before the other values are worked out.
      edits.push([node.getStart(file), expression.pos, "Object.assign(Object.assign({}, "]);
      edits.push([first.end, second.pos, "), {"], [node.end - 1, node.end, "})"]);
    }
    node.forEachChild(visit);
  };
  visit(file);
  return edits
    .sort(([first], [second]) => second - first)
    .reduce((text, [start, end, replacement]) => text.slice(0, start) + replacement + text.slice(end), file.text);
}

for (const name of readdirSync(FOLDER, { recursive: true, encoding: "utf8" })) {
  if (!name.endsWith(".js")) continue;
  const file = path.join(FOLDER, name);
  writeFileSync(file, lowered(ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest)));
}
