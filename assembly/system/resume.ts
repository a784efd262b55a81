import { resumeAt, resumeKeep, resumeLevel } from "../hardware/runtime";

/** Lets a game go on where it was when `cartwright dev` reloads it. In any other build it does and costs nothing. */
export class Resume {
  /** What `at` was last given before the reload, until `at` is called again. After a power-on it is -1. */
  get level(): i32 {
    return resumeLevel();
  }

  /** Notes that play has entered a level, and lets go of the objects that were kept in the last. -1 is no level. */
  at(level: i32): Resume {
    resumeAt(level);
    return this;
  }

  /**
   * Carries an object's own numbers and booleans over a reload: those that play has changed since this call are put
   * back when the new build makes it. An object that is kept before the first `at` belongs to no level, and stays kept.
   */
  keep<T>(object: T): Resume {
    if (isManaged<T>()) resumeKeep(changetype<usize>(object), idof<T>());
    else ERROR("resume.keep takes an object. Make a number a field of one.");
    return this;
  }
}

/** Keeps the player's place when `cartwright dev` reloads the game. */
export const resume: Resume = new Resume();
