import { setTimeout as sleep } from "node:timers/promises";
import { diagnosticsOf } from "../diagnostics/system-error.ts";
import type { Builder } from "../project/builder.ts";
import type { Outcome } from "./build-loop.ts";

/** Leaves the machine to the page while it loads the quick ROM. */
const PAUSE_MILLISECONDS = 1000;

/** Builds the game whole after each quick build, and tells of the result unless another edit has come meanwhile. */
export class FollowUp {
  private wanted: object | undefined;
  private running = Promise.resolve();

  constructor(
    private readonly builder: Pick<Builder, "build">,
    private readonly onBuilt: (outcome: Outcome) => void,
  ) {}

  request(): void {
    const request = (this.wanted = {});
    const paused = sleep(PAUSE_MILLISECONDS);
    this.running = this.running.then(async () => {
      await paused;
      if (this.wanted !== request) return;
      const started = Date.now();
      const result = await this.builder.build().then(
        ({ rom, diagnostics }) => ({ rom, diagnostics }),
        (error: unknown) => ({ diagnostics: diagnosticsOf(error) }),
      );
      if (this.wanted === request) this.onBuilt({ ...result, changed: [], seconds: (Date.now() - started) / 1000 });
    });
  }

  cancel(): void {
    this.wanted = undefined;
  }
}
