/** A type, as far as a debugger can show it. */
export type ShownType =
  /** `name` is AssemblyScript's, such as `i32` or `Fixed`. */
  | { kind: "number"; name: string }
  | { kind: "pointer"; to: ShownType }
  /** A class may refer to itself, so there is one of these for each. */
  | { kind: "class"; name: string; fields: ShownField[] };

export interface ShownField extends Variable {
  offset: number;
  bytes: number;
  /** A raw pointer or a function, which shows as a number but means nothing in another build. */
  isAddress: boolean;
}

/** A parameter, local or global as the game's source has it. */
export interface Variable {
  name: string;
  type: ShownType;
}
