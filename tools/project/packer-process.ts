// The process behind `packWhileLoading`.
import "../assets/build-assets.ts";
import { tuneForShortRun } from "../system/v8-settings.ts";
import { packProjectAssets } from "./compile-project.ts";
import type { PackRequest } from "./pack-apart.ts";
import { serveParent, tellProgress } from "./replies.ts";

tuneForShortRun();
serveParent(({ project, words }: PackRequest) => packProjectAssets(project, tellProgress, { words }));
