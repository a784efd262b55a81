// Unions, narrowed by a tag, typeof, in, or a test for null or undefined.
type Effect = { kind: "heal"; amount: i32 } | { kind: "poison"; turns: i32; strong: boolean } | { kind: "flee" };

function describe(effect: Effect): string {
  switch (effect.kind) {
    case "heal":
      return `+${effect.amount}`;
    case "poison":
      return `${effect.strong ? "bad " : ""}poison for ${effect.turns}`;
    case "flee":
      return "gone";
  }
}
const effects: Effect[] = [{ kind: "heal", amount: 4 }, { kind: "poison", turns: 2, strong: true }, { kind: "flee" }];
console.log(effects.map(describe).join(", "));

function label(value: string | i32 | null): string {
  if (value === null) return "-";
  return typeof value === "string" ? value.toUpperCase() : `#${value + 1}`;
}
console.log(label("key"), label(6), label(null));

function slotOf(names: string[], name: string): i32 | undefined {
  const index = names.indexOf(name);
  return index < 0 ? undefined : index;
}
console.log(slotOf(["a", "b"], "a") ?? -5, slotOf(["a"], "z") ?? -5, slotOf([], "z") === undefined);

class Archer {
  target: { health: i32 } | null = null;
  shoot() {
    if (this.target) this.target.health -= 2;
    return this.target?.health;
  }
}
const archer = new Archer();
console.log(archer.shoot());
archer.target = { health: 9 };
console.log(archer.shoot());

const things: ({ lid: boolean } | { wheels: i32 })[] = [{ lid: true }, { wheels: 4 }];
for (const thing of things) console.log("wheels" in thing ? thing.wheels : thing.lid);
