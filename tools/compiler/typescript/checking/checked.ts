import ts from "../../../system/typescript.cts";
import { requireForPatch } from "../../cannot-patch.ts";
import { isAmbient, isConst, withoutWrapping } from "../source/names.ts";

/**
 * - `game` and `library` files are TypeScript, which this stage translates.
 * - `native` files are plain AssemblyScript: the SDK and packages.
 * - `ambient` files declare JavaScript's and AssemblyScript's globals.
 */
export interface FileInfo {
  role: "game" | "library" | "native" | "ambient";
  /** Its path in asc's terms. */
  key: string;
}

const LANGUAGE = "~lib/cartwright/assembly/language";

/** Classes of the SDK that the compiler knows as it knows `Array`, and their files. */
const KNOWN_CLASSES = new Map([
  ["Value", `${LANGUAGE}/runtime/value`],
  ["Future", `${LANGUAGE}/runtime/promises`],
  ["Coroutine", `${LANGUAGE}/runtime/coroutines`],
  ["AsyncCoroutine", `${LANGUAGE}/runtime/async-generators`],
  ["List", "~lib/cartwright/assembly/assets/list"],
]);

/** A program that TypeScript's checker has taken in, and the questions that are asked of it. */
export class Checked {
  checker: ts.TypeChecker;
  /** The nodes that edits have taken out of its files. */
  readonly removed = new WeakSet<ts.Node>();
  /** The game has an error in TypeScript's eyes that says so. */
  usesIteratorsAsArrays = false;
  private readonly byKey = new Map<string, ts.SourceFile>();
  private readonly symbols = new Map<ts.Node, ts.Symbol | undefined>();
  private readonly types = new Map<ts.Node, ts.Type>();
  private readonly exported = new Map<ts.SourceFile, Map<string, ts.Symbol>>();
  private readonly libraryExports = new Map<string, Map<string, ts.Declaration | undefined>>();
  private readonly standardClasses = new Map<string, ts.ClassDeclaration>();

  /** `standard` declares asc's own library as it is, apart from the globals. */
  constructor(
    public program: ts.Program,
    readonly entry: ts.SourceFile,
    private readonly files: ReadonlyMap<string, FileInfo>,
    private readonly standard: ts.SourceFile,
  ) {
    this.checker = program.getTypeChecker();
    for (const file of program.getSourceFiles()) this.byKey.set(this.keyOf(file), file);
    for (const node of standard.statements.filter(ts.isClassDeclaration))
      this.standardClasses.set(node.name!.text, node);
  }

  /** Takes a new program of the same files, some of which have been edited in place. */
  replaceProgram(program: ts.Program): void {
    this.program = program;
    this.checker = program.getTypeChecker();
    for (const answers of [this.symbols, this.types, this.exported]) answers.clear();
  }

  requirePresent(node: ts.Node): void {
    requireForPatch(!this.removed.has(node), "deleted code is still needed");
  }

  get gameFiles(): ts.SourceFile[] {
    return this.program.getSourceFiles().filter((file) => this.isGame(file));
  }

  /** Those of JavaScript's library. */
  get libraryFiles(): ts.SourceFile[] {
    return this.program.getSourceFiles().filter((file) => this.keyOf(file).startsWith(`${LANGUAGE}/library/`));
  }

  roleOf(node: ts.Node): FileInfo["role"] {
    return this.files.get(node.getSourceFile().fileName)?.role ?? "ambient";
  }

  keyOf(file: ts.SourceFile): string {
    return this.files.get(file.fileName)?.key ?? file.fileName;
  }

  isGame(node: ts.Node): boolean {
    return this.roleOf(node) === "game";
  }

  isNative(node: ts.Node): boolean {
    return this.roleOf(node) === "native" || this.isAmbientGlobal(node);
  }

  isAmbientGlobal(node: ts.Node): boolean {
    return this.roleOf(node) === "ambient";
  }

  isFixed(alias: ts.TypeAliasDeclaration): boolean {
    return alias.name.text === "Fixed" && this.keyOf(alias.getSourceFile()).endsWith("assembly/math/fixed");
  }

  /** What a name refers to, through any imports. */
  symbolAt(node: ts.Node): ts.Symbol | undefined {
    if (!this.symbols.has(node)) this.symbols.set(node, this.resolved(this.ownSymbolAt(node)));
    return this.symbols.get(node);
  }

  resolved(symbol: ts.Symbol | undefined): ts.Symbol | undefined {
    return symbol && symbol.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol;
  }

  /** The declaration in the same file that a name refers to, which may be an import. */
  localDeclarationAt(node: ts.Identifier): ts.Declaration | undefined {
    const symbol = this.ownSymbolAt(node);
    return symbol && this.declarationOf(symbol);
  }

  /** Of overloads, the one with a body. */
  declarationOf(symbol: ts.Symbol): ts.Declaration | undefined {
    const implementation = symbol.declarations?.find((each) => ts.isFunctionLike(each) && "body" in each && each.body);
    return implementation ?? symbol.valueDeclaration ?? symbol.declarations?.[0];
  }

  typeAt(node: ts.Node): ts.Type {
    this.requirePresent(node);
    if (!this.types.has(node)) this.types.set(node, this.checker.getTypeAtLocation(node));
    return this.types.get(node)!;
  }

  exportsOf(file: ts.SourceFile): Map<string, ts.Symbol> {
    if (!this.exported.has(file)) {
      const module = this.checker.getSymbolAtLocation(file);
      const symbols = module ? this.checker.getExportsOfModule(module) : [];
      this.exported.set(file, new Map(symbols.map((symbol) => [symbol.name, this.resolved(symbol)!])));
    }
    return this.exported.get(file)!;
  }

  /** The file that an import or a re-export names. */
  importedFile(specifier: ts.Expression): ts.SourceFile | undefined {
    return this.checker.getSymbolAtLocation(specifier)?.declarations?.find(ts.isSourceFile);
  }

  /** An export of a file in assembly/language/library. */
  libraryExport(module: string, name: string): ts.Declaration | undefined {
    let exported = this.libraryExports.get(module);
    if (!exported) {
      const file = this.byKey.get(`${LANGUAGE}/library/${module}`);
      const symbols = file ? [...this.exportsOf(file)] : [];
      this.libraryExports.set(
        module,
        (exported = new Map(symbols.map(([key, each]) => [key, this.declarationOf(each)]))),
      );
    }
    return exported.get(name);
  }

  builtInClass(name: string): ts.ClassDeclaration | undefined {
    const file = this.byKey.get(KNOWN_CLASSES.get(name) ?? "");
    return file
      ? (this.exportsOf(file).get(name)?.valueDeclaration as ts.ClassDeclaration)
      : this.standardClasses.get(name);
  }

  standardInterface(name: string): ts.InterfaceDeclaration | undefined {
    return this.standard.statements.filter(ts.isInterfaceDeclaration).find((node) => node.name.text === name);
  }

  /** What asc's library calls by a name such as `memory.copy`. */
  standardSymbol(path: string): ts.Symbol | undefined {
    const [first, ...rest] = path.split(".");
    // AssemblyScript's typings keep what its Math has beyond JavaScript's under this name.
    let symbol = this.checker.resolveName(
      first === "Math" ? "NativeMath" : first,
      this.standard,
      ts.SymbolFlags.Value,
      true,
    );
    for (const name of rest) symbol = symbol && this.checker.getTypeOfSymbol(symbol).getProperty(name);
    return symbol?.declarations?.some((each) => each.getSourceFile() === this.standard) ? symbol : undefined;
  }

  /** The class that an expression always is. */
  classAt(wrapped: ts.Expression): ts.ClassLikeDeclaration | undefined {
    const node = withoutWrapping(wrapped);
    if (ts.isClassExpression(node)) return node;
    const symbol = this.symbolAt(node);
    const declaration = symbol?.declarations?.find(ts.isClassLike) ?? symbol?.valueDeclaration;
    if (!symbol || !declaration) return undefined;
    if (this.isAmbientGlobal(declaration)) return this.globalClass(symbol.name);
    if (ts.isClassLike(declaration)) return declaration;
    const isAlias = ts.isVariableDeclaration(declaration) && isConst(declaration) && !isAmbient(declaration);
    return isAlias && declaration.initializer ? this.classAt(declaration.initializer) : undefined;
  }

  /** The class behind one of JavaScript's globals. */
  globalClass(name: string): ts.ClassLikeDeclaration | undefined {
    const own = this.libraryExport("constructors", name);
    return own && ts.isClassDeclaration(own)
      ? own
      : this.builtInClass(name.replace(/^Weak(?=Map|Set)/, "").replace(/^Promise$/, "Future"));
  }

  nameOfClass(declaration: ts.ClassLikeDeclaration): string {
    const { parent } = declaration;
    return (
      declaration.name?.text ??
      (ts.isVariableDeclaration(parent) || ts.isPropertyAssignment(parent) ? parent.name.getText() : "default")
    );
  }

  private ownSymbolAt(node: ts.Node): ts.Symbol | undefined {
    this.requirePresent(node);
    const { parent } = node;
    if (ts.isShorthandPropertyAssignment(parent) && parent.name === node)
      return this.checker.getShorthandAssignmentValueSymbol(parent);
    return ts.isExportSpecifier(parent)
      ? this.checker.getExportSpecifierLocalTargetSymbol(parent)
      : this.checker.getSymbolAtLocation(node);
  }
}
