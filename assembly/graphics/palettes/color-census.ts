import { ColorsUsed, Palette } from "../../assets/palette";

/** Counts the different colours of some art. */
export class ColorCensus {
  count: i32 = 0;
  private readonly seen: StaticArray<u32> = new StaticArray<u32>(0x8000 / 32);

  add(palette: Palette, used: ColorsUsed): void {
    const seen = this.seen;
    for (let bank = 0; bank < <i32>palette.bankCount; bank++) {
      for (let at = palette.colors + bank * 32, rest = used.inBank(bank); rest != 0; at += 2, rest >>= 1) {
        if ((rest & 1) == 0) continue;
        const color = (<i32>load<u16>(at)) & 0x7fff;
        const others = unchecked(seen[color >> 5]);
        if ((others >> color) & 1) continue;
        unchecked((seen[color >> 5] = others | (1 << color)));
        this.count++;
      }
    }
  }
}
