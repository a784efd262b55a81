import { audio } from "../audio/audio";
import type { Playback } from "../audio/effects";
import { Ease, between } from "../flow/easing";
import { type Scene, scenes } from "../flow/scenes";
import type { Tween } from "../flow/tween";
import type { Animator } from "../graphics/animator";
import { Button } from "../input/input";
import { currentGroup } from "../language/runtime/task-groups";
import { Fixed } from "../math/fixed";
import type { Bounded, Rectangle } from "../math/rectangle";
import type { GridWalker } from "../physics/grid-walker";
import { Pathfinder } from "../physics/pathfinder";
import { Wait, isSkipping, scheduleOf, stepUntil, stopSkipping } from "./schedule";
import type { Script } from "./script";

function nothing(): void {}

function sleep(frames: i32, buttons: i32): Promise<void> {
  const sleeper = new Wait();
  sleeper.buttons = buttons;
  sleeper.skip = nothing;
  return scheduleOf().add(sleeper, frames);
}

function fadeTo(darkness: Fixed, frames: i32): Promise<void> {
  const schedule = scheduleOf();
  return wait.change(schedule.darkness, darkness, frames, (amount) => (schedule.darkness = amount));
}

/** What a script can `await`. Time stands still for a script while its scene is not on top. */
export namespace wait {
  /** Until the next frame. It allocates nothing, so it suits a loop that does something in each. */
  export function frame(): Promise<void> {
    return isSkipping(currentGroup()) ? sleep(1, 0) : scheduleOf().nextFrame();
  }

  /** For a number of frames, 60 to a second. */
  export function frames(count: i32): Promise<void> {
    return count > 0 ? sleep(count, 0) : Promise.resolve();
  }

  /** Until a button goes down in a later frame. Join several with `|`, and ask `input` which it was. */
  export function button(buttons: Button = Button.A): Promise<void> {
    return sleep(1, buttons);
  }

  /** Until a condition holds. It is asked once in each frame from the next, even while the script is being skipped. */
  export function until(condition: () => boolean): Promise<void> {
    return stepUntil(condition);
  }

  /** Calls `set` in each of some frames, with a value that goes from `from` to exactly `to`. */
  export function change(
    from: Fixed,
    to: Fixed,
    duration: i32,
    set: (value: Fixed) => void,
    easing: Ease = Ease.Linear,
  ): Promise<void> {
    set(duration > 0 ? from : to);
    if (duration <= 0) return Promise.resolve();
    let elapsed = 0;
    const step = (): boolean => {
      set(between(from, to, ++elapsed, duration, easing));
      return elapsed == duration;
    };
    return stepUntil(step, () => set(to));
  }

  /** Takes a tween from where it is to a target. Nothing else should update it meanwhile. */
  export function tween(moved: Tween, target: Fixed, duration: i32, easing: Ease = Ease.Linear): Promise<void> {
    return change(moved.value, target, duration, (value) => (moved.value = value), easing);
  }

  /** Until an animator, which the scene goes on updating, has played to its end. */
  export function animation(animator: Animator): Promise<void> {
    return stepUntil(
      () => animator.done,
      () => (animator.time = animator.animation.duration),
    );
  }

  /** Until a sound has ended, as in `wait.sound(audio.play(sounds.bell))`. Skipping stops it. */
  export function sound(playback: Playback): Promise<void> {
    return stepUntil(
      () => !playback.playing,
      () => playback.stop(),
    );
  }

  /** Until the music has ended, as after `audio.playMusicOnce`. Skipping stops it. */
  export function music(): Promise<void> {
    return stepUntil(
      () => audio.music === null,
      () => audio.stopMusic(),
    );
  }

  /** Fades the picture to black, or to white. It stays so until `fadeIn`, or until the scene ends. */
  export function fadeOut(duration: i32 = 16, color: "black" | "white" = "black"): Promise<void> {
    return fadeTo(color == "black" ? 1 : -1, duration);
  }

  /** Brings the picture back from a `fadeOut`. */
  export function fadeIn(duration: i32 = 16): Promise<void> {
    return fadeTo(0, duration);
  }

  /**
   * Walks by the shortest way to a tile, or to that under a box, such as a level's object or another walker. It goes
   * round `solids`, ends facing a goal that it cannot step onto, and stays put if there is no way. Nothing else should
   * update the walker meanwhile.
   */
  export function walk(
    walker: GridWalker,
    goal: { column: i32; row: i32 } | Bounded,
    solids: Rectangle[] | null = null,
  ): Promise<void> {
    const { grid } = walker;
    const column: i32 = "column" in goal ? goal.column : grid.columnAt(goal.x + goal.width / 2);
    const row: i32 = "column" in goal ? goal.row : grid.rowAt(goal.y + goal.height / 2);
    const paths = new Pathfinder(grid);
    paths.aimAt(column, row, solids);
    const step = (): boolean => {
      if (!walker.follow(paths, solids)) return true;
      // Someone has stepped in the way.
      if (walker.bumped) paths.aimAt(column, row, solids);
      return false;
    };
    return stepUntil(step, () => {
      const { speed } = walker;
      walker.speed = Fixed.from(max(walker.width, walker.height));
      // No one else moves meanwhile, so a way that is barred twice stays barred.
      for (let bumps = 0; bumps < 2 && !step();) if (walker.bumped) bumps++;
      walker.speed = speed;
    });
  }

  /** Pushes a scene, such as a battle, and waits until it has left. */
  export function scene(pushed: Scene): Promise<void> {
    stopSkipping(currentGroup());
    const earlier = pushed._stage;
    scenes.push(pushed);
    return stepUntil(() => pushed._stage !== earlier && pushed._stage!.hasEnded);
  }

  /** Until another script has returned or been stopped. */
  export function script(other: Script): Promise<void> {
    return stepUntil(() => !other.running);
  }
}
