// What the compiler tells saves about a game's types. tools/compiler/saves lays these tables out in ROM.
import { floatBitsOf } from "../../language/runtime/numbers";

export const enum Kind {
  Boolean,
  Signed,
  Unsigned,
  Fixed,
  Float,
  Text,
  Array,
  StaticArray,
  TypedArray,
  Set,
  Map,
  Object,
  Union,
}

export const enum Action {
  /** Gives a new object, or a list of `key` elements. */
  Make,
  /** These two give an `Array`. */
  Keys,
  Values,
  Add,
  /** Gives the value for `key`, or 0. */
  Find,
}

/**
 * The compiler supplies this: it calls the function with that number, which is one of those in actions.ts or a field's
 * initialiser. Values of every type are passed as their bits.
 */
export declare function perform(performer: i32, action: Action, object: usize, key: u64, value: u64): u64;
/** The compiler supplies this: the address of the description of the type with that number. */
declare function describe(type: i32): usize;
/** The compiler replaces each call. */
function numberOfType<_T>(): i32 {
  return 0;
}

export function savedType<T>(): SavedType {
  return changetype<SavedType>(describe(numberOfType<T>()));
}

@unmanaged
export class SavedType {
  readonly kind!: Kind;
  /** Of a field or an element of this type. */
  readonly bytes!: i32;
  readonly isNullable!: boolean;
  readonly performer!: i32;
  /** Of its class. */
  readonly id!: u32;
  /** Of a list's elements or a map's values. */
  readonly item!: SavedType;
  readonly key!: SavedType;
  /** Whether an object's declared class can be made, which an interface or an abstract class cannot. */
  readonly isConcrete!: boolean;
  /** What an object may be, starting with that class. */
  readonly classCount!: i32;
  private readonly classes!: usize;
  /** The only texts that it can be, if its type names them. */
  readonly textCount!: i32;
  private readonly texts!: usize;
  private readonly positions!: usize;
  /** A union's, apart from null and undefined. All of its classes count as one. */
  readonly alternativeCount!: i32;
  readonly canBeUndefined!: boolean;
  /** Whether it has lists or maps that their contents may not tell apart. */
  readonly isAmbiguous!: boolean;
  private readonly alternatives!: usize;

  get isReference(): boolean {
    return this.kind >= Kind.Text;
  }

  get isList(): boolean {
    return this.kind >= Kind.Array && this.kind <= Kind.Set;
  }

  get hasFixedLength(): boolean {
    return this.kind == Kind.StaticArray || this.kind == Kind.TypedArray;
  }

  /** For each element of a tuple: `n`umber, `b`oolean, `s`tring, `o`bject, or `*` for a choice. Otherwise empty. */
  get tuple(): string {
    return changetype<string>(this.positions);
  }

  textAt(index: i32): string {
    return load<string>(this.texts + 4 * index);
  }

  alternativeAt(index: i32): SavedType {
    return load<SavedType>(this.alternatives + 4 * index);
  }

  /** Itself, or for a union its first alternative, if that is of one of these kinds. */
  part(first: Kind, last: Kind): SavedType | null {
    for (let index = -1; index < this.alternativeCount; index++) {
      const type = index < 0 ? this : this.alternativeAt(index);
      if (type.kind >= first && type.kind <= last) return type;
    }
    return null;
  }

  classAt(index: i32): SavedClass {
    return load<SavedClass>(this.classes + 4 * index);
  }

  /** A subclass of one of the SDK's that cannot be saved counts as the declared class. */
  classOf(object: usize): SavedClass {
    let index = this.classCount - 1;
    while (index > 0 && this.classAt(index).id != classIdOf(object)) index--;
    return this.classAt(index);
  }

  lengthOf(list: usize): i32 {
    if (this.kind == Kind.StaticArray) return load<i32>(list - 4) / this.item.bytes;
    if (this.kind == Kind.TypedArray) return load<i32>(list, offsetof<Uint8Array>("byteLength")) / this.item.bytes;
    return load<i32>(list, offsetof<i32[]>("length_"));
  }

  /** For a set or a map, `list` is the array of its keys or values. */
  elementsOf(list: usize): usize {
    return this.kind == Kind.StaticArray ? list : load<usize>(list, offsetof<i32[]>("dataStart"));
  }

  load(address: usize): u64 {
    if (this.bytes == 8) return this.kind == Kind.Float ? floatBitsOf(load<u64>(address)) : load<u64>(address);
    if (this.bytes == 4) return load<u32>(address);
    if (this.bytes == 2) return load<u16>(address);
    return load<u8>(address);
  }

  store(address: usize, bits: u64): void {
    if (this.bytes == 8) store<u64>(address, bits);
    else if (this.bytes == 4) store<u32>(address, <u32>bits);
    else if (this.bytes == 2) store<u16>(address, <u16>bits);
    else store<u8>(address, <u8>bits);
  }
}

export function classIdOf(object: usize): u32 {
  return load<u16>(object - 8);
}

@unmanaged
export class SavedClass {
  readonly id!: u32;
  /** A 24-bit hash, or 0 if the class stands alone and need not be named. */
  readonly name!: u32;
  readonly performer!: i32;
  /** Otherwise its constructor needs arguments or sets nothing, and its fields may have initialisers of their own. */
  readonly isConstructed!: boolean;
  readonly fieldCount!: i32;
  private readonly fields!: usize;

  get isLiteral(): boolean {
    return (this.name & 1) != 0;
  }

  fieldAt(index: i32): SavedField {
    return changetype<SavedField>(this.fields + index * offsetof<SavedField>());
  }

  /** Fields tend to be asked for in order, so the search starts at `guess`. */
  indexOf(key: u32, guess: i32 = 0): i32 {
    if (guess < this.fieldCount && this.fieldAt(guess).key == key) return guess;
    for (let index = 0; index < this.fieldCount; index++) if (this.fieldAt(index).key == key) return index;
    return -1;
  }

  /** An object whose fields have their first values. */
  make(): usize {
    const object = <usize>perform(this.performer, Action.Make, 0, 0, 0);
    for (let index = 0; !this.isConstructed && index < this.fieldCount; index++) {
      const field = this.fieldAt(index);
      if (field.initialiser >= 0 && !field.readsObject) field.initialise(object);
    }
    return object;
  }
}

@unmanaged
export class SavedField {
  private readonly text!: usize;
  /** The CRC-32 of its name. */
  readonly hash!: u32;
  readonly offset!: i32;
  /** A performer, or -1. */
  readonly initialiser!: i32;
  /** Whether that uses other fields. */
  readonly readsObject!: boolean;
  /** Whether the game may give it an array of a fixed length that is not the first one's. */
  readonly isResized!: boolean;
  /** Whether it has one value in this variant of a union: the text that its type names, or else `tag`. */
  readonly isTag!: boolean;
  readonly tag!: i32;
  readonly type!: SavedType;

  get name(): string {
    return changetype<string>(this.text);
  }

  get key(): u32 {
    return this.hash >>> 8;
  }

  of(object: usize): u64 {
    return this.type.load(object + this.offset);
  }

  initialise(object: usize): void {
    this.type.store(object + this.offset, perform(this.initialiser, Action.Make, object, 0, 0));
  }
}
