import { DISPSTAT, KEYCNT, TM0CNT } from "../hardware/addresses";
import { read16, write16 } from "../hardware/memory";
import { Button } from "../input/input";
import { setInterruptHandler } from "../hardware/runtime";

/** What can interrupt a game. */
export enum Interrupt {
  /** The screen has been drawn, about 60 times a second. */
  VBlank,
  /** A line of the screen has been drawn. This comes 228 times a frame. */
  HBlank,
  /** The line that `interrupts.setScanline` names has begun. */
  Scanline,
  Timer0,
  Timer1,
  Timer2,
  Timer3,
  Serial,
  Dma0,
  Dma1,
  Dma2,
  Dma3,
  /** The buttons that `interrupts.setButtons` names are down. It may come again while they stay down. */
  Buttons,
  Cartridge,
}

const BUTTONS_INTERRUPT = 0x4000;
const NEEDS_ALL_BUTTONS = 0x8000;

/** The handlers that use variables from around them, and so are more than their code. */
let closures: StaticArray<(() => void) | null> | null = null;

function runClosure(source: Interrupt): void {
  closures![source]!();
}

function setBit(address: usize, bit: i32, wanted: boolean): void {
  write16(address, wanted ? read16(address) | bit : read16(address) & ~bit);
}

/** A device asks for its interrupt only when told to. VBlank's is always on; DMA and serial are told with each transfer. */
function askDevice(source: Interrupt, wanted: boolean): void {
  if (source == Interrupt.HBlank || source == Interrupt.Scanline) setBit(DISPSTAT, 8 << source, wanted);
  else if (source == Interrupt.Buttons) setBit(KEYCNT, BUTTONS_INTERRUPT, wanted);
  else if (source >= Interrupt.Timer0 && source <= Interrupt.Timer3) {
    setBit(TM0CNT + (source - Interrupt.Timer0) * 4 + 2, 0x40, wanted);
  }
}

/**
 * Functions that run the moment something happens, in the middle of whatever the game is doing. A handler may itself
 * be interrupted by another. It waits while the collector runs, and what it allocates is collected only between
 * handlers, when the game allocates or waits for a frame.
 */
export namespace interrupts {
  /** Calls `handler` at each interrupt from `source`, in place of any earlier handler. */
  export function on(source: Interrupt, handler: () => void): void {
    assert(<u32>source <= <u32>Interrupt.Cartridge, "There is no such interrupt");
    if (load<u16>(changetype<usize>(handler) - 8) == idof<() => void>()) {
      setInterruptHandler(source, handler.index);
    } else {
      if (!closures) closures = new StaticArray<(() => void) | null>(Interrupt.Cartridge + 1);
      closures![source] = handler;
      setInterruptHandler(source, runClosure.index);
    }
    askDevice(source, true);
  }

  export function off(source: Interrupt): void {
    assert(<u32>source <= <u32>Interrupt.Cartridge, "There is no such interrupt");
    askDevice(source, false);
    setInterruptHandler(source, 0);
  }

  /** Chooses the buttons for `Interrupt.Buttons`, which must all be down together. */
  export function setButtons(buttons: Button): void {
    write16(KEYCNT, (read16(KEYCNT) & BUTTONS_INTERRUPT) | NEEDS_ALL_BUTTONS | (buttons & 0x3ff));
  }

  /** Chooses the line for `Interrupt.Scanline`: 0 to 159 are on screen, and up to 227 in VBlank. */
  export function setScanline(line: i32): void {
    write16(DISPSTAT, (read16(DISPSTAT) & 0xff) | (line << 8));
  }
}
