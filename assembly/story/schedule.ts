// What scripts are waiting for, and what they show meanwhile.
import { scenes } from "../flow/scenes";
import { NEVER, Stage, outermostStage, setStageMaker } from "../flow/stage";
import { effects } from "../graphics/effects";
import { input } from "../input/input";
import { Future } from "../language/runtime/promises";
import { TaskGroup, currentGroup } from "../language/runtime/task-groups";
import type { Fixed } from "../math/fixed";
import { screen } from "../screen";
import { runPendingWork, setIdleFrame } from "../system/pending-work";

type Step = () => boolean;

/** So that skipping misses no frame, and a loop of waits still lets the game run. */
const SKIPPED_IN_A_FRAME = 8;

/** The async functions of one `Script`. */
export class ScriptGroup extends TaskGroup {
  isSkipping = false;
}

export function isSkipping(group: TaskGroup | null): boolean {
  return group instanceof ScriptGroup && (group.isSkipping || isSkipping(group.outer));
}

/** The player is wanted, so the scripts that this one is part of go back to their own pace. */
export function stopSkipping(group: TaskGroup | null): void {
  for (; group instanceof ScriptGroup; group = group.outer) group.isSkipping = false;
}

export function promiseOf<T>(future: Future<T>): Promise<T> {
  return future as unknown as Promise<T>;
}

/** It is over when a time has come, when one of some buttons is pressed, or when a function of its own says so. */
export class Wait {
  readonly group = currentGroup();
  readonly over = new Future<void>();
  /** The first frame in which it can end. */
  due: i32 = 0;
  buttons: i32 = 0;
  step: Step | null = null;
  /** Does at once all that is left to do. Null if it cannot be skipped. */
  skip: (() => void) | null = null;
}

/** A window that a script has open. */
export abstract class Box {
  readonly group = currentGroup();

  abstract draw(): void;
}

function isOver(): boolean {
  return true;
}

function hasEnded({ group }: Wait | Box): boolean {
  return group !== null && group.hasEnded;
}

/**
 * Calls each in turn until one is true, and gives its index.
 * @iwram
 */
function firstDone(steps: StaticArray<Step>, index: i32): i32 {
  while (!unchecked(steps[index])()) index++;
  return index;
}

export class Schedule extends Stage {
  /** How far the picture is from black, or with a negative amount from white. */
  private fade: Fixed = 0;
  private readonly boxes: Box[] = [];
  private readonly sleeping: Wait[] = [];
  private readonly stepped: Wait[] = [];
  /** The functions of the first of those, which are due, and then `isOver`. It never grows during a call of one. */
  private steps = new StaticArray<Step>(4);
  private stepCount: i32 = 0;
  private nextAlarm: i32 = NEVER;
  /** For even frames and odd, a promise that all who wait for that frame share, and the frame that it is for. */
  private readonly turns = [new Future<void>(), new Future<void>()];
  private readonly turnTimes: i32[] = [0, 0];
  private skipTime: i32 = 0;
  private skipCount: i32 = 0;
  private hasSkips = false;
  private closingTime: i32 = 0;

  get isIdle(): boolean {
    return this.wakeAt == NEVER && this.buttons == 0;
  }

  get darkness(): Fixed {
    return this.fade;
  }

  set darkness(amount: Fixed) {
    this.fade = amount;
    this.noteShown();
  }

  /** The box that the buttons work. */
  get front(): Box | undefined {
    return this.boxes.at(-1);
  }

  /** Whether a box that opens now takes the place of another. */
  get hasJustClosed(): boolean {
    return this.closingTime == this.time;
  }

  open(box: Box): void {
    if (!hasEnded(box)) this.boxes.push(box);
    this.noteShown();
  }

  close(box: Box): void {
    const index = this.boxes.indexOf(box);
    if (index >= 0) this.boxes.splice(index, 1);
    this.closingTime = this.time;
    this.noteShown();
  }

  nextFrame(): Promise<void> {
    const time = this.time + 1;
    this.turnTimes[time & 1] = time;
    if (time < this.wakeAt) this.wakeAt = time;
    return promiseOf(this.turns[time & 1]);
  }

  add(wait: Wait, frames: i32): Promise<void> {
    if (hasEnded(wait)) return promiseOf(wait.over);
    wait.due = this.time + min(frames, NEVER - 1 - this.time);
    if (wait.skip && isSkipping(wait.group)) {
      if (this.skips(wait)) return promiseOf(wait.over);
      this.noteSkip();
    }
    if (wait.step) {
      this.stepped.push(wait);
    } else {
      this.sleeping.push(wait);
      this.listenFor(wait);
    }
    if (wait.buttons == 0 && wait.due < this.wakeAt) this.wakeAt = wait.due;
    return promiseOf(wait.over);
  }

  /** Some of its waits may now be skipped. */
  noteSkip(): void {
    this.hasSkips = true;
    this.wakeAt = 0;
  }

  /** Some of its scripts have been stopped. Their waits go at the next `wake`, which may be under way. */
  noteStop(): void {
    for (const box of this.boxes.filter(hasEnded)) this.close(box);
    for (const [index, wait] of this.stepped.entries()) {
      if (!hasEnded(wait)) continue;
      wait.step = isOver;
      if (index < this.stepCount) this.steps[index] = isOver;
    }
    this.nextAlarm = this.wakeAt = 0;
  }

  override wake(): void {
    const { time, stepped, turnTimes } = this;
    if (this.hasSkips) this.skipWaits();
    if (turnTimes[time & 1] == time) this.turns[time & 1].pulse(undefined);
    if (time >= this.nextAlarm || input.justPressed(this.buttons)) this.wakeSleepers();
    if (stepped.length > 0) this.stepAll();
    const isBusy = stepped.length > 0 || this.hasSkips || turnTimes[~time & 1] > time;
    this.wakeAt = isBusy ? 0 : this.nextAlarm;
    runPendingWork();
  }

  override show(): void {
    for (const box of this.boxes) box.draw();
    if (this.fade > 0) effects.fadeToBlack(this.fade);
    else if (this.fade < 0) effects.fadeToWhite(-this.fade);
  }

  private noteShown(): void {
    this.isShowing = this.boxes.length > 0 || this.fade != 0;
  }

  private stepAll(): void {
    const { stepped } = this;
    while (this.stepCount < stepped.length && stepped[this.stepCount].due <= this.time) {
      if (this.stepCount + 1 == this.steps.length) this.growSteps();
      this.steps[this.stepCount] = stepped[this.stepCount++].step!;
    }
    this.steps[this.stepCount] = isOver;
    for (let index = 0; (index = firstDone(this.steps, index)) < this.stepCount;) {
      stepped[index].over.resolve(undefined);
      this.dropStepped(index);
    }
  }

  private growSteps(): void {
    const { steps } = this;
    this.steps = new StaticArray<Step>(2 * steps.length);
    for (let index = 0; index < this.stepCount; index++) this.steps[index] = steps[index];
  }

  private dropStepped(index: i32): void {
    this.stepped.splice(index, 1);
    if (index >= this.stepCount) return;
    for (this.stepCount--; index < this.stepCount; index++) this.steps[index] = this.steps[index + 1];
    this.steps[index] = isOver;
  }

  private listenFor({ buttons, due }: Wait): void {
    if (buttons != 0) this.buttons |= buttons;
    else if (due < this.nextAlarm) this.nextAlarm = due;
  }

  private wakeSleepers(): void {
    const { sleeping } = this;
    this.nextAlarm = NEVER;
    this.buttons = 0;
    let kept = 0;
    for (const wait of sleeping) {
      if (hasEnded(wait)) continue;
      if (wait.due <= this.time && (wait.buttons == 0 || input.justPressed(wait.buttons))) {
        wait.over.resolve(undefined);
      } else {
        sleeping[kept++] = wait;
        this.listenFor(wait);
      }
    }
    while (sleeping.length > kept) sleeping.pop();
  }

  private skipWaits(): void {
    this.hasSkips = false;
    this.nextAlarm = 0;
    for (const waits of [this.stepped, this.sleeping]) {
      for (const wait of waits.filter((each) => each.skip && isSkipping(each.group) && !hasEnded(each))) {
        if (!this.skips(wait)) this.hasSkips = true;
        else if (waits === this.stepped) this.dropStepped(waits.indexOf(wait));
        else waits.splice(waits.indexOf(wait), 1);
      }
    }
  }

  /** Ends a wait, unless this frame has had its share. */
  private skips(wait: Wait): boolean {
    if (this.skipTime != this.time) this.skipCount = 0;
    this.skipTime = this.time;
    if (++this.skipCount > SKIPPED_IN_A_FRAME) return false;
    wait.skip!();
    wait.over.resolve(undefined);
    return true;
  }
}

/** That of the scene to which a script belongs. */
export function scheduleOf(group: TaskGroup | null = currentGroup()): Schedule {
  while (group instanceof ScriptGroup) group = group.outer;
  return (group ?? outermostStage()) as Schedule;
}

/** Waits until `step`, which is called in each frame from the next, returns true. */
export function stepUntil(step: () => boolean, skip: (() => void) | null = null): Promise<void> {
  const wait = new Wait();
  wait.step = step;
  wait.skip = skip;
  return scheduleOf().add(wait, 1);
}

setStageMaker(() => new Schedule());
setIdleFrame((isWanted) => {
  if (!isWanted && scheduleOf(null).isIdle) return false;
  scenes.update();
  screen.commit();
  return true;
});
