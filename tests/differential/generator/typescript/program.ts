import { Choices } from "../choices.ts";
import {
  ASYNC_STATEMENTS,
  COMPOUND_STATEMENTS,
  EXPRESSIONS,
  GENERATOR_STATEMENTS,
  PRELUDE,
  SIMPLE_STATEMENTS,
  TYPES,
  type Type,
} from "./grammar.ts";

interface Scope {
  variables: { name: string; type: Type; isAssignable?: boolean }[];
  /** The statements that leave where it is, and those that only its kind of function may have. */
  jumps: string[];
  pauses: string[];
  depth: number;
}

const ALL_TYPES = Object.keys(TYPES) as Type[];

class ProgramWriter {
  private readonly functions: { name: string; parameter: Type; kind: "num" | "gen" | "task" }[] = [];

  constructor(private readonly choices: Choices) {}

  write() {
    const scope: Scope = { variables: [], jumps: [], pauses: [], depth: 0 };
    const globals = ALL_TYPES.filter((type) => type !== "gen").map((type) => {
      const name = this.choices.name("g");
      const text = `let ${name} = ${this.expression(type, scope)};`;
      scope.variables.push({ name, type, isAssignable: type !== "fn" });
      return text;
    });
    const functions = (["num", "gen", "task", "num", "gen", "task"] as const).map((kind) => this.function(kind, scope));
    const runs = this.functions.map(({ name, parameter, kind }) => {
      const call = `${name}(${this.expression(parameter, scope)})`;
      const run = {
        num: `show(${call});`,
        gen: `show([...${call}]);`,
        task: `void ${call}.then(show, (error) => show(describe(error)));`,
      };
      return `fuel = 60;\ntry { ${run[kind]} } catch (error) { show(describe(error)); }`;
    });
    const end =
      "fuel = 60;\nfor (const later of kept.slice(0, 9)) try { show(later(2)); } catch (error) { show(describe(error)); }";
    return [PRELUDE, `const kept: (${TYPES.fn})[] = [];`, ...globals, ...functions, ...runs, end, ""].join("\n");
  }

  private function(kind: "num" | "gen" | "task", outer: Scope) {
    const name = this.choices.name("run");
    const parameter = { name: this.choices.name("p"), type: this.choices.pick(ALL_TYPES) };
    const pauses = { num: [], gen: GENERATOR_STATEMENTS, task: ASYNC_STATEMENTS }[kind];
    const body = this.body({ ...outer, variables: [...outer.variables, parameter], depth: 3 }, pauses, 5);
    this.functions.push({ name, parameter: parameter.type, kind });
    const [keyword, result] = {
      num: ["function", "number"],
      gen: ["function*", TYPES.gen],
      task: ["async function", "Promise<number>"],
    }[kind];
    return `${keyword} ${name}(${parameter.name}: ${TYPES[parameter.type]}): ${result} ${body}`;
  }

  private body(outer: Scope, pauses: string[], most: number) {
    const scope = { ...outer, variables: [...outer.variables], jumps: ["return «num»;"], pauses };
    return `{\nif (--fuel < 0) return 0;\n${this.statements(scope, most)}\nreturn ${this.expression("num", scope)};\n}`;
  }

  private statements(scope: Scope, most: number) {
    return this.choices.some(Math.ceil(most / 2), most, () => this.statement(scope)).join("\n");
  }

  private statement(scope: Scope): string {
    const { choices } = this;
    const type = choices.pick(ALL_TYPES);
    const assignable = scope.variables.filter(({ isAssignable }) => isAssignable);
    const declare = () => {
      const isAssignable = type !== "fn" && type !== "gen";
      const variable = { name: choices.name("v"), type, isAssignable };
      const annotation = type === "num" && choices.chance(50) ? ": number" : "";
      const text = `let ${variable.name}${annotation} = ${this.expression(type, scope)};`;
      scope.variables.push(variable);
      return text;
    };
    const assign = () => {
      const target = choices.pick(assignable);
      return `${target.name} = ${this.expression(target.type, scope)};`;
    };
    return choices.oneOf(
      [3, declare],
      [3, assign],
      [5, () => this.fill(choices.pick(SIMPLE_STATEMENTS), scope, true)],
      [6, () => scope.depth > 1 && this.fill(choices.pick(COMPOUND_STATEMENTS), scope)],
      [6, () => scope.pauses.length > 0 && this.fill(choices.pick(scope.pauses), scope, true)],
      [2, () => this.fill(`if («bool») ${choices.pick([...scope.jumps, "throw new Fault(«num»);"])}`, scope)],
    );
  }

  /** Its type is spelt out, or TypeScript would narrow it and refuse the next test of it. */
  private expression(type: Type, outer: Scope): string {
    const { choices } = this;
    const scope = { ...outer, depth: outer.depth - 1 };
    const variables = scope.variables.filter((variable) => variable.type === type);
    const text = choices.oneOf(
      [scope.depth < 0 ? 30 : 4, () => variables.length > 0 && choices.pick(variables).name],
      [1, () => scope.depth >= 0 && (type === "num" || type === "gen") && this.call(type, scope)],
      [6, () => this.fill(scope.depth < 0 ? EXPRESSIONS[type][0] : choices.pick(EXPRESSIONS[type]), scope)],
      [1, () => scope.depth >= 0 && this.fill(`(«bool» ? «${type}» : «${type}»)`, scope)],
    );
    if (type === "num") return text;
    return `((${text}) as ${TYPES[type]})`;
  }

  private call(kind: "num" | "gen" | "task", scope: Scope) {
    const callees = this.functions.filter((each) => each.kind === kind);
    const callee = callees.length > 0 && this.choices.pick(callees);
    return callee && `${callee.name}(${this.expression(callee.parameter, scope)})`;
  }

  /** `declares` keeps the template's own variables in scope after it. */
  private fill(template: string, outer: Scope, declares = false): string {
    const { choices } = this;
    const names = new Map<string, string>();
    const declared: Scope["variables"] = [];
    const nameFor = (stem: string) => names.get(stem) ?? names.set(stem, choices.name(stem)).get(stem)!;
    const text = template.replaceAll(/«(\w+)(?::(\w+))?»/g, (_, hole: string, type: Type | undefined, at: number) => {
      if (type) return declared[declared.push({ name: nameFor(hole), type }) - 1].name;
      // What a declaration or a loop's heading is given cannot use the variables that it declares.
      const isGiven = declares || /\b(of|in) $/.test(template.slice(0, at));
      const scope = { ...outer, variables: [...outer.variables, ...(isGiven ? [] : declared)] };
      const inner = { ...scope, depth: scope.depth - 1 };
      if (hole in TYPES) return this.expression(hole as Type, scope);
      if (hole === "forget") return declared.splice(0) && "";
      if (hole === "digit") return String(choices.between(0, 9));
      if (hole === "letter") return choices.pick(["a", "b", "c", "x"]);
      if (hole === "block") return `{\n${this.statements(inner, 2)}\n}`;
      if (hole === "function") return this.body(inner, [], 2);
      if (hole === "generator") return this.body(inner, GENERATOR_STATEMENTS, 3);
      // It has a handler from the start, since what is worked out before it is awaited may throw.
      if (hole === "task")
        return `${this.call("task", inner) || `(async () => ${this.body(inner, [], 2)})()`}.catch(() => -1)`;
      if (hole !== "loop") return nameFor(hole);
      const labelled = names.has("label") ? [`continue ${nameFor("label")};`, `break ${nameFor("label")};`] : [];
      return this.statements({ ...inner, jumps: [...inner.jumps, "break;", "continue;", ...labelled] }, 3);
    });
    if (declares) outer.variables.push(...declared);
    return text;
  }
}

/** A program that ends, and that means the same to Node. A seed always gives the same one. */
export function generateTypeScript(seed: number) {
  return new ProgramWriter(new Choices(seed)).write();
}
