/** The type of a piece of typed data, such as a JSON file or an object's properties. */
export type ValueType =
  | { kind: "integer" | "fixed" | "boolean" }
  /** A number whose enum is declared elsewhere. */
  | { kind: "enum"; name: string }
  | { kind: "string"; nullable?: boolean }
  | { kind: "list"; item: ValueType; nullable?: boolean }
  | RecordType
  /** These two have no layout in ROM, so a file that has one is written as a constant of the program. */
  | { kind: "tuple"; items: readonly ValueType[]; nullable?: boolean }
  | { kind: "union"; members: readonly ValueType[]; nullable?: boolean }
  /** A record that is declared and written elsewhere, such as a `Point`. Its value is the record's ROM address. */
  | { kind: "address"; name: string; nullable?: boolean };

export interface RecordType {
  kind: "record";
  /** The class's name in `assets.ts`: an identifier that no other class has. */
  name: string;
  exportedAs?: string;
  /** By the user's own text, in the order of declaration. */
  fields: ReadonlyMap<string, ValueType>;
  /** Whether its values are alike, so that its keys are ids to look them up by. */
  isKeyed?: boolean;
  /** The one type of those values, if they are lists or objects. */
  entry?: ValueType;
  /** The name under which the type of those ids is exported. */
  idsExportedAs?: string;
  nullable?: boolean;
}

/** A record is a map from the keys of its type. Null, like a missing key, is null, or else 0, false or empty. */
export type Value = number | boolean | string | null | readonly Value[] | ReadonlyMap<string, Value>;

/** What a file in `assets/data` holds. */
export type Data = { type: ValueType; value: Value; isMixed: boolean } | Uint8Array;
