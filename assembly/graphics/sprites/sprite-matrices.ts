// The matrices of a picture's turned and scaled sprites. Sprites that have equal ones share them.

import { OAM, write16 } from "../../hardware/memory";
import { crash } from "../../hardware/runtime";

const MATRICES = 32;

const words = new StaticArray<u32>(MATRICES * 2);
let matricesInUse = 0;

/** The number of a matrix in the picture being drawn. */
export function placeMatrix(firstWord: u32, secondWord: u32): i32 {
  for (let index = matricesInUse - 1; index >= 0; index--) {
    if (unchecked(words[index * 2]) == firstWord && unchecked(words[index * 2 + 1]) == secondWord) return index;
  }
  if (matricesInUse == MATRICES) {
    crash("Out of sprite matrices: %d different turns and scales, and the limit is %d", MATRICES + 1, MATRICES, 0);
  }
  words[matricesInUse * 2] = firstWord;
  words[matricesInUse * 2 + 1] = secondWord;
  return matricesInUse++;
}

/** Call it in VBlank, after the entries: a matrix lies in the last halfwords of four of them. */
export function uploadMatrices(): void {
  for (let index = 0; index < matricesInUse * 2; index++) {
    const word = unchecked(words[index]);
    write16(OAM + index * 16 + 6, word);
    write16(OAM + index * 16 + 14, word >> 16);
  }
  matricesInUse = 0;
}
