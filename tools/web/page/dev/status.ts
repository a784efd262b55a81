/** A diagnostic, ready to be shown. */
export interface Problem {
  severity: "error" | "warning" | "note";
  message: string;
  /** The file, with the line or other position. */
  place?: string;
  /** The line of source, in three parts, of which `marked` is at fault. */
  frame?: { line: number; before: string; marked: string; after: string };
  fix?: string;
}

/** All that the server tells the page. It is sent whole on connecting, and again at each change. */
export interface Status {
  /** `id` keeps apart the saves of projects that take turns on one port. */
  project: { id: string; name: string };
  /** The step that a running build has reached. */
  building?: string;
  /** The last good ROM. */
  rom?: {
    /** Counts the builds that changed the game. */
    number: number;
    digest: string;
    size: number;
    seconds: number;
    isQuick: boolean;
    /** The digest of the quick ROM of which this is the optimised one. */
    follows?: string;
  };
  /** Counts the builds that have ended, well or badly. */
  builds: number;
  /** Those of the last build that ended, which failed if any is an error. */
  problems: Problem[];
}

/** The ETag of a save that does not exist yet. */
export const NO_SAVE = '"none"';

export function savePath(project: string): string {
  return `/saves/${project}`;
}
