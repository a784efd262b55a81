import { fail } from "../../diagnostics/diagnostic.ts";
import { didYouMean } from "../../diagnostics/suggest.ts";
import { NATIVE_FOLDER } from "../../rom/native/native-code.ts";
import { nativeCallee } from "../ir/runtime-functions.ts";
import { callsOf } from "../ir/summary.ts";
import type { Game } from "./c-source.ts";

/** Stops the build if code that can run calls a declared function that nothing defines as one. */
export function checkNativeCalls({ reachable, native }: Game): void {
  for (const statement of reachable.routines.flatMap(callsOf)) {
    const name = nativeCallee(statement);
    if (name === undefined) continue;
    const at = statement.site ?? statement.position;
    const location = at && { file: at.file.path, line: at.line };
    const found = native?.functions.get(name);
    if (!found) {
      fail(`${name}() does not exist on the console`, {
        location,
        fix:
          didYouMean(name, [...(native?.functions.keys() ?? [])]) ??
          `A ROM has no JavaScript host. Write it in AssemblyScript, or in C or assembly in a project's ${NATIVE_FOLDER}/ folder.`,
      });
    }
    if (!found.isTyped) {
      fail(`${name} is a label, and not marked as a function`, {
        location,
        fix: `Add \`.type ${name}, %function\` to its assembly, so that it is entered as ARM or Thumb code, whichever it is.`,
      });
    }
  }
}
