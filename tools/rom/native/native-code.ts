export const NATIVE_FOLDER = "native";

export interface NativeFunction {
  /** Without a symbol's type, the linker cannot tell ARM from Thumb, and a call may arrive in the wrong one. */
  isTyped: boolean;
  /** What it and all that it calls take, without recursion. */
  stackBytes: number;
  /** It recurses, or sizes an array as it runs. */
  isUnbounded: boolean;
}

/** A game's own C and assembly, compiled. */
export interface NativeCode {
  /** The folder of the sources. */
  folder: string;
  /** Object files and archives, by the names that linker.ld knows them by. */
  objects: ReadonlyMap<string, Uint8Array>;
  /** What a `declare function` can name. */
  functions: ReadonlyMap<string, NativeFunction>;
}
