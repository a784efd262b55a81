import { readFile } from "node:fs/promises";
import { fail } from "../diagnostics/diagnostic.ts";
import { LARGEST_ROM, ROM_START, checkHeader } from "../rom/header.ts";
import { buildHost } from "./build-host.ts";
import { BUTTONS, type Button, checkButtons } from "./buttons.ts";
import { type Charge, ChargeReader } from "./call-paths.ts";
import { FaultError, type Fault, type FaultKind } from "./fault.ts";
import { HostProcess } from "./host-process.ts";
import { type Host, type HostKind, type HostListener, decodeText, encodeText } from "./host.ts";
import { type Recording, decodeRecording } from "./recording.ts";
import { type Screenshot, screenshotOf } from "./screenshot.ts";
import type { FrameTiming } from "./timing.ts";
import { WasmHost } from "./wasm-host.ts";

const ADDRESS_SPACE = 0x10000000;
const MAX_FRAMES = 0xffffffff;

export interface EmulatorOptions {
  /** Default: `strict`. Of the other options, `wasm` heeds only `allow`, `picture` and `saveFile`. */
  host?: HostKind;
  /** Faults that are listed in `faults` and do not end the run. `["crash"]` expects a crash. */
  allow?: readonly FaultKind[];
  /** Boot with the memory and registers that a flash cartridge's menu leaves. Default: true. */
  dirty?: boolean;
  /** Corrupt reads from ROM while WAITCNT asks for less than 5 and 3 cycles. Default: false. */
  slowCartridge?: boolean;
  /** Draw the picture. Without it, long runs are faster and all but `screenshot` works alike. Default: true. */
  picture?: boolean;
  /** A file with the contents of save memory, which is only read. Default: blank memory. */
  saveFile?: string;
  /** Make save memory ignore every write. Default: false. */
  wornSave?: boolean;
  /** Expect a multiboot image, and start it as the BIOS does one that came by cable, or from a cartridge. */
  multiboot?: "cable" | "cartridge";
  /** Fit the cartridge with a clock, which shows this UTC time at power-on and keeps pace with the console. */
  clock?: Date;
  /** Make the clock report that it has lost power. Default: false. */
  flatBattery?: boolean;
  /** Start the clock in its test mode, which lasts until it is reset. Default: false. */
  clockTestMode?: boolean;
  /** Have the pins' direction register read back inverted, as in NanoBoyAdvance. Default: false. */
  invertedPins?: boolean;
  /** Fit the cartridge with a motor. Default: false. */
  rumble?: boolean;
}

export interface LogLine {
  level: "fatal" | "error" | "warning" | "info" | "debug";
  text: string;
  /** Frames finished before the line was written. */
  frame: number;
  /** Cycles since power-on. */
  cycle: number;
}

function requireInteger(what: string, value: number, limit: number): void {
  if (!Number.isInteger(value) || value < 0 || value > limit) {
    throw new RangeError(`${what} must be a whole number from 0 to ${limit}, and is ${value}`);
  }
}

function strictHostArguments(romPath: string, options: EmulatorOptions): string[] {
  const { allow = [], dirty = true, slowCartridge = false, picture = true } = options;
  const flags = [...new Set(allow)].map((kind) => `--allow=${kind}`);
  if (dirty) flags.push("--dirty");
  if (slowCartridge) flags.push("--slow-cartridge");
  if (!picture) flags.push("--no-picture");
  if (options.saveFile !== undefined) flags.push(`--save=${encodeText(options.saveFile)}`);
  if (options.wornSave) flags.push("--worn-save");
  if (options.multiboot) flags.push(`--multiboot=${options.multiboot}`);
  if (options.clock) flags.push(`--clock=${Math.floor(options.clock.getTime() / 1000)}`);
  if (options.flatBattery) flags.push("--flat-battery");
  if (options.clockTestMode) flags.push("--clock-test-mode");
  if (options.invertedPins) flags.push("--inverted-pins");
  if (options.rumble) flags.push("--rumble");
  return [encodeText(romPath), ...flags];
}

/** A headless Game Boy Advance that rejects what mGBA forgives and a console does not. See docs/reference/emulators.md. */
export class Emulator {
  /** Every line that the game has logged. */
  readonly log: LogLine[] = [];
  /** Every finished frame. */
  readonly frames: FrameTiming[] = [];
  /** Every fault so far; of an allowed kind, the first hundred. */
  readonly faults: Fault[] = [];

  /** Every change to save memory, in order. */
  readonly saveWrites: { offset: number; bytes: Buffer }[] = [];
  /** Every start (true) and stop of the cartridge's motor, in order. */
  readonly motorChanges: boolean[] = [];

  private host!: Host;
  private readonly allowed: readonly FaultKind[];
  private readonly picture: boolean;
  private cycleCount = 0;
  private onSpent?: (fields: string[]) => void;

  private constructor({ allow = [], picture = true }: EmulatorOptions) {
    this.allowed = allow;
    this.picture = picture;
  }

  /** Powers on, and stops before the ROM's first instruction. */
  static async start(romPath: string, options: EmulatorOptions = {}): Promise<Emulator> {
    const location = { file: romPath };
    const rom = await readFile(romPath).catch((error: Error) =>
      fail(`The ROM cannot be read: ${error.message}`, { location, fix: "Build it with `cartwright build`." }),
    );
    if (rom.length > LARGEST_ROM) {
      fail(`The ROM has ${rom.length} bytes, and a cartridge holds ${LARGEST_ROM}.`, { location });
    }
    const emulator = new Emulator(options);
    for (const detail of checkHeader(rom)) {
      emulator.faults.push({ kind: "header", detail, address: ROM_START, pc: ROM_START, frame: 0 });
    }
    // mgba.wasm will not even load some of these.
    emulator.throwIfFaulted();
    const listener: HostListener = (event, fields) => emulator.record(event, fields);
    emulator.host =
      options.host === "wasm"
        ? await WasmHost.start(rom, options, listener)
        : new HostProcess(await buildHost(), strictHostArguments(romPath, options), listener);
    try {
      await emulator.run(0);
    } catch (error) {
      await emulator.close();
      throw error;
    }
    return emulator;
  }

  /** Frames finished since power-on. */
  get frame(): number {
    return this.frames.length;
  }

  /** Cycles since power-on. */
  get cycles(): number {
    return this.cycleCount;
  }

  /** The id of the host's process. */
  get pid(): number | undefined {
    return this.host.pid;
  }

  /** Runs until VBlank has begun `count` times, and returns the timing of those frames. */
  async runFrames(count: number): Promise<FrameTiming[]> {
    const first = this.frame;
    await this.run(count);
    return this.frames.slice(first);
  }

  /** Runs until the game next logs a line that starts with `prefix`, and stops right after that instruction. */
  async runUntilLog(prefix: string, maxFrames: number = 600): Promise<LogLine> {
    const first = this.log.length;
    await this.run(maxFrames, `:${encodeText(prefix)}`);
    const line = this.log.slice(first).find(({ text }) => text.startsWith(prefix));
    if (line) return line;
    const latest = this.log.slice(-10).map(({ text }) => `\n  ${text}`);
    throw new Error(
      `No log line started with ${JSON.stringify(prefix)} in ${maxFrames} frames. ` +
        (latest.length > 0 ? `The log ends:${latest.join("")}` : "The log is empty."),
    );
  }

  /** Runs on after a fault has ended the run, to the end of the frame or the next fault. */
  async runPastFault(): Promise<void> {
    await this.request("run 1 ");
  }

  /** Holds exactly these buttons from now on. With none, releases them all. */
  hold(...buttons: Button[]): void {
    const mask = checkButtons(buttons).reduce((bits, button) => bits | (1 << BUTTONS.indexOf(button)), 0);
    // If the host has died, the next awaited call says so.
    this.host.send(`keys ${mask}`).catch(() => {});
  }

  /** Reads memory without disturbing the game. Write-only registers give their last value. */
  async read(address: number, size: number): Promise<Buffer> {
    requireInteger("An address", address, ADDRESS_SPACE - 1);
    requireInteger("A size", size, Math.min(LARGEST_ROM, ADDRESS_SPACE - address));
    return this.request(`read ${address} ${size}`);
  }

  async read8(address: number): Promise<number> {
    return (await this.read(address, 1)).readUInt8();
  }

  async read16(address: number): Promise<number> {
    return (await this.read(address, 2)).readUInt16LE();
  }

  async read32(address: number): Promise<number> {
    return (await this.read(address, 4)).readUInt32LE();
  }

  /** Writes memory or registers. No check applies. */
  async write(address: number, bytes: Uint8Array): Promise<void> {
    requireInteger("An address", address, ADDRESS_SPACE - bytes.length);
    await this.request(`write ${address} ${Buffer.from(bytes).toString("hex")}`);
  }

  async write8(address: number, value: number): Promise<void> {
    await this.write(address, Uint8Array.of(value));
  }

  async write16(address: number, value: number): Promise<void> {
    await this.write(address, Uint8Array.of(value, value >> 8));
  }

  async write32(address: number, value: number): Promise<void> {
    await this.write(address, Uint8Array.of(value, value >> 8, value >> 16, value >> 24));
  }

  /** The last finished frame. */
  async screenshot(): Promise<Screenshot> {
    if (!this.picture) throw new Error("There is no screenshot, as the emulator was started with `picture: false`.");
    return screenshotOf(await this.request("screenshot"));
  }

  /** The busy cycles of whatever `run` runs, by instruction address. `cyclesByFunction` sums them up. */
  async profile(run: () => Promise<unknown>): Promise<Map<number, number>> {
    const totals = new Map<number, number>();
    await this.profileCalls(run, (charges) => {
      for (const { place, cycles } of charges) totals.set(place.address, (totals.get(place.address) ?? 0) + cycles);
    });
    return totals;
  }

  /**
   * Gives `onCharges` the busy cycles of whatever `run` runs, by path of calls: for each frame as it ends, and last for
   * what has run of the next. Calls that were made before are not known, so whole paths need a start from power-on.
   */
  async profileCalls(run: () => Promise<unknown>, onCharges: (charges: Charge[]) => void): Promise<void> {
    const reader = new ChargeReader();
    this.onSpent = (fields): void => onCharges(reader.read(fields));
    await this.request("profile 1");
    try {
      await run();
    } finally {
      await this.request("profile 0");
    }
  }

  /** What the console plays while `run` runs. */
  async recordSound(run: () => Promise<unknown>): Promise<Recording> {
    await this.request("record 1");
    let pairs: Buffer;
    try {
      await run();
    } finally {
      pairs = await this.request("record 0");
    }
    return decodeRecording(pairs);
  }

  /** For `Cable`: passes on one of the host's commands for the link port. */
  async driveLinkPort(command: string): Promise<Buffer> {
    const answer = await this.request(command);
    this.throwIfFaulted();
    return answer;
  }

  /** Ends the host's process. */
  async close(): Promise<void> {
    await this.host.close();
  }

  private async run(frames: number, until: string = ""): Promise<void> {
    requireInteger("A number of frames", frames, MAX_FRAMES);
    this.throwIfFaulted();
    await this.request(`run ${frames} ${until}`);
    this.throwIfFaulted();
  }

  private throwIfFaulted(): void {
    const fault = this.faults.find(({ kind }) => !this.allowed.includes(kind));
    if (fault) throw new FaultError(fault);
  }

  private async request(command: string): Promise<Buffer> {
    const [cycle, result] = await this.host.send(command);
    this.cycleCount = Number(cycle);
    return Buffer.from(result, "hex");
  }

  private record(event: string, fields: string[]): void {
    if (event === "frame") {
      this.frames.push({ busyCycles: Number(fields[0]), missed: fields[1] === "1" });
    } else if (event === "log") {
      const [frame, cycle] = fields.slice(1, 3).map(Number);
      this.log.push({ level: fields[0] as LogLine["level"], text: decodeText(fields[3]), frame, cycle });
    } else if (event === "saved") {
      this.saveWrites.push({ offset: Number(fields[0]), bytes: Buffer.from(fields[1], "hex") });
    } else if (event === "spent") {
      this.onSpent?.(fields);
    } else if (event === "motor") {
      this.motorChanges.push(fields[0] === "1");
    } else if (event === "fault") {
      const [address, pc, frame] = fields.slice(1, 4).map(Number);
      this.faults.push({ kind: fields[0] as FaultKind, detail: decodeText(fields[4]), address, pc, frame });
    }
  }
}
