import type { Mgba } from "../../../mgba/mgba.ts";
import type { Director } from "../driver.ts";
import { POWER_ON } from "./bookmarks.ts";
import type { Recording } from "./recording.ts";
import { Session, type Tape } from "./session.ts";

/** What lasts from one run of the game to the next: the player's place, and the recording. */
export class Sessions implements Director {
  current: Session | undefined;
  recording: Recording | undefined;
  /** What the next run starts with. Only a replay goes on to the runs after it. */
  private next: Tape["mode"] | "resume" | "power-on" = "power-on";

  get usesStoredSave(): boolean {
    return this.next === "resume" || this.next === "power-on";
  }

  get mode(): Tape["mode"] | undefined {
    return this.current?.tape?.mode;
  }

  /** Call it before the game is switched on again. */
  startNextWith(start: Tape["mode"] | "power-on"): void {
    this.next = start;
  }

  /** The game plays on by hand, and the next build resumes it. */
  stopTape(): void {
    if (this.current) this.current.tape = undefined;
    this.next = "resume";
  }

  drive(mgba: Mgba, rom: Uint8Array): Session {
    const { next } = this;
    if (next === "record") this.recording = { frames: [], log: [], hasCrashed: false };
    const tape = next === "record" || next === "replay" ? { mode: next, recording: this.recording! } : undefined;
    const bookmark = next === "resume" ? (this.current?.bookmark ?? POWER_ON) : POWER_ON;
    if (next !== "replay") this.next = "resume";
    return (this.current = new Session(mgba, rom, bookmark, tape));
  }
}
