import type { SourceFile } from "./ir.ts";

const LIBRARY_FILES = /^~lib\/(string|math|util\/(string|number|math|casemap|uri))\.ts$/;
const SDK_FOLDERS = /^cartwright\/assembly\/(assets|audio|bitmap|graphics|hardware|link|text)\//;

/** Whether a file's raw accesses reach only text, tables, assets, devices and the SDK's own numbers. */
export function holdsNoGameData(file: SourceFile | undefined): boolean {
  return file !== undefined && (LIBRARY_FILES.test(file.name) || drivesHardware(file));
}

export function drivesHardware(file: SourceFile | undefined): boolean {
  return file !== undefined && SDK_FOLDERS.test(file.name);
}
