import { type SourceWords, readSourceWords } from "../assets/languages/source-words.ts";
import { nodeArgumentsFor } from "../system/own-process.ts";
import { startProcess } from "../system/processes.ts";
import type { PackedAssets } from "./compile-project.ts";
import type { Project } from "./project.ts";
import { askChild } from "./replies.ts";

export interface PackRequest {
  project: Project;
  words: SourceWords;
}

/** Packs the assets in another process, while this one loads the compiler and parses the game. */
export async function packWhileLoading(project: Project, onProgress?: (step: string) => void): Promise<PackedAssets> {
  const child = startProcess(process.execPath, nodeArgumentsFor("packer-process", import.meta.url), {
    stdio: ["ignore", "ignore", "inherit", "ipc"],
    serialization: "advanced",
  });
  try {
    const request: PackRequest = { project, words: await readSourceWords(project.root) };
    const loading = import("../compiler/compile.ts").then(({ readAhead }) => readAhead(project));
    const [assets] = await Promise.all([askChild<PackedAssets>(child, request, onProgress), loading]);
    return assets;
  } finally {
    child.kill();
  }
}
