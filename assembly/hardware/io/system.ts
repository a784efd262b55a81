import * as addresses from "../addresses";
import { Field, Flag, Output, Reading, Registers, WordOutput, bits } from "./fields";

/** The registers of one of the four DMA channels. */
@unmanaged
export class DmaChannel extends Registers {
  @inline get source(): WordOutput {
    return this.bits<WordOutput>(0);
  }

  @inline get destination(): WordOutput {
    return this.bits<WordOutput>(4);
  }

  /** Halfwords or words. 0 means 16,384, or 65,536 on channel 3. */
  @inline get count(): Output {
    return this.bits<Output>(8);
  }

  /** All the fields below. */
  @inline get control(): Field {
    return this.bits<Field>(10);
  }

  /** 0 is up, 1 down, 2 fixed, and 3 up from the start at each repeat. */
  @inline get destinationStep(): Field {
    return this.bits<Field>(10, 5, 2);
  }

  /** 0 is up, 1 down and 2 fixed. */
  @inline get sourceStep(): Field {
    return this.bits<Field>(10, 7, 2);
  }

  @inline get repeats(): Flag {
    return this.bits<Flag>(10, 9, 1);
  }

  @inline get words(): Flag {
    return this.bits<Flag>(10, 10, 1);
  }

  /** 0 is at once, 1 VBlank, 2 HBlank and 3 special. */
  @inline get timing(): Field {
    return this.bits<Field>(10, 12, 2);
  }

  @inline get interrupt(): Flag {
    return this.bits<Flag>(10, 14, 1);
  }

  @inline get enabled(): Flag {
    return this.bits<Flag>(10, 15, 1);
  }
}

/** DMA channel 0 to 3. The SDK uses 0 for scanline effects, 1 and 2 for sound, and 3 for copies. */
export function DMA(channel: i32): DmaChannel {
  return changetype<DmaChannel>(0x040000b0 + (channel & 3) * 12);
}

/** The registers of one of the four timers. */
@unmanaged
export class TimerRegisters extends Registers {
  /** Where the count starts, and starts again after 65,535. */
  @inline get reload(): Output {
    return this.bits<Output>(0);
  }

  @inline get count(): Reading {
    return this.bits<Reading>(0);
  }

  /** All the fields below. */
  @inline get control(): Field {
    return this.bits<Field>(2);
  }

  /** 0 to 3 count every 1, 64, 256 or 1,024 cycles. */
  @inline get divider(): Field {
    return this.bits<Field>(2, 0, 2);
  }

  /** Counts the overflows of the timer before, instead of cycles. */
  @inline get cascades(): Flag {
    return this.bits<Flag>(2, 2, 1);
  }

  @inline get interrupt(): Flag {
    return this.bits<Flag>(2, 6, 1);
  }

  @inline get running(): Flag {
    return this.bits<Flag>(2, 7, 1);
  }
}

/** Timer 0 to 3. Sound uses timer 0. */
export function TM(timer: i32): TimerRegisters {
  return changetype<TimerRegisters>(addresses.TM0CNT + (timer & 3) * 4);
}

/** A bit for each `Button`, 0 while it is down. */
export const KEYINPUT = bits<Reading>(addresses.KEYINPUT);

/** When the buttons interrupt. */
export namespace KEYCNT {
  export const all = bits<Field>(addresses.KEYCNT);
  /** A bit for each `Button`. */
  export const buttons = bits<Field>(addresses.KEYCNT, 0, 10);
  export const interrupt = bits<Flag>(addresses.KEYCNT, 14, 1);
  export const needsAll = bits<Flag>(addresses.KEYCNT, 15, 1);
}

/** Bit `n` allows the `Interrupt` numbered `n`. */
export const IE = bits<Field>(addresses.IE);

/** The interrupts that wait to be handled, with the bits of `IE`. */
export namespace IF {
  export const pending = bits<Reading>(0x04000202);
  /** Clears each bit that is written as 1. */
  export const acknowledge = bits<Output>(0x04000202);
}

/** Whether any interrupt is taken. */
export const IME = bits<Flag>(addresses.IME);

/** The cartridge's speed, which start-up chooses. A first access waits 4, 3, 2 or 8 cycles for 0 to 3. */
export namespace WAITCNT {
  export const all = bits<Field>(0x04000204);
  export const save = bits<Field>(0x04000204, 0, 2);
  export const firstAccess = bits<Field>(0x04000204, 2, 2);
  export const fastSequential = bits<Flag>(0x04000204, 4, 1);
  export const prefetch = bits<Flag>(0x04000204, 14, 1);
}
