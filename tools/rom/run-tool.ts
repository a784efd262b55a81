import path from "node:path";
import { captureProgram } from "../system/processes.ts";

/** A tool of the build failed. Unless the caller knows better, that is a bug of ours. */
export class ToolError extends Error {
  readonly output: string;

  constructor(program: string, output: string) {
    super(`${path.basename(program)} failed:\n${output.slice(0, 4000)}`);
    this.output = output;
  }
}

/**
 * Runs one of the ARM compiler's programs, and gives what it prints. On Windows, the assembler and the linker cannot open
 * a path with letters outside the system's code page, so name files from `directory`.
 */
export function captureTool(
  program: string,
  args: readonly string[],
  directory: string,
  input?: string,
): Promise<{ stdout: string; stderr: string }> {
  // Its messages are read by us, so they must not be translated.
  const options = { cwd: directory, env: { ...process.env, LC_ALL: "C" }, input };
  return captureProgram(program, args, options).catch((error: Error & { stderr?: string }) => {
    throw new ToolError(program, error.stderr || error.message);
  });
}

/** `captureTool`, for standard output alone. */
export async function runTool(...command: Parameters<typeof captureTool>): Promise<string> {
  return (await captureTool(...command)).stdout;
}
