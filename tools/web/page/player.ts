import { HeldButtons } from "./buttons.ts";
import { download } from "./download.ts";
import type { Director, Driver } from "./driver.ts";
import { readGamepads } from "./gamepads.ts";
import { listenToKeyboard } from "./keyboard.ts";
import { compileMgba } from "../../mgba/mgba-system.ts";
import { type LogLine, Mgba, SCREEN_HEIGHT, SCREEN_WIDTH, type Snapshot } from "../../mgba/mgba.ts";
import { FramePacer } from "./pacing.ts";
import { Speaker } from "./speaker.ts";
import { type SaveStore, StoredSave } from "./stored-save.ts";

export interface PlayerOptions {
  canvas: HTMLCanvasElement;
  onLog?: (line: LogLine, isCrash: boolean) => void;
  /** Something that the person should know, such as that saves cannot be kept. */
  onNotice?: (text: string) => void;
  director?: Director;
}

interface Game {
  rom: Uint8Array;
  save: StoredSave;
  mgba: Mgba;
  driver?: Driver;
  usesStoredSave: boolean;
}

const FRAMES_BETWEEN_SAVES = 15;
const SAVE_NOTICES = {
  refused: "This browser's storage is blocked or full, so your progress will be lost when the page closes.",
  outdated: "This game has been saved in another tab. Press a button to start again from that save.",
};

/** Plays a ROM on a canvas, with keyboard, gamepads, sound and saves. A page has one, for as long as it is open. */
export class Player {
  paused = false;
  /** Frames since the game was switched on. */
  frame = 0;
  /** For further sources of input, such as touch. */
  readonly buttons = new HeldButtons();

  private readonly options: PlayerOptions;
  private readonly module: WebAssembly.Module;
  private readonly picture = new ImageData(SCREEN_WIDTH, SCREEN_HEIGHT);
  private readonly pacer = new FramePacer();
  private readonly speaker = new Speaker();
  private game: Game | undefined;
  private switching: Promise<unknown> = Promise.resolve();

  static async create(options: PlayerOptions): Promise<Player> {
    return new Player(options, await compileMgba(await download(new URL("mgba.wasm", import.meta.url))));
  }

  private constructor(options: PlayerOptions, module: WebAssembly.Module) {
    this.options = options;
    this.module = module;
    options.canvas.width = SCREEN_WIDTH;
    options.canvas.height = SCREEN_HEIGHT;
    listenToKeyboard(this.buttons);
    addEventListener("pagehide", () => this.keepSave());
    // A phone may end a hidden page with no further event.
    document.addEventListener("visibilitychange", () => this.keepSave());
    for (const event of ["storage", "focus"]) addEventListener(event, () => void this.game?.save.check());
    requestAnimationFrame((time) => this.refresh(time));
  }

  get muted(): boolean {
    return this.speaker.muted;
  }

  set muted(muted: boolean) {
    this.speaker.muted = muted;
  }

  /** Switches `rom` on, in place of any other. */
  load(rom: Uint8Array, store: SaveStore): Promise<void> {
    return this.inTurn(async () => {
      this.keepSave();
      const kept = this.game?.save.store === store ? this.game.save : undefined;
      await this.switchOn(
        rom,
        kept ?? new StoredSave(store, (problem) => this.options.onNotice?.(SAVE_NOTICES[problem])),
      );
    });
  }

  restart(): Promise<void> {
    return this.inTurn(async () => {
      this.keepSave();
      if (this.game) await this.switchOn(this.game.rom, this.game.save);
    });
  }

  /** Erases the save, and restarts. */
  clearSave(): Promise<void> {
    return this.inTurn(async () => {
      const { game } = this;
      this.game = undefined;
      await game?.save.erase();
      if (game) await this.switchOn(game.rom, game.save);
    });
  }

  /** Runs one frame. */
  step(): void {
    this.run(1);
  }

  snapshot(): Snapshot | undefined {
    return this.game?.mgba.snapshot();
  }

  private inTurn(change: () => Promise<void>): Promise<void> {
    const done = this.switching.then(change);
    this.switching = Promise.allSettled([done]);
    return done;
  }

  private async switchOn(rom: Uint8Array, save: StoredSave): Promise<void> {
    // The old game stops first, so that it saves nothing that the new one would miss.
    this.game = undefined;
    await save.read();
    const { director } = this.options;
    const usesStoredSave = director?.usesStoredSave ?? true;
    const onLog = (line: LogLine): void => {
      const isCrash = line.level === "fatal" || (line.level === "error" && mgba.hasStopped());
      if (!this.game?.driver?.intercepts(line, isCrash)) this.options.onLog?.(line, isCrash);
    };
    const mgba: Mgba = await Mgba.start(this.module, rom, { save: usesStoredSave ? save.content : undefined, onLog });
    this.game = { rom, save, mgba, usesStoredSave, driver: director?.drive(mgba, rom) };
    this.frame = 0;
  }

  private refresh(time: number): void {
    requestAnimationFrame((next) => this.refresh(next));
    const gamepads = readGamepads();
    if (gamepads) this.speaker.wake();
    this.buttons.set("gamepads", gamepads);
    const frames = this.pacer.framesAt(time);
    if (frames > 0 && !this.paused) this.run(frames);
  }

  private run(frames: number): void {
    if (!this.game) return;
    if (this.game.usesStoredSave && this.game.save.isOutdated) return this.awaitRestart(this.game);
    const { mgba, save, driver, usesStoredSave } = this.game;
    const takeButtons = (): number => this.buttons.take();
    for (let count = 0; count < frames; count++) {
      this.speaker.play(driver ? driver.runFrame(takeButtons) : mgba.runFrame(takeButtons()));
      if (++this.frame % FRAMES_BETWEEN_SAVES === 0 && usesStoredSave) save.update(mgba.readSave());
    }
    mgba.drawTo(this.picture.data);
    this.options.canvas.getContext("2d")?.putImageData(this.picture, 0, 0);
  }

  /** It waits to be asked, or two tabs of a game that saves as it starts would restart each other for ever. */
  private awaitRestart({ rom, save }: Game): void {
    if (this.buttons.take() === 0) return;
    this.game = undefined;
    void this.inTurn(() => this.switchOn(rom, save));
  }

  private keepSave(): void {
    if (this.game?.usesStoredSave) this.game.save.update(this.game.mgba.readSave());
    this.game?.save.retry();
  }
}
