// What only the compiler can do for the library. The files of this folder are TypeScript, and are compiled as a game's
// are: a generic function gets a copy for each call, in which tests of type that cannot vary are gone.
import type { Value } from "../runtime/value";

/** The same value, whose method is then AssemblyScript's and not the one in `methods/`. */
export declare function stock<T>(value: T): T;

/** The same array, which is promised to have no holes. */
export declare function dense<T>(array: T[]): T[];

/** Whether the game may leave gaps among an array's objects. */
export declare function mayHaveHoles(array: unknown): boolean;

/** Takes a generator to its next `yield`, and says whether there was one. */
export declare function advance(generator: unknown): boolean;

/** The name of an object's class, or "" for a literal. */
export declare function classNameOf(value: unknown): string;

/** As Node shows a function or a class. */
export declare function describeFunction(value: unknown): string;

/** A line such as `@@get size` for each getter and setter of a literal. */
export declare function accessorKeys(value: unknown): string;

/** Whether an object is shown by its `toString`, as an Error, a symbol and the SDK's are. */
export declare function hasOwnText(value: unknown): boolean;

/** Whether the game has given an object a member of this name, which must be a literal. */
export declare function hasOwnMember(value: unknown, name: string): boolean;

/** An object's own keys, in the order in which they were added. */
export declare function ownKeys(value: unknown): string[];

/** Each of an object's own keys, followed by its value as text. Each number is written as the kind that it is. */
export declare function fieldTexts(value: unknown): string[];

/** Whether an object's keys were not known when the game was built. */
export declare function isDictionary(value: unknown): boolean;

export declare function isIterable(value: unknown): value is Iterable<unknown>;

export declare function isTypedArray(value: unknown): value is Int32Array;

/** An empty object that takes any key. */
export declare function newDictionary<T>(): Record<string, T>;

/** An index as the library's methods take it: cut toward zero, and at most what an i32 holds. */
export declare function toIndex(value: number): i32;

export declare function isFixed(value: unknown): boolean;

/** A value on its way to a `catch`, which must then allow for it. */
export declare function asThrown(error: unknown): Value | null;

/** Whether a number is held as a float, and so may be NaN or infinite. */
export declare function isFloating(value: number): boolean;
