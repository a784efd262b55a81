import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { printableLine } from "../diagnostics/render.ts";
import { type Command, JSON_OPTION } from "./command.ts";
import { printDiagnostics, printJson } from "./terminal.ts";

export const doctorCommand: Command = {
  name: "doctor",
  summary: "List the tools that were found, and the fix for those that were not",
  details: "It changes nothing, and fails only if a ROM cannot be built.",
  options: { json: JSON_OPTION },
  run: ({ switches }) => printFindings(switches.has("json")),
};

export async function printFindings(asJson = false): Promise<number> {
  const { readConfig } = await import("../project/config.ts");
  const { examineMachine } = await import("../toolchain/doctor.ts");
  const { thisMachine } = await import("../toolchain/machine.ts");
  const { readLibmgbaVersion } = await import("../emulator/build-host.ts");
  const { compiler } = readConfig(process.cwd());
  const findings = await examineMachine(thisMachine(), process.versions.node, readLibmgbaVersion, compiler);
  const diagnostics = findings
    .filter(({ found, required }) => required && !found)
    .map(({ name, detail, fix }): Diagnostic => ({ severity: "error", message: `${name}: ${detail}`, fix }));
  const ready = diagnostics.length === 0;
  if (asJson) {
    printDiagnostics(diagnostics);
    printJson({ ok: ready, findings, diagnostics });
    return ready ? 0 : 1;
  }
  for (const { name, found, detail, fix } of findings) {
    const label = `${found ? "ok     " : "missing"}  ${name.padEnd(14)}`;
    console.log(label + printableLine(detail));
    if (fix) console.log(" ".repeat(label.length) + printableLine(fix));
  }
  console.log(ready ? "\nReady to build ROMs." : "\nROMs cannot be built yet.");
  return ready ? 0 : 1;
}
