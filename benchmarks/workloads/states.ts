// Each imp's state is a tagged union that is replaced at each change, where C has two fields.
import { measure, mix, next } from "./workload";
type State = { kind: "idle"; wait: i32 } | { kind: "walk"; to: i32 } | { kind: "hit"; left: i32 };
class Imp {
  x = next() & 127;
  state: State = { kind: "idle", wait: next() & 7 };
  onHit: () => void = () => {};
}
const imps: Imp[] = [];
let hits = 0;
function step(imp: Imp): void {
  const { state } = imp;
  switch (state.kind) {
    case "idle":
      if (--state.wait < 0) imp.state = { kind: "walk", to: next() & 31 };
      break;
    case "walk":
      if (imp.x === state.to) {
        imp.state = { kind: "hit", left: 3 };
        imp.onHit();
      } else imp.x += imp.x < state.to ? 1 : -1;
      break;
    case "hit":
      if (--state.left === 0) imp.state = { kind: "idle", wait: 5 };
  }
}
measure(
  () => {
    for (let i = 0; i < 48; i++) {
      const imp = new Imp();
      imp.onHit = () => {
        hits += i;
      };
      imps.push(imp);
    }
  },
  () => {
    for (let f = 0; f < 200; f++) imps.forEach(step);
  },
  () => imps.reduce<u32>((s, imp) => mix(s, imp.x), hits),
);
