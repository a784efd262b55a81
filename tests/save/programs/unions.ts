// Unions, tuples, records, optional fields and object literals.
import { Fixed, SaveFile } from "cartwright";

type Item = { kind: "potion"; heals: i32 } | { kind: "key"; door: string } | { kind: "gold"; heals: Fixed };
interface Quest {
  name: string;
  step?: i32;
}
class Progress {
  mode: "easy" | "hard" = "easy";
  answers: (i32 | string | boolean | null | undefined)[] = [];
  bag: Item[] = [];
  quests: Quest[] = [];
  counts: Record<string, i32> = {};
  place: [string, i32, Fixed] = ["home", 0, 0];
  route: i32[] | string[] = [1];
  best?: number;
  prize: [Quest, i32, Fixed] = [{ name: "" }, 0, 0];
  stock: Partial<Record<"potion" | "key", number>> = {};
  seen: Map<i32 | string, boolean> = new Map();
  order: Set<i32> | i32[] = [];
}
const progress = new Progress();
progress.mode = "hard";
progress.answers = [-5, 2000000000, "hi", false, null, undefined];
progress.bag = [
  { kind: "key", door: "red" },
  { kind: "potion", heals: 3 },
  { kind: "gold", heals: 0.5 },
];
progress.quests = [{ name: "cave" }, { name: "well", step: 2 }];
progress.counts["slime"] = 4;
progress.place = ["cave", 2, 1.5];
progress.route = ["north"];
progress.best = 0.1;
progress.prize = [progress.quests[1], 100000001, 0.5];
progress.stock[progress.quests.length > 0 ? "key" : "potion"] = 1.5;
progress.seen.set(1, true).set("1", false);
progress.order = new Set<i32>();
const file = new SaveFile<Progress>("test");
file.save(progress);
const p = file.load()!;
console.log(p.mode == "hard", p.answers.map((answer) => `${answer}`).join(), p.best, p.route.join());
// > true -5,2000000000,hi,false,null,undefined 0.1 north
console.log(p.bag.map((item) => (item.kind == "key" ? item.door : `${item.kind} ${item.heals}`)).join());
// > red,potion 3,gold 0.5
console.log(p.quests[0].step, p.quests[1].step, p.counts["slime"], p.place[0], p.place[1], p.place[2]);
// > undefined 2 4 cave 2 1.5
console.log(p.prize[0] == p.quests[1], p.prize[1], p.prize[2], p.stock, p.seen.get(1), p.seen.get("1"), p.order);
// > true 100000001 0.5 { key: 1.5 } true false Set(0) {}

interface LaterQuest {
  name: string | null;
  step: i32;
  reward?: string;
}
class Later {
  quests: LaterQuest[] = [];
  best: Fixed | string = "none";
  mode?: string;
}
progress.best = 2.5;
file.save(progress);
const later = new SaveFile<Later>("test").load()!;
// > The save has no value that fits the field "step"
console.log(later.quests[1].name, later.quests[1].step, later.quests[1].reward, later.best, later.mode);
// > well 2 undefined 2.5 hard
