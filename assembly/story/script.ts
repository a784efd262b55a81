import { Button, input } from "../input/input";
import { currentGroup, enterGroup } from "../language/runtime/task-groups";
import { ScriptGroup, isSkipping, scheduleOf, stepUntil } from "./schedule";

/** An async function that can be stopped or skipped, with all that it calls. It belongs to the scene that starts it. */
export class Script {
  private readonly group = new ScriptGroup(currentGroup());
  private hasReturned = false;

  private constructor() {}

  /** Calls `run` at once. */
  static start(run: () => Promise<unknown>): Script {
    const script = new Script();
    const before = enterGroup(script.group);
    void script.follow(run);
    enterGroup(before);
    return script;
  }

  /** Whether the function has neither returned nor been stopped. One that is paused is still running. */
  get running(): boolean {
    return !this.hasReturned && !this.group.hasEnded;
  }

  /** Whether its waits are being skipped. */
  get skipping(): boolean {
    return isSkipping(this.group);
  }

  /** Ends it where it is waiting, closes its windows and runs its `finally` blocks. */
  stop(): void {
    this.group.end();
    scheduleOf(this.group).noteStop();
  }

  /** Hurries it to its end or its next question. Each wait ends at once, with all that it would have done. */
  skip(): void {
    if (!this.running) return;
    this.group.isSkipping = true;
    scheduleOf(this.group).noteSkip();
  }

  private async follow(run: () => Promise<unknown>): Promise<void> {
    await run();
    this.hasReturned = true;
    this.group.isSkipping = false;
  }
}

/** Runs a part of a script that the player can skip with a button, and gives what it returns. */
export async function cutscene<T>(run: () => Promise<T>, skipButton: Button = Button.Start): Promise<T> {
  let outcome!: Promise<T>;
  let isOver = false;
  const script = Script.start(async () => {
    outcome = run();
    // What it throws is for the caller to catch.
    await outcome.catch(() => {});
  });
  void stepUntil(() => {
    if (!isOver && input.justPressed(skipButton)) script.skip();
    return isOver;
  });
  try {
    return await outcome;
  } finally {
    isOver = true;
  }
}
