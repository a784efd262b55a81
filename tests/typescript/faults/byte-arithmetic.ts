const bytes = new Uint8Array(2);
bytes[0] = 200;
bytes[1] = 2;
const word: i32 = bytes[0] | (bytes[1] << 8);
console.log(word);
const nearer = bytes[1] < bytes[0] + 56;
console.log(nearer);
const back: i32 = -bytes[1];
console.log(back);
function tile(i: i32) {
  if (i < 0) return 0;
  return bytes[i];
}
let total = tile(0);
total += 100;
console.log(total);
