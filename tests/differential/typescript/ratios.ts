// Fractions of whole numbers that are rounded or compared at once, which the compiler works out in integers.
const FORMULAS: ((x: number, y: number) => number | boolean)[] = [
  (x) => Math.floor(x * 1.5),
  (x) => Math.floor(x * 0.7),
  (x) => Math.ceil(x * 1.1),
  (x) => Math.round(x * 0.35),
  (x) => Math.trunc(x * -0.9),
  (x, y) => Math.ceil(x / y),
  (x, y) => Math.round(x / y),
  (x, y) => Math.floor((x / y) * 100),
  (x, y) => Math.round(y - (x * 3) / 2),
  (x, y) => Math.floor(y + (x - y) * 0.1),
  (x, y) => (x * 0.1 + y * 0.2) | 0,
  (x, y) => Math.floor(Math.sqrt(x * y)),
  (x) => (x * 16807) % 2147483647,
  (x, y) => (x * 1103515245 + y) % 1000000007,
  (x, y) => x + y / 2 < 7,
  (x, y) => x / y >= 0.5,
  (x, y) => x * 0.1 === y / 10,
  (x, y) => x * 0.7 <= y,
  (x, y) => Math.sqrt(x) <= y / 2,
  (x, y) => Math.hypot(x, y) > 13.5,
];
const XS: number[] = [0, 1, -1, 3, 5, -5, 9, 10, 12, 29, 50, 57, 90, -90, 100, 46341, 2147483647, -2147483648];
const YS: number[] = [0, 1, 2, 3, -4, 5, 6, 7, 10, 63, 100];

for (const formula of FORMULAS) {
  let digest = 0;
  for (const x of XS) {
    for (const y of YS) {
      const result = formula(x, y);
      for (const character of Object.is(result, -0) ? "-0" : `${result}`)
        digest = (Math.imul(digest, 31) + character.charCodeAt(0)) | 0;
    }
  }
  console.log(digest);
}

export {};
