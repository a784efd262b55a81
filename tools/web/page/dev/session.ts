import { LONGEST_GAME_FRAME, type LogLine, type Mgba, type Sound } from "../../../mgba/mgba.ts";
import { findReflection } from "../../../reflection/reflection.ts";
import type { Driver } from "../driver.ts";
import { type Bookmark, type BookmarkState, Bookmarks } from "./bookmarks.ts";
import type { Recording } from "./recording.ts";

export interface Tape {
  mode: "record" | "replay";
  recording: Recording;
}

interface Progress {
  frame: number;
  /** The game's own frames that have ended. */
  gameFrame: number;
  /** The console's frames that the current one of those has taken so far. */
  length: number;
  buttons: number;
  lines: number;
}

interface Checkpoint {
  progress: Progress;
  console: Uint8Array;
  /** Only with a tape, whose save is its own. A rewind never undoes the player's. */
  save?: Uint8Array;
  bookmarks: BookmarkState;
}

const FRAMES_BETWEEN_CHECKPOINTS = 60;
const CHECKPOINTS_KEPT = 30;
const REWIND_FRAMES = 180;

/** One run of a game from power-on: its place, its recent past, and any recording that it makes or follows. */
export class Session implements Driver {
  private readonly bookmarks: Bookmarks;
  private readonly checkpoints: Checkpoint[] = [];
  private readonly unfinishedLog: string[] = [];
  private progress: Progress = { frame: 0, gameFrame: 0, length: 0, buttons: 0, lines: 0 };

  /** Clearing `tape` ends the recording or the replay, and the game plays on. */
  constructor(
    private readonly mgba: Mgba,
    rom: Uint8Array,
    bookmark: Bookmark,
    public tape?: Tape,
  ) {
    this.bookmarks = new Bookmarks(mgba, findReflection(rom), bookmark);
  }

  get bookmark(): Bookmark {
    return this.bookmarks.take();
  }

  intercepts(line: LogLine, isCrash: boolean): boolean {
    if (this.bookmarks.answer(line)) return true;
    if (this.tape?.mode === "record") {
      this.unfinishedLog.push(line.text);
      this.tape.recording.hasCrashed ||= isCrash;
    }
    return false;
  }

  runFrame(takeButtons: () => number): Sound {
    const { mgba, progress, tape } = this;
    if (progress.frame % FRAMES_BETWEEN_CHECKPOINTS === 0) this.addCheckpoint();
    // A game reads its buttons once for each of its own frames, however long another build takes over one.
    const replayed = tape?.mode === "replay" ? tape.recording.frames[progress.gameFrame] : undefined;
    if (tape?.mode !== "record" || progress.length === 0) {
      const held = takeButtons();
      progress.buttons = replayed ?? held;
    }
    const sound = mgba.runFrame(progress.buttons);
    progress.frame++;
    const hasWaited = mgba.cpuField("halted") !== 0 || mgba.isWaitingForVBlank();
    if (++progress.length === LONGEST_GAME_FRAME || hasWaited) this.endGameFrame();
    return sound;
  }

  /** Goes back about three seconds, and takes them off a recording that is being made. Gives the frame it went to. */
  rewind(): number {
    const { checkpoints, tape } = this;
    const wanted = this.progress.frame - REWIND_FRAMES;
    const [checkpoint] = checkpoints.splice(
      Math.max(
        0,
        checkpoints.findLastIndex(({ progress }) => progress.frame <= wanted),
      ),
    );
    if (!checkpoint) return this.progress.frame;
    this.mgba.loadState(checkpoint.console);
    if (checkpoint.save) this.mgba.restoreSave(checkpoint.save);
    this.bookmarks.state = checkpoint.bookmarks;
    this.progress = { ...checkpoint.progress };
    if (tape?.mode === "record") {
      const { recording } = tape;
      recording.log.push(...this.unfinishedLog.splice(0));
      recording.frames.length = this.progress.gameFrame;
      recording.log.length = this.progress.lines;
      recording.hasCrashed = false;
    }
    return this.progress.frame;
  }

  private endGameFrame(): void {
    const { progress, tape } = this;
    progress.gameFrame++;
    progress.length = 0;
    if (tape?.mode !== "record") return;
    tape.recording.frames.push(progress.buttons);
    for (const line of this.unfinishedLog.splice(0)) tape.recording.log.push(line);
  }

  private addCheckpoint(): void {
    const lines = (this.tape?.recording.log.length ?? 0) + this.unfinishedLog.length;
    const checkpoint = {
      progress: { ...this.progress, lines },
      console: this.mgba.saveState(),
      save: this.tape && this.mgba.readSave(),
      bookmarks: this.bookmarks.state,
    };
    if (this.checkpoints.push(checkpoint) > CHECKPOINTS_KEPT) this.checkpoints.shift();
  }
}
