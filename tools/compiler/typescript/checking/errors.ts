// The type checker's errors, with advice for this console in place of its own.
import { existsSync, readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import ts from "../../../system/typescript.cts";
import type { Diagnostic } from "../../../diagnostics/diagnostic.ts";
import { didYouMean } from "../../../diagnostics/suggest.ts";
import { packageRoot } from "../../../package-root.ts";
import { ADVICE, type Advice, explained } from "./advice.ts";
import type { Checked } from "./checked.ts";
import { isValidAssemblyScript } from "./leniency.ts";
import { locationIn } from "./locations.ts";
import type { ProgramReader } from "./program.ts";
import { findUnsupported } from "./unsupported.ts";

const CANNOT_FIND_NAME = new Set([2304, 2552, 2580, 2581, 2582, 2584, 2591, 2592, 2593]);
const CANNOT_FIND_MODULE = new Set([2307, 2732, 2882]);
const NO_SUCH_MEMBER = 2339;
const IMPLICIT_ANY_PARAMETER = 7006;

const ABSENT: [RegExp, Advice][] = [
  [/^((set|clear)(Timeout|Interval|Immediate)|requestAnimationFrame)$/, ADVICE.timer],
  [/^(window|document|fetch|alert|localStorage|navigator|Image|Audio|process|Buffer|crypto)$/, ADVICE.host],
  [/^(require|module|exports)$/, ADVICE.dynamicImport],
];
const ASSET_KINDS = /^(sprites|levels|images|fonts|sounds|music)$/;

function missingImport(specifier: string, importer: string): Advice {
  if (!specifier.startsWith(".")) {
    const fix = didYouMean(specifier, ["cartwright", "cartwright/hardware"]);
    return {
      message: `Cannot find the module "${specifier}"`,
      fix: fix ?? "Install it with npm. It must be written in AssemblyScript.",
    };
  }
  const { dir, ext } = path.posix.parse(specifier);
  if (/^\.(png|json|tm[xj]|wav|aseprite)$/.test(ext)) {
    return {
      message: `A ${ext} file cannot be imported`,
      fix: 'Put it in assets/, and import its name from "./assets".',
    };
  }
  const folder = path.resolve(path.dirname(importer), dir);
  const files = existsSync(`${folder}${path.sep}`) ? readdirSync(folder).filter((file) => file.endsWith(".ts")) : [];
  const neighbours = files
    .filter((file) => file !== path.basename(importer))
    .map((file) => `${dir}/${file.slice(0, -3)}`);
  return {
    message: `Cannot find the file ${specifier.replace(/\.[jt]s$/, "")}.ts`,
    fix: didYouMean(specifier, neighbours) ?? "Correct the path, which is relative to this file.",
  };
}

function missingName(name: string): Advice | undefined {
  const message = `Cannot find name '${name}'.`;
  // The text is read, since a game that imports nothing from the SDK has not parsed it.
  const sdkNames = ["index.ts", "cartwright.ts"].flatMap((file) =>
    readFileSync(path.join(packageRoot, "assembly", file), "utf8").match(/\w+(?=,| })/g)!,
  );
  if (sdkNames.includes(name)) return { message, fix: `Import it: import { ${name} } from "cartwright";` };
  if (ASSET_KINDS.test(name)) return { message, fix: `Import it: import { ${name} } from "./assets";` };
  return ABSENT.find(([names]) => names.test(name))?.[1];
}

/** The checker's own suggestions miss two letters that have changed places in a short name. */
function likelyMember({ checker }: Checked, file: ts.SourceFile, start: number, written: string): string | undefined {
  const find = (node: ts.Node): ts.Node | undefined =>
    node.pos <= start && start < node.end ? (ts.forEachChild(node, find) ?? node) : undefined;
  const access = find(file)?.parent;
  if (!access || !ts.isPropertyAccessExpression(access)) return undefined;
  const names = checker
    .getTypeAtLocation(access.expression)
    .getApparentProperties()
    .map(({ name }) => name);
  return written.length > 3
    ? didYouMean(
        written,
        names.filter((name) => !name.startsWith("_")),
      )
    : undefined;
}

function adviceFor({ code, file, start, length, messageText }: ts.DiagnosticWithLocation, checked: Checked): Advice {
  const written = file.text.slice(start, start + length);
  if (CANNOT_FIND_MODULE.has(code)) return missingImport(written.slice(1, -1), file.fileName);
  const known = CANNOT_FIND_NAME.has(code) ? missingName(written) : undefined;
  if (known) return known;
  if (code === IMPLICIT_ANY_PARAMETER) {
    return {
      message: `The parameter '${written}' needs a type`,
      fix: "Write i32 for a whole number, Fixed for a fraction, or boolean, string or a class.",
    };
  }
  // A module is called by its path on this machine.
  const text = ts
    .flattenDiagnosticMessageText(messageText, "\n")
    .replaceAll(/import\("[^"]*\/([^"/]*)"\)/g, 'import("$1")');
  const [first, ...reasons] = text.split("\n");
  const [, message, meant] = /^(.*?)(?: Did you mean (?:the \w+ member )?'(.*)'\?)?$/.exec(first)!;
  const member = code === NO_SUCH_MEMBER && reasons.length === 0 && likelyMember(checked, file, start, written);
  if (member) return { message, fix: member };
  return {
    message,
    fix: meant
      ? `Did you mean "${meant}"?`
      : reasons
          .slice(0, 4)
          .map((reason) => reason.trim())
          .join("\n") || undefined,
  };
}

function diagnosticOf(error: ts.DiagnosticWithLocation, checked: Checked): Diagnostic {
  return {
    severity: "error",
    ...explained(adviceFor(error, checked)),
    location: locationIn(error.file, error.start, error.length),
  };
}

function typeErrors(checked: Checked, files: readonly ts.SourceFile[]): ts.DiagnosticWithLocation[] {
  const errors = files.flatMap((file) => checked.program.getSemanticDiagnostics(file)) as ts.DiagnosticWithLocation[];
  return errors.filter(
    (error) => error.category === ts.DiagnosticCategory.Error && !isValidAssemblyScript(error, checked),
  );
}

/** What follows a mistake in the syntax is mostly echoes of it, so this gives each file's first. */
export function syntaxErrors(program: ts.Program, files: readonly ts.SourceFile[], checked: Checked): Diagnostic[] {
  const errors = files.flatMap((file) => program.getSyntacticDiagnostics(file).slice(0, 1));
  return errors.map((error) => diagnosticOf(error, checked));
}

/** Every error that the files' text has, whether or not its code can run. */
export function findErrors(checked: Checked, reader: ProgramReader, files = checked.gameFiles): Diagnostic[] {
  const unparsable = syntaxErrors(checked.program, files, checked);
  if (unparsable.length > 0) return unparsable;

  let errors = typeErrors(checked, files);
  checked.usesIteratorsAsArrays ||= errors.some(({ messageText }) =>
    /(Map|Set)Iterator</.test(ts.flattenDiagnosticMessageText(messageText, "")),
  );
  if (errors.length > 0) {
    const placeOf = ({ file, start }: ts.DiagnosticWithLocation): string => `${file.fileName} ${start}`;
    const standing = new Set(typeErrors(reader.read(true), [...new Set(errors.map(({ file }) => file))]).map(placeOf));
    errors = errors.filter((error) => standing.has(placeOf(error)));
  }
  return [
    ...errors.map((error) => diagnosticOf(error, checked)),
    ...files.flatMap((file) => findUnsupported(file, checked)),
  ];
}
