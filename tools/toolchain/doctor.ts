import { DiagnosticError } from "../diagnostics/diagnostic.ts";
import { findToolchain } from "./arm-compiler.ts";
import { desktopMgbaFix, findDesktopMgba } from "./desktop-mgba.ts";
import type { Machine } from "./machine.ts";
import { explainUnsupportedLibmgba, findTestHostParts, testHostFixes } from "./test-host.ts";

export interface Finding {
  name: string;
  /** Whether building a ROM needs it. The rest is for running ROMs. */
  required: boolean;
  found: boolean;
  detail: string;
  fix?: string;
}

export const OLDEST_NODE = "20.9";

/** Lists what Cartwright needs of this computer, with the fix for what it lacks. */
export async function examineMachine(
  machine: Machine,
  nodeVersion: string,
  readLibmgbaVersion: (machine: Machine) => Promise<string>,
  setting?: string,
): Promise<Finding[]> {
  const { compiler, hasLibmgba } = findTestHostParts(machine);
  const fixes = testHostFixes(machine);
  const desktop = findDesktopMgba(machine);
  const optional = "not found; only `profile` and the strict checks need it";
  const findings: Finding[] = [
    {
      name: "Node.js",
      required: true,
      found: nodeVersion.localeCompare(OLDEST_NODE, "en", { numeric: true }) >= 0,
      detail: nodeVersion,
      fix: `Install Node.js ${OLDEST_NODE} or later.`,
    },
    { name: "ARM compiler", required: true, ...examineCompiler(machine, setting) },
    { name: "C compiler", required: false, found: !!compiler, detail: compiler ?? optional, fix: fixes.compiler },
    {
      name: "libmgba",
      required: false,
      ...(hasLibmgba && compiler
        ? await examineLibmgba(readLibmgbaVersion(machine))
        : { found: hasLibmgba, detail: hasLibmgba ? "found" : optional, fix: fixes.libmgba }),
    },
    {
      name: "Desktop mGBA",
      required: false,
      found: !!desktop,
      detail: desktop?.program ?? "not found; only `cartwright run` needs it",
      fix: desktopMgbaFix(machine),
    },
  ];
  return findings.map((finding) => (finding.found ? { ...finding, fix: undefined } : finding));
}

type Result = Pick<Finding, "found" | "detail" | "fix">;

function examineCompiler(machine: Machine, setting: string | undefined): Result {
  try {
    const { version, gcc, origin } = findToolchain({ machine, setting });
    return { found: true, detail: `GCC ${version} at ${gcc} (from ${origin})` };
  } catch (error) {
    return lackOf(error);
  }
}

function examineLibmgba(asked: Promise<string>): Promise<Result> {
  return asked.then((version) => {
    const unsupported = explainUnsupportedLibmgba(version);
    return { found: !unsupported, detail: version, ...unsupported };
  }, lackOf);
}

function lackOf(error: unknown): Result {
  if (!(error instanceof DiagnosticError)) throw error;
  return { found: false, detail: error.message, fix: error.diagnostics[0].fix };
}
