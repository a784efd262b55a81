// A union, or anything that may be undefined, is one word, as assembly/language/runtime/value.ts describes.
import { crash } from "../../hardware/runtime";
import { Fixed } from "../../math/fixed";
import {
  boxFixed,
  boxFloat,
  boxInteger,
  boxLong,
  fixedIn,
  floatIn,
  integerIn,
  isNumber,
  isObject,
  longIn,
} from "../../language/runtime/value";
import { Action, Kind, SavedType, classIdOf, perform } from "./types";

const FALSE: usize = 2;

/** The performers of a union's numbers. `Make` gives the word for a number's bits, and `Find` the bits in a word. */
export function useInteger(action: Action, word: usize, bits: u64): u64 {
  return action == Action.Make ? boxInteger(<i32>bits) : <u32>integerIn(word);
}

export function useLong(action: Action, word: usize, bits: u64): u64 {
  return action == Action.Make ? <u64>boxLong(<i64>bits) : <u64>longIn(word);
}

export function useFixed(action: Action, word: usize, bits: u64): u64 {
  return action == Action.Make ? boxFixed(Fixed.fromRaw(<i32>bits)) : <u32>Fixed.raw(fixedIn(word));
}

export function useFloat(action: Action, word: usize, bits: u64): u64 {
  return action == Action.Make ? <u64>boxFloat(reinterpret<f64>(bits)) : reinterpret<u64>(floatIn(word));
}

/** Which of a union's alternatives a word holds, if it is neither null nor undefined. */
export function alternativeOf(union: SavedType, word: usize): SavedType {
  const object = changetype<Object>(word);
  const isScalar = !isObject(word) || isNumber(word);
  let similar: SavedType | null = null;
  for (let index = 0; index < union.alternativeCount; index++) {
    const type = union.alternativeAt(index);
    if (isScalar) {
      if (!type.isReference && isNumber(word) != (type.kind == Kind.Boolean)) return type;
    } else if (type.kind == Kind.Object) {
      if (type.classCount > 0 && type.classOf(word).id == classIdOf(word)) return type;
    } else if (type.id == classIdOf(word)) {
      return type;
    } else if (type.isList && type.item.isReference) {
      // Arrays of references are all alike, and one may stand for another.
      if (
        type.kind == Kind.Array
          ? object instanceof Array
          : type.kind == Kind.StaticArray && object instanceof StaticArray
      )
        similar = type;
    }
  }
  if (!similar) crash("This save holds an object whose type does not say what it is", 0, 0, 0);
  return similar!;
}

export function bitsIn(alternative: SavedType, word: usize): u64 {
  if (alternative.isReference) return word;
  return alternative.kind == Kind.Boolean
    ? <u64>(word - FALSE)
    : perform(alternative.performer, Action.Find, word, 0, 0);
}

export function wordFor(alternative: SavedType, bits: u64): u64 {
  if (alternative.isReference) return bits;
  return alternative.kind == Kind.Boolean ? bits + FALSE : perform(alternative.performer, Action.Make, 0, bits, 0);
}
