// The matrices of a picture's turned and scaled sprites. Sprites that have equal ones share them.

import { OAM, write16 } from "../../hardware/memory";
import { Overflow, blameOverflow, reportOverflow } from "../overflow";
import { MATRIX_SHIFT, TRANSFORMED } from "./attributes";
import { MATRICES, MatrixClusters } from "./matrix-clusters";
import { ENTRY_BYTES, TABLE_BYTES, spriteTable } from "./sprite-table";

const MOST_EXTRA_WORDS = 2 * 1024;

/** Two for each matrix. */
const words = new StaticArray<u32>(MATRICES * 2);

export class Matrices {
  private count: i32 = 0;
  /** The words of those that the picture has after the first 32. */
  private extra: u32[] | null = null;
  private extraWords: i32 = 0;
  private clusters: MatrixClusters | null = null;

  /** The number of a matrix in the picture being drawn. One from 32 up goes in the entry's look until the commit. */
  place(firstWord: u32, secondWord: u32): i32 {
    const count = this.count;
    for (let index = count - 1; index >= 0; index--) {
      if (unchecked(words[index * 2]) == firstWord && unchecked(words[index * 2 + 1]) == secondWord) return index;
    }
    if (count == MATRICES) return this.placeExtra(firstWord, secondWord);
    unchecked((words[count * 2] = firstWord));
    unchecked((words[count * 2 + 1] = secondWord));
    return this.count++;
  }

  /** @rom */
  private placeExtra(firstWord: u32, secondWord: u32): i32 {
    if (this.extra === null) this.extra = [];
    if (this.extraWords == 0) blameOverflow(Overflow.Matrices);
    if (this.extraWords == MOST_EXTRA_WORDS) return 0;
    const extra = changetype<u32[]>(this.extra);
    extra[this.extraWords++] = firstWord;
    extra[this.extraWords++] = secondWord;
    return MATRICES + this.extraWords / 2 - 1;
  }

  /** Call it when the table has the entries that will be shown. */
  finish(): void {
    if (this.extraWords != 0) this.shareOut();
  }

  /** @rom */
  private shareOut(): void {
    if (this.clusters === null) this.clusters = new MatrixClusters();
    const clusters = changetype<MatrixClusters>(this.clusters);
    const extra = changetype<u32[]>(this.extra);
    clusters.clear();
    for (let at = spriteTable.first; at < TABLE_BYTES; at += ENTRY_BYTES) {
      const attributes = spriteTable.entryAt(at).attributes;
      if ((attributes & TRANSFORMED) == 0) continue;
      const look = spriteTable.lookAt(at);
      const own = 2 * ((<i32>(attributes >> MATRIX_SHIFT)) & (MATRICES - 1));
      const other = 2 * (<i32>look.matrix - MATRICES);
      const first = unchecked(other < 0 ? words[own] : extra[other]);
      look.matrix = <u16>clusters.add(first, unchecked(other < 0 ? words[own + 1] : extra[other + 1]));
    }
    this.count = clusters.choose(words);
    for (let at = spriteTable.first; at < TABLE_BYTES; at += ENTRY_BYTES) {
      const entry = spriteTable.entryAt(at);
      if ((entry.attributes & TRANSFORMED) == 0) continue;
      const matrix = clusters.matrixFor(spriteTable.lookAt(at).matrix);
      entry.attributes = (entry.attributes & ~((MATRICES - 1) << MATRIX_SHIFT)) | (matrix << MATRIX_SHIFT);
    }
    this.extraWords = 0;
    if (clusters.length <= MATRICES) return;
    const message =
      "Too many turns and scales: the picture has %d and the limit is %d, so some sprites share the nearest";
    reportOverflow(Overflow.Matrices, message, clusters.length, MATRICES);
  }

  /** Call it in VBlank, after the entries: a matrix lies in the last halfwords of four of them. */
  upload(): void {
    for (let index = 0, end = this.count * 2; index < end; index++) {
      const word = unchecked(words[index]);
      write16(OAM + index * 16 + 6, word);
      write16(OAM + index * 16 + 14, word >> 16);
    }
    this.count = 0;
  }
}

export const matrices = new Matrices();
