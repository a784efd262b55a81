// What random TypeScript is made of. `«type»` is a hole for an expression, and `«name:type»` declares a variable.
// Numbers stay small, and no integers are divided, so that none of the documented exceptions comes into play.

export const TYPES = {
  num: "number",
  str: "string",
  bool: "boolean",
  maybe: "number | undefined",
  mixed: "string | number | boolean | null",
  effect: "Effect",
  point: "Point",
  actor: "Actor",
  pair: "[number, string]",
  list: "number[]",
  points: "Point[]",
  record: "Record<string, number>",
  map: "Map<string, number>",
  set: "Set<number>",
  fn: "(value: number) => number",
  gen: "Generator<number, number, number | undefined>",
};
export type Type = keyof typeof TYPES;

export const PRELUDE = `
type Effect = { kind: "heal"; amount: number } | { kind: "curse"; turns?: number; word: string } | { kind: "none" };
interface Point { x: number; readonly y: number; label?: string; size?(): number }
class Actor {
  #steps = 0;
  constructor(public x: number, readonly y: number = x + 1) {}
  step(by = 1): number { return (this.#steps = (this.#steps + by) % 97); }
  readonly later = (value: number) => (this.x + value) % 97;
}
class Boss extends Actor {
  label = "boss";
  override step(by = 2): number { return super.step(by) + 1; }
  size() { return this.y; }
}
class Fault extends Error { constructor(readonly code: number) { super("fault " + code); } }
let fuel = 400;
function risky(value: number): number { if (Math.floor(value) % 5 === 0) throw new Fault(value); return value; }
function same<T>(value: T) { return value; }
function unless<T>(test: boolean, value: T): T | undefined { return test ? undefined : value; }
function describe(error: unknown) { return error instanceof Fault ? error.message + error.code : String(error); }
function show(value: unknown) { console.log(JSON.stringify(value) ?? "nothing"); }
function* upTo(count: number): Generator<number, number, number | undefined> {
  let sum = 0;
  for (let at = 0; at < count % 4; at++) sum += (yield at) ?? 1;
  return sum;
}`;

const INDEX = "Math.floor(«num») & 3";

/** The first of each type's forms has no hole that leads back to that type, and so ends an expression. */
export const EXPRESSIONS: Record<Type, string[]> = {
  num: [
    "«digit»",
    "«digit».5",
    "((«num» + «num») % 97)",
    "((«num» * «num») % 97)",
    "((«num» - «num») % 97)",
    "(«num» * 0.5)",
    "Math.floor(«num» / 3)",
    "Math.max(«num», «num»)",
    "Math.min(9, ...«list»)",
    "(«num» & «num»)",
    "((«num» >>> 0) % 97)",
    "(«maybe» ?? «num»)",
    "(«maybe» || «num»)",
    "«str».length",
    "«point».x",
    "«point».y",
    "(«point».size?.() ?? 2)",
    "«actor».step()",
    "«actor».step(«num»)",
    "«pair»[0]",
    `(«list»[${INDEX}] ?? 1)`,
    "(«list».reduce((«sum:num», «item:num») => «sum» + «num», 0) % 97)",
    "«list».indexOf(«num»)",
    "(«record»[«str»] ?? 3)",
    "(«map».get(«str») ?? 4)",
    "«set».size",
    "«fn»(«num»)",
    "((«gen».next(«maybe»).value as number | undefined) ?? 0)",
    "risky(«num»)",
  ],
  str: [
    '("«letter»" as string)',
    "(«str» + «str»).slice(0, 6)",
    "`${«mixed»}`.slice(-5)",
    "`${«maybe»}`.slice(0, 5)",
    "«effect».kind",
    "«pair»[1]",
    '(«point».label ?? "plain")',
    "(same(«str») || «str»)",
    "(typeof «mixed»)",
    "«str».toUpperCase()",
    "Object.keys(«record»).join().slice(0, 7)",
  ],
  bool: [
    "(«digit» > 4)",
    "(«num» < «num»)",
    "(«str» <= «str»)",
    "(«mixed» === «mixed»)",
    "(«maybe» === undefined)",
    "!same(«mixed»)",
    "(«bool» && «bool»)",
    "(«bool» || !«bool»)",
    "(«point» instanceof Actor)",
    '("label" in «point»)',
    "(«str» in «record»)",
    "«list».some((«item:num») => «bool»)",
    "«set».has(«num»)",
  ],
  maybe: [
    "unless(«bool», «num»)",
    "«list».find((«item:num») => «bool»)",
    "«list».pop()",
    "«list».at(-1)",
    "«map».get(«str»)",
    "«points».find((«item:point») => «bool»)?.x",
  ],
  mixed: ["«num»", "«str»", "«bool»", "(«maybe» ?? null)"],
  effect: [
    '{ kind: "heal", amount: «num» }',
    '{ kind: "curse", word: «str» }',
    '{ word: «str», turns: «num», kind: "curse" }',
    '{ kind: "none" }',
    "{ ...«effect» }",
  ],
  point: [
    "{ x: «num», y: «num» }",
    "«actor»",
    "{ y: «num», label: «str», x: «num» }",
    "{ x: «num», get y() { return this.x + 1; }, size() { return this.x; } }",
    "{ ...{ x: «num», y: 1 }, y: «num» }",
  ],
  actor: ["new Actor(«num»)", "new Boss(«num», «maybe»)", "new («bool» ? Actor : Boss)(«num»)"],
  pair: ["[«num», «str»]"],
  list: [
    "[«num», «digit»]",
    "[...«list», «num»].slice(-5)",
    "«list».map((«item:num») => «num»)",
    "«list».filter((«item:num») => «bool»)",
    "«list».toSorted((first, second) => first - second)",
    "«points».map(({ x }) => x)",
    "Object.values(«record»)",
    "[...«set»]",
    "[...«gen»]",
  ],
  points: ["[«point», «point»]", "«points».toReversed()", "«list».map((«item:num») => «point»)"],
  record: [
    "{ «letter»: «num» }",
    "{ [«str»]: «num» }",
    "{ ...«record», «letter»: «num» }",
    "Object.fromEntries(«map»)",
  ],
  map: ["new Map([[«str», «num»]])", "new Map(Object.entries(«record»))", "«map».set(«str», «num»)"],
  set: ["new Set([«num»])", "new Set(«list»)"],
  fn: ["(«value:num») => «num»", "«actor».later", "(«value:num») => «function»"],
  gen: ["upTo(«num»)", "(function* (): Generator<number, number, number | undefined> «generator»)()"],
};

const FUELLED = "if (--fuel < 0) break;";

export const SIMPLE_STATEMENTS = [
  "show(«num»);",
  "show([«str», «mixed», «maybe»]);",
  "show([«effect», «pair», «record», «list»]);",
  "«point».x = «num»;",
  "«point».x++;",
  "«list».push(«num»);",
  "«list».splice(1, 1, «num»);",
  "«record»[«str»] = «num»;",
  "«record»[«str»] ??= «num»;",
  "delete «record»[«str»];",
  "«map».delete(«str»);",
  "«set».add(«num»);",
  "«gen».return(«num»);",
  "const [«first:num», «second:str»] = «pair»;",
  'const { x: «x:num», label: «label:str» = "none" } = «point»;',
  "const [«head:num» = 1, ...«tail:list»] = «list»;",
  "kept.push(«fn»);",
];

export const COMPOUND_STATEMENTS = [
  "if («bool») «block»",
  "if («bool») «block» else «block»",
  `for (let «at:num» = 0; «at» < 3; «at»++) { ${FUELLED} «loop» }`,
  `«label»: for (const «item:num» of «list») { ${FUELLED} «loop» }`,
  `for (const «item:num» of «gen») { ${FUELLED} «loop» }`,
  `for (const [«key:str», «item:num»] of «map») { ${FUELLED} «loop» }`,
  `for (const «key:str» in «record») { ${FUELLED} «loop» }`,
  "try «block» catch (error) { show(describe(error)); «block» }",
  "try «block» finally «block»",
  "try «block» catch { show(0); } finally «block»",
  `switch (${INDEX}) { case 0: «block» case 1: «block» break; default: «block» }`,
  '{ const «it» = «mixed»; if (typeof «it» === "number") { const «n:num» = «it»; «block» } else if («it») show(«it»); }',
  `{ const «it» = «effect»; switch («it».kind) {
      case "heal": { const «n:num» = «it».amount; «block» break; }«forget»
      case "curse": { const { turns: «turns:num» = 2, word: «word:str» } = «it»; «block» } } }`,
  "«list».forEach((«item:num») => «function»);",
];

export const GENERATOR_STATEMENTS = [
  "yield «num»;",
  "show(yield «num»);",
  "show(«num» + (((yield* «gen») as number | undefined) ?? 0));",
];

export const ASYNC_STATEMENTS = [
  "show(«num» + (await «task»));",
  "await «mixed»;",
  "const [«first:num», «second:str»] = await Promise.all([«task», «str»]);",
  "show(await Promise.race([«task», «task»]));",
  "void «task».then(«fn»).finally(() => show(«str»)).catch((error) => show(describe(error)));",
];
