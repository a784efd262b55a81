import { existsSync } from "node:fs";
import { fail } from "../diagnostics/diagnostic.ts";
import type { Command } from "./command.ts";
import { formatCount, formatPath, printDiagnostics, withProgress } from "./terminal.ts";

export const translateCommand: Command = {
  name: "translate",
  operand: "[DIR]",
  summary: "Bring the PO files for translators up to date",
  details: [
    "Writes the game's texts into each file in assets/languages, and into the template messages.pot.",
    "Translations are kept. That of a reworded text is marked fuzzy, and that of a text that has gone becomes a comment.",
  ].join("\n"),
  options: { add: { description: "Start these languages, such as fr,ja,pt-BR", value: "CODES" } },
  async run({ operands: [input = "."], values }) {
    if (!existsSync(input) && /^[a-z]{2,3}([-_]\w+)?$/.test(input)) {
      fail(`There is no folder called ${input}`, {
        fix: `To start that language, run \`cartwright translate --add ${input}\`.`,
      });
    }
    const { textCount, template, files, diagnostics } = await withProgress("Finding texts", async () => {
      const { openProject } = await import("../project/project.ts");
      const { updateTranslations } = await import("../assets/update-translations.ts");
      const { root, config, isLoneFile } = openProject(input);
      if (isLoneFile)
        fail("A lone file has no assets, and so no languages", { fix: "Start a project with `cartwright new DIR`." });
      return updateTranslations(root, config.assets ?? {}, values.get("add")?.match(/[^,\s]+/g) ?? []);
    });
    printDiagnostics(diagnostics);
    console.log(`${formatPath(template)}: ${formatCount(textCount, "text")}`);
    for (const { file, unfinished } of files)
      console.log(`${formatPath(file)}: ${unfinished > 0 ? `${unfinished} to translate` : "complete"}`);
    if (files.length === 0) console.log("To start a language, run this again with its code, as in --add fr.");
    return 0;
  },
};
