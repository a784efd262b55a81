import type { Command } from "./command.ts";

/** In the order of the help. Only the command that runs is loaded. */
const LOADERS: Readonly<Record<string, () => Promise<Command>>> = {
  new: async () => (await import("./new-command.ts")).newCommand,
  dev: async () => (await import("./dev-command.ts")).devCommand,
  build: async () => (await import("./build-command.ts")).buildCommand,
  run: async () => (await import("./run-command.ts")).runCommand,
  test: async () => (await import("./test-command.ts")).testCommand,
  profile: async () => (await import("./profile-command.ts")).profileCommand,
  size: async () => (await import("./size-command.ts")).sizeCommand,
  preview: async () => (await import("./preview-command.ts")).previewCommand,
  translate: async () => (await import("./translate-command.ts")).translateCommand,
  export: async () => (await import("./export-command.ts")).exportCommand,
  check: async () => (await import("./check-command.ts")).checkCommand,
  flash: async () => (await import("./flash-command.ts")).flashCommand,
  setup: async () => (await import("./setup-command.ts")).setupCommand,
  doctor: async () => (await import("./doctor-command.ts")).doctorCommand,
};

export const COMMAND_NAMES: readonly string[] = Object.keys(LOADERS);

export function loadCommand(name: string): Promise<Command> {
  return LOADERS[name]();
}

export function loadCommands(): Promise<Command[]> {
  return Promise.all(COMMAND_NAMES.map(loadCommand));
}
