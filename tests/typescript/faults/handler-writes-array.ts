import { Ticker } from "cartwright";
const flags = new Uint8Array(4);
let ticks = 0;
new Ticker().start(100, () => {
  if (++ticks == 10) flags[0] = 1;
});
while (flags[0] == 0) {}
console.log("woke");
console.log(Uint16Array.wrap(new ArrayBuffer(8)).length);
