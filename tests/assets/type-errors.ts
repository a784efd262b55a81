import path from "node:path";
import ts from "typescript";
import { packageRoot } from "../../tools/package-root.ts";
import { writeFiles } from "../support/scratch.ts";

/** What tsc says of each of a game's files, which are written to `src` in `root`. */
export function typeErrors(root: string, sources: Record<string, string>) {
  writeFiles(path.join(root, "src"), sources);
  const files = Object.keys(sources).map((name) => path.join(root, "src", name));
  const config = {
    extends: path.join(packageRoot, "assembly/tsconfig.json"),
    include: [],
    compilerOptions: {
      paths: {
        cartwright: [path.join(packageRoot, "assembly/cartwright.ts")],
        "cartwright/hardware": [path.join(packageRoot, "assembly/hardware/index.ts")],
        "cartwright/test": [path.join(packageRoot, "assembly/test/index.ts")],
        "cartwright/*": [path.join(packageRoot, "*")],
      },
    },
  };
  const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, path.join(packageRoot, "assembly"));
  const program = ts.createProgram([...files, ...fileNames], options);
  return files.map((file) =>
    [
      ...program.getSyntacticDiagnostics(program.getSourceFile(file)),
      ...program.getSemanticDiagnostics(program.getSourceFile(file)),
    ].map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n")),
  );
}
