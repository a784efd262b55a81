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

/**
 * How unlike two console colours look. The eye is keenest for green, and dullest for blue.
 * @inline
 */
export function colorDistance(first: u32, second: u32): i32 {
  const red = <i32>(first & 31) - <i32>(second & 31);
  const green = <i32>((first >> 5) & 31) - <i32>((second >> 5) & 31);
  const blue = <i32>((first >> 10) & 31) - <i32>((second >> 10) & 31);
  return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

/**
 * Of the console colours at `colors`, the index of the nearest from `first` up to but not including `end`.
 * @iwram
 */
export function nearestIndex(colors: usize, first: i32, end: i32, color: u32): i32 {
  let best = first;
  for (let index = first, least = i32.MAX_VALUE; index < end; index++) {
    const other = <u32>load<u16>(colors + index * 2);
    // Most are ruled out by their green alone.
    const green = <i32>((other >> 5) & 31) - <i32>((color >> 5) & 31);
    if (4 * green * green >= least) continue;
    const distance = colorDistance(color, other);
    if (distance >= least) continue;
    least = distance;
    best = index;
  }
  return best;
}
