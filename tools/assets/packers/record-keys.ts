import { fail, type Location } from "../../diagnostics/diagnostic.ts";
import type { RecordType } from "../models/value.ts";
import type { AliasDeclaration } from "../module/declarations.ts";
import { toIdentifier, unionOfTexts } from "../module/identifiers.ts";

/** What JavaScript or the compiler would not take for an ordinary key. */
const SPECIAL_KEY = /^(|constructor|__proto__|[#@].*)$/s;

/** What a game calls each key of a record: an id stays as it is written. `taken` are the members of its base. */
export function keysOf(
  { fields, isKeyed }: Pick<RecordType, "fields" | "isKeyed">,
  location: Location,
  taken: readonly string[] = [],
): Map<string, string> {
  const written = new Map<string, string>();
  for (const key of fields.keys()) {
    const name = isKeyed && !SPECIAL_KEY.test(key) ? key : toIdentifier(key, taken);
    if (written.has(name)) {
      const both = `${JSON.stringify(written.get(name))} and ${JSON.stringify(key)}`;
      fail(`The keys ${both} would both be called ${name}.`, { location, fix: "Rename one." });
    }
    written.set(name, key);
  }
  return new Map([...written].map(([name, key]) => [key, name]));
}

/** The type of a keyed record's ids. */
export function declareIds({ name, idsExportedAs }: RecordType, keys: ReadonlyMap<string, string>): AliasDeclaration[] {
  return idsExportedAs ? [{ name: `Id$${name}`, exportedAs: idsExportedAs, type: unionOfTexts(keys.values()) }] : [];
}
