import { z } from "zod";
import { loadCommands } from "../../tools/cli/commands.ts";
import { usage } from "../../tools/cli/command.ts";
import { configSchema } from "../../tools/project/config.ts";
import type { Module } from "./model.ts";

const HEADING = [
  "# Everything that a game, a script or a project's settings may rely on. `make surface` writes this file.",
  "# What must stay is in scripts/surface/released.txt.",
];

function moduleLines({ specifier, exports }: Module): string[] {
  return exports.flatMap(({ name, signature, members, importable }) => [
    `${specifier}  ${importable ? "export " : ""}${signature}`,
    ...members.map((member) => `${specifier}  ${name} { ${member.signature} }`).sort(),
  ]);
}

async function commandLines(): Promise<string[]> {
  return (await loadCommands()).flatMap((command) => [
    `command  ${usage(command)}`,
    ...Object.entries(command.options).map(([name, { short, value }]) =>
      [`command  ${command.name}`, short && `-${short}`, `--${name}`, value].filter(Boolean).join(" "),
    ),
  ]);
}

/** A line for each key, with the values that it accepts. */
function settingLines(key: string, schema: z.core.JSONSchema.JSONSchema): string[] {
  const { properties, additionalProperties } = schema;
  const children = Object.entries(properties ?? {});
  if (typeof additionalProperties === "object") children.push(["*", additionalProperties]);
  if (children.length === 0) return [`cartwright.json  ${key} ${JSON.stringify(schema)}`];
  return children.flatMap(([name, child]) => {
    const path = `${key ? `${key}.` : ""}${name}${schema.required?.includes(name) ? " (required)" : ""}`;
    return typeof child === "object" ? settingLines(path, child) : [];
  });
}

/** The public surface, a promise to a line, so that a diff shows just what came, went or changed. */
export async function surfaceListing(modules: readonly Module[]): Promise<string> {
  const settings = settingLines("", z.toJSONSchema(configSchema, { io: "input" }));
  const sections = [HEADING, ...modules.map(moduleLines), await commandLines(), settings];
  return `${sections.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}
