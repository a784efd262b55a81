import path from "node:path";
import { fileURLToPath } from "node:url";

/** Node's arguments for running one of our own modules, whether or not those have been compiled. */
export function nodeArgumentsFor(name: string, beside: string): string[] {
  const extension = path.extname(beside);
  const loader = extension === ".ts" ? ["--import", import.meta.resolve("tsx")] : [];
  return [...loader, fileURLToPath(new URL(`${name}${extension}`, beside))];
}
