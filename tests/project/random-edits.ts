import ts from "typescript";
import type { Choices } from "../differential/generator/choices.ts";

/** The text after one small edit, which adds a statement that logs, or changes one that was added. `close` is left alone. */
export function randomEdit(text: string, choices: Choices): string {
  const file = ts.createSourceFile("main.ts", text, ts.ScriptTarget.Latest, true);
  const statements: ts.Statement[] = [];
  const visit = (node: ts.Node) => {
    if (ts.isFunctionDeclaration(node) && /^(close|added)/.test(node.name!.text)) return;
    if (ts.isBlock(node) || ts.isSourceFile(node)) statements.push(...node.statements.filter(ts.isExpressionStatement));
    node.forEachChild(visit);
  };
  visit(file);
  const logs = statements.filter((each) => /^console\.log\(.*added/.test(each.getText()));
  const replace = (node: ts.Node, by: string) => text.slice(0, node.getStart()) + by + text.slice(node.end);
  const [statement, log, name] = [
    choices.pick(statements),
    logs.length > 0 && choices.pick(logs),
    choices.name("added"),
  ];
  return choices.oneOf(
    [1, () => !!log && replace(log, "")],
    [1, () => !!log && replace(log, `${log.getText()}\n${log.getText()}`)],
    [1, () => !!log && replace(log, log.getText().replace("(", `("${name}", `))],
    [
      1,
      () => replace(statement, `console.log([1, 2].map((each) => "${name}" + each).join());\n${statement.getText()}`),
    ],
    [
      1,
      () => `${replace(statement, `console.log(${name}(2));\n${statement.getText()}`)}
        function ${name}(n: i32): string { let sum = 0; const add = () => (sum += n); add(); return n > 0 ? ${name}(n - 1) + sum : "!"; }`,
    ],
  );
}
