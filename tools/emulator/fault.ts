import { hexadecimal } from "../diagnostics/hexadecimal.ts";

/**
 * - `header`: a console would not boot the ROM, or mGBA would mistake which kind of image it is.
 * - `misaligned`: a 16- or 32-bit access at an address that is no multiple of its size.
 * - `video-byte-store`: an 8-bit store to the palette, VRAM or OAM.
 * - `tearing`: a write to something that is being drawn.
 * - `sprite-overflow`: a line has more sprites than a console has time to draw.
 * - `interrupt-race`: work that needs interrupts off began before clearing IME had taken effect.
 * - `game-error`: anything that mGBA reports, an illegal instruction, or a read past the end of the ROM.
 * - `crash`: the game logged a line at error level.
 * - `slow-cartridge`: code ran from ROM faster than the simulated cartridge can deliver it.
 */
export type FaultKind =
  | "header"
  | "misaligned"
  | "video-byte-store"
  | "tearing"
  | "sprite-overflow"
  | "interrupt-race"
  | "game-error"
  | "crash"
  | "slow-cartridge";

/** Something that would go wrong on a console. */
export interface Fault {
  kind: FaultKind;
  detail: string;
  /** The address that was accessed or jumped to. */
  address: number;
  /** The instruction at fault; for DMA, the one that was held up; for a jump, its target. */
  pc: number;
  frame: number;
}

export function describeFault({ detail, address, pc }: Fault): string {
  return `${detail} (address ${hexadecimal(address, 8)}, PC ${hexadecimal(pc, 8)})`;
}

/** Ends a run at the first fault that was not allowed. */
export class FaultError extends Error {
  readonly fault: Fault;

  constructor(fault: Fault) {
    super(`${fault.kind}: ${describeFault(fault)} in frame ${fault.frame}`);
    this.name = "FaultError";
    this.fault = fault;
  }
}
