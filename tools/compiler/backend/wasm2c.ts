import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Position, SourceFile } from "../ir/ir.ts";
import { GENERATED } from "./inlining-tags.ts";
import type { LoweredModule } from "./lower.ts";
import { type Names, stringLiteral } from "./names.ts";
import { runWasm2c } from "./wasm2c-program.ts";

const DEFINITION = /^(\w+) w2c_game_f(\d+)\(w2c_game\* instance(?:,\s+)?([^)]*)\) \{\n([^]*?)\n\}$/gm;
const LINE_MARKER = /var_i0 = (\d+)u; w2c_c_line\(var_i0\);/g;
const UNEXPECTED = /\binstance[,)-]|w2c_c_line(?!\(var_i0\);(?<=var_i0 = \d+u; w2c_c_line\(var_i0\);))/;

const pathLiterals = new WeakMap<SourceFile, string>();

function lineDirective({ file, line }: Position = GENERATED): string {
  if (!pathLiterals.has(file)) pathLiterals.set(file, stringLiteral(file.path));
  return `\n#line ${line} ${pathLiterals.get(file)}\n`;
}

/**
 * Runs wasm2c, and returns the functions that it wrote, in order. It has no options for any of these, so its text is
 * edited: the instance parameter goes, functions get their names back, and line markers become `#line`.
 */
export async function translateToC(module: LoweredModule, names: Names, directory: string): Promise<string[]> {
  const [input, output] = ["game.wasm", "wasm2c.c"].map((name) => path.resolve(directory, name));
  writeFileSync(input, module.wasm);
  await runWasm2c([input, "--module-name=game", "--no-debug-names", "-o", output]);
  const text = readFileSync(output, "utf8");

  // Imports are numbered before functions, and `line` is one more of them.
  const routineAt = (index: string): LoweredModule["routines"][number] =>
    module.routines[Number(index) - module.macros.length - 1];
  const functions = [...text.replaceAll("\r", "").matchAll(DEFINITION)].map(
    ([, result, index, parameters, original]) => {
      const routine = routineAt(index);
      const edited = original
        .replaceAll(/\s{2,}|\n/g, " ")
        .replaceAll(/\(instance(?:->w2c_c_instance)?(?:, )?/g, "(")
        .replaceAll(/w2c_game_f(\d+)/g, (_, callee: string) => names.of(routineAt(callee)));
      if (UNEXPECTED.test(edited)) throw new Error(`wasm2c's output for ${routine.name} is not as expected`);
      const body = edited.replaceAll(LINE_MARKER, (_, position: string) =>
        lineDirective(module.positions[Number(position)]),
      );
      return `${lineDirective(routine.position)}${result} ${names.of(routine)}(${parameters || "void"}) {${body} }`;
    },
  );
  if (functions.length !== module.routines.length) {
    throw new Error(`wasm2c wrote ${functions.length} functions for ${module.routines.length}`);
  }
  return functions;
}
