import { type Command, GAME_OPERAND, JSON_OPTION } from "./command.ts";
import { formatPath, formatSize, printDiagnostics, printJson, withProgress } from "./terminal.ts";

export const buildCommand: Command = {
  name: "build",
  operand: GAME_OPERAND,
  summary: "Compile a game to a .gba ROM",
  details: [
    "A project (by default the current folder) starts at src/main.ts, and is written to build/NAME.gba.",
    "A lone file needs no configuration, and is written to NAME.gba in the current folder.",
  ].join("\n"),
  options: {
    out: { description: "Write the ROM here", value: "FILE.gba", short: "o" },
    debug: { description: "Build for a debugger, and write the ELF file beside the ROM" },
    stress: { description: "Collect garbage at every allocation, to expose unsafe pointers" },
    multiboot: { description: "Make an image that runs from RAM, without a cartridge" },
    json: JSON_OPTION,
  },
  async run({ operands: [input = "."], values, switches }) {
    const options = {
      out: values.get("out"),
      debug: switches.has("debug"),
      stress: switches.has("stress"),
      multiboot: switches.has("multiboot"),
    };
    const result = await withProgress("Building", async (onProgress) => {
      const [{ buildProject }, { openProject }] = await Promise.all([
        import("../build.ts"),
        import("../project/project.ts"),
      ]);
      return buildProject(openProject(input), { ...options, isOnlyBuild: true, onProgress });
    });
    const { romPath, size, cached, diagnostics } = result;
    printDiagnostics(diagnostics);
    const rom = `${formatPath(romPath)} (${formatSize(size)})`;
    if (switches.has("json")) printJson({ ok: true, ...result });
    else console.log(cached ? `${rom} is up to date` : `Built ${rom} in ${process.uptime().toFixed(1)} s`);
    return 0;
  },
};
