// Reads packed assets as the console would, from the layouts in assembly/assets alone. It shares no code with the packers.
import type { RomSymbol } from "../../tools/rom/rom-symbol.ts";

/** 15-bit colours in reading order; -1 is transparent. */
export interface Picture {
  width: number;
  height: number;
  pixels: Int32Array;
}

const SPRITE_SIZES = [
  [8, 8, 16, 16, 32, 32, 64, 64],
  [16, 8, 32, 8, 32, 16, 64, 32],
  [8, 16, 8, 32, 16, 32, 32, 64],
];

export function link(symbols: readonly RomSymbol[]) {
  const addresses = new Map<string, number>();
  let end = 4;
  for (const { name, bytes } of symbols) {
    if (addresses.has(name)) throw new Error(`Two symbols are called ${name}`);
    addresses.set(name, end);
    end += (bytes.length + 3) & ~3;
  }
  const addressOf = (name: string) => {
    if (!addresses.has(name)) throw new Error(`No symbol is called ${name}`);
    return addresses.get(name)!;
  };
  const memory = Buffer.alloc(end);
  for (const { name, bytes, pointers } of symbols) {
    memory.set(bytes, addressOf(name));
    for (const { offset, target, addend = 0 } of pointers) {
      memory.writeUInt32LE(addressOf(target) + addend, addressOf(name) + offset);
    }
  }

  const word = (address: number) => memory.readInt32LE(address);
  const half = (address: number) => memory.readUInt16LE(address);
  const list = (address: number) => Array.from({ length: word(address) }, (_, index) => word(address + 4 + index * 4));
  const point = (address: number) => [word(address) / 256, word(address + 4) / 256];
  const blank = (width: number, height: number) => ({ width, height, pixels: new Int32Array(width * height).fill(-1) });

  function tilePixel(tile: number, x: number, y: number, palette: number, bank: number, colors = palette + 4) {
    const wide = memory[palette + 1] === 8;
    const value = wide ? memory[tile + y * 8 + x] : (memory[tile + y * 4 + (x >> 1)] >> ((x & 1) * 4)) & 15;
    if (value === 0) return -1;
    const entry = wide ? value - half(palette + 2) * 16 : bank * 16 + value;
    if (entry < 0 || entry >= memory[palette] * 16) throw new Error(`Entry ${entry} is outside its palette`);
    return half(colors + entry * 2);
  }

  function timeline(address: number, duration: number) {
    const steps: { duration: number; target: number }[] = [];
    for (let time = 0; time < duration; time = word(address), address += 8) {
      steps.push({ duration: word(address) - time, target: word(address + 4) });
    }
    return steps;
  }

  function layer(address: number) {
    const [tileset, cells, columns, rows] = [0, 4, 8, 12].map((offset) => word(address + offset));
    const [tiles, tileCount, palette] = [0, 4, 8].map((offset) => word(tileset + offset));
    const bitsPerPixel = memory[palette + 1];
    const animations = new Map(list(word(tileset + 12)).map((at) => [word(at), timeline(word(at + 8), word(at + 4))]));
    const cellAt = (index: number) => (tileCount > 1024 ? word(cells + index * 4) : half(cells + index * 2));
    const tileOf = (cell: number) => (cell & 1023) + (cell >>> 16) * 1024;
    const [repeatsX, repeatsY, foreground] = [32, 33, 34].map((offset) => memory[address + offset] === 1);

    function colorsAt(camera: number[]) {
      const zones = word(tileset + 16);
      if (zones === 0) return undefined;
      const [column, row] = camera.map((at, axis) => Math.min(at >> word(zones), word(zones + 4 + axis * 4) - 1));
      return word(zones + 12) + half(zones + 16 + (row * word(zones + 4) + column) * 2) * memory[palette] * 32;
    }

    function pixel(x: number, y: number, time: number, camera = [0, 0]) {
      if (repeatsX) x = ((x % (columns * 8)) + columns * 8) % (columns * 8);
      if (repeatsY) y = ((y % (rows * 8)) + rows * 8) % (rows * 8);
      if (x < 0 || y < 0 || x >= columns * 8 || y >= rows * 8) return -1;
      const cell = cellAt((y >> 3) * columns + (x >> 3));
      let tile = tiles + tileOf(cell) * bitsPerPixel * 8;
      const steps = animations.get(tileOf(cell));
      for (let step = 0; steps && time >= 0; time -= steps[step++ % steps.length].duration) {
        tile = steps[step % steps.length].target;
      }
      const [u, v] = [cell & 1024 ? 7 - (x & 7) : x & 7, cell & 2048 ? 7 - (y & 7) : y & 7];
      return tilePixel(tile, u, v, palette, (cell >> 12) & 15, colorsAt(camera));
    }
    return {
      columns,
      rows,
      tileCount,
      bitsPerPixel,
      repeatsX,
      repeatsY,
      foreground,
      pixel,
      x: memory.readInt16LE(address + 16),
      y: memory.readInt16LE(address + 18),
      parallaxX: word(address + 20) / 65536,
      parallaxY: word(address + 24) / 65536,
      peakTiles: word(address + 28),
      bankCount: memory[palette],
      firstBank: half(palette + 2),
      tileAt: (column: number, row: number) => tileOf(cellAt(row * columns + column)),
    };
  }

  function level(name: string) {
    const address = addressOf(name);
    const [width, height, , columns, rows] = [0, 4, 8, 12, 16].map((offset) => word(address + offset));
    const [tileWidth, tileHeight] = [half(address + 20), half(address + 22)];
    const layers = list(word(address + 8)).map(layer);
    const isSet = (offset: number, index: number) => (memory[word(address + offset) + (index >> 3)] >> (index & 7)) & 1;
    return {
      width,
      height,
      columns,
      rows,
      tileWidth,
      tileHeight,
      layers,
      backgroundColor: word(address + 36),
      /** A string for each row: `#` is solid, `G` a goal and `B` both. */
      grid: () =>
        Array.from({ length: rows }, (_, y) =>
          Array.from(
            { length: columns },
            (_, x) => ".#GB"[isSet(28, y * columns + x) + 2 * isSet(32, y * columns + x)],
          ).join(""),
        ),
      /** The generated fields, counted in the order that assets.ts declares them. */
      objectList: (index: number) => list(word(word(address + 44) + index * 4)).map(point),
      spawnPoint: (index: number) => point(word(address + 80 + index * 4)),
      /** The whole level, with the camera at its top-left corner. */
      picture(time = 0): Picture {
        const picture = blank(width, height);
        for (const shown of layers) {
          for (let index = 0; index < width * height; index++) {
            const [x, y] = [index % width, Math.floor(index / width)];
            // Where colours change with the camera, these are the ones of a screen that shows the pixel.
            const camera = [Math.max(x - 239, 0), Math.max(y - 159, 0)];
            const color = shown.pixel(x - shown.x, y - shown.y, time, camera);
            if (color >= 0) picture.pixels[index] = color;
          }
        }
        return picture;
      },
    };
  }

  function frame(address: number) {
    const palette = word(address + 8);
    const picture = blank(half(address + 16), half(address + 18));
    const parts = Array.from({ length: half(address + 14) }, (_, index) => address + 28 + index * 16).map((part) => {
      const attributes = word(part);
      const [width, height] = SPRITE_SIZES[(attributes >> 14) & 3].slice((attributes >>> 30) * 2);
      if (width !== memory[part + 8] || height !== memory[part + 9])
        throw new Error("A part's size is not its shape's");
      const tileBytes = attributes & 0x2000 ? 64 : 32;
      if (tileBytes !== memory[palette + 1] * 8) throw new Error("A part's depth is not its palette's");
      for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) {
          const tile = word(address + 4) + half(part + 10) * 32 + ((y >> 3) * (width / 8) + (x >> 3)) * tileBytes;
          const color = tilePixel(tile, x & 7, y & 7, palette, 0);
          const at = (memory.readInt16LE(part + 6) + y) * picture.width + memory.readInt16LE(part + 4) + x;
          if (color >= 0) picture.pixels[at] = color;
        }
      }
      return `${width}x${height}`;
    });
    return {
      picture,
      parts,
      palette,
      tileUnits: half(address + 12),
      origin: [20, 22].map((o) => memory.readInt16LE(address + o)),
      bankCount: memory[palette],
      bitsPerPixel: memory[palette + 1],
      firstBank: half(palette + 2),
    };
  }

  function sprite(name: string) {
    const address = addressOf(name);
    const frames = list(word(address + 12));
    const animationAt = (at: number) => ({
      loops: memory[at + 8] === 1,
      steps: timeline(word(at + 4), word(at)).map((step) => [frames.indexOf(step.target), step.duration]),
    });
    const animation = (index: number) => animationAt(word(address + 16 + index * 4));
    return { frames: frames.map(frame), whole: animationAt(address), animation };
  }

  return { memory, addressOf, level, sprite };
}
