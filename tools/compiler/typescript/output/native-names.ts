import ts from "../../../system/typescript.cts";
import type { Checked } from "../checking/checked.ts";
import type { Definitions } from "./definitions.ts";

/** A declaration that its file does not export, which asc is given under this name. */
export interface Borrowed {
  name: string;
  fileKey: string;
  ownName: string;
}

/** How generated code names what plain AssemblyScript declares. */
export class NativeNames {
  readonly borrowed: Borrowed[] = [];
  private readonly names = new Map<ts.Node, string>();

  constructor(
    private readonly checked: Checked,
    private readonly definitions: Definitions,
  ) {}

  of(declaration: ts.NamedDeclaration): string {
    const own = declaration.name!.getText();
    const holder = ts.findAncestor(
      declaration.parent,
      (at) => ts.isModuleDeclaration(at) || ts.isClassLike(at) || ts.isEnumDeclaration(at),
    );
    if (holder) return `${this.of(holder)}.${own}`;
    if (this.checked.isAmbientGlobal(declaration)) return own;
    if (!this.names.has(declaration)) this.names.set(declaration, this.bringIn(declaration, own));
    return this.names.get(declaration)!;
  }

  private bringIn(declaration: ts.NamedDeclaration, ownName: string): string {
    const file = declaration.getSourceFile();
    const fileKey = this.checked.keyOf(file);
    const exported = [...this.checked.exportsOf(file)].find(([, symbol]) => symbol.declarations?.includes(declaration));
    const write = (name: string): string => {
      if (exported) return `import { ${exported[0]} as ${name} } from ${importPath(fileKey)};`;
      this.borrowed.push({ name, fileKey, ownName });
      return `import ${importPath(fileKey)};`;
    };
    return this.definitions.add(ownName, { section: "import", title: ownName, write });
  }
}

export function importPath(fileKey: string): string {
  return JSON.stringify(fileKey.replace(/^~lib\//, ""));
}
