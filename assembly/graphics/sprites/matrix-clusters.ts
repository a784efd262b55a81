// Chooses 32 matrices to stand for more. They are sorted into a grid, as fine as leaves at most 32 cells in use, so the
// time grows only as their number does.

import { HARDWARE_SPRITES } from "../../assets/video-memory";

export const MATRICES = 32;

const TABLE_BITS = 8;
const TABLE_SIZE = 1 << TABLE_BITS;
/** Cells in a unit of scale, times 256, in the first grid tried. A circle of turns at full size crosses 8 for each. */
const FINEST = 2048;
/** After this many have looked among all 32 for the nearest, the rest take their cell's, which is nearly as good. */
const MOST_SEARCHES = 12;

/** One of the picture's different matrices. */
@unmanaged
class Wanted {
  first!: u32;
  second!: u32;
  /** Its inverse, which says where the art's pixels go, so that a small difference here looks small. */
  a!: i16;
  b!: i16;
  c!: i16;
  d!: i16;
  cell!: u32;
  matrix!: i32;
}

export class MatrixClusters {
  /** How many different matrices have been added. */
  length: i32 = 0;
  private readonly records: StaticArray<u32> = new StaticArray<u32>((HARDWARE_SPRITES * <i32>offsetof<Wanted>()) / 4);
  /** An open hash table of indexes plus 1. */
  private readonly table: StaticArray<u8> = new StaticArray<u8>(TABLE_SIZE);
  /** The index of each that the console gets. */
  private readonly chosen: StaticArray<u8> = new StaticArray<u8>(MATRICES);
  private chosenCount: i32 = 0;

  @inline private at(index: i32): Wanted {
    return changetype<Wanted>(changetype<usize>(this.records) + index * <i32>offsetof<Wanted>());
  }

  clear(): void {
    this.length = 0;
    this.table.fill(0);
  }

  /** Returns the matrix's index among the different ones. */
  add(first: u32, second: u32): i32 {
    let slot = hashOf(first + second * 31);
    for (; unchecked(this.table[slot]) != 0; slot = (slot + 1) & (TABLE_SIZE - 1)) {
      const index = <i32>unchecked(this.table[slot]) - 1;
      if (this.at(index).first == first && this.at(index).second == second) return index;
    }
    const wanted = this.at(this.length);
    const a = <i32>(<i16>first);
    const b = (<i32>first) >> 16;
    const c = <i32>(<i16>second);
    const d = (<i32>second) >> 16;
    const determinant = a * d - b * c;
    const factor = abs(determinant) < 256 ? 0 : (1 << 26) / determinant;
    wanted.first = first;
    wanted.second = second;
    wanted.a = <i16>((d * factor) >> 10);
    wanted.b = <i16>((-b * factor) >> 10);
    wanted.c = <i16>((-c * factor) >> 10);
    wanted.d = <i16>((a * factor) >> 10);
    unchecked((this.table[slot] = <u8>++this.length));
    return this.length - 1;
  }

  /** Writes the chosen matrices to `words`, and returns how many there are. */
  choose(words: StaticArray<u32>): i32 {
    for (let fineness = FINEST; !this.fillGrid(fineness);) fineness = (fineness * 11) >> 4;
    for (let index = 0, searches = 0; index < this.length; index++) {
      const wanted = this.at(index);
      if (<i32>unchecked(this.chosen[wanted.matrix]) == index) continue;
      if (this.chosenCount < MATRICES) wanted.matrix = this.take(index);
      else if (searches++ < MOST_SEARCHES) wanted.matrix = this.nearestTo(wanted);
    }
    for (let matrix = 0; matrix < this.chosenCount; matrix++) {
      words[matrix * 2] = this.at(this.chosen[matrix]).first;
      words[matrix * 2 + 1] = this.at(this.chosen[matrix]).second;
    }
    return this.chosenCount;
  }

  matrixFor(index: i32): i32 {
    return this.at(index).matrix;
  }

  private take(index: i32): i32 {
    unchecked((this.chosen[this.chosenCount] = <u8>index));
    return this.chosenCount++;
  }

  /** Chooses the first matrix in each cell, and returns whether that leaves none out. */
  private fillGrid(fineness: i32): boolean {
    const table = this.table;
    table.fill(0);
    this.chosenCount = 0;
    for (let index = 0; index < this.length; index++) {
      const wanted = this.at(index);
      const upper = stepOf(wanted.a, fineness) | (stepOf(wanted.b, fineness) << 8);
      const cell = upper | (stepOf(wanted.c, fineness) << 16) | (stepOf(wanted.d, fineness) << 24);
      wanted.cell = cell;
      let slot = hashOf(cell);
      while (unchecked(table[slot] != 0 && this.at(table[slot] - 1).cell != cell)) slot = (slot + 1) & (TABLE_SIZE - 1);
      if (unchecked(table[slot]) != 0) {
        wanted.matrix = this.at(unchecked(table[slot]) - 1).matrix;
      } else {
        if (this.chosenCount == MATRICES) return false;
        wanted.matrix = this.take(index);
        unchecked((table[slot] = <u8>(index + 1)));
      }
    }
    return true;
  }

  private nearestTo(wanted: Wanted): i32 {
    let best = 0;
    let least = i32.MAX_VALUE;
    for (let matrix = 0; matrix < MATRICES; matrix++) {
      const other = this.at(unchecked(this.chosen[matrix]));
      let distance = squared(<i32>other.a - wanted.a) + squared(<i32>other.b - wanted.b);
      if (distance >= least) continue;
      distance += squared(<i32>other.c - wanted.c) + squared(<i32>other.d - wanted.d);
      if (distance >= least) continue;
      least = distance;
      best = matrix;
    }
    return best;
  }
}

function squared(value: i32): i32 {
  return value * value;
}

function stepOf(value: i32, fineness: i32): u32 {
  return ((value * fineness + 0x8000) >> 16) & 255;
}

function hashOf(key: u32): i32 {
  return (key * 0x9e3779b1) >>> (32 - TABLE_BITS);
}
