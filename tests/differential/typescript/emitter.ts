type Events = { hit: { damage: number; crit?: boolean }; heal: number; die: undefined; say: string };
class Emitter<E> {
  private handlers: { [K in keyof E]?: ((p: E[K]) => void)[] } = {};
  on<K extends keyof E>(k: K, h: (p: E[K]) => void): () => void {
    (this.handlers[k] ??= []).push(h);
    return () => {
      this.handlers[k] = this.handlers[k]!.filter((x) => x !== h);
    };
  }
  emit<K extends keyof E>(k: K, p: E[K]) {
    this.handlers[k]?.forEach((h) => h(p));
  }
}
const bus = new Emitter<Events>();
let hp = 10;
const off = bus.on("hit", ({ damage, crit }) => {
  hp -= crit ? damage * 2 : damage;
});
bus.on("heal", (n) => (hp += n));
bus.on("say", (t) => console.log(t.toUpperCase()));
bus.on("die", () => console.log("dead"));
bus.emit("hit", { damage: 1.5 });
bus.emit("hit", { damage: 2, crit: true });
off();
bus.emit("hit", { damage: 100 });
bus.emit("heal", 3);
bus.emit("say", "ow");
bus.emit("die", undefined);
console.log(hp);
