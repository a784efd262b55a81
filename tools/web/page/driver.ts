import type { LogLine, Mgba, Sound } from "../../mgba/mgba.ts";

/** Stands between a `Player` and its console, for one run from power-on. */
export interface Driver {
  runFrame(takeButtons: () => number): Sound;
  /** Whether the line was meant for it alone. */
  intercepts(line: LogLine, isCrash: boolean): boolean;
}

/** Decides how each run starts. */
export interface Director {
  /** If not, the run has a blank save, and the stored one is left alone. */
  readonly usesStoredSave: boolean;
  drive(mgba: Mgba, rom: Uint8Array): Driver;
}
