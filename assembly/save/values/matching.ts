// Decides what type a stored value is loaded as.
import { Found, Reader } from "./reader";
import { Kind, SavedClass, SavedType } from "./types";

function foundFor(type: SavedType): Found {
  if (type.isList) return Found.List;
  if (type.kind == Kind.Map) return Found.Map;
  if (type.kind == Kind.Object) return Found.Object;
  return type.kind == Kind.Text ? Found.Text : Found.Number;
}

/** Looks at the value that a reader has just read. */
export class Matcher {
  /** If the last type that it gave is an object's, the class. */
  shape: SavedClass | null = null;
  /** Whether that was a guess, which leaves out some of the stored fields. */
  losesFields: boolean = false;

  constructor(private readonly reader: Reader) {}

  /** The type itself or the best of its alternatives, if the value can be made one. */
  typeFor(declared: SavedType): SavedType | null {
    const reader = this.reader;
    this.losesFields = false;
    if (declared.kind != Kind.Union) return this.suits(declared) ? declared : null;
    let best: SavedType | null = null;
    for (let index = 0; index < declared.alternativeCount; index++) {
      const type = declared.alternativeAt(index);
      if (!this.suits(type)) continue;
      if (type.isReference ? index == reader.alternative : reader.isBoolean == (type.kind == Kind.Boolean)) return type;
      if (!best || (foundFor(best) != reader.found && foundFor(type) == reader.found)) best = type;
    }
    return best;
  }

  private suits(type: SavedType): boolean {
    const reader = this.reader;
    const found = reader.found;
    // A build holds a literal as a record or as an object, by how the game uses it.
    if (type.kind == Kind.Map && found == Found.Object) return reader.names >= 0 && type.key.kind == Kind.Text;
    if (type.kind == Kind.Object && found >= Found.Map) {
      this.shape = type.classCount == 0 ? null : found == Found.Map ? type.classAt(0) : this.classFor(type);
      return this.shape != null;
    }
    if (found != foundFor(type)) return false;
    if (found == Found.Text) return type.textCount == 0 || this.isOneOf(type);
    if (found != Found.List || type.item.kind == Kind.Union) return true;
    const element = reader.firstElement();
    return element == Found.Null || min(element, Found.Map) == min(foundFor(type.item), Found.Map);
  }

  private isOneOf(type: SavedType): boolean {
    for (let index = 0; index < type.textCount; index++) if (this.reader.isText(type.textAt(index))) return true;
    return false;
  }

  /** The class of the stored name, or if that has been changed or removed, the one whose fields fit best. */
  private classFor(type: SavedType): SavedClass | null {
    const reader = this.reader;
    if (type.classCount == 1 || (!reader.className && type.isConcrete)) return type.classAt(0);
    for (let index = 0; index < type.classCount; index++) {
      if (reader.className && type.classAt(index).name == reader.className) return type.classAt(index);
    }
    let best: SavedClass | null = null;
    let bestScore = i32.MIN_VALUE;
    for (let index = 0; index < type.classCount; index++) {
      const shape = type.classAt(index);
      const matches = this.fieldsIn(shape);
      const score = (matches << 16) - shape.fieldCount;
      if (matches < 0 || score <= bestScore) continue;
      best = shape;
      bestScore = score;
      // A literal has no name to lose, so its fields have simply been removed.
      this.losesFields = matches < reader.count && !shape.isLiteral;
    }
    return best;
  }

  /** How many of the stored fields a class has, or -1 if it is another variant of a union than the stored one. */
  private fieldsIn(shape: SavedClass): i32 {
    const reader = this.reader;
    let matches = 0;
    for (let at = 0; at < reader.count; at++) {
      const index = shape.indexOf(reader.key(reader.keys, at), at);
      if (index < 0) continue;
      matches++;
      const field = shape.fieldAt(index);
      if (!field.isTag) continue;
      const offset = reader.offset;
      reader.goToField(at);
      const isSame =
        field.type.textCount > 0
          ? reader.found == Found.Text && this.isOneOf(field.type)
          : reader.found == Found.Number &&
            reader.number.magnitude == <u64>abs(field.tag) &&
            reader.number.isNegative == field.tag < 0;
      reader.goBackTo(offset);
      if (!isSame) return -1;
    }
    return matches;
  }
}
