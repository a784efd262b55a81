import type { Module } from "../module.ts";
import { readIt } from "./it.ts";
import { modChannelCount, readMod } from "./mod.ts";
import type { ModuleFile } from "./module-file.ts";
import { openMptSetting, warnOfOpenMptExtras } from "./openmpt-extras.ts";
import { readS3m } from "./s3m.ts";
import { readXm } from "./xm.ts";

/** Goes by the contents, as modules are often passed round under the wrong extension. */
export function readModule(file: ModuleFile): Module {
  warnOfOpenMptExtras(file);
  const module = readFormat(file);
  return { ...module, rowsPerBeat: openMptSetting(file, ".BPR") || module.rowsPerBeat };
}

function readFormat(file: ModuleFile): Module {
  if (file.text(0, 4) === "IMPM") return readIt(file);
  if (file.text(0, 16).toLowerCase() === "extended module:") return readXm(file);
  if (file.text(44, 4) === "SCRM") return readS3m(file);
  if (modChannelCount(file) > 0) return readMod(file);
  return file.refuse(
    "it does not have the signature of a MOD, XM, S3M or IT file",
    "Unpack it if it is an archive. If it is a MOD of 15 samples, save it again from a tracker such as OpenMPT.",
  );
}
