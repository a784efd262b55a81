// An array's elements may start some way into its buffer, so that taking from the front moves nothing.
import { type Patch, replaceBody } from "./library-patch.ts";

const ENSURE_CAPACITY = `
function ensureCapacity(array: usize, newSize: usize, alignLog2: u32, canGrow: bool = true): void {
  let view = changetype<ArrayBufferView>(array);
  let room = <usize>view.byteLength;
  if (newSize <= room >>> alignLog2) return;
  if (newSize > BLOCK_MAXSIZE >>> alignLog2) throw new RangeError(E_INVALIDLENGTH);
  let buffer = changetype<usize>(view.buffer);
  let size = <usize>view.buffer.byteLength;
  // Sliding back to the start must free enough to pay for itself.
  let slides = newSize << alignLog2 <= (canGrow ? size - (size >> 2) : size);
  if (!slides) {
    size = max(max(newSize, MIN_SIZE) << alignLog2, canGrow ? min(size << 1, BLOCK_MAXSIZE) : 0);
    buffer = __new(size, idof<ArrayBuffer>());
  }
  memory.copy(buffer, view.dataStart, room);
  if (slides) memory.fill(buffer + room, 0, size - room);
  store<usize>(array, buffer, offsetof<ArrayBufferView>("buffer"));
  store<usize>(array, buffer, offsetof<ArrayBufferView>("dataStart"));
  store<u32>(array, <u32>size, offsetof<ArrayBufferView>("byteLength"));
}`;

// Elements narrower than a word are always moved down, so that their start stays aligned.
const SHIFT = `
  shift(): T {
    let length = this.length_ - 1;
    if (length < 0) throw new RangeError(E_EMPTYARRAY);
    let first = this.dataStart;
    let element = load<T>(first);
    if (sizeof<T>() < 4) {
      this.__remove(0, 1);
    } else {
      if (isManaged<T>()) store<usize>(first, 0);
      this.dataStart = first + sizeof<T>();
      this.byteLength -= <i32>sizeof<T>();
      this.length_ = length;
    }
    return element;
  }`;

// `__remove` is for a `splice` whose result is not wanted.
const SPLICE = `
  splice(start: i32, deleteCount: i32 = i32.MAX_VALUE): Array<T> {
    let length = this.length_;
    start = start < 0 ? max(length + start, 0) : min(start, length);
    deleteCount = max(min(deleteCount, length - start), 0);
    let removed = this.slice(start, start + deleteCount);
    this.__remove(start, deleteCount);
    return removed;
  }

  __remove(start: i32, count: i32 = i32.MAX_VALUE): void {
    let length = this.length_;
    start = start < 0 ? max(length + start, 0) : min(start, length);
    count = max(min(count, length - start), 0);
    let first = this.dataStart;
    let before = <usize>start << alignof<T>();
    let gap = <usize>count << alignof<T>();
    let after = <usize>(length - start - count) << alignof<T>();
    if (sizeof<T>() >= 4 && before < after) {
      if (before) memory.copy(first + gap, first, before);
      if (isManaged<T>()) for (let at = first; at < first + gap; at += 4) store<usize>(at, 0);
      this.dataStart = first + gap;
      this.byteLength -= <i32>gap;
    } else if (after) {
      memory.copy(first + before, first + before + gap, after);
    }
    this.length_ = length - count;
  }`;

// `__read` is for an array that is known to have no holes, and `__write` for an index that is known to be in range.
const ELEMENTS = `
  __write(index: i32, value: T): void {
    store<T>(this.dataStart + (<usize>index << alignof<T>()), value);
  }

  __read(index: i32): T {
    if (<u32>index >= <u32>this.length_) __failIndex(index, this.length_);
    return load<T>(this.dataStart + (<usize>index << alignof<T>()));
  }`;

// An array of objects is seldom lengthened this way, and the loop that it takes would be copied to each use.
const SET_LENGTH = `
  set length(newLength: i32) {
    if (!isManaged<T>()) {
      if (<u32>newLength > <u32>this.byteLength >>> alignof<T>())
        ensureCapacity(changetype<usize>(this), newLength, alignof<T>(), false);
    } else if (<u32>newLength > <u32>this.length_) {
      this.__lengthen(newLength);
    }
    this.length_ = newLength;
  }

  private __lengthen(newLength: i32): void {
    ensureCapacity(changetype<usize>(this), newLength, alignof<T>(), false);
    memory.fill(this.dataStart + (<usize>this.length_ << 2), 0, <usize>(newLength - this.length_) << 2);
  }`;

export const ARRAY_PATCHES: readonly Patch[] = [
  { files: ["array"], find: /readonly (?=dataStart)/g, replace: "" },
  replaceBody(["array"], "function ensureCapacity(", ENSURE_CAPACITY),
  replaceBody(["array"], "  shift(", SHIFT),
  replaceBody(["array"], "  splice(", SPLICE + ELEMENTS),
  // Storing past an array's end is rare, so it is kept out of the code that every store expands to.
  {
    files: ["array"],
    find: /if \(index < 0\) throw new RangeError\(E_INDEXOUTOFRANGE\);[^}]*(\}[^]*?)(?= {2}at\(index)/g,
    replace: `this.__extend(index); $1 private __extend(index: i32): void {
      if (index < 0) __failIndex(index, this.length_);
      ensureCapacity(changetype<usize>(this), index + 1, alignof<T>());
      this.length_ = index + 1;
    }\n`,
  },
  // Adding to an array that has room takes no call.
  {
    files: ["array"],
    find: /ensureCapacity\(changetype<usize>\(this\), (len|index \+ 1), alignof<T>\(\)\);/g,
    replace: "if (<u32>($1) > <u32>this.byteLength >>> alignof<T>()) $&",
  },
  // An array that shrank and grows again must not bring back references that have been collected since.
  {
    files: ["array"],
    find: /(?<=index \+ 1, alignof<T>\(\)\);\s+)this\.length_ = (index \+ 1);/g,
    replace:
      "if (isManaged<T>()) for (let at = this.length_; at < $1; ++at) store<usize>(this.dataStart + (<usize>at << 2), 0); $&",
  },
  replaceBody(["array"], "  set length(", SET_LENGTH),
  // Growing from nothing leaves a trail of buffers for the collector.
  {
    files: ["array"],
    find: /let result = changetype<Array<T>>\(__newArray\(0, (alignof<T>\(\), idof<Array<T>>\(\))\)\);/g,
    replace: "let result = changetype<Array<T>>(__newArray(min(this.length_, 256), $1)); result.length_ = 0;",
  },
  {
    files: ["util/error"],
    find: /Element type must be nullable if array is holey/g,
    replace: "This element has not been given a value",
  },
  // A new object is all zeros.
  { files: ["rt"], find: /store<i32>\(array, length,/g, replace: "if (length) $&" },
  // An empty array is about to be added to.
  {
    files: ["rt"],
    find: /let bufferSize = <usize>length << alignLog2;/g,
    replace: "let bufferSize = length ? <usize>length << alignLog2 : <usize>16; if (!length) data = 0;",
  },
];
