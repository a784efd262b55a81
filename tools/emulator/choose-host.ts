import { DiagnosticError, fail } from "../diagnostics/diagnostic.ts";
import { thisMachine } from "../toolchain/machine.ts";
import { mayHaveLibmgba } from "../toolchain/test-host.ts";
import { buildHost } from "./build-host.ts";
import type { HostKind } from "./host.ts";

/** The strict host if it can be built, and otherwise `mgba.wasm`, unless CARTWRIGHT_EMULATOR insists on one. */
export async function chooseHost(): Promise<HostKind> {
  const wanted = process.env.CARTWRIGHT_EMULATOR;
  if (wanted && wanted !== "strict" && wanted !== "wasm") {
    fail(`CARTWRIGHT_EMULATOR is "${wanted}"`, { fix: 'Set it to "strict" or "wasm", or unset it.' });
  }
  if (wanted === "wasm" || (!wanted && !mayHaveLibmgba(thisMachine()))) return "wasm";
  try {
    await buildHost();
    return "strict";
  } catch (error) {
    if (wanted || !(error instanceof DiagnosticError)) throw error;
    return "wasm";
  }
}
