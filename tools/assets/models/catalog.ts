import type { GetTextTranslation } from "gettext-parser";

/** An entry of a PO file. Its line is that of its first keyword. */
export interface CatalogEntry extends GetTextTranslation {
  line: number;
}

/** A PO file: what one language makes of the game's texts. */
export interface Catalog {
  /** Such as `fr` or `pt-BR`. */
  language: string;
  headers: Record<string, string>;
  /** The entry that holds the headers. */
  heading?: CatalogEntry;
  entries: CatalogEntry[];
}
