import { CORE_FIELDS, CORE_METHODS, CPU_FIELDS, STATICS } from "./mgba-layout.ts";
import { MgbaSystem } from "./mgba-system.ts";

export const SCREEN_WIDTH = 240;
export const SCREEN_HEIGHT = 160;
export const FRAMES_PER_SECOND = 2 ** 24 / 280_896;
/** In a recording, one of the game's frames lasts until it next waits for VBlank, or for this many of the console's. */
export const LONGEST_GAME_FRAME = 300;

/** A line that the game wrote to mGBA's debug log. A crash has the level of an error. */
export interface LogLine {
  level: "fatal" | "error" | "warn" | "info" | "debug";
  text: string;
}

/** Copies of video memory, and of the first KiB of I/O registers, write-only ones included. */
export interface Snapshot {
  vram: Uint8Array;
  palette: Uint8Array;
  oam: Uint8Array;
  io: Uint8Array;
}

export interface Sound {
  /** Left and right in turn. */
  samples: Int16Array;
  /** In hertz. A game can change it. */
  rate: number;
}

const LOG_LEVELS: Partial<Record<number, LogLine["level"]>> = {
  1: "fatal",
  2: "error",
  4: "warn",
  8: "info",
  16: "debug",
};
const GAME_LOG = "GBA Debug";
const ROM_NAME = "game.gba";
export const ENABLED_INTERRUPTS = 0x0400_0200;
const ROM_START = 0x0800_0000;
const SAVE_MEMORY = 0x0e00_0000;
const MODE = { mask: 0x1f, supervisor: 0x13 };
/** A BIOS call starts by pushing its return address here, and the instruction before that holds its number. */
const SUPERVISOR_STACK_TOP = 0x0300_7fe0;
const VBLANK_WAIT = 5;

export interface MgbaOptions {
  save?: Uint8Array;
  onLog?: (line: LogLine) => void;
  /** Fit the cartridge with a clock, which shows the computer's time. Default: true. */
  clock?: boolean;
  /** Draw the picture. Default: true. */
  picture?: boolean;
}

function settingsFor(rom: Uint8Array, { clock = true, picture = true }: MgbaOptions): string {
  const gameCode = String.fromCharCode(...rom.subarray(0xac, 0xb0)).replace(/\W/g, "");
  return [
    // Left alone, this build guesses at idle loops and skips them, which changes a game's timing.
    "idleOptimization=ignore",
    `frameskip=${picture ? 0 : 2 ** 31 - 1}`,
    // mGBA fits a clock only to games that it knows.
    ...(clock ? [`[override.${gameCode}]`, "hardware=1"] : []),
  ].join("\n");
}

/** One console with one cartridge, in mGBA. It runs only when asked, and needs no browser. */
export class Mgba {
  readonly system: MgbaSystem;
  /** The address of its `struct mCore`. */
  readonly core: number;
  private readonly pixels: number;
  private readonly resultSlot: number;
  private readonly firstSave: Uint8Array;

  /** Switches a console on. `module` comes from `compileMgba`. */
  static async start(module: WebAssembly.Module, rom: Uint8Array, options: MgbaOptions = {}): Promise<Mgba> {
    const { save, onLog } = options;
    const system = new MgbaSystem();
    const encoder = new TextEncoder();
    const files = new Map([
      [ROM_NAME, rom],
      ["config.ini", encoder.encode(settingsFor(rom, options))],
    ]);
    await system.start(module, files, (args) => {
      const [level, category, text] = [4, 8, 12].map((offset) => system.word(args + offset));
      if (system.text(category) === GAME_LOG) onLog?.({ level: LOG_LEVELS[level] ?? "info", text: system.text(text) });
    });
    system.setWords(STATICS.frontEnd, system.allocate(new Uint8Array(STATICS.frontEndSize)));
    system.setWords(STATICS.defaultLogger, STATICS.logger);
    // The callback is only handed back to us, so any value but null will do.
    system.call("setLogCallback", 1);
    const loaded = system.call("loadGame", system.allocate(encoder.encode(`/${ROM_NAME}\0`)), 0);
    if (!loaded) throw new Error("The file is not a Game Boy Advance ROM.");
    return new Mgba(system, save ?? new Uint8Array());
  }

  private constructor(system: MgbaSystem, save: Uint8Array) {
    this.system = system;
    this.core = system.word(system.word(STATICS.frontEnd));
    this.pixels = system.allocate(new Uint8Array(4 * SCREEN_WIDTH * SCREEN_HEIGHT));
    this.resultSlot = system.allocate(new Uint8Array(4));
    this.firstSave = save;
    this.call("setVideoBuffer", this.pixels, SCREEN_WIDTH);
    // A reset attaches the video buffer, and would drop a save that was restored before it.
    this.call("reset");
    if (save.length > 0) this.call("savedataRestore", system.allocate(save), save.length, 0);
  }

  /** Runs one frame with these buttons held, a bit each as in KEYINPUT, and gives its sound. */
  runFrame(buttons: number): Sound {
    this.call("setKeys", buttons);
    this.call("runFrame");
    return { samples: this.takeSamples(), rate: this.call("audioSampleRate") };
  }

  /** Writes the last frame as opaque RGBA. */
  drawTo(target: Uint8ClampedArray): void {
    target.set(this.system.bytes.subarray(this.pixels, this.pixels + target.length));
    for (let alpha = 3; alpha < target.length; alpha += 4) target[alpha] = 255;
  }

  /** What the save chip holds. It is empty until the game has shown which chip it has. */
  readSave(): Uint8Array {
    const size = this.call("savedataClone", this.resultSlot);
    // mGBA takes a large flash chip or EEPROM for a small one until the game reaches past the small one's end.
    const save = new Uint8Array(Math.max(size, this.firstSave.length));
    save.set(this.firstSave);
    if (size > 0) {
      const copy = this.system.word(this.resultSlot);
      save.set(this.system.bytes.subarray(copy, copy + size));
      this.system.call("free", copy);
    }
    return save;
  }

  cpuField(name: keyof typeof CPU_FIELDS): number {
    return this.system.word(this.system.word(this.core + CORE_FIELDS.cpu) + CPU_FIELDS[name]);
  }

  /** Whether the game is in the BIOS's wait, even if an interrupt handler has woken the CPU. */
  isWaitingForVBlank(): boolean {
    const stack = this.cpuField((this.cpuField("cpsr") & MODE.mask) === MODE.supervisor ? "sp" : "supervisorSp");
    if (stack >= SUPERVISOR_STACK_TOP) return false;
    const [returnAddress] = new Uint32Array(this.read(SUPERVISOR_STACK_TOP - 4, 4).buffer);
    return this.read(returnAddress - 2, 1)[0] === VBLANK_WAIT;
  }

  /** Asked as an error is logged, this tells a crash, which first turns every interrupt off, from `console.error`. */
  hasStopped(): boolean {
    return this.read(ENABLED_INTERRUPTS, 2).every((byte) => byte === 0);
  }

  /** Reads memory without disturbing the game. Write-only registers give their last value. */
  read(address: number, size: number): Uint8Array {
    return Uint8Array.from({ length: size }, (_, index) => {
      const at = address + index;
      return at >= SAVE_MEMORY ? this.call("busRead8", at) : this.call("rawRead16", at & ~1, -1) >> (8 * (at & 1));
    });
  }

  /** Writes memory, registers or the ROM. */
  write(address: number, bytes: Uint8Array): void {
    if (address >= SAVE_MEMORY) return bytes.forEach((byte, index) => this.call("busWrite8", address + index, byte));
    for (let at = address & ~1; at < address + bytes.length; at += 2) {
      const [low, high] = [at, at + 1].map((each) => bytes[each - address] ?? this.read(each, 1)[0]);
      if (at >= ROM_START) this.call("rawWrite16", at, -1, low | (high << 8));
      else this.call("busWrite16", at, low | (high << 8));
    }
  }

  /** Puts back what `readSave` gave earlier in this run. */
  restoreSave(save: Uint8Array): void {
    const content = this.readSave().fill(0xff);
    if (content.length === 0) return;
    content.set(save);
    const address = this.system.allocate(content);
    this.call("savedataRestore", address, content.length, 1);
    this.system.call("free", address);
  }

  /** All of the console but its save. The layout is that of mgba/internal/gba/serialize.h. */
  saveState(): Uint8Array {
    const size = this.call("stateSize");
    const address = this.system.allocate(new Uint8Array(size));
    this.call("saveState", address);
    const state = this.system.bytes.slice(address, address + size);
    this.system.call("free", address);
    return state;
  }

  loadState(state: Uint8Array): void {
    const address = this.system.allocate(state);
    this.call("loadState", address);
    this.system.call("free", address);
  }

  snapshot(): Snapshot {
    const state = this.saveState();
    const part = (offset: number, size: number): Uint8Array => state.slice(offset, offset + size);
    return {
      io: part(0x400, 0x400),
      palette: part(0x800, 0x400),
      oam: part(0xc00, 0x400),
      vram: part(0x1000, 0x18000),
    };
  }

  /** Empties the core's `mCircleBuffer`. As that happens after every frame, it never wraps. */
  takeSamples(): Int16Array {
    const ring = this.call("getAudioBuffer");
    const [start, capacity, size] = [0, 4, 8].map((offset) => this.system.word(ring + offset));
    this.system.setWords(ring, start, capacity, 0, start, start);
    return new Int16Array(this.system.bytes.buffer.slice(start, start + size));
  }

  call(method: keyof typeof CORE_METHODS, ...args: number[]): number {
    return this.system.callPointer(this.system.word(this.core + CORE_METHODS[method]), this.core, ...args);
  }
}
