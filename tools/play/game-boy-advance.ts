import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { DiagnosticError, fail } from "../diagnostics/diagnostic.ts";
import { renderDiagnostic } from "../diagnostics/render.ts";
import { BUTTONS, type Button, checkButtons } from "../emulator/buttons.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { FaultError } from "../emulator/fault.ts";
import type { Screenshot } from "../emulator/screenshot.ts";
import { missedFramesFrom } from "../emulator/timing.ts";
import { LONGEST_GAME_FRAME } from "../mgba/mgba.ts";
import { type Reflection, findReflection } from "../reflection/reflection.ts";
import { overflowIn } from "../mgba/overflow.ts";
import { explainFault } from "../run/explain-fault.ts";
import { type OpenedRom, openRom } from "../run/open-rom.ts";
import { readScriptFile } from "../run/script-file.ts";
import { LARGEST_SAVE, powerOn } from "../run/power-on.ts";
import {
  type InputStep,
  MAX_FRAMES,
  type ScriptedConsole,
  describeLogEnd,
  parseInputScript,
  playInputScript,
  runUntilLogged,
} from "../run/input-script.ts";
import { withTemporaryFolder } from "../system/temporary-folder.ts";
import { VariableReader } from "./variables.ts";

/** Long enough for a game that is missing every other frame to notice. */
const PRESS_FRAMES = 2;
/** The sizes of the save chips, in bytes. An emulator may judge the chip by its file's size. */
const CHIP_SIZES = [512, 8192, 32_768, 65_536, 131_072];

/** What happened during some frames. */
export interface Played {
  /** The lines that the game logged. */
  log: string[];
  /** The frames, counted from power-on, at whose end the game was still at work. Loading a level misses some. */
  missedFrames: number[];
}

/** For `cartwright test`, which has built the ROM already. */
export let startConsole: (rom: OpenedRom) => Promise<GameBoyAdvance>;

/**
 * An emulated console with no window, which runs only while a call is awaited. A crash, or anything that would go
 * wrong on a real console, rejects that call.
 */
export class GameBoyAdvance {
  readonly #rom: OpenedRom;
  readonly #held = new Set<Button>();
  #emulator: Emulator;
  #saveAtPowerOn: Uint8Array;
  #ending: { error: Error; screenshot: Screenshot; frame: number } | undefined;
  #reflection: Reflection | undefined;
  #isBusy = false;

  static {
    startConsole = async (rom) => new GameBoyAdvance(rom, await powerOn(rom.romPath, {}), new Uint8Array());
  }

  private constructor(rom: OpenedRom, emulator: Emulator, save: Uint8Array) {
    this.#rom = rom;
    this.#emulator = emulator;
    this.#saveAtPowerOn = save;
  }

  /** Switches a console on. `game` is a `.gba` file, or a project's folder or a `.ts` file, which is built first. */
  static async start(game: string, options: { save?: Uint8Array } = {}): Promise<GameBoyAdvance> {
    const save = Uint8Array.from(options.save ?? []);
    if (save.length > LARGEST_SAVE) throw new RangeError(`The save has ${save.length} bytes, and a chip holds 128 KiB`);
    try {
      const rom = await openRom(game);
      return new GameBoyAdvance(rom, await powerOnWithSave(rom.romPath, save), save);
    } catch (error) {
      throw withFullMessage(error);
    }
  }

  /** The frames that have run since power-on. A second has 59.73. */
  get frame(): number {
    return this.#ending?.frame ?? this.#emulator.frame;
  }

  /** The lines that the game has logged since power-on. */
  get log(): string[] {
    return this.#emulator.log.map(({ text }) => text);
  }

  /** The warnings among those that a picture had more than the console can show. Each kind is logged once. */
  get overflows(): string[] {
    return this.#emulator.log.filter(overflowIn).map(({ text }) => text);
  }

  /** A copy of the cartridge's save memory, for `start`. It is empty if nothing has been saved. */
  get save(): Uint8Array {
    const writes = this.#emulator.saveWrites;
    const used = writes.reduce((end, { offset, bytes }) => Math.max(end, offset + bytes.length), 0);
    const size = used === 0 ? 0 : CHIP_SIZES.find((each) => each >= used)!;
    const memory = new Uint8Array(Math.max(size, this.#saveAtPowerOn.length)).fill(0xff);
    memory.set(this.#saveAtPowerOn);
    for (const { offset, bytes } of writes) memory.set(bytes, offset);
    return memory;
  }

  /** Holds these buttons down, besides any that are held already. */
  hold(...buttons: Button[]): void {
    this.#requireIdle();
    for (const button of checkButtons(buttons)) this.#held.add(button);
  }

  /** Lets go of these buttons, or with none, of all. */
  release(...buttons: Button[]): void {
    this.#requireIdle();
    for (const button of buttons.length > 0 ? checkButtons(buttons) : BUTTONS) this.#held.delete(button);
  }

  /** Taps these buttons together: two frames down, then two up. Other buttons stay held. */
  async press(...buttons: [Button, ...Button[]]): Promise<void> {
    this.hold(...buttons);
    await this.runFrames(PRESS_FRAMES);
    for (const button of buttons) this.#held.delete(button);
    await this.runFrames(PRESS_FRAMES);
  }

  /** Runs for `count` frames. */
  async runFrames(count: number): Promise<Played> {
    checkFrames(count);
    return await this.#play((emulator) => emulator.runFrames(count));
  }

  /** Runs to the end of the frame in which the game next logs a line that starts with this text, or matches this pattern. */
  async runUntilLog(line: string | RegExp, maxFrames: number = 600): Promise<string> {
    checkFrames(maxFrames);
    const isText = typeof line === "string";
    const matches = (text: string): boolean => (isText ? text.startsWith(line) : text.search(line) >= 0);
    return await this.#use(async (emulator) => {
      const found = await runUntilLogged(emulator, matches, maxFrames);
      if (found !== undefined) return found;
      const wanted = isText ? `started with ${JSON.stringify(line)}` : `matched ${line}`;
      return fail(`No new log line ${wanted} in ${maxFrames} frames`, { fix: describeLogEnd(emulator.log) });
    });
  }

  /** Plays an input script, such as `"until ready, 60 Right+A, 30"`. It starts and ends with no button held. */
  async play(script: string): Promise<Played> {
    return await this.#playScript(() => parseInputScript(script));
  }

  /** Plays the input script in a file. */
  async playFile(file: string): Promise<Played> {
    return await this.#playScript(() => readScriptFile(path.resolve(file)));
  }

  /**
   * Plays an input script that counts the game's own frames, as the dev page records them. A frame that the game misses
   * is not counted, so the script stays in step when loading gets faster or slower.
   */
  async replay(script: string): Promise<Played> {
    this.release();
    return await this.#play((emulator) => playInputScript(inGameFrames(emulator), parseInputScript(script)));
  }

  /** A copy of a variable that `src/main.ts` exports, or of a part of one, such as `"hero.x"` or `"enemies[0]"`. */
  async read<Value = number>(variable: string): Promise<Value> {
    return await this.#use(async (emulator) => {
      const reflection = (this.#reflection ??= findReflection(readFileSync(this.#rom.romPath)));
      const reader = new VariableReader(reflection, (address, size) => emulator.read(address, size));
      return (await reader.read(variable)) as Value;
    });
  }

  /** The last finished frame. After a crash, it is the one before the crash. */
  async screenshot(): Promise<Screenshot> {
    return this.#ending?.screenshot ?? (await this.#use((emulator) => emulator.screenshot()));
  }

  /** Switches the console off and on. The save stays; the log, the frame count and the buttons start afresh. */
  async powerCycle(): Promise<void> {
    this.release();
    this.#ending = undefined;
    await this.#use(async (emulator) => {
      const { save } = this;
      await emulator.close();
      this.#emulator = await powerOnWithSave(this.#rom.romPath, save);
      this.#saveAtPowerOn = save;
    });
  }

  /** Ends the emulator's process. `cartwright test` does this for its tests. */
  async close(): Promise<void> {
    await this.#emulator.close();
  }

  #requireIdle(): void {
    if (this.#isBusy) throw new Error("The console is still busy with an earlier call. Put `await` before that call.");
  }

  async #playScript(read: () => InputStep[]): Promise<Played> {
    this.release();
    return await this.#play((emulator) => playInputScript(emulator, read()));
  }

  async #play(run: (emulator: Emulator) => Promise<unknown>): Promise<Played> {
    const [firstFrame, firstLine] = [this.frame, this.#emulator.log.length];
    await this.#use(run);
    const { frames, log } = this.#emulator;
    return {
      log: log.slice(firstLine).map(({ text }) => text),
      missedFrames: missedFramesFrom(frames, firstFrame),
    };
  }

  async #use<Result>(action: (emulator: Emulator) => Promise<Result>): Promise<Result> {
    this.#requireIdle();
    if (this.#ending) throw this.#ending.error;
    const emulator = this.#emulator;
    this.#isBusy = true;
    try {
      emulator.hold(...this.#held);
      return await action(emulator);
    } catch (error) {
      if (!(error instanceof FaultError)) throw withFullMessage(error);
      const screenshot = await emulator.screenshot();
      const diagnostic = await explainFault(emulator, error.fault, this.#rom);
      this.#ending = {
        error: withFullMessage(new DiagnosticError([diagnostic])),
        screenshot,
        frame: error.fault.frame,
      };
      throw this.#ending.error;
    } finally {
      this.#isBusy = false;
    }
  }
}

function inGameFrames(emulator: Emulator): ScriptedConsole {
  return {
    log: emulator.log,
    hold: (...buttons) => emulator.hold(...buttons),
    async runFrames(count) {
      for (let left = count, length = 1; left > 0; length++) {
        const [{ missed }] = await emulator.runFrames(1);
        if (!missed || length === LONGEST_GAME_FRAME) [left, length] = [left - 1, 0];
      }
    },
  };
}

function powerOnWithSave(romPath: string, save: Uint8Array): Promise<Emulator> {
  if (save.length === 0) return powerOn(romPath, {});
  return withTemporaryFolder((folder) => {
    const saveFile = path.join(folder, "game.sav");
    writeFileSync(saveFile, save);
    return powerOn(romPath, { saveFile });
  });
}

/** Other test runners print only an error's message, so it must hold the place and the fix. */
function withFullMessage<Thrown>(error: Thrown): Thrown {
  if (error instanceof DiagnosticError) {
    const options = { color: false, directory: process.cwd() };
    const text = error.diagnostics.map((diagnostic) => renderDiagnostic(diagnostic, options)).join("");
    error.message = text.replace(/^error: /, "").trimEnd();
  }
  return error;
}

function checkFrames(count: number): void {
  if (Number.isInteger(count) && count >= 0 && count <= MAX_FRAMES) return;
  throw new RangeError(`A number of frames must be a whole number from 0 to ${MAX_FRAMES}, and is ${count}`);
}
