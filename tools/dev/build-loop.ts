import path from "node:path";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { diagnosticsOf } from "../diagnostics/system-error.ts";
import { packageRoot } from "../package-root.ts";
import type { Builder } from "../project/builder.ts";
import { CONFIG_FILE } from "../project/config.ts";
import { assetModulePath, isGenerated } from "../project/output-files.ts";
import type { Project } from "../project/project.ts";
import { NATIVE_FOLDER } from "../rom/native/native-code.ts";
import { relativeImports } from "./relative-imports.ts";
import { Watcher } from "./watcher.ts";

/** How one build ended. It has a ROM unless it failed. */
export interface Outcome {
  rom?: Uint8Array;
  /** The ROM has patches, so an optimised one is to follow. */
  isQuick?: boolean;
  diagnostics: readonly Diagnostic[];
  /** The files whose change started it. */
  changed: readonly string[];
  seconds: number;
}

export interface BuildLoopOptions {
  project: Pick<Project, "root" | "entry" | "isLoneFile">;
  builder: Pick<Builder, "build">;
  onProgress: (step: string) => void;
  onBuilt: (outcome: Outcome) => void;
  /** Told when changes may go unnoticed. */
  onWarning: (diagnostic: Diagnostic) => void;
}

/** A save is often several writes. Chokidar drops those within 50 ms of one that it reports, so this is longer. */
const QUIET_MILLISECONDS = 60;
const SDK_FOLDER = path.join(packageRoot, "assembly", path.sep);
/** What the asset build looks for in the project's own folder. */
const TILED_TYPES = /\.tiled-project$|^objecttypes\.(xml|json)$/i;

/** Builds a game at once, and again whenever something that it is made from changes. */
export class BuildLoop {
  private readonly options: BuildLoopOptions;
  private readonly watcher: Watcher;
  private readonly changed = new Set<string>();
  private inputs: readonly string[] = [];
  private timer: NodeJS.Timeout | undefined;
  private running: Promise<void> | undefined;
  private isClosed = false;

  constructor(options: BuildLoopOptions) {
    this.options = options;
    let hasWarned = false;
    this.watcher = new Watcher({
      isAlsoWanted: (file) => this.couldBecomeInput(file),
      onChange: (file) => this.notice(file),
      onError(error) {
        // The cause is usually a limit of the system's, which each further file would hit too.
        if (!hasWarned) options.onWarning(cannotWatch(error));
        hasWarned = true;
      },
    });
    this.launch(this.watcher.follow(this.targets()).then(() => this.build()));
  }

  /** Ends once a running build has, so close the builder too. */
  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.timer);
    await this.running;
    await this.watcher.close();
  }

  private targets(): string[] {
    const { root, entry, isLoneFile } = this.options.project;
    const own = isLoneFile
      ? []
      : ["src", "assets", NATIVE_FOLDER, CONFIG_FILE, "package.json"].map((name) => path.join(root, name));
    return [entry, ...own, ...this.inputs.filter((file) => !file.startsWith(SDK_FOLDER))];
  }

  private couldBecomeInput(file: string): boolean {
    const { root, isLoneFile } = this.options.project;
    return !isLoneFile && path.dirname(file) === root && TILED_TYPES.test(path.basename(file));
  }

  private notice(file: string): void {
    if (this.isClosed || (file === assetModulePath(this.options.project.root) && isGenerated(file))) return;
    this.changed.add(file);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.buildIfDue();
    }, QUIET_MILLISECONDS);
  }

  private buildIfDue(): void {
    if (this.changed.size > 0 && !this.timer && !this.running && !this.isClosed) this.launch(this.build());
  }

  private launch(work: Promise<void>): void {
    this.running = work.then(() => {
      this.running = undefined;
      this.buildIfDue();
    });
  }

  private async build(): Promise<void> {
    const { project, builder, onProgress, onBuilt } = this.options;
    const started = Date.now();
    onProgress("Building");
    await this.watcher.refresh();
    const changed = [...this.changed];
    this.changed.clear();

    let result: Pick<Outcome, "rom" | "isQuick" | "diagnostics">;
    try {
      const { rom, isQuick, diagnostics, inputs } = await builder.build(onProgress);
      result = { rom, isQuick, diagnostics };
      this.inputs = inputs;
    } catch (error) {
      const diagnostics = diagnosticsOf(error);
      result = { diagnostics };
      // A build that stopped early has not read all that the game needs.
      const blamed = diagnostics
        .flatMap(({ location }) => location?.file ?? [])
        // The project's whole folder would take in what builds write.
        .filter((file) => path.isAbsolute(file) && !project.entry.startsWith(path.join(file, path.sep)));
      this.inputs = [...new Set([...this.inputs, ...blamed, ...relativeImports(project.entry)])];
    }
    if (this.isClosed) return;
    onBuilt({ ...result, changed, seconds: (Date.now() - started) / 1000 });
    await this.watcher.follow(this.targets(), started);
  }
}

function cannotWatch(error: unknown): Diagnostic {
  return {
    severity: "warning",
    message: `Some changes may go unnoticed: ${error instanceof Error ? error.message : String(error)}`,
    fix: "Close other programs that watch files, or set the environment variable CHOKIDAR_USEPOLLING to 1.",
  };
}
