import { type Access, HEADER_BYTES, HEADER_FAMILY, type ValueType } from "../ir/ir.ts";

export const C_TYPES: Record<ValueType, string> = { i32: "u32", i64: "u64", f32: "f32", f64: "f64" };

/** Writes the C for loads and stores, in terms of `$0`, the address, and `$1`, the value. See runtime/game.h. */
export class AccessWriter {
  private readonly structures = new Map<string, { name: string; type: string }>();

  /** The structures that the accesses so far have used. */
  declarations(): string[] {
    return [...this.structures.values()].map(({ name, type }) => `struct ${name} { ${type} value; };`);
  }

  load(access: Access, offset: number): string {
    const { type, bytes, signed, alignment } = access;
    const narrowed = signed && type[0] === "i" ? `(s${8 * bytes})` : "";
    if (alignment === "natural") return narrowed + this.lvalue(access, offset);
    const bits = `${narrowed}LOAD_ANYWHERE(${this.bitsType(access)}, $0 + ${offset})`;
    return type[0] === "f" ? `cw_ReinterpretInt${8 * bytes}(${bits})` : bits;
  }

  store(access: Access, offset: number): string {
    if (access.alignment === "natural") return `${this.lvalue(access, offset)} = $1`;
    const bits = access.type[0] === "f" ? `cw_ReinterpretFloat${8 * access.bytes}($1)` : "$1";
    return `STORE_ANYWHERE(${this.bitsType(access)}, $0 + ${offset}, ${bits})`;
  }

  private bitsType(access: Access): string {
    return `${access.volatile ? "volatile " : ""}any_${storageType({ ...access, type: "i32" })}`;
  }

  lvalue(access: Access, offset: number): string {
    const { family, bytes } = access;
    const qualifier = access.volatile ? "volatile " : "";
    const type = storageType(access);
    if (family === undefined) return `AT(${qualifier}any_${type}, $0, ${offset})`;
    if (family === HEADER_FAMILY) {
      return bytes === 2
        ? `AT(struct cw_header, $0, ${offset}).class_id`
        : `AT(struct cw_header, $0, ${offset + 4 - HEADER_BYTES}).size`;
    }
    const key = `${type} ${family}`;
    if (!this.structures.has(key)) this.structures.set(key, { name: `family${this.structures.size}`, type });
    return `AT(${qualifier}struct ${this.structures.get(key)!.name}, $0, ${offset}).value`;
  }
}

function storageType({ type, bytes }: Access): string {
  return `${bytes === 8 ? "word_aligned_" : ""}${type[0] === "f" ? "f" : "u"}${8 * bytes}`;
}
