// A tuple is an array whose type says what each element is.
import { UNDEFINED } from "../../language/runtime/value";
import { Kind, SavedType } from "./types";
import { alternativeOf } from "./unions";

function letterOf(type: SavedType): string {
  if (type.kind == Kind.Boolean) return "b";
  return !type.isReference ? "n" : type.kind == Kind.Text ? "s" : "o";
}

/** Whether an element's index is part of its meaning. */
export function keepsPlaces(list: SavedType): boolean {
  return list.hasFixedLength || list.tuple.length > 0;
}

/** Up to its last element that is no choice, and so cannot be absent. */
export function leastLength(list: SavedType): i32 {
  let length = list.tuple.length;
  while (length > 0 && list.tuple.charAt(length - 1) == "*") length--;
  return length;
}

/** Of the union that its elements are, the alternative that this one must be, if there is just one. */
export function alternativeAt(list: SavedType, index: i32): SavedType | null {
  for (let at = 0; at < list.item.alternativeCount; at++) {
    if (letterOf(list.item.alternativeAt(at)) == list.tuple.charAt(index)) return list.item.alternativeAt(at);
  }
  return null;
}

export function fitsTuple(list: SavedType, index: i32, word: usize): boolean {
  if (index >= list.tuple.length || !alternativeAt(list, index)) return true;
  return word > UNDEFINED && letterOf(alternativeOf(list.item, word)) == list.tuple.charAt(index);
}
