// After `hero.state = State.Idle; hero.jump()`, an editor still takes `hero.state` for exactly that member, and would
// refuse `expect(hero.state).toBe(State.Jumping)`. The compiler does not narrow so.
import "./expect";

type Widened<T> = [T] extends [null] ? unknown : T extends number ? number : T extends string ? string : T | null;

declare module "./expect" {
  interface Expectation<T> {
    /** The same number, boolean, text or object. */
    toBe(expected: T | Widened<T>): void;
    /** As `toBe`, but objects are compared by class and field, arrays by item, and a Map or a Set in any order. */
    toEqual(expected: T | Widened<T>): void;
  }
}
