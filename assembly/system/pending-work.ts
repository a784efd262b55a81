/** Null in a game without promises, whose compiler then removes the test. */
let pendingWork: (() => void) | null = null;

/** Null in a game without scripts. */
let idleFrame: ((isWanted: boolean) => boolean) | null = null;

export function setPendingWork(run: (() => void) | null): void {
  pendingWork = run;
}

/** Takes further each async function whose wait is over. */
export function runPendingWork(): void {
  const run = pendingWork;
  if (run) run();
}

/** `run` takes the place of the game's loop for a frame, if that `isWanted` or a script needs it, and says if it did. */
export function setIdleFrame(run: (isWanted: boolean) => boolean): void {
  idleFrame = run;
}

export function runIdleFrame(isWanted: boolean): boolean {
  const run = idleFrame;
  return run !== null && run(isWanted);
}

/** What follows the top-level code. */
export function finishPendingWork(): void {
  runPendingWork();
  while (runIdleFrame(false)) {}
}
