import { existsSync } from "node:fs";
import path from "node:path";
import { type Diagnostic, DiagnosticError, fail } from "../diagnostics/diagnostic.ts";
import { withBuild } from "../build.ts";
import { replaceFile } from "../system/replace-file.ts";
import type { Project } from "../project/project.ts";
import { shortestLength } from "../run/playthrough.ts";
import { MAX_PROFILED_FRAMES, type Measurement, type Play, measure } from "./measure.ts";
import type { Profile } from "./profile.ts";
import { formatRecording, recordingPath } from "../project/recording-file.ts";

export interface ProfileOptions extends Omit<Play, "onFrames"> {
  /** First writes the project's recording. */
  record?: boolean;
  onProgress?: (step: string) => void;
}

export interface ProfiledGame {
  profile: Profile;
  /** After recording: the file, and the same play of the game as it is built without it. */
  recorded?: { path: string; unguided: Profile };
  /** The build's warnings, and the error that ended the profile early, if one did. */
  diagnostics: Diagnostic[];
}

function checkLength(play: Play): void {
  const length = shortestLength(play);
  if (length > MAX_PROFILED_FRAMES) {
    fail(`A profile holds up to ${MAX_PROFILED_FRAMES} frames, and this one would have ${length}`, {
      fix: "Set a lower --frames. A minute is 3600.",
    });
  }
}

function explainEarlyEnd({ errors, profile }: Measurement, { frames }: Play): readonly Diagnostic[] {
  if (errors.length > 0) return errors;
  const wasCut = frames === undefined && profile.frames.length === MAX_PROFILED_FRAMES;
  return wasCut
    ? [{ severity: "warning", message: `The profile ends at its limit of ${MAX_PROFILED_FRAMES} frames` }]
    : [];
}

/** Builds a game as `build` does, and profiles it. */
export async function profileGame(project: Project, options: ProfileOptions): Promise<ProfiledGame> {
  const { record, onProgress } = options;
  checkLength(options);
  const onFrames = (count: number): void => onProgress?.(`Profiling frame ${count}`);
  const run = (ignoreRecording: boolean): Promise<Measurement & { diagnostics: Diagnostic[] }> =>
    withBuild(project, { ignoreRecording, onProgress }, async (built, toolchain) => {
      const measured = await measure({ ...built, root: project.root }, toolchain, { ...options, onFrames });
      const diagnostics = [...built.diagnostics, ...explainEarlyEnd(measured, options)];
      if (measured.profile.frames.length === 0) throw new DiagnosticError(diagnostics);
      return { ...measured, diagnostics };
    });
  if (!record) return run(false);

  if (project.isLoneFile) {
    fail(`--record writes to a project, and ${path.basename(project.entry)} is in none`, {
      fix: "Start one with `cartwright new DIR`, and make this file its src/main.ts.",
    });
  }
  // Measuring the build that no recording guides makes the result independent of the last one.
  const file = recordingPath(project.root);
  const unguided = await run(existsSync(file));
  if (unguided.errors.length > 0) throw new DiagnosticError(unguided.diagnostics);
  replaceFile(file, formatRecording(unguided.work));
  return { ...(await run(false)), recorded: { path: file, unguided: unguided.profile } };
}
