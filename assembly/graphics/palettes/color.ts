/** 0xRRGGBB as the console holds it: five bits each of red, green and blue, from the lowest up. */
export function toConsoleColor(color: u32): u32 {
  return ((color >> 19) & 0x1f) | ((color >> 6) & 0x3e0) | ((color << 7) & 0x7c00);
}

/** The console colour that is `weight` 32nds of the way between two others, rounded to nearest. */
export function mixConsoleColors(from: u32, to: u32, weight: u32): u32 {
  // With green moved to the upper half, each channel has room for its product.
  const mixed = (spread(from) * (32 - weight) + spread(to) * weight + 0x02004010) >> 5;
  return (mixed & 0x7c1f) | ((mixed >> 16) & 0x3e0);
}

function spread(color: u32): u32 {
  return (color | (color << 16)) & 0x03e07c1f;
}
