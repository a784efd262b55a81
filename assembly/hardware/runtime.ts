// What the C runtime offers the SDK. `name` here is `cw_name` in runtime/.

/**
 * Halts until the next VBlank begins. `job` is the `index` of a `() => void` function, or 0 for none. It runs once, in
 * that VBlank's interrupt, and may not allocate or assign an object to a field: the collector may be at work.
 */
export declare function waitForVBlank(job: u32): void;

/** VBlanks since boot. */
export declare function vblankCount(): u32;

/** Copies `count` words, at least one, by DMA 3. Both addresses are word-aligned. */
export declare function copyWords(destination: usize, source: usize, count: i32): void;

/** Copies `count` halfwords, at least one, by DMA 3. Both addresses are even. */
export declare function copyHalfwords(destination: usize, source: usize, count: i32): void;

/** Unpacks an LZ77 or run-length stream of the BIOS into RAM, but not video memory. Both addresses are word-aligned. */
export declare function decompress(destination: usize, stream: usize): void;

/** Stops the game with the crash screen. `%d` in `message` stands for `first`, then `second`, then `third`. */
export declare function crash(message: string, first: i32, second: i32, third: i32): void;

/** `source` is a bit's number in IE. `handler` is the `index` of a `() => void` function, or 0 to disable it. */
export declare function setInterruptHandler(source: i32, handler: u32): void;

/** Sets `count` words, at least one, to `value` by DMA 3. The address is word-aligned. */
export declare function fillWords(destination: usize, value: u32, count: i32): void;

/** Turns off the display, the sound and the clock until all of `buttons` have been pressed together and let go. */
export declare function sleepUntil(buttons: i32): void;

/** Starts the game again, as soon as none of `buttons` is down. */
export declare function restart(buttons: i32): void;

/** Cycles in which the CPU was awake between the ends of the last two waits. `timer` must count every 64 cycles. */
export declare function measureBusyCycles(timer: i32): i32;

/** The dev page's side of `resume`. In any other build the compiler removes these, and the level is -1. */
export declare function resumeLevel(): i32;
export declare function resumeAt(level: i32): void;
export declare function resumeKeep(object: usize, classId: u32): void;
