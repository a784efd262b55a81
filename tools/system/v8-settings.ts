import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/** Below this, a collection costs more time than the memory is worth. */
const LARGE_HEAP_BYTES = 320 * 2 ** 20;

/** For a process of our own that does one job and ends, in which much of V8's optimising would never pay for itself. */
export function tuneForShortRun(): void {
  // Lowering inlining's limits would gain more, but crashes V8 if it is compiling something at that moment.
  setFlagsFromString("--no-turbo-inlining");
  // Optimising the largest functions of wasm2c takes 100 MiB.
  setFlagsFromString("--wasm-tiering-budget=50000000");
  // Later versions have a cheaper compiler for warm code, and complain of this flag.
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=300000");
  // Each stage drops most of what the one before it made, which V8 would let grow to several times what is alive.
  setFlagsFromString("--heap-growing-percent=40");
}

/** Call this once much has been dropped. V8 would otherwise go by what was alive before, and grow the heap on top of it. */
export function collectIfLarge(): void {
  if (getHeapStatistics().used_heap_size < LARGE_HEAP_BYTES) return;
  setFlagsFromString("--expose-gc");
  (runInNewContext("gc") as () => void)();
}
