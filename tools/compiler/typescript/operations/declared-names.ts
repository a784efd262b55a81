// What the generated code calls a thing that the game only declares, or that is plain AssemblyScript.
import ts from "../../../system/typescript.cts";
import type { Body } from "../body.ts";
import { quoted } from "../output/quoted.ts";
import { decoratorsOf, isConst, parametersOf } from "../source/names.ts";
import { NO_BINDINGS } from "../types/forms.ts";

/** The name of something that the game declares and the ROM or its own C supplies. */
function declaredName(body: Body, declaration: ts.VariableDeclaration | ts.FunctionDeclaration): string {
  const { world } = body;
  return world.memo(declaration, "declared", () => {
    const spaces = (node: ts.Node): string =>
      ts.isSourceFile(node) ? "" : spaces(node.parent) + (ts.isModuleDeclaration(node) ? `${node.name.text}.` : "");
    const path = spaces(declaration) + declaration.name!.getText();
    const external = decoratorsOf(declaration)
      .filter(ts.isCallExpression)
      .find(({ expression }) => expression.getText() === "external")
      ?.arguments.at(-1);
    const typeOfNode = (node: ts.TypeNode | undefined): string =>
      world.layout.ofForm(world.forms.read(node, NO_BINDINGS) ?? { kind: "void" }).type;
    const write = (name: string): string => {
      const parameters = parametersOf(declaration).map(({ type }, index) => `p${index}: ${typeOfNode(type)}`);
      const heading = ts.isVariableDeclaration(declaration)
        ? `${isConst(declaration) ? "const" : "let"} ${name}`
        : `function ${name}(${parameters.join(", ")})`;
      const imported = quoted(external && ts.isStringLiteral(external) ? external.text : path);
      return world.positions.mark(
        `@external("env", ${imported}) declare ${heading}: ${typeOfNode(declaration.type)};`,
        declaration.name!,
      );
    };
    return world.definitions.add(path, {
      section: "global",
      title: `${body.checked.keyOf(declaration.getSourceFile())}/${path}`,
      write,
    });
  });
}

export function nativeNameOf(body: Body, declaration: ts.NamedDeclaration): string {
  return body.checked.isNative(declaration)
    ? body.world.nativeNames.of(declaration)
    : declaredName(body, declaration as ts.VariableDeclaration);
}
