import { showValue } from "./show";
import { Parts, Sequence, Value, isNull, valueOf } from "./values";

/** Null if two values are equal, or else the way to their first difference, such as `.items[2].count`. */
export function findDifference<T>(actual: T, expected: T): string | null {
  return new Comparison(null).run(valueOf(actual), valueOf(expected));
}

/** Two objects whose parts are being compared: first the items, and then the fields. */
class Pair {
  index: i32 = -1;
  /** For each of the actual keys, the index of the expected one. */
  partners: i32[] = [];

  constructor(
    readonly actual: Parts,
    readonly expected: Parts,
  ) {}

  get itemCount(): i32 {
    return max(lengthOf(this.actual.items), lengthOf(this.expected.items));
  }

  step(): string {
    const keys = this.actual.keys;
    if (this.index >= this.itemCount) return "." + this.actual.names[this.index - this.itemCount];
    return keys ? `.get(${showValue(keys.at(this.index))})` : `[${this.index}]`;
  }
}

function lengthOf(sequence: Sequence | null): i32 {
  return sequence ? sequence.length : 0;
}

/** Keeps a stack of its own, since a linked list may be deeper than the console's. */
class Comparison {
  private readonly pairs: Pair[] = [];
  /** Pairs of addresses that are taken to be equal, as they have been compared or are being. That ends a cycle. */
  private readonly met: Set<u64> = new Set<u64>();

  /** An inner comparison tries a pair of keys, and leaves no trace if they differ. */
  constructor(private readonly outer: Comparison | null) {}

  run(actual: Value, expected: Value): string | null {
    let isEqual = this.enter(actual, expected);
    while (isEqual && this.pairs.length > 0) isEqual = this.advance(this.pairs[this.pairs.length - 1]);
    return isEqual ? null : this.pairs.map<string>((pair: Pair): string => pair.step()).join("");
  }

  private advance(pair: Pair): boolean {
    const index = ++pair.index;
    const actual = pair.actual;
    const expected = pair.expected;
    const field = index - pair.itemCount;
    if (field < 0) {
      if (index >= min(lengthOf(actual.items), lengthOf(expected.items))) return false;
      return this.enter(actual.items!.at(index), expected.items!.at(actual.keys ? pair.partners[index] : index));
    }
    if (field < actual.names.length) {
      const other = expected.names.indexOf(actual.names[field]);
      return other >= 0 && this.enter(actual.fields[field], expected.fields[other]);
    }
    this.pairs.pop();
    return true;
  }

  /** False if they differ at first sight. Their parts are left for `advance`. */
  private enter(actual: Value, expected: Value): boolean {
    if (actual.address() == 0 || expected.address() == 0) {
      return actual.address() == expected.address() && actual.isSame(expected);
    }
    const both = (u64(actual.address()) << 32) | u64(expected.address());
    if (actual.address() == expected.address() || this.hasMet(both)) return true;
    this.met.add(both);
    const pair = new Pair(actual.open(), expected.open());
    if (!isAlike(pair.actual, pair.expected) || !this.matchKeys(pair)) return false;
    this.pairs.push(pair);
    return true;
  }

  private hasMet(both: u64): boolean {
    const outer = this.outer;
    if (this.met.has(both)) return true;
    return outer != null && outer.hasMet(both);
  }

  private isEqual(actual: Value, expected: Value): boolean {
    if (actual.address() == 0) return this.enter(actual, expected);
    return new Comparison(this).run(actual, expected) == null;
  }

  /** Keys that are objects may be equal to several others, so one whose value is equal too comes first. */
  private matchKeys(pair: Pair): boolean {
    const length = lengthOf(pair.actual.keys);
    const isTaken = new StaticArray<boolean>(length);
    for (let index = 0; index < length; index++) {
      const key = pair.actual.keys!.at(index);
      const items = key.address() != 0 ? pair.actual.items : null;
      let partner = -1;
      for (let tries = 0; tries < length; tries++) {
        const other = (index + tries) % length;
        if (isTaken[other] || !this.isEqual(key, pair.expected.keys!.at(other))) continue;
        partner = other;
        if (items == null || this.isEqual(items.at(index), pair.expected.items!.at(other))) break;
      }
      if (partner < 0) return false;
      isTaken[partner] = true;
      pair.partners.push(partner);
    }
    return true;
  }
}

function isAlike(actual: Parts, expected: Parts): boolean {
  const isOneClass = actual.className == expected.className || actual.className == "" || expected.className == "";
  const isOneKind = isNull(actual.keys) == isNull(expected.keys) && isNull(actual.items) == isNull(expected.items);
  const isOneSize = actual.names.length == expected.names.length && lengthOf(actual.keys) == lengthOf(expected.keys);
  return isOneClass && isOneKind && isOneSize;
}

export function contains<T, Item>(whole: T, item: Item): boolean {
  return !isNull(whole) && hasItem(changetype<NonNullable<T>>(whole), item);
}

function hasItem<T, Item>(whole: T, item: Item): boolean {
  if (isString<T>() && isString<Item>()) return changetype<string>(whole).indexOf(changetype<string>(item)) >= 0;
  if (isArrayLike(whole)) {
    for (let i = 0; i < whole.length; i++) if (whole[i] == item) return true;
  } else {
    ERROR("toContain needs an array, or a string and a part of it");
  }
  return false;
}
