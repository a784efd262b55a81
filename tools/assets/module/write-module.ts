import type { ClassDeclaration, ConstantDeclaration, Declarations, EnumDeclaration, Feature } from "./declarations.ts";
import { toPropertyName } from "./identifiers.ts";

const HEADER = "// Cartwright writes this file from the assets folder at each build. Do not edit it.";

/** The symbol of the list that `enableFlattenings` is given. */
export const FLATTENINGS = "flattenings";

/** The text of `assets.ts`: types, `declare`d constants, which cost nothing unused, and switches for `features`. */
export function writeModule(parts: readonly Declarations[], features: readonly Feature[] = []): string {
  const used = parts.filter((part) => part.constants.length > 0 || part.code);
  if (used.length === 0) return `${HEADER}\n\nexport {};\n`;
  const imports = [...new Set(used.flatMap((part) => part.imports))].sort();
  const classes = used.flatMap((part) => part.classes);
  const exported = new Set(classes.filter((own) => own.exported).map(({ name }) => name));
  const exportOf = ({ name, exportedAs }: { name: string; exportedAs?: string }, keyword = "export"): string => {
    if (exportedAs === undefined) return "";
    let free = exportedAs;
    while (exported.has(free)) free += "_";
    exported.add(free);
    return `\n${keyword} { ${name} as ${free} };`;
  };
  const sections = [
    `${HEADER}\nimport { ${imports.join(", ")} } from "cartwright";`,
    ...(features.length > 0 ? [writeSwitches(features)] : []),
    ...used.flatMap((part) => part.enums ?? []).map((own) => writeEnum(own) + exportOf(own)),
    ...classes.map((own) => writeClass(own) + exportOf(own)),
    ...used
      .flatMap((part) => part.aliases ?? [])
      .map((own) => `type ${own.name} = ${own.type};${exportOf(own, "export type")}`),
    ...groupsOf(
      used.flatMap((part) => part.constants),
      0,
    ).map(writeNamespace),
    ...used.flatMap((part) => part.code ?? []),
  ];
  return `${sections.join("\n\n")}\n`;
}

function writeSwitches(features: readonly Feature[]): string {
  const names = features.map((feature) => `enable${feature}`);
  const calls = features.map((feature, index) =>
    feature === "Flattenings"
      ? `declare const ${FLATTENINGS}: Level;\n${names[index]}(${FLATTENINGS});`
      : `${names[index]}();`,
  );
  return [`import { ${names.join(", ")} } from "cartwright/assembly/assets/features";`, ...calls].join("\n");
}

function writeClass({ name, base, exported, comment, fields, synonyms = [], getters = [] }: ClassDeclaration): string {
  return [
    ...(comment ? [`/** ${comment} */`] : []),
    "@unmanaged",
    `${exported ? "export " : ""}class ${name}${base ? ` extends ${base}` : ""} {`,
    ...fields.map((field) => `  readonly ${toPropertyName(field.name)}!: ${field.type};`),
    ...synonyms.map((own) => `  get ${own.name}(): ${own.type} { return this[${JSON.stringify(own.field)}]; }`),
    ...getters.map(
      ({ name: member, constant }) => `  get ${member}(): ${constant.type} { return ${constant.path.join(".")}; }`,
    ),
    "}",
  ].join("\n");
}

function writeEnum({ name, members }: EnumDeclaration): string {
  const lines = members.map((member) => `  ${member.name} = ${member.value},`);
  return [`enum ${name} {`, ...lines, "}"].join("\n");
}

/** By their name at one depth of their paths. */
function groupsOf(constants: readonly ConstantDeclaration[], depth: number): ConstantDeclaration[][] {
  const groups = new Map<string, ConstantDeclaration[]>();
  for (const constant of constants) {
    const name = constant.path[depth];
    if (groups.has(name)) groups.get(name)!.push(constant);
    else groups.set(name, [constant]);
  }
  return [...groups.values()];
}

/** One whose name has a `$` is for this file's own use. */
function writeNamespace(constants: readonly ConstantDeclaration[]): string {
  const isDeclared = constants.every(({ value }) => value === undefined);
  const modifiers = (constants[0].path[0].includes("$") ? "" : "export ") + (isDeclared ? "declare " : "");
  return writeMember(constants, 0, modifiers, isDeclared).join("\n");
}

function writeMember(
  constants: readonly ConstantDeclaration[],
  depth: number,
  modifiers: string,
  isDeclared: boolean,
): string[] {
  const [{ path, type, value, comment }] = constants;
  if (path.length === depth + 1) {
    const keyword = isDeclared || value !== undefined ? "const" : "declare const";
    return [
      `/** ${asComment(comment)}${value ? " @lazy" : ""} */`,
      `${modifiers}${keyword} ${path[depth]}: ${type}${value ? ` = ${value}` : ""};`,
    ];
  }
  const members = groupsOf(constants, depth + 1).flatMap((group) =>
    writeMember(group, depth + 1, isDeclared ? "" : "export ", isDeclared),
  );
  return [`${modifiers}namespace ${path[depth]} {`, ...members.map((line) => `  ${line}`), "}"];
}

/** Keeps text from ending its comment, leaving its line, or reading as a tag. */
function asComment(text: string): string {
  return text.replace(/\*\/|@/g, (found) => (found === "@" ? "\\@" : "*\\/")).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, "?");
}
