import type { Location } from "../../diagnostics/diagnostic.ts";
import type { OpenedRom } from "../../run/open-rom.ts";
import type { Outcome } from "../test-result.ts";
import type { ScreenshotStore } from "../../play/stored-screenshots.ts";

/** What the runner asks of the process that holds one file of play tests. */
export type Request =
  | { kind: "load"; file: string }
  | { kind: "run"; index: number; rom: OpenedRom; screenshots: Omit<ScreenshotStore, "onWrite"> };

export interface Reply {
  outcome: Outcome;
  /** Whether the process is fit to run another test. */
  isSound?: boolean;
  /** After a load. */
  tests?: { name: string; location: Location | undefined }[];
}
