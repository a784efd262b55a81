// What the compiler and the standard library expect of a runtime. Every export is a global of every game.

declare function allocate(size: usize, id: u32): usize;
declare function allocatePinned(size: usize): usize;
declare function freePinned(pointer: usize): void;
declare function pin(object: usize): void;
declare function unpin(object: usize): void;
declare function collect(): void;
declare function mark(object: usize): void;
declare function markSlot(slot: usize): void;
declare function visitLinked(slot: usize, first: usize, stride: usize): void;
declare function visitLater(from: u32): void;
declare function failIndex(index: i32, length: i32): void;
declare function entropy(): u32;
declare function milliseconds(): u32;

function classIdOf(object: usize): u32 {
  return load<u16>(object - 8);
}

function sizeOf(object: usize): usize {
  return load<u32>(object - 4);
}

export function __new(size: usize, id: u32): usize {
  return allocate(size, id);
}

export function __renew(object: usize, size: usize): usize {
  // The library resizes only strings and buffers; saying so tells the compiler which classes can have objects.
  const resized =
    classIdOf(object) == idof<string>() ? allocate(size, idof<string>()) : allocate(size, idof<ArrayBuffer>());
  memory.copy(resized, object, min(size, sizeOf(object)));
  return resized;
}

export function __alloc(size: usize): usize {
  return allocatePinned(size);
}

export function __realloc(pointer: usize, size: usize): usize {
  const resized = allocatePinned(size);
  memory.copy(resized, pointer, min(size, sizeOf(pointer)));
  freePinned(pointer);
  return resized;
}

export function __free(pointer: usize): void {
  freePinned(pointer);
}

export function __pin(object: usize): usize {
  pin(object);
  return object;
}

export function __unpin(object: usize): void {
  unpin(object);
}

export function __collect(): void {
  collect();
}

/** The compiler adds the write barrier by itself, to the games that need it. */
export function __link(_parent: usize, _child: usize, _expectMultiple: bool): void {}

export function __visit(object: usize, _cookie: u32): void {
  mark(object);
}

/** As `__visit`, for the reference at an address. Its object may then be moved. */
export function __visitSlot(slot: usize): void {
  markSlot(slot);
}

/** Lets the buffer at a slot be moved, though words in it point into others that are, or into itself. */
export function __visitLinked(slot: usize, first: usize, stride: usize): void {
  visitLinked(slot, first, stride);
}

/** Has a `__visit` method that has stopped early called again, with `cookie`. The game may run in between. */
export function __visitLater(cookie: u32): void {
  visitLater(cookie);
}

export function __failIndex(index: i32, length: i32): void {
  failIndex(index, length);
}

/** Seeds `Math.random` from the moment of its first use, which the player's timing decides. */
export function __seed(): f64 {
  return <f64>entropy();
}

/** The console has no calendar, so its clock starts at boot. */
export function __now(): f64 {
  return <f64>milliseconds();
}

export function __trace(
  message: string,
  count: i32 = 0,
  a: f64 = 0,
  b: f64 = 0,
  c: f64 = 0,
  d: f64 = 0,
  e: f64 = 0,
): void {
  console.log(count > 0 ? `${message} ${[a, b, c, d, e].slice(0, count).join(", ")}` : message);
}
