import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { setImmediate } from "node:timers/promises";
import { compileMgba } from "../mgba/mgba-system.ts";
import { type LogLine, Mgba, SCREEN_HEIGHT, SCREEN_WIDTH } from "../mgba/mgba.ts";
import type { FaultKind } from "./fault.ts";
import { type Host, type HostListener, decodeText, encodeText } from "./host.ts";
import { WasmProcessor } from "./wasm-processor.ts";

export interface WasmHostOptions {
  allow?: readonly FaultKind[];
  picture?: boolean;
  saveFile?: string;
}

/** A run holds the thread, so it pauses this often for timers and signals. */
const FRAMES_BETWEEN_PAUSES = 16;
const MOST_ALLOWED_FAULTS = 100;
const BLANK = 0xff;
/** As in host.h. */
const [MAIN_PATH, FIRST_PLACE] = [0, 3];

let compiled: Promise<WebAssembly.Module> | undefined;

function hex({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  return Buffer.from(buffer, byteOffset, byteLength).toString("hex");
}

/** A console in `mgba.wasm`, inside this process. It obeys those of the strict host's commands that a game's tests use. */
export class WasmHost implements Host {
  private readonly processor: WasmProcessor;
  private readonly finishedPixels = new Uint8ClampedArray(4 * SCREEN_WIDTH * SCREEN_HEIGHT);
  private queue: Promise<unknown> = Promise.resolve();
  private isClosed = false;
  private isStopped = false;
  private awaitedPrefix: string | undefined;
  private crashes = 0;
  private knownSave: Uint8Array;
  private sound: Int16Array[] | undefined;
  /** Cycles by address, while profiling. */
  private samples: Map<number, number> | undefined;

  static async start(rom: Uint8Array, options: WasmHostOptions, onEvent: HostListener): Promise<WasmHost> {
    const file = createRequire(import.meta.url).resolve("@thenick775/mgba-wasm/dist/mgba.wasm");
    const module = await (compiled ??= readFile(file).then(compileMgba));
    const save = options.saveFile === undefined ? undefined : await readFile(options.saveFile);
    const onLog = (line: LogLine): void => host.hear(line);
    const mgba = await Mgba.start(module, rom, { save, onLog, picture: options.picture, clock: false });
    const host: WasmHost = new WasmHost(mgba, options, onEvent);
    return host;
  }

  private constructor(
    private readonly mgba: Mgba,
    private readonly options: WasmHostOptions,
    private readonly onEvent: HostListener,
  ) {
    this.processor = new WasmProcessor(mgba);
    this.knownSave = mgba.readSave();
  }

  send(command: string): Promise<string[]> {
    const answer = this.queue.then(async () => {
      this.requireOpen();
      const [name, number, rest = ""] = command.split(" ");
      const result = await this.obey(name, Number(number), rest);
      return [String(this.processor.cycle), result ? hex(result) : ""];
    });
    this.queue = answer.catch(() => {});
    return answer;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.queue;
  }

  private async obey(name: string, number: number, rest: string): Promise<ArrayBufferView | void> {
    const { mgba } = this;
    switch (name) {
      case "run":
        return await this.run(number, rest.startsWith(":") ? decodeText(rest.slice(1)) : undefined);
      case "keys":
        return void mgba.call("setKeys", number);
      case "read":
        return mgba.read(number, Number(rest));
      case "write":
        return mgba.write(number, Buffer.from(rest, "hex"));
      case "screenshot":
        return this.finishedPixels;
      case "record":
        return this.record(number === 1);
      case "profile":
        return this.profile(number === 1);
      default:
        throw new Error(`Only the strict host has the command "${name}".`);
    }
  }

  private async run(frames: number, until: string | undefined): Promise<void> {
    const { processor, mgba, samples } = this;
    this.awaitedPrefix = until;
    this.isStopped = false;
    for (let left = frames; left > 0 && !this.isStopped;) {
      const before = samples ? processor.cycle : 0;
      const timing = processor.advance();
      samples?.set(processor.pc, (samples.get(processor.pc) ?? 0) + processor.cycle - before);
      if (!timing) continue;
      left--;
      this.takeSound();
      if (this.options.picture !== false) mgba.drawTo(this.finishedPixels);
      this.onEvent("frame", [timing.busyCycles, Number(timing.missed)].map(String));
      if (processor.frame % FRAMES_BETWEEN_PAUSES === 0) await setImmediate().then(() => this.requireOpen());
    }
    this.takeSound();
    this.noticeSaveChanges();
  }

  private hear({ level, text }: LogLine): void {
    const { frame, cycle, pc } = this.processor;
    this.onEvent("log", [level === "warn" ? "warning" : level, frame, cycle, encodeText(text)].map(String));
    const isCrash = level === "error" || level === "fatal";
    const isAllowed = this.options.allow?.includes("crash");
    if (isCrash && (!isAllowed || this.crashes++ < MOST_ALLOWED_FAULTS)) {
      this.onEvent("fault", ["crash", pc, pc, frame, encodeText(text)].map(String));
    }
    if ((isCrash && !isAllowed) || (this.awaitedPrefix !== undefined && text.startsWith(this.awaitedPrefix))) {
      this.isStopped = true;
      this.processor.interrupt();
    }
  }

  /** Reports all that a run has changed as one write. */
  private noticeSaveChanges(): void {
    const [known, actual] = [this.knownSave, this.mgba.readSave()];
    if (Buffer.compare(known, actual) === 0) return;
    this.knownSave = actual;
    const differs = (byte: number, index: number): boolean => byte !== (known[index] ?? BLANK);
    const first = actual.findIndex(differs);
    if (first >= 0)
      this.onEvent("saved", [String(first), hex(actual.subarray(first, actual.findLastIndex(differs) + 1))]);
  }

  private takeSound(): void {
    const samples = this.mgba.takeSamples();
    this.sound?.push(samples);
  }

  private record(isOn: boolean): Uint8Array {
    const parts = this.sound ?? [];
    this.sound = isOn ? [] : undefined;
    return Buffer.concat(parts.map(({ buffer }) => new Uint8Array(buffer)));
  }

  /** Only samples the PC at each of mGBA's events, and knows no calls. That is enough to find an endless loop. */
  private profile(isOn: boolean): void {
    const samples = [...(this.samples ?? [])];
    this.samples = isOn ? new Map() : undefined;
    if (isOn) return;
    const places = samples.flatMap(([address]) => [MAIN_PATH, address]);
    const charges = samples.flatMap(([, cycles], index) => [FIRST_PLACE + index, cycles, 0]);
    this.onEvent("spent", [hex(Uint32Array.from(places)), hex(Uint32Array.from(charges))]);
  }

  private requireOpen(): void {
    if (this.isClosed) throw new Error("The emulator has been closed.");
  }
}
