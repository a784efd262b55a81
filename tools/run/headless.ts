import { type Diagnostic, DiagnosticError, fail } from "../diagnostics/diagnostic.ts";
import type { Emulator, LogLine } from "../emulator/emulator.ts";
import { type Fault, FaultError } from "../emulator/fault.ts";
import { encodePng } from "../emulator/screenshot.ts";
import { countStartUpFrames, missedFramesFrom } from "../emulator/timing.ts";
import { explainFault } from "./explain-fault.ts";
import { GifEncoder } from "../media/gif.ts";
import type { OpenedRom } from "./open-rom.ts";
import { type Playthrough, playThrough, shortestLength } from "./playthrough.ts";
import { powerOn } from "./power-on.ts";
import { WavEncoder } from "../media/wav.ts";

/** A GIF or a WAV is held in memory until it is whole. */
const LONGEST_RECORDING = 36_000;
/** A GIF cannot show 60 pictures a second, and 30 keeps motion even. */
const FRAMES_PER_PICTURE = 2;
const FRAMES_PER_REPORT = 30;

export interface HeadlessOptions extends Playthrough {
  saveFile?: string;
  screenshot?: boolean;
  gif?: boolean;
  wav?: boolean;
  /** Told every few frames how many have run, and what they logged. */
  onProgress?: (frames: number, lines: LogLine[]) => void;
}

export interface HeadlessResult {
  frames: number;
  startUpFrames: number;
  /** Those after start-up, counted from 0 at power-on. */
  missedFrames: number[];
  log: LogLine[];
  /** What ended the run early, if anything did. */
  diagnostics: Diagnostic[];
  fault?: Fault;
  /** The contents of the files that were asked for. */
  files: Partial<Record<"screenshot" | "gif" | "wav", Uint8Array>>;
}

/** Refuses a recording that is sure to be too long, so that no time is spent on it. */
export function checkRecordingLength({ gif, wav, ...playthrough }: HeadlessOptions): void {
  const length = shortestLength(playthrough);
  if ((gif || wav) && length > LONGEST_RECORDING) {
    fail(`A GIF or WAV may last ${LONGEST_RECORDING} frames (10 minutes), and this run has ${length}`, {
      fix: "Shorten it with --frames.",
    });
  }
}

/** Reports and records as it runs a console. */
class Recorder {
  readonly gif: GifEncoder | undefined;
  readonly wav: WavEncoder | undefined;
  private readonly gba: Emulator;
  private readonly options: HeadlessOptions;
  private reportedLines = 0;
  private picturedFrames = 0;

  constructor(gba: Emulator, options: HeadlessOptions) {
    this.gba = gba;
    this.options = options;
    if (options.gif) this.gif = new GifEncoder();
    if (options.wav) this.wav = new WavEncoder();
  }

  async advance(most: number): Promise<void> {
    const { gba, options } = this;
    const stride = this.gif ? FRAMES_PER_PICTURE : FRAMES_PER_REPORT;
    checkRecordingLength({ ...options, frames: gba.frame + 1 });
    await this.runWithSound(Math.min(most, stride - (gba.frame % stride))).finally(() => this.report());
    if (gba.frame % stride === 0) await this.addPicture();
  }

  async addPicture(): Promise<void> {
    const { gba, gif } = this;
    if (!gif || (gba.frame > 0 && gba.frame === this.picturedFrames)) return;
    gif.add((await gba.screenshot()).pixels, gba.frame - this.picturedFrames);
    this.picturedFrames = gba.frame;
  }

  private report(): void {
    this.options.onProgress?.(this.gba.frame, this.gba.log.slice(this.reportedLines));
    this.reportedLines = this.gba.log.length;
  }

  private async runWithSound(count: number): Promise<unknown> {
    const { gba, wav } = this;
    if (!wav) return gba.runFrames(count);
    const start = gba.cycles;
    let running: Promise<unknown> | undefined;
    // The sound up to a fault is kept.
    const recording = await gba.recordSound(() => Promise.allSettled([(running = gba.runFrames(count))]));
    wav.add(recording, gba.cycles - start);
    return running;
  }
}

/** Runs a ROM with no window. A fault, or an `until` that never comes, ends the run but not its recordings. */
export async function runHeadless(rom: OpenedRom, options: HeadlessOptions): Promise<HeadlessResult> {
  const { saveFile } = options;
  const gba = await powerOn(rom.romPath, { saveFile, picture: !!(options.screenshot || options.gif) });
  try {
    const recorder = new Recorder(gba, options);
    let diagnostics: Diagnostic[] = [];
    let fault: Fault | undefined;
    try {
      await playThrough(gba, options, (most) => recorder.advance(most));
    } catch (error) {
      if (error instanceof FaultError) fault = error.fault;
      else if (error instanceof DiagnosticError) diagnostics = [...error.diagnostics];
      else throw error;
    }
    await recorder.addPicture();
    const screenshot = options.screenshot ? encodePng((await gba.screenshot()).pixels) : undefined;
    const startUpFrames = countStartUpFrames(gba.frames);
    const result = {
      frames: gba.frame,
      startUpFrames,
      missedFrames: missedFramesFrom(gba.frames, startUpFrames),
      log: [...gba.log],
      files: { screenshot, gif: recorder.gif?.finish(), wav: recorder.wav?.finish() },
    };
    return { ...result, fault, diagnostics: fault ? [await explainFault(gba, fault, rom)] : diagnostics };
  } finally {
    await gba.close();
  }
}
