import path from "node:path";
import ts from "typescript";
import { packageRoot } from "../../tools/package-root.ts";
import type { Export, Module } from "./model.ts";
import { Signatures } from "./signatures.ts";

/** Each TypeScript project, with the files behind the names that a program may import. */
const ENTRIES = {
  assembly: {
    cartwright: "cartwright.ts",
    "cartwright/hardware": "hardware/index.ts",
    "cartwright/test": "test/index.ts",
  },
  tools: { "cartwright/node": "index.ts", "cartwright/play": "play/index.ts" },
};

const NAMED_TYPE = ts.SymbolFlags.Class | ts.SymbolFlags.Interface | ts.SymbolFlags.Enum | ts.SymbolFlags.TypeAlias;

function readProject(folder: string, entries: Record<string, string>): Module[] {
  const { config } = ts.readConfigFile(path.join(folder, "tsconfig.json"), (file) => ts.sys.readFile(file));
  const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, folder);
  const files = Object.values(entries).map((file) => path.join(folder, file));
  const program = ts.createProgram([...files, ...fileNames.filter((file) => file.endsWith(".d.ts"))], options);
  const checker = program.getTypeChecker();
  // What a `declare module` adds is for editors alone.
  const isOurs = (node: ts.Node): boolean =>
    !ts.isModuleBlock(node.parent) &&
    !node.getSourceFile().isDeclarationFile &&
    !path.relative(folder, node.getSourceFile().fileName).startsWith("..");
  const resolve = (symbol: ts.Symbol): ts.Symbol =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const exported = files.map((file) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)!)!),
  );
  const listed = new Set(exported.flat().map(resolve));

  return Object.keys(entries).map((specifier, index) => {
    const signatures = new Signatures(checker);
    const describe = (name: string, symbol: ts.Symbol, importable: boolean): Export[] =>
      (symbol.declarations ?? []).filter(isOurs).flatMap((node) => {
        const declared = signatures.describe(name, node);
        const [subject] = path.relative(folder, node.getSourceFile().fileName).split(/[./\\]/);
        return declared ? [{ ...declared, subject, importable }] : [];
      });
    const exports = exported[index].flatMap((symbol) => describe(symbol.name, resolve(symbol), true));
    // The set grows as its members are described.
    for (const symbol of signatures.mentioned) {
      if (listed.has(symbol) || !(symbol.flags & NAMED_TYPE)) continue;
      listed.add(symbol);
      exports.push(...describe(symbol.name, symbol, false));
    }
    return { specifier, exports: exports.sort((a, b) => a.name.localeCompare(b.name, "en")) };
  });
}

/** All that a program can reach through the package's imports. */
export function readModules(): Module[] {
  return Object.entries(ENTRIES).flatMap(([folder, entries]) => readProject(path.join(packageRoot, folder), entries));
}
