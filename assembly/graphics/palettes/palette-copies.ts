import { Palette } from "../../assets/palette";
import { pictureNumber } from "../picture-count";
import { OwnPalette } from "./own-palette";

/** Stands in for an asset's palette, with other colours. */
export class PaletteCopy extends OwnPalette {
  /** Where the colours that it is made from lie, and the revision of the changes made to them. */
  sourceColors: usize = 0;
  revision: i32 = 0;
  /** The last picture that had it. */
  picture: i32 = 0;
  /** Whether the `find` that gave it needs it filled in. */
  isStale: boolean = false;

  constructor(readonly source: Palette) {
    super(source.bankCount, source.bitsPerPixel, source.firstBank);
  }
}

/** Keeps copies from picture to picture, so that each keeps its place in palette memory. */
export class PaletteCopies {
  private readonly copies: PaletteCopy[] = [];

  /** The copy that has these colours, or else one that nothing in this picture is drawn with. */
  find(source: Palette, sourceColors: usize, revision: i32): PaletteCopy {
    const copies = this.copies;
    let spare: PaletteCopy | null = null;
    for (let index = copies.length - 1; index >= 0; index--) {
      const copy = unchecked(copies[index]);
      if (copy.source !== source) continue;
      if (copy.revision == revision && copy.sourceColors == sourceColors) {
        copy.picture = pictureNumber;
        copy.isStale = false;
        return copy;
      }
      if (copy.picture != pictureNumber) spare = copy;
    }
    if (spare === null) spare = this.add(source);
    spare.sourceColors = sourceColors;
    spare.revision = revision;
    spare.picture = pictureNumber;
    spare.isStale = true;
    return spare;
  }

  /** @rom */
  private add(source: Palette): PaletteCopy {
    const copy = new PaletteCopy(source);
    this.copies.push(copy);
    return copy;
  }
}
