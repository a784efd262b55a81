// Promises settle in JavaScript's order: each reaction is one job, at the end of one queue.
import { waitForVBlank } from "../../hardware/runtime";
import { runIdleFrame, setPendingWork } from "../../system/pending-work";
import { Frame, Signal } from "./coroutines";
import { caught, describeThrown, failAt, siteOf, siteOfCaught } from "./exceptions";
import { TaskGroup, closeLeftOver, currentGroup, enterGroup, guard } from "./task-groups";
import { Value, classOf } from "./value";

/** An async function, or anything else that waits for a promise. It is in one list at a time, so waiting makes no garbage. */
export class Task extends Frame {
  next: Task | null = null;
  promise: Future<Value | null> | null = null;
  group: TaskGroup | null = null;
  /** How many were started before it. */
  order: i32 = 0;
  isGuarded: boolean = false;
}

let started: i32 = 0;
let firstJob: Task | null = null;
let lastJob: Task | null = null;
/** Those that were rejected with nothing waiting for them. Something still may, until the queue is empty. */
let rejections: Array<Future<Value | null>> | null = null;

/**
 * A promise.
 * @erased
 */
export class Future<T> {
  private isSettled: boolean = false;
  /** It may still be waiting for the promise that it was resolved with. */
  private isResolved: boolean = false;
  private isHandled: boolean = false;
  private signal: Signal = Signal.Next;
  private value: Value | null = null;
  private site: u32 = 0;
  private firstWaiting: Task | null = null;
  private lastWaiting: Task | null = null;

  resolve(value: T): void {
    if (this.isResolved) return;
    this.isResolved = true;
    const word = changetype<usize>(value);
    if (!isPromise(word)) return this.settle(Signal.Next, changetype<Value | null>(word), 0);
    const adoption = new Task();
    adoption.code = adopt.index;
    adoption.promise = changetype<Future<Value | null>>(this);
    adoption.value = changetype<Value>(word);
    enqueue(adoption);
  }

  reject(reason: Value | null): void {
    if (this.isResolved) return;
    this.isResolved = true;
    this.settle(Signal.Throw, reason, siteOf(reason));
  }

  settle(signal: Signal, value: Value | null, site: u32): void {
    this.isSettled = true;
    this.signal = signal;
    this.value = value;
    this.site = site;
    if (signal == Signal.Throw && !this.isHandled) noteRejection(changetype<Future<Value | null>>(this));
    let task = this.firstWaiting;
    this.firstWaiting = this.lastWaiting = null;
    while (task) {
      const next: Task | null = task.next;
      this.subscribe(task);
      task = next;
    }
  }

  subscribe(task: Task): void {
    this.isHandled = true;
    if (this.isSettled) {
      task.signal = this.signal;
      task.value = this.value;
      task.site = this.site;
      return enqueue(task);
    }
    const last = this.lastWaiting;
    task.next = null;
    if (last) last.next = task;
    else this.firstWaiting = task;
    this.lastWaiting = task;
  }

  /** Lets those that wait for it now go on, and stays pending for the next. */
  pulse(value: T): void {
    this.settle(Signal.Next, changetype<Value | null>(value), 0);
    this.isSettled = false;
  }

  failUnlessHandled(): void {
    if (!this.isHandled) failAt("Unhandled rejection: " + describeThrown(this.value), this.site);
  }
}

function isPromise(word: usize): boolean {
  return classOf(word) == idof<Future<Value | null>>();
}

/** Following another promise takes one job to start waiting, and one to pass the outcome on. */
function adopt(task: Task): void {
  if (task.state++ == 0) changetype<Future<Value | null>>(task.value).subscribe(task);
  else task.promise!.settle(task.signal, task.value, task.site);
}

function noteRejection(promise: Future<Value | null>): void {
  if (!rejections) rejections = [];
  rejections!.push(promise);
  wakeQueue();
}

export function wakeQueue(): void {
  setPendingWork(runJobs);
}

export function enqueue(task: Task): void {
  const last = lastJob;
  task.next = null;
  if (last) last.next = task;
  else firstJob = task;
  lastJob = task;
  wakeQueue();
}

function runJob(): boolean {
  const task = firstJob;
  if (!task) return closeLeftOver();
  firstJob = task.next;
  if (!firstJob) lastJob = null;
  const group = task.group;
  if (group && !group.admits(task)) return true;
  const before = enterGroup(group);
  task.resume();
  enterGroup(before);
  return true;
}

export function runJobs(): void {
  while (runJob()) {}
  setPendingWork(null);
  const rejected = rejections;
  if (!rejected) return;
  for (let index = 0; index < rejected.length; index++) rejected[index].failUnlessHandled();
  rejections = null;
}

export function awaitValue(task: Task, value: Value | null): void {
  const group = currentGroup();
  task.group = group;
  // One that is being closed is still in the list of what it last waited for.
  if (group && group.hasEnded) return;
  if (isPromise(changetype<usize>(value))) return changetype<Future<Value | null>>(value).subscribe(task);
  task.signal = Signal.Next;
  task.value = value;
  enqueue(task);
}

/** An `await` with a `finally` round it, which goes on with `Signal.Return` if its group ends first. */
export function awaitGuarded(task: Task, value: Value | null): void {
  awaitValue(task, value);
  const group = currentGroup();
  if (group) guard(task, group);
}

/** Runs an async function up to its first `await`. */
export function startTask(task: Task): Future<Value | null> {
  const promise = new Future<Value | null>();
  task.promise = promise;
  task.order = started++;
  task.resume();
  return promise;
}

export function rejectWithCaught(task: Task): void {
  task.promise!.settle(Signal.Throw, caught(), siteOfCaught());
}

function wake(task: Task): void {
  task.state = 1;
}

/** Top-level code waits by running the queue until its own turn comes. The frame that it gives holds the outcome. */
export function awaitAtTopLevel(value: Value | null): Frame {
  const task = new Task();
  task.code = wake.index;
  awaitValue(task, value);
  while (task.state == 0) {
    if (runJob()) continue;
    runJobs();
    // Without scripts, only an interrupt can settle anything now.
    if (!runIdleFrame(true)) waitForVBlank(0);
  }
  return task;
}
