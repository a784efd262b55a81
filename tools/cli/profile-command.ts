import path from "node:path";
import { renderDiagnostic } from "../diagnostics/render.ts";
import { figuresOf } from "../profile/figures.ts";
import { type Command, GAME_OPERAND, JSON_OPTION } from "./command.ts";
import { readOutputOption } from "./options.ts";
import { PLAYTHROUGH_OPTIONS, readPlaythrough } from "./playthrough-options.ts";
import { summariseProfile } from "./profile-summary.ts";
import { formatPath, printDiagnostics, printJson, withProgress } from "./terminal.ts";

export const profileCommand: Command = {
  name: "profile",
  operand: GAME_OPERAND,
  summary: "Count the cycles that each function takes",
  details: [
    "Plays the ROM that `build` makes, without a window, and lists the costliest functions and the missed frames.",
    "The report, with a frame-time plot and a flame graph, is NAME.profile.html beside the ROM's usual place.",
  ].join("\n"),
  options: {
    ...PLAYTHROUGH_OPTIONS,
    out: { description: "Write the report here", value: "FILE.html", short: "o" },
    record: { description: "Write cartwright.profile.json, by which builds choose what runs from fast RAM" },
    json: JSON_OPTION,
  },
  async run({ operands: [input = "."], values, switches }) {
    const options = { ...readPlaythrough(values), record: switches.has("record") };
    const out = readOutputOption(values, "out", ".html");
    const { openProject } = await import("../project/project.ts");
    const { replaceFile } = await import("../system/replace-file.ts");
    const { profileGame } = await import("../profile/profile-game.ts");
    const { reportPage } = await import("../profile/report.ts");
    const project = openProject(input);
    const game = await withProgress("Building", (onProgress) => profileGame(project, { ...options, onProgress }));
    const reportPath = out ?? project.defaultRomPath.replace(/\.gba$/, ".profile.html");
    const { profile, diagnostics } = game;
    const errors = diagnostics
      .filter(({ severity }) => severity === "error")
      .map((diagnostic) => renderDiagnostic(diagnostic, { color: false, directory: project.root }).trimEnd());
    replaceFile(
      reportPath,
      await reportPage({ title: path.basename(project.defaultRomPath, ".gba"), profile, errors }),
    );

    const ok = errors.length === 0;
    if (switches.has("json")) printJson({ ok, reportPath, ...figuresOf(game), diagnostics });
    else console.log([...summariseProfile(game), `Report: ${formatPath(reportPath)}`].join("\n"));
    printDiagnostics(diagnostics);
    return ok ? 0 : 1;
  },
};
