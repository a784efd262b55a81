// Loops on `number`s that are mostly small integers, and now and then leave 32 bits, or become -0, infinite or NaN.
import { Choices } from "../choices.ts";

const PRELUDE = `class Cell { constructor(public a: number, public b: number, public at: i32) {} }
const SMALL: number[] = [0, 1, -1, 2, 5, -7, 12, 40];
const LARGE: number[] = [46341, -46341, 2147483647, -2147483648, 1073741824, 0, -3, 65536];
const cells = SMALL.map((a, index) => new Cell(a, SMALL[7 - index], index));
const slots: number[] = new Array<number>(8).fill(3);
let total: number = 0;
`;
const CUTS = ["| 0", ">>> 0", ">>> 9", "& 0x7fffffff", "% 4294967296", "% 2147483648", "% 1000003", "% y"];
const VARIABLES = ["x", "y", "u", "v"];

export function generateNumberLoops(seed: number) {
  const choices = new Choices(seed);
  const { between } = choices;
  const pick = (options: string[]) => choices.pick(options);
  // Where nothing that is stored can be -0, only the lower words are used until one overflows.
  const storesNarrowly = seed % 2 === 1;
  const stored = (): string =>
    storesNarrowly ? `${value(2)} ${pick(["+ 1", "- 2"])}` : `${value(2)}${pick(["", " % 1000"])}`;
  const factor = () => pick(["0.5", "1.5", "0.9", "0.7", "0.1", "1.1", "-0.25", "0.35"]);
  const root = (): string => pick([`Math.sqrt(${value(0)})`, `Math.sqrt(x * x + ${value(0)})`]);
  const fraction = (whole: () => string): string =>
    choices.oneOf(
      [3, () => `${whole()} * ${factor()}`],
      [2, () => `${whole()} / ${pick(["2", "3", "10", "y", "0.3"])}`],
      [2, () => `(${whole()} / ${pick(["y", "100", "u"])}) * ${pick(["100", "40", "x", factor()])}`],
      [2, () => `${fraction(whole)} ${pick(["+", "-"])} ${pick([whole(), factor(), `${whole()} / 3`])}`],
      [1, () => `${whole()} - ${fraction(whole)}`],
    );
  const wide = (whole: () => string): string =>
    `(${whole()} * ${pick(["31", "1664525", "1103515245", "-69069", "x"])} ${pick(["+", "-"])} ${pick([whole(), "1013904223"])})`;
  const value = (depth: number): string => {
    const inner = () => value(depth - 1);
    if (depth === 0)
      return pick([
        ...VARIABLES,
        ...VARIABLES,
        "cell.a",
        "cell.b",
        "slots[cell.at]",
        "total",
        `(${between(0, 9)} as number)`,
      ]);
    return choices.oneOf(
      [6, () => `(${inner()} ${pick(["+", "-"])} ${inner()})`],
      [2, () => `(${inner()} * ${inner()})`],
      [2, () => `Math.${pick(["abs", "sign", "round"])}(${inner()})`],
      [2, () => `Math.${pick(["min", "max"])}(${inner()}, ${inner()})`],
      [1, () => `(-${inner()})`],
      [1, () => `(${inner()} % ${between(1, 9)})`],
      [1, () => `Math.floor(${inner()} / ${between(1, 9)})`],
      [1, () => `(${inner()} * ${between(1, 9)})`],
      [1, () => `(((${inner()} / ${pick(["x", "3", "8"])}) | 0) as number)`],
      [1, () => `Math.floor(${inner()} / y)`],
      [3, () => `Math.${pick(["floor", "ceil", "round", "trunc"])}(${fraction(inner)})`],
      [1, () => `Math.floor(${root()})`],
      [1, () => seed % 4 === 2 && `(SMALL[cell.at] ${pick(["/ 2", "* 0.5"])})`],
      [2, () => `((${wide(inner)} ${pick(CUTS)}) as number)`],
      [1, () => `SMALL[${inner()} & 7]`],
      [1, () => `(${test(depth - 1)} ? ${inner()} : ${inner()})`],
      [3, () => value(0)],
    );
  };
  const side = (depth: number): string =>
    choices.oneOf([6, () => value(depth)], [3, () => fraction(() => value(0))], [1, root]);
  const test = (depth: number): string =>
    choices.chance(15)
      ? `Boolean(${value(depth)})`
      : `${side(depth)} ${pick(["<", "<=", ">", ">=", "===", "!=="])} ${side(depth)}`;
  const block = (depth: number, stores: boolean): string =>
    choices.some(1, 3, () => statement(depth, stores)).join("\n");
  const statement = (depth: number, stores: boolean): string =>
    choices.oneOf(
      [6, () => `${pick(VARIABLES)} ${pick(["=", "+=", "-="])} ${value(2)};`],
      [5, () => stores && `${pick(["cell.a", "cell.b", "slots[cell.at]", "total"])} = ${stored()};`],
      [2, () => `if (${test(1)}) ${pick(["break", "continue", "continue outer", `return ${value(1)}`])};`],
      [
        2,
        () => depth > 0 && `if (${test(1)}) {\n${block(depth - 1, stores)}\n} else {\n${block(depth - 1, stores)}\n}`,
      ],
      [1, () => depth > 0 && `for (let turn: number = 0; turn < 3; turn++) {\n${block(depth - 1, stores)}\n}`],
    );
  const functions = choices.some(8, 8, (index) => {
    const start = pick(["0", "1", "x", "y", ...(seed % 4 === 0 ? ["Infinity"] : [])]);
    return `function loop${index}(x: number, y: number): number {
let u: number = ${start}, v: number = y;
outer: for (const cell of cells) {
${block(2, choices.chance(60))}
}
return x * 3 + y + u - v;
}
for (const values of [SMALL, LARGE]) console.log(values.map((x, at) => shown(loop${index}(x, SMALL[(at * 3) & 7]))).join());`;
  });
  // Where the program cannot tell -0 from 0, the compiler need not either.
  const text = seed % 3 === 0 ? "String(value)" : '(Object.is(value, -0) ? "-0" : String(value))';
  const fractions =
    seed % 5 === 0 ? "const FRACTIONS: number[] = [0.5, -2.25];\nslots[3] = FRACTIONS[slots[0] & 1];\n" : "";
  return `${PRELUDE}${fractions}const shown = (value: number): string => ${text};\n${functions.join("\n")}\nfor (const { a, b, at } of cells) console.log(shown(total), shown(a), shown(b), shown(slots[at]));\n`;
}
