import { Sequence, Value, valueOf } from "./values";

// More than this would not be read, and might not fit in memory.
const ITEMS_SHOWN = 40;
const VALUES_SHOWN = 200;
const LEVELS_SHOWN = 6;
const CHARACTERS_SHOWN = 400;

/** A value as a failure shows it. */
export function show<T>(value: T): string {
  return showValue(valueOf(value));
}

export function showValue(value: Value): string {
  return new Writer().write(value);
}

class Writer {
  /** The objects that hold the one that is being written. */
  private readonly outer: usize[] = [];
  private written: i32 = 0;

  write(value: Value): string {
    this.written++;
    if (value.address() == 0) return shorten(value.text());
    if (this.outer.includes(value.address())) return "[Circular]";
    const parts = value.open();
    const entries: string[] = [];
    if (this.outer.length == LEVELS_SHOWN || this.written > VALUES_SHOWN) {
      entries.push("...");
    } else {
      this.outer.push(value.address());
      this.addSequences(entries, parts.keys, parts.items);
      for (let i = 0; i < parts.names.length; i++) entries.push(`${parts.names[i]}: ${this.write(parts.fields[i])}`);
      this.outer.pop();
    }
    const name = parts.className == "" ? "" : parts.className + " ";
    if (parts.items != null && parts.keys == null) return `${name}[${entries.join(", ")}]`;
    return entries.length == 0 ? name + "{}" : `${name}{ ${entries.join(", ")} }`;
  }

  private addSequences(entries: string[], keys: Sequence | null, items: Sequence | null): void {
    const length = keys ? keys.length : items ? items.length : 0;
    for (let i = 0; i < min(length, ITEMS_SHOWN); i++) {
      const key = keys ? this.write(keys.at(i)) : "";
      const item = items ? this.write(items.at(i)) : "";
      entries.push(keys && items ? `${key} => ${item}` : key + item);
    }
    if (length > ITEMS_SHOWN) entries.push(`... ${length - ITEMS_SHOWN} more`);
  }
}

/** Only text in its quotes is ever long. */
function shorten(text: string): string {
  const kept = text.length > CHARACTERS_SHOWN + 2 ? text.slice(0, CHARACTERS_SHOWN + 1) + '"...' : text;
  return kept.replaceAll("\n", "\\n");
}
