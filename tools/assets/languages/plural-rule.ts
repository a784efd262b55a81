// The header "Plural-Forms" holds an expression of C that picks a form for the count `n`.
import { fail, type Location } from "../../diagnostics/diagnostic.ts";

export interface PluralRule {
  formCount: number;
  formOf(count: number): number;
  /** The same in TypeScript, for a whole `n` that is not negative. */
  code: string;
}

/** C has no booleans, so a term is written both as a number and as a test. */
interface Term {
  of(n: number): number;
  asNumber: string;
  asTest: string;
}

/** Every rule that tells counts apart does so among these. */
export const SAMPLE_COUNTS = [...Array.from({ length: 1200 }, (_, count) => count), 100_000, 1_000_000];

const MOST_FORMS = 8;
const LONGEST_RULE = 1000;

/** From the loosest to the tightest. */
const OPERATORS: Record<string, (left: number, right: number) => number | boolean>[] = [
  { "||": (a, b) => a !== 0 || b !== 0 },
  { "&&": (a, b) => a !== 0 && b !== 0 },
  { "==": (a, b) => a === b, "!=": (a, b) => a !== b },
  { "<": (a, b) => a < b, "<=": (a, b) => a <= b, ">": (a, b) => a > b, ">=": (a, b) => a >= b },
  { "+": (a, b) => a + b, "-": (a, b) => a - b },
  { "*": (a, b) => a * b, "/": (a, b) => Math.trunc(a / b), "%": (a, b) => a % b },
];

const FEW = "n%10>=2 && n%10<=4 && (n%100<12 || n%100>14)";

/** Rules for whole counts, with their forms in Unicode's order: zero, one, two, few, many, other. */
const KNOWN_RULES: [formCount: number, expression: string][] = [
  [1, "0"],
  [2, "n != 1"],
  [2, "n > 1"],
  [2, "n%10!=1 || n%100==11"],
  [2, "n%10==4 || n%10==6 || n%10==9"],
  [3, "n==1 ? 0 : n==2 ? 1 : 2"],
  [3, "n==1 ? 0 : n>=2 && n<=4 ? 1 : 2"],
  [3, `n==1 ? 0 : ${FEW} ? 1 : 2`],
  [3, `n%10==1 && n%100!=11 ? 0 : ${FEW} ? 1 : 2`],
  [3, "n==1 ? 0 : n==0 || (n%100>=1 && n%100<=19) ? 1 : 2"],
  [3, "n%10==1 && n%100!=11 ? 0 : n%10>=2 && (n%100<11 || n%100>19) ? 1 : 2"],
  [3, "n%10==0 || (n%100>=11 && n%100<=19) ? 0 : n%10==1 ? 1 : 2"],
  [4, "n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3"],
  [5, "n==1 ? 0 : n==2 ? 1 : n>=3 && n<=6 ? 2 : n>=7 && n<=10 ? 3 : 4"],
  [6, "n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n==3 ? 3 : n==6 ? 4 : 5"],
  [6, "n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5"],
];

/** The header that agrees with Unicode's plurals for a language, if one of the known rules does. */
export function usualPluralForms(language: string): string | undefined {
  if (Intl.PluralRules.supportedLocalesOf(language).length === 0) return undefined;
  const unicode = new Intl.PluralRules(language);
  // Some languages have a further form for millions, which their translators' tools mostly do without.
  const categories = Array.from({ length: 300 }, (_, count) => unicode.select(count));
  const forms = (["zero", "one", "two", "few", "many", "other"] as const).filter((form) => categories.includes(form));
  const found = KNOWN_RULES.find(([, expression]) => {
    const term = parse(expression)!;
    return categories.every((category, count) => term.of(count) === forms.indexOf(category));
  });
  return found && `nplurals=${found[0]}; plural=(${found[1]});`;
}

export function readPluralRule(header: string, location: Location): PluralRule {
  const refuse = (reason: string): never =>
    fail(`The header "Plural-Forms" ${reason}.`, {
      location,
      fix: 'Set the language in your PO editor, or write the header as in "nplurals=2; plural=(n != 1);".',
    });
  if (header.length > LONGEST_RULE) refuse(`has ${header.length} characters; the limit is ${LONGEST_RULE}`);
  const [, count, expression = ""] = /^\s*nplurals\s*=\s*(\d+)\s*;\s*plural\s*=([^;]*)[;\s]*$/.exec(header) ?? [];
  const term = parse(expression) ?? refuse("cannot be read");
  const formCount = Number(count);
  if (formCount > MOST_FORMS) refuse(`has ${formCount} forms; the limit is ${MOST_FORMS}`);
  const odd = SAMPLE_COUNTS.find((n) => !(term.of(n) >= 0 && term.of(n) < formCount));
  if (odd !== undefined) refuse(`gives none of its ${formCount} forms for the count ${odd}`);
  return { formCount, formOf: (n) => term.of(n), code: term.asNumber };
}

function numeric(of: Term["of"], code: string): Term {
  return { of, asNumber: code, asTest: `${code} != 0` };
}

function logical(of: Term["of"], code: string): Term {
  return { of, asNumber: `(${code} ? 1 : 0)`, asTest: code };
}

function parse(expression: string): Term | undefined {
  const tokens = expression.match(/\d+|[=!<>]=|&&|\|\||\S/g) ?? [];
  let at = 0;
  let isSound = true;
  const take = (token: string): boolean => tokens[at] === token && ++at > 0;
  const expect = (token: string): void => void (isSound &&= take(token));

  function conditional(): Term {
    const test = binary(0);
    if (!take("?")) return test;
    const first = conditional();
    expect(":");
    const second = conditional();
    return numeric(
      (n) => (test.of(n) ? first : second).of(n),
      `(${test.asTest} ? ${first.asNumber} : ${second.asNumber})`,
    );
  }

  function binary(level: number): Term {
    if (level === OPERATORS.length) return operand();
    let term = binary(level + 1);
    while (Object.hasOwn(OPERATORS[level], tokens[at])) {
      const sign = tokens[at++];
      const [left, right, apply] = [term, binary(level + 1), OPERATORS[level][sign]];
      const side = level < 2 ? "asTest" : "asNumber";
      term = (level < 4 ? logical : numeric)(
        (n) => Number(apply(left.of(n), right.of(n))),
        `(${left[side]} ${sign} ${right[side]})`,
      );
    }
    return term;
  }

  function operand(): Term {
    if (take("n")) return numeric((n) => n, "n");
    if (take("!")) {
      const term = operand();
      return logical((n) => Number(term.of(n) === 0), `!(${term.asTest})`);
    }
    if (take("(")) {
      const term = conditional();
      expect(")");
      return term;
    }
    const token = tokens[at++];
    isSound &&= /^\d{1,9}$/.test(token);
    return numeric(() => Number(token), String(Number(token)));
  }

  const term = conditional();
  return isSound && at === tokens.length ? term : undefined;
}
