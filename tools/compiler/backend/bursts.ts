// A load takes three cycles, and each further word of an `ldm` one. GCC makes an `ldm` only if its registers happen to
// be in order, so where ARM code reads several fields of one object, this reads them all at the first.
import type { Access, Routine, Statement, StatementOf } from "../ir/ir.ts";
import { childLists, crashes, leaves } from "../ir/statements.ts";
import type { AccessWriter } from "./c-accesses.ts";
import { type Numbered, ValueNumbers } from "./value-numbers.ts";

/** Those that calls do not keep come first, since a loop's own variables need the others. */
const REGISTERS = [0, 1, 2, 3, 12, 14, 4, 5, 6];
const MOST_WORDS = 6;
const LEAST_SAVING = 2;
/** In statements: how far ahead a field is read, and how long its register is likely to be in use after that. */
const FURTHEST = 40;
const LINGERING = 3;

interface Word {
  offset: number;
  access: Access;
  loads: Statement[];
  lastTime: number;
}

/** The loads from one object that are sure to follow the first. */
interface Group {
  first: Statement;
  base: Numbered;
  time: number;
  words: Word[];
}

function isFieldWord(statement: Statement): statement is StatementOf<"load"> {
  if (statement.kind !== "load") return false;
  const { type, bytes, family, alignment, volatile } = statement.access;
  const isNear = statement.offset >= 0 && statement.offset < 256;
  return type === "i32" && bytes === 4 && !!family && alignment === "natural" && !volatile && isNear;
}

class Survey {
  readonly groups: Group[] = [];

  private readonly numbers = new ValueNumbers();

  /**
   * `earlier` groups have begun on every way to here, and `open` ones on none that avoids it. `held` is what GCC
   * has in a register already.
   */
  list(body: readonly Statement[], earlier: Group[], open: Group[], held: Set<Numbered>): void {
    const { numbers } = this;
    for (const statement of body) {
      const lists = childLists(statement);
      if (lists.length === 0) {
        if (isFieldWord(statement)) this.load(statement, earlier, open, held);
        numbers.step(statement);
        if (statement.kind === "store") held.add(numbers.inMemory(statement));
      } else if (statement.kind === "loop") {
        numbers.depth++;
        numbers.forget(statement.body, true);
        this.list(statement.body, [...earlier], [], new Set());
        numbers.depth--;
        numbers.forget(statement.body, false);
        open = [];
      } else {
        for (const inner of lists.filter((each) => !crashes(each) || each.some(leaves))) {
          this.list(inner, [...earlier], statement.kind === "block" ? [...open] : [], new Set(held));
          numbers.forget(inner, false);
        }
        if (leaves(statement)) open = [];
      }
    }
  }

  private load(load: StatementOf<"load">, earlier: Group[], open: Group[], held: Set<Numbered>): void {
    const { numbers } = this;
    const { offset, access } = load;
    const [base, value, { time }] = [numbers.of(load.operands[0]), numbers.inMemory(load), numbers];
    const serves = (group: Group): boolean => group.base === base && numbers.isUnchangedSince(group.time + 1, access);
    const isSame = (word: Word): boolean => word.offset === offset && word.access.family === access.family;
    const known = earlier.filter(serves).flatMap(({ words }) => words.filter(isSame))[0] as Word | undefined;
    if (known) {
      known.loads.push(load);
      known.lastTime = time;
    }
    // GCC takes what does not change out of the loop.
    if (known || held.has(value) || base.depth < numbers.depth) return;
    held.add(value);
    let group = open.find((each) => serves(each) && time - each.time <= FURTHEST);
    if (!group) {
      group = { first: load, base, time, words: [] };
      for (const list of [this.groups, earlier, open]) list.push(group);
    }
    if (!group.words.some((word) => word.offset === offset))
      group.words.push({ offset, access, loads: [load], lastTime: time });
  }
}

function spanOf(words: readonly Word[]): number {
  return (words.at(-1)!.offset - words[0].offset) / 4 + 1;
}

/** In cycles. An `ldm` that starts past the second word needs an addition first. */
function savingOf(words: readonly Word[]): number {
  return 3 * words.length - (2 + spanOf(words) + Number(words[0].offset > 4));
}

function bestRun(words: readonly Word[]): Word[] | undefined {
  const sorted = words.toSorted((a, b) => a.offset - b.offset);
  return sorted
    .flatMap((_, start) =>
      sorted.slice(start, start + MOST_WORDS).map((__, more) => sorted.slice(start, start + more + 1)),
    )
    .filter((run) => spanOf(run) <= MOST_WORDS && savingOf(run) >= LEAST_SAVING)
    .sort((a, b) => savingOf(b) - savingOf(a))[0];
}

/** The C for a routine's bursts, in terms of `$0`, a load's address. */
export class Bursts {
  /** What goes before a load. */
  readonly ahead = new Map<Statement, string>();
  /** The variable that has a load's value. */
  readonly variables = new Map<Statement, string>();

  private readonly freeFrom = new Map<number, number>();

  constructor(
    { body }: Pick<Routine, "body">,
    private readonly accesses: AccessWriter,
  ) {
    const survey = new Survey();
    survey.list(body, [], [], new Set());
    for (const group of survey.groups) {
      const words = bestRun(group.words);
      if (words) this.add(group, words);
    }
  }

  private add({ first, time }: Group, words: readonly Word[]): void {
    const free = REGISTERS.filter((register) => (this.freeFrom.get(register) ?? 0) <= time);
    if (free.length < spanOf(words)) return;
    const registers = free.slice(0, spanOf(words)).sort((a, b) => a - b);
    const start = words[0].offset;
    const name = (register: number): string => `burst${this.ahead.size}_r${register}`;
    const copies = words.map(({ offset, loads, lastTime }) => {
      const register = registers[(offset - start) / 4];
      this.freeFrom.set(register, lastTime + LINGERING);
      for (const load of loads) this.variables.set(load, `${name(register)}_value`);
      return `${name(register)}_value = ${name(register)}`;
    });
    const list = `{${registers.map((register) => `r${register}`).join()}}`;
    const code =
      start > 4 ? `add %0, %[base], #${start}; ldmia %0, ${list}` : `${start ? "ldmib" : "ldmia"} %[base], ${list}`;
    const variables = registers.map((register) => `${name(register)} __asm__("r${register}")`);
    const outputs = registers.map((register) => `"=r"(${name(register)})`);
    const inputs = words.map(({ access, offset }) => `"m"(${this.accesses.lvalue(access, offset)})`);
    this.ahead.set(
      first,
      `register u32 ${variables.join()}; ` +
        `__asm__("${code}" : ${outputs.join()} : [base] "r"($0), ${inputs.join()}); u32 ${copies.join()}`,
    );
  }
}
