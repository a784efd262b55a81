import { crash } from "../hardware/runtime";
import { contains, findDifference } from "./compare";
import { send } from "./runner";
import { show } from "./show";
import { isNull } from "./values";

/** The checks that can be made of a value. The first that fails ends the test. */
export class Expectation<T> {
  private readonly actual: T;
  private readonly isNegated: boolean;

  /** @internal */
  constructor(actual: T, isNegated: boolean) {
    this.actual = actual;
    this.isNegated = isNegated;
  }

  /** Turns the next check round. */
  get not(): Expectation<T> {
    return new Expectation<T>(this.actual, !this.isNegated);
  }

  /** The same number, boolean, text or object. */
  toBe(expected: T): void {
    if (this.fails(this.actual == expected)) this.report("toBe", show(expected));
  }

  /** As `toBe`, but objects are compared by class and field, arrays by item, and a Map or a Set in any order. */
  toEqual(expected: T): void {
    const difference = findDifference(this.actual, expected);
    if (!this.fails(difference == null)) return;
    if (difference != null && difference != "") send("difference", difference);
    this.report("toEqual", show(expected));
  }

  toBeGreaterThan(limit: T): void {
    if (this.fails(this.actual > limit)) this.report("toBeGreaterThan", "> " + show(limit));
  }

  toBeGreaterThanOrEqual(limit: T): void {
    if (this.fails(this.actual >= limit)) this.report("toBeGreaterThanOrEqual", ">= " + show(limit));
  }

  toBeLessThan(limit: T): void {
    if (this.fails(this.actual < limit)) this.report("toBeLessThan", "< " + show(limit));
  }

  toBeLessThanOrEqual(limit: T): void {
    if (this.fails(this.actual <= limit)) this.report("toBeLessThanOrEqual", "<= " + show(limit));
  }

  /** Equal to `digits` decimals: by default, less than 0.005 apart. */
  toBeCloseTo(expected: T, digits: i32 = 2): void {
    let distance = abs(f64(this.actual) - f64(expected));
    for (let digit = 0; digit < digits; digit++) distance *= 10;
    for (let digit = 0; digit > digits; digit--) distance /= 10;
    const isClose = this.actual == expected || distance < 0.5;
    if (this.fails(isClose)) this.report("toBeCloseTo", `${show(expected)}, to ${digits} decimals`);
  }

  /** An array that has this item, or text that has this part. */
  toContain<Item>(item: Item): void {
    if (this.fails(contains(this.actual, item))) this.report("toContain", "containing " + show(item));
  }

  toBeNull(): void {
    if (this.fails(isNull(this.actual))) this.report("toBeNull", "null");
  }

  /** What `if` would take as true. */
  toBeTruthy(): void {
    if (this.fails(!!this.actual)) this.report("toBeTruthy", "truthy");
  }

  toBeFalsy(): void {
    if (this.fails(!this.actual)) this.report("toBeFalsy", "falsy");
  }

  private fails(holds: boolean): boolean {
    return holds == this.isNegated;
  }

  private report(check: string, expected: string): void {
    send("check", (this.isNegated ? "not." : "") + check);
    send("expected", (this.isNegated ? "not " : "") + expected);
    send("actual", show(this.actual));
    // A crash is reported at the test's own line.
    crash("A check failed", 0, 0, 0);
  }
}

/** Starts a check, as in `expect(lives).toBe(3)`. */
export function expect<T>(actual: T): Expectation<T> {
  return new Expectation<T>(actual, false);
}
