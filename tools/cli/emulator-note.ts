import type { HostKind } from "../emulator/host.ts";

const NOTES: Record<HostKind, string> = {
  strict: "Emulator: libmgba, with the strict checks",
  wasm: "Emulator: mgba.wasm, without the strict checks. `cartwright doctor` says what they need.",
};

/** Says which emulator ran, since only one catches what a console would not forgive. */
export function describeEmulator(host: HostKind): string {
  return NOTES[host];
}
