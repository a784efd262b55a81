// What is being thrown. The compiler's pass over `unwind` does the leaving of functions.
import { Value, classOf, isObject } from "./value";

/** Goes to the nearest `catch` or `finally`. If none can be open, it does nothing. */
export declare function unwind(): void;

/** The game's line that is running, as crash reports number it. */
export declare function currentSite(): u32;

export declare function failAt(message: string, site: u32): void;

let thrown: Value | null = null;
let thrownAt: u32 = 0;

/** An error that is thrown again keeps its first line. */
export function siteOf(error: Value | null): u32 {
  return changetype<usize>(error) == changetype<usize>(thrown) && isError(error) ? thrownAt : currentSite();
}

function isError(value: Value | null): boolean {
  return isObject(changetype<usize>(value)) && changetype<Object>(value) instanceof Error;
}

/** A subclass that gives itself no name is shown by that of its class, which is all that its `stack` holds. */
function describeError(error: Error): string {
  if (error.stack!.length != 0 && error.name == "Error") error.name = error.stack!;
  return error.toString();
}

export function describeThrown(error: Value | null): string {
  if (isError(error)) return describeError(changetype<Error>(error));
  return classOf(changetype<usize>(error)) == idof<string>() ? changetype<string>(error) : "A value that is no Error";
}

export function raise(error: Value | null): void {
  rethrow(error, siteOf(error));
}

export function rethrow(error: Value | null, site: u32): void {
  thrown = error;
  thrownAt = site;
}

export function caught(): Value | null {
  return thrown;
}

export function siteOfCaught(): u32 {
  return thrownAt;
}

export function failUncaught(): void {
  failAt(isError(thrown) ? describeThrown(thrown) : `Uncaught: ${describeThrown(thrown)}`, thrownAt);
}
