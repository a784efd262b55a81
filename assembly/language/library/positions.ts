import { toIndex } from "./intrinsics";

/** A position that counts from the end if it is negative, kept within the length. */
export function within<N extends number>(position: N, length: i32): i32 {
  const index = toIndex(position);
  return index < 0 ? max(index + length, 0) : min(index, length);
}
