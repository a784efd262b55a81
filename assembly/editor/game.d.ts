// What a game has besides JavaScript's library and AssemblyScript's built-ins. Its editor and its build both read this.

declare type bool = boolean;
declare function bool(value: unknown): boolean;

declare namespace console {
  /** Writes a line to the emulator's log, with spaces between the values. */
  export function log(...values: unknown[]): void;
  export function debug(...values: unknown[]): void;
  export function info(...values: unknown[]): void;
  export function warn(...values: unknown[]): void;
  export function error(...values: unknown[]): void;
  /** Logs an error, but goes on, unless the condition holds. */
  export function assert(condition: unknown, message?: string): void;
}

/** Runs a function with the rest of the pending work, at the next `screen.commit()` or when top-level code ends. */
declare function queueMicrotask(job: () => void): void;

/** An array that keeps its length, and so is a little smaller and faster. It has no `push`, `pop` or the like. */
interface StaticArray<T> extends Array<T> {
  reverse(): this;
  slice(start?: number, end?: number): T[];
  slice<Result>(start?: number, end?: number): Result;
  concat(...items: ConcatArray<T>[]): T[];
  concat(...items: (T | ConcatArray<T>)[]): T[];
  concat<Result>(other: Result): Result;
}
declare const StaticArray: {
  new <T>(length: i32): StaticArray<T>;
  fromArray<T>(source: T[]): StaticArray<T>;
  concat<T>(first: StaticArray<T>, second: StaticArray<T>): StaticArray<T>;
  slice<T>(source: StaticArray<T>, start?: i32, end?: i32): StaticArray<T>;
};

interface Addressed {
  /** The address of the first element. */
  readonly dataStart: usize;
}

interface Wrapping<View> {
  /** A view of a buffer's bytes. */
  wrap(buffer: ArrayBufferLike, byteOffset?: i32, length?: i32): View;
}

interface Array<T> extends Addressed {}
interface DataView<TArrayBuffer extends ArrayBufferLike> extends Addressed {
  getInt64(byteOffset: i32, littleEndian?: boolean): i64;
  getUint64(byteOffset: i32, littleEndian?: boolean): u64;
  setInt64(byteOffset: i32, value: i64, littleEndian?: boolean): void;
  setUint64(byteOffset: i32, value: u64, littleEndian?: boolean): void;
}
interface Int8Array<TArrayBuffer extends ArrayBufferLike> extends Addressed {}
interface Uint8Array<TArrayBuffer extends ArrayBufferLike> extends Addressed {}
interface Uint8ClampedArray<TArrayBuffer extends ArrayBufferLike> extends Addressed {}
interface Int16Array<TArrayBuffer extends ArrayBufferLike> extends Addressed {}
interface Uint16Array<TArrayBuffer extends ArrayBufferLike> extends Addressed {}
interface Int32Array<TArrayBuffer extends ArrayBufferLike> extends Addressed {}
interface Uint32Array<TArrayBuffer extends ArrayBufferLike> extends Addressed {}
interface Float32Array<TArrayBuffer extends ArrayBufferLike> extends Addressed {}
interface Float64Array<TArrayBuffer extends ArrayBufferLike> extends Addressed {}
interface Int8ArrayConstructor extends Wrapping<Int8Array<ArrayBuffer>> {}
interface Uint8ArrayConstructor extends Wrapping<Uint8Array<ArrayBuffer>> {}
interface Uint8ClampedArrayConstructor extends Wrapping<Uint8ClampedArray<ArrayBuffer>> {}
interface Int16ArrayConstructor extends Wrapping<Int16Array<ArrayBuffer>> {}
interface Uint16ArrayConstructor extends Wrapping<Uint16Array<ArrayBuffer>> {}
interface Int32ArrayConstructor extends Wrapping<Int32Array<ArrayBuffer>> {}
interface Uint32ArrayConstructor extends Wrapping<Uint32Array<ArrayBuffer>> {}
interface Float32ArrayConstructor extends Wrapping<Float32Array<ArrayBuffer>> {}
interface Float64ArrayConstructor extends Wrapping<Float64Array<ArrayBuffer>> {}

interface Int64Array extends Float64Array<ArrayBuffer> {}
interface Uint64Array extends Float64Array<ArrayBuffer> {}
declare const Int64Array: Float64ArrayConstructor;
declare const Uint64Array: Float64ArrayConstructor;

interface StringEncoding {
  byteLength(text: string, nullTerminated?: boolean): i32;
  encode(text: string, nullTerminated?: boolean): ArrayBuffer;
  encodeUnsafe(text: usize, length: i32, buffer: usize, nullTerminated?: boolean): usize;
  decode(buffer: ArrayBufferLike, nullTerminated?: boolean): string;
  decodeUnsafe(buffer: usize, length: usize, nullTerminated?: boolean): string;
}

interface StringConstructor {
  readonly UTF8: StringEncoding;
  readonly UTF16: StringEncoding;
  fromCharCodes(codes: i32[]): string;
}

interface Function {
  /** The address of its code. */
  readonly index: u32;
}

interface Math {
  /** Makes `Math.random` give the same numbers each time. */
  seedRandom(seed: i64): void;
  signbit(value: number): boolean;
}

interface DateConstructor {
  fromString(text: string): Date;
}
