#!/usr/bin/env node
import { fail } from "../diagnostics/diagnostic.ts";
import { didYouMean } from "../diagnostics/suggest.ts";
import { diagnosticsOf } from "../diagnostics/system-error.ts";
import { readOwnManifest } from "../project/own-package.ts";
import { cleanUpOnSignals } from "../system/processes.ts";
import { tuneForShortRun } from "../system/v8-settings.ts";
import { type Command, commandHelp, parseArguments, usage } from "./command.ts";
import { COMMAND_NAMES, loadCommand, loadCommands } from "./commands.ts";
import { formatList } from "./table.ts";
import { formatPathArgument, printDiagnostics, printJson } from "./terminal.ts";

async function overview(): Promise<string> {
  const commands = await loadCommands();
  return [
    "Cartwright turns a game written in TypeScript into a Game Boy Advance ROM.",
    "Usage: cartwright COMMAND [options]",
    `Commands:\n${formatList(commands.map((command) => [usage(command), command.summary]))}`,
    `Options:\n${formatList([
      ["-h, --help", "Show this help, or after a command, that command's"],
      ["-v, --version", "Show Cartwright's version"],
    ])}`,
  ].join("\n\n");
}

async function findCommand(name: string): Promise<Command> {
  if (COMMAND_NAMES.includes(name)) return loadCommand(name);
  const isOption = name.startsWith("-");
  const choices = isOption ? ["--help", "--version"] : COMMAND_NAMES;
  return fail(`Unknown ${isOption ? "option" : "command"} "${name}"`, {
    fix: name.endsWith(".ts")
      ? `Did you mean \`cartwright build ${formatPathArgument(name)}\`?`
      : (didYouMean(name, choices) ?? "Run `cartwright --help` to see the commands."),
  });
}

async function main([name = "help", ...rest]: string[]): Promise<number> {
  if (["--version", "-v"].includes(name)) {
    console.log(readOwnManifest().version);
  } else if (["help", "--help", "-h"].includes(name)) {
    console.log(rest.length > 0 ? commandHelp(await findCommand(rest[0])) : await overview());
  } else {
    const command = await findCommand(name);
    const args = parseArguments(command, rest);
    if (!args.switches.has("help")) return command.run(args);
    console.log(commandHelp(command));
  }
  return 0;
}

tuneForShortRun();
cleanUpOnSignals();
// As when the output is piped to `head`.
process.stdout.on("error", () => process.exit(1));

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  const diagnostics = diagnosticsOf(error);
  printDiagnostics(diagnostics);
  if (process.argv.includes("--json")) printJson({ ok: false, diagnostics });
  process.exitCode = 1;
}
