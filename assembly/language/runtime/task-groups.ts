// An async function belongs to the group that was current when it was called, and makes it current whenever it runs.
import { Signal } from "./coroutines";
import { Future, Task, enqueue, wakeQueue } from "./promises";
import { Value } from "./value";

/** Async functions that pause and end together, with those of the groups within it. */
export class TaskGroup {
  isPaused: boolean = false;
  private isEnded: boolean = false;

  constructor(readonly outer: TaskGroup | null) {}

  get hasEnded(): boolean {
    const outer = this.outer;
    return this.isEnded || (outer !== null && outer.hasEnded);
  }

  private get isHeld(): boolean {
    const outer = this.outer;
    return this.isPaused || (outer !== null && outer.isHeld);
  }

  /** Whether one of its tasks may go on now. If it may later, it is kept until then. */
  admits(task: Task): boolean {
    if (this.hasEnded) return false;
    const isPaused = this.isHeld;
    if (isPaused) Lists.held.push(task);
    else if (task.isGuarded) unguard(Lists.guarded.indexOf(task));
    return !isPaused;
  }

  resume(): void {
    this.isPaused = false;
    const held = Lists.held;
    // Those of other groups that are paused come back.
    for (let index = 0; index < held.length; index++) enqueue(held[index]);
    held.fill(changetype<Task>(0));
    held.length = 0;
  }

  /** Its tasks never go on, but each runs its open `finally` blocks. */
  end(): void {
    this.isEnded = true;
    closeEnded();
  }
}

class Lists {
  @lazy static readonly held: Task[] = [];
  /** The tasks that wait within a `try` that has a `finally`. No others need to be found when their group ends. */
  @lazy static readonly guarded: Task[] = [];
}

let current: TaskGroup | null = null;
let hasUnclosed = false;

export function currentGroup(): TaskGroup | null {
  return current;
}

/** Returns the one that was current. */
export function enterGroup(group: TaskGroup | null): TaskGroup | null {
  const before = current;
  current = group;
  return before;
}

export function guard(task: Task, group: TaskGroup): void {
  task.isGuarded = true;
  Lists.guarded.push(task);
  // It has ended its own group, or waits in a `finally`.
  if (!group.hasEnded) return;
  hasUnclosed = true;
  wakeQueue();
}

function unguard(index: i32): void {
  const guarded = Lists.guarded;
  guarded[index].isGuarded = false;
  guarded[index] = guarded[guarded.length - 1];
  guarded.pop();
}

/** Says whether it had any to close. */
export function closeLeftOver(): boolean {
  if (!hasUnclosed) return false;
  closeEnded();
  return true;
}

/** The latest to start goes first, so a function is left before the one that awaits it. */
function closeEnded(): void {
  const guarded = Lists.guarded;
  while (true) {
    let latest = -1;
    for (let index = 0; index < guarded.length; index++) {
      const isLater = latest < 0 || guarded[index].order - guarded[latest].order > 0;
      if (isLater && guarded[index].group!.hasEnded) latest = index;
    }
    hasUnclosed = false;
    if (latest < 0) return;
    const task = guarded[latest];
    unguard(latest);
    // Whoever waited for it will never hear, so what a `finally` throws must count as unhandled.
    task.promise = new Future<Value | null>();
    task.signal = Signal.Return;
    const before = enterGroup(task.group);
    task.resume();
    enterGroup(before);
  }
}
