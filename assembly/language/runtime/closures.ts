/**
 * A function with the variables that it uses, which are the fields of a subclass. Its first word is the address of its
 * code, as in asc's own function values, so the SDK calls both alike.
 */
export class Closure {
  code: u32 = 0;
}

/** One that is gone before the function that made it returns, and so lives on the stack. */
export class TemporaryClosure extends Closure {}

/** A variable that a closure shares and that is assigned again. */
export class Cell<T> {
  constructor(public value: T) {}
}

/** One that only temporary closures share. */
export class TemporaryCell<T> {
  constructor(public value: T) {}
}

/** The fields that the SDK reads from an object, such as its position, copied for the length of one call. */
export class TemporaryCopy {}
