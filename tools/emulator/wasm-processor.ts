import { CORE_FIELDS, CPU_FIELDS, TIMING_FIELDS } from "../mgba/mgba-layout.ts";
import type { Mgba } from "../mgba/mgba.ts";
import type { FrameTiming } from "./timing.ts";

const THUMB = 0x20;

/** Runs the CPU of `mgba.wasm`, and accounts for its time as host/run.c does, except that DMA during a halt is idle. */
export class WasmProcessor {
  private readonly mgba: Mgba;
  private readonly cpu: number;
  private readonly timing: number;
  private frameStart = 0;
  private idleCycles = 0;

  constructor(mgba: Mgba) {
    const { system, core } = mgba;
    this.mgba = mgba;
    this.cpu = system.word(core + CORE_FIELDS.cpu);
    this.timing = system.word(core + CORE_FIELDS.timing);
    const processEvents = this.field("processEvents");
    // All the time for which the CPU is halted passes inside this call.
    const countIdle = (cpu: number): void => {
      const [wasHalted, before] = [this.field("halted"), this.cyclesIntoFrame];
      system.callPointer(processEvents, cpu);
      if (wasHalted) this.idleCycles += this.cyclesIntoFrame - before;
    };
    system.setWords(this.cpu + CPU_FIELDS.processEvents, system.pointerTo(countIdle));
  }

  get frame(): number {
    return this.mgba.call("frameCounter");
  }

  get cycle(): number {
    return this.frameStart + this.cyclesIntoFrame;
  }

  /** The instruction that is running, or that has just run. */
  get pc(): number {
    return this.field("pc") - (this.field("cpsr") & THUMB ? 4 : 8);
  }

  /** Runs to mGBA's next event. If that is the start of VBlank, gives the timing of the frame that it ends. */
  advance(): FrameTiming | undefined {
    const { frame } = this;
    this.mgba.call("runLoop");
    if (this.frame === frame) return undefined;
    const missed = !this.field("halted") && !(this.idleCycles > 0 && this.mgba.isWaitingForVBlank());
    const timing = { busyCycles: this.cyclesIntoFrame - this.idleCycles, missed };
    this.frameStart = this.cycle;
    this.idleCycles = 0;
    return timing;
  }

  /** Has `advance` return once the current instruction is done. */
  interrupt(): void {
    this.mgba.system.setWords(this.cpu + CPU_FIELDS.nextEvent, this.field("cycles"));
  }

  /** mGBA's clock wraps every 256 seconds; the distance from the frame's start does not. */
  private get cyclesIntoFrame(): number {
    const now = this.mgba.system.word(this.timing + TIMING_FIELDS.masterCycles) + this.field("cycles");
    return (now - this.frameStart) >>> 0;
  }

  private field(name: keyof typeof CPU_FIELDS): number {
    return this.mgba.cpuField(name);
  }
}
