let x = 5;
const half = (3 - x) >> 1;
console.log(half);
console.log("dx " + ((3 - x) >> 1));
console.log((3 - x) >> 1 < 0);
console.log((0 - x) | 0);
