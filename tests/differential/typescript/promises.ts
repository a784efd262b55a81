const log: string[] = [];
const tick = () => new Promise<void>((r) => r());
class Timeout extends Error {
  constructor(public ms: number) {
    super(`timeout ${ms}`);
    this.name = "Timeout";
  }
}
async function job(name: string, n: number, fail = false): Promise<string> {
  try {
    for (let i = 0; i < n; i++) {
      await tick();
      log.push(name + i);
    }
    if (fail) throw new Timeout(n);
    return name;
  } finally {
    log.push(name + "!");
  }
}
async function* count(n: number) {
  try {
    for (let i = 0; i < n; i++) yield await Promise.resolve(i * 2);
  } finally {
    log.push("closed");
  }
}
async function main() {
  const [a, b] = await Promise.all([job("a", 2), Promise.resolve(7)]);
  console.log(a.toUpperCase(), b + 1);
  try {
    await Promise.all([job("x", 3), job("y", 1, true)]);
  } catch (e) {
    if (e instanceof Timeout) console.log(e.ms, e.message, `${e}`);
  }
  console.log(await Promise.race([job("s", 3), job("f", 1)]));
  const all = await Promise.allSettled([job("p", 1), job("q", 0, true)]);
  for (const r of all) console.log(r.status === "fulfilled" ? r.value : (r.reason as Error).name);
  for await (const v of count(5)) {
    if (v > 3) break;
    console.log(v);
  }
  console.log(
    await job("t", 1, true)
      .then(() => "no")
      .catch((e: Error) => e.message)
      .finally(() => log.push("fin")),
  );
  let release!: (v: number) => void;
  const gate = new Promise<number>((r) => {
    release = r;
  });
  gate.then((v) => console.log("gate", v));
  release(4);
  await gate;
  console.log(log.join(" "));
}
main().then(() => console.log("end"));
console.log("sync");
