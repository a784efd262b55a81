/**
 * Where things are in `mgba.wasm` of @thenick775/mgba-wasm 2.5.1, whose names are minified.
 *
 * That package's own script runs the core on a worker, which a browser allows only to a cross-origin isolated page.
 * The core itself needs no threads, so we leave the script out and call the core directly. To move to another
 * release, read the names from its `mgba.js` and the numbers from `wasm2wat`'s listing of the functions named here.
 */
export const MGBA_RELEASE = { version: "2.5.1", commit: "e974b288bd7e5cfc7c7b96f8b4d32b673ddfb68c" };

/** The size of the imported memory, and the file offset of the flags that declare it shared. */
export const MEMORY = { pages: 4096, flagsOffset: 0x27b };

/** From `assignWasmExports`. */
export const EXPORTS = {
  constructors: "ug",
  table: "wg",
  malloc: "kh",
  free: "Ig",
  memalign: "uh",
  loadGame: "Wg",
  setLogCallback: "$g",
} as const;

/** From `assignWasmImports`. All are in one module. */
export const IMPORT_MODULE = "a";
export const IMPORTS = {
  memory: "a",
  abort: "Xb",
  assertionFailed: "jb",
  runOnMainThread: "b",
  open: "y",
  status: "Rb",
  read: "w",
  seek: "Fb",
  map: "yb",
  currentFolder: "Lb",
  now: "z",
  clock: "Wb",
  localTime: "Bb",
} as const;

/** Static data that `main` would set up: its state, which starts with the `mCore*`, and mGBA's default logger. */
export const STATICS = { frontEnd: 324000, frontEndSize: 280, defaultLogger: 324128, logger: 305200 };

/** The offsets of function pointers in `struct mCore` (mgba/core/core.h), as `GBACoreCreate` stores them. */
export const CORE_METHODS = {
  setVideoBuffer: 4560,
  audioSampleRate: 4576,
  getAudioBuffer: 4580,
  reset: 4644,
  runFrame: 4648,
  runLoop: 4652,
  stateSize: 4660,
  loadState: 4664,
  saveState: 4668,
  setKeys: 4680,
  frameCounter: 4696,
  busRead8: 4720,
  busWrite8: 4732,
  busWrite16: 4736,
  rawRead16: 4748,
  rawWrite16: 4760,
  savedataClone: 4792,
  savedataRestore: 4796,
} as const;

/** Offsets in `struct mCore`, `struct ARMCore` (mgba/internal/arm/arm.h) and `struct mTiming` (mgba/core/timing.h). */
export const CORE_FIELDS = { cpu: 0, timing: 8 } as const;
export const CPU_FIELDS = {
  sp: 52,
  pc: 60,
  cpsr: 64,
  cycles: 72,
  nextEvent: 76,
  halted: 80,
  supervisorSp: 168,
  processEvents: 372,
} as const;
export const TIMING_FIELDS = { masterCycles: 16 } as const;
