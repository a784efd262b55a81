export type Scalar = number | bigint | boolean;

/** How the console holds one kind of number. */
export interface NumberType {
  bytes: number;
  decode(bytes: Uint8Array): Scalar;
  encode(value: Scalar): Uint8Array;
}

function storedAs<Stored>(
  Kind: {
    BYTES_PER_ELEMENT: number;
    new (buffer: ArrayBuffer): ArrayLike<Stored>;
    of(value: Stored): { buffer: ArrayBufferLike };
  },
  store: (value: Scalar) => Stored,
  load: (stored: Stored) => Scalar = (stored) => stored as Scalar,
): NumberType {
  return {
    bytes: Kind.BYTES_PER_ELEMENT,
    decode: (bytes) => load(new Kind(Uint8Array.from(bytes).buffer)[0]),
    encode: (value) => new Uint8Array(Kind.of(store(value)).buffer),
  };
}

const toBigInt = (value: Scalar): bigint => BigInt(typeof value === "number" ? Math.trunc(value) || 0 : value);

/** By AssemblyScript's name. */
export const NUMBER_TYPES: ReadonlyMap<unknown, NumberType> = new Map([
  ["i8", storedAs<number>(Int8Array, Number)],
  ["u8", storedAs<number>(Uint8Array, Number)],
  ["i16", storedAs<number>(Int16Array, Number)],
  ["u16", storedAs<number>(Uint16Array, Number)],
  ["i32", storedAs<number>(Int32Array, Number)],
  ["u32", storedAs<number>(Uint32Array, Number)],
  ["i64", storedAs<bigint>(BigInt64Array, toBigInt)],
  ["u64", storedAs<bigint>(BigUint64Array, toBigInt)],
  ["f32", storedAs<number>(Float32Array, Number)],
  ["f64", storedAs<number>(Float64Array, Number)],
  ["bool", storedAs<number>(Uint8Array, (value) => Number(Boolean(value)), Boolean)],
  [
    "Fixed",
    storedAs<number>(
      Int32Array,
      (value) => Number(value) * 256,
      (stored) => stored / 256,
    ),
  ],
]);
