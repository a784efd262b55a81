/** Null in a game without promises, whose compiler then removes the test. */
let pendingWork: (() => void) | null = null;

export function setPendingWork(run: () => void): void {
  pendingWork = run;
}

/** Takes further each async function whose wait is over. */
export function runPendingWork(): void {
  const run = pendingWork;
  if (run) run();
}
