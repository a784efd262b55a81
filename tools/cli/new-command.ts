import { fail } from "../diagnostics/diagnostic.ts";
import type { Command } from "./command.ts";
import { formatPathArgument, printDiagnostics, withProgress } from "./terminal.ts";

export const newCommand: Command = {
  name: "new",
  operand: "DIR",
  summary: "Start a project, with a small game to change",
  details: [
    "Each template has tests, editor and debugger settings, and a GitHub workflow.",
    "The folder may exist already. No file in it is ever overwritten.",
  ].join("\n"),
  options: {
    template: { description: "minimal, platformer (the default), rpg or top-down", value: "NAME", short: "t" },
  },
  async run({ operands: [operand], values }) {
    if (!operand) fail("`cartwright new` needs a folder", { fix: "For example: `cartwright new my-game`." });
    const { createProject } = await import("../project/new-project.ts");
    const { root, name, specifier, kept } = await withProgress("Creating", () =>
      createProject(operand, values.get("template")),
    );
    printDiagnostics(
      kept.map((file) => ({
        severity: "note",
        message: `Your ${file} was kept`,
        fix: file === ".gitignore" ? "Make sure that it lists node_modules/, build/ and src/assets.ts." : undefined,
      })),
    );
    const folder = formatPathArgument(root);
    const enter = folder === "." ? [] : [`cd ${folder}`];
    const steps = [...enter, "npm install", "npm run setup", "npm run dev"].map((step) => `  ${step}`).join("\n");
    console.log(`Created ${name}, which depends on Cartwright as ${specifier}\n\n${steps}\n`);
    console.log(`The game is in src/main.ts. \`npm test\` tests it, and \`npm run build\` writes build/${name}.gba.`);
    return 0;
  },
};
