import { realpathSync } from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Builder } from "../project/builder.ts";
import { digest } from "../system/fingerprint.ts";
import { locateProject } from "../project/project.ts";
import { cacheDirectory } from "../toolchain/machine.ts";
import type { Problem } from "../web/page/dev/status.ts";
import { pageFiles } from "../web/page-files.ts";
import { BuildLoop, type BuildLoopOptions, type Outcome } from "./build-loop.ts";
import { FollowUp } from "./follow-up.ts";
import type { PortChoice } from "./listen.ts";
import { toProblem } from "./problems.ts";
import { DevServer } from "./server.ts";

export interface DevOptions extends Pick<BuildLoopOptions, "onProgress" | "onWarning"> {
  /** A project's folder, or a `.ts` file. */
  input: string;
  debug: boolean;
  listenOn: PortChoice;
  onListening: (url: string) => void;
  /** `isNew` is false if the build failed, or made the ROM that is running already. */
  onBuilt: (outcome: Outcome, isNew: boolean) => void;
  /** For the whole build that follows a quick one. It has only the diagnostics that the quick one lacked. */
  onOptimised: (outcome: Outcome) => void;
}

/** Serves a game's page, and from then until the process ends keeps its ROM up to date. */
export async function startDev({ input, debug, listenOn, ...report }: DevOptions): Promise<void> {
  const project = locateProject(input);
  const { root, entry, isLoneFile } = project;
  const id = `dev-${digest(realpathSync.native(entry)).slice(0, 16)}`;
  const name = isLoneFile ? path.basename(entry) : path.basename(root);
  const saveFile = isLoneFile
    ? path.join(cacheDirectory(), "saves", `${id}.sav`)
    : path.join(root, "build", `${path.basename(entry, ".ts")}.dev.sav`);
  const server = new DevServer({ id, name }, await pageFiles("dev"), saveFile);
  // Once the server listens, an error would no longer end the process.
  const builder = new Builder({ input, debug, patches: true });
  const background = new Builder({ input, debug, isBackground: true });
  report.onListening(await server.listen(listenOn));

  const problemsOf = ({ diagnostics }: Outcome): Problem[] => diagnostics.map((each) => toProblem(each, root));
  let told: Outcome["diagnostics"] = [];
  const followUp = new FollowUp(background, (outcome) => {
    server.announceOptimised(outcome.rom, problemsOf(outcome));
    const diagnostics = outcome.diagnostics.filter((each) => !told.some((other) => isDeepStrictEqual(each, other)));
    report.onOptimised({ ...outcome, diagnostics });
  });
  new BuildLoop({
    project,
    builder,
    onProgress(step) {
      followUp.cancel();
      server.announceStep(step);
      report.onProgress(step);
    },
    onBuilt(outcome) {
      report.onBuilt(outcome, server.announceBuild(outcome.rom, problemsOf(outcome), outcome.seconds, outcome.isQuick));
      told = outcome.diagnostics;
      if (outcome.isQuick) followUp.request();
    },
    onWarning: report.onWarning,
  });
}
