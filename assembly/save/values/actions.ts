// All that saves do with a type that a table cannot describe. The compiler makes these for each type; see `perform`.
import { Action } from "./types";

declare function allocate(size: usize, id: u32): usize;

export function bitsOf<T>(value: T): u64 {
  if (isFloat<T>()) return sizeof<T>() == 8 ? reinterpret<u64>(<f64>value) : reinterpret<u32>(<f32>value);
  if (sizeof<T>() == 8) return changetype<u64>(value);
  return sizeof<T>() == 4 ? changetype<u32>(value) : <u32>value;
}

function valueOf<T>(bits: u64): T {
  if (isFloat<T>()) return sizeof<T>() == 8 ? <T>reinterpret<f64>(bits) : <T>reinterpret<f32>(<u32>bits);
  if (sizeof<T>() == 8) return changetype<T>(bits);
  return sizeof<T>() == 4 ? changetype<T>(<u32>bits) : <T>bits;
}

export function construct<T>(): u64 {
  return changetype<usize>(instantiate<T>());
}

export function allocateObject<T>(): u64 {
  return allocate(offsetof<T>(), idof<T>());
}

export function makeList<List>(_action: Action, _object: usize, length: u64): u64 {
  return changetype<usize>(instantiate<List>(<i32>length));
}

export function useSet<Table, Key>(action: Action, object: usize, key: u64): u64 {
  if (action == Action.Make) return construct<Table>();
  const set = changetype<Set<Key>>(object);
  if (action == Action.Values) return changetype<usize>(set.values());
  set.add(valueOf<Key>(key));
  return 0;
}

export function useMap<Table, Key, Value>(action: Action, object: usize, key: u64, value: u64): u64 {
  if (action == Action.Make) return construct<Table>();
  const map = changetype<Map<Key, Value>>(object);
  if (action == Action.Keys) return changetype<usize>(map.keys());
  if (action == Action.Values) return changetype<usize>(map.values());
  if (action == Action.Find) return map.has(valueOf<Key>(key)) ? bitsOf<Value>(map.get(valueOf<Key>(key)) as Value) : 0;
  map.set(valueOf<Key>(key), valueOf<Value>(value));
  return 0;
}
