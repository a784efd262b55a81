import { readFileSync } from "node:fs";
import path from "node:path";
import { listFiles } from "../assets/files/list-files.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { compileNative } from "../rom/native/compile-native.ts";
import { NATIVE_FOLDER, type NativeCode } from "../rom/native/native-code.ts";
import { digest, fingerprint } from "../system/fingerprint.ts";
import type { Toolchain } from "../toolchain/arm-compiler.ts";
import type { Project } from "./project.ts";

export interface CompiledNative {
  code?: NativeCode;
  inputs: Record<string, string>;
  diagnostics: Diagnostic[];
}

/** Compiles a project's own C and assembly, if it has any. */
export async function compileProjectNative(
  { root, isLoneFile, buildDirectory }: Project,
  toolchain: Toolchain,
): Promise<CompiledNative> {
  if (isLoneFile) return { inputs: {}, diagnostics: [] };
  const folder = path.join(root, NATIVE_FOLDER);
  const inputs = { [folder]: fingerprint(folder) };
  const files = new Map(
    listFiles(folder).map((file) => [path.relative(folder, file).replaceAll(path.sep, "/"), readFileSync(file)]),
  );
  if (files.size === 0) return { inputs, diagnostics: [] };
  // Several projects may share a build directory.
  const cacheFolder = path.join(buildDirectory, `native-${digest(root).slice(0, 16)}`);
  return { ...(await compileNative({ folder, files, toolchain, cacheFolder })), inputs };
}
