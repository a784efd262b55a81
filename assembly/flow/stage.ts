// What scenes and the screen know of scripts. The rest is TypeScript, in the story folder.
import { input } from "../input/input";
import { TaskGroup } from "../language/runtime/task-groups";

export const NEVER: i32 = 0x7fffffff;

/** The scripts of one scene, or those of none. A frame in which none has anything to do costs a few tests. */
export class Stage extends TaskGroup {
  /** The number of the frame that it is in, of those in which it has not been paused. */
  time: i32 = 1;
  /** The next `time`, and the buttons, at which it has something to do. */
  wakeAt: i32 = NEVER;
  buttons: i32 = 0;
  isShowing: boolean = false;

  constructor() {
    super(null);
  }

  /** @inline */
  update(): void {
    if (this.time >= this.wakeAt || input.justPressed(this.buttons)) this.wake();
  }

  /** @inline */
  draw(): void {
    if (this.isShowing) this.show();
  }

  wake(): void {}

  show(): void {}
}

/** Null in a game without scripts, whose compiler then removes all that tests it. */
let stageMaker: (() => Stage) | null = null;
let outermost: Stage | null = null;

export function setStageMaker(make: () => Stage): void {
  stageMaker = make;
}

export function newStage(): Stage | null {
  const make = stageMaker;
  return make ? make() : null;
}

/** The stage of the scripts that belong to no scene. */
export function outermostStage(): Stage {
  if (outermost === null) outermost = newStage();
  return outermost!;
}

/** @inline */
export function runOutermostStage(): void {
  const stage = outermost;
  if (stage === null) return;
  stage.update();
  stage.draw();
  stage.time++;
}
