import { C_TYPES } from "../backend/c-accesses.ts";
import type { Names } from "../backend/names.ts";
import type { Global, Program, Routine, Value } from "../ir/ir.ts";
import type { Reachable } from "../ir/reachable.ts";
import { forEachStatement } from "../ir/statements.ts";
import { CTypes, shownMemberName, shownName } from "./c-types.ts";
import type { Variable } from "./variable.ts";

const HEADER = /^(\w+) (\w+)\([^)]*\) \{/m;
const TEMPORARIES = /\b([uf](?:32|64)) (var_[lijfd]\d+(?: = 0)?(?:, var_\w+(?: = 0)?)*);/g;

/** The variables that a routine stores, by the name of the macro that stores each. */
function storedVariables({ body }: Routine): Map<string, Variable> {
  const variables = new Map<string, Variable>();
  forEachStatement(body, (statement) => {
    if (statement.kind === "runtime" && statement.variable) variables.set(`cw_${statement.name}`, statement.variable);
  });
  return variables;
}

/** Writes the game's variables into its C under their own names and types, for GCC to describe in the ELF file. */
export class DebugSource {
  private readonly types = new CTypes();
  private readonly names: Names;
  private readonly reachable: Reachable;
  private readonly globals: Global[];

  constructor({ program, reachable, names }: { program: Program; reachable: Reachable; names: Names }) {
    this.names = names;
    this.reachable = reachable;
    const isInRom = (value: Value): boolean =>
      value.kind === "constant" || (value.kind === "address" && reachable.objects.has(value.object));
    this.globals = (program.shownGlobals ?? []).filter(
      (global) => reachable.globals.has(global) || (!global.mutable && isInRom(global.initial)),
    );
  }

  typeDeclarations(): string[] {
    const locals = this.reachable.routines.flatMap((routine) => [...storedVariables(routine).values()]);
    for (const routine of this.reachable.routines) this.parameterTypes(routine);
    for (const { type } of [...locals, ...this.globals.map(({ variable }) => variable!)]) this.types.of(type);
    return this.types.declarations();
  }

  parameterTypes({ parameters }: Routine): string[] {
    return parameters.map(({ variable, type }) => (variable ? this.types.of(variable.type) : C_TYPES[type]));
  }

  /** The game's globals, and macros that convert the plain numbers that the compiled code passes to its functions. */
  declarations(initialiser: (value: Value) => string): string[] {
    const calls = this.reachable.routines.filter(hasNamedParameters).map((routine) => {
      const name = this.names.of(routine);
      const types = this.parameterTypes(routine);
      const operands = types.map((_, index) => `operand${index}`);
      const converted = operands.map((operand, index) => `(${types[index]})(${operand})`);
      return `#define ${name}(${operands.join()}) ${name}(${converted.join()})`;
    });
    const taken = new Set<string>();
    const globals = this.globals.map((global) => {
      let name = shownName(global.variable!.name);
      while (taken.has(name)) name = shownName(`${name}2`);
      taken.add(name);
      return this.global(global, name, initialiser(global.initial));
    });
    return [...calls, ...globals];
  }

  private global(global: Global, name: string, initial: string): string {
    // The compiled code reads and writes whole words.
    const type = this.types.of(global.variable!.type).replace(/(?<=^[iu])(8|16)$|(?<=^bool)$/, "32");
    const isUsed = this.reachable.globals.has(global);
    return [
      `#pragma push_macro("${name}")\n#undef ${name}`,
      `static ${type} ${isUsed ? "" : "const "}${name} __attribute__((used)) = (${type})${initial};`,
      `#pragma pop_macro("${name}")`,
      isUsed
        ? `static volatile ${C_TYPES[global.type]} ${this.names.of(global)} __attribute__((alias("${name}")));`
        : "",
    ].join("\n");
  }

  /** Edits wasm2c's text of a routine: named parameters and locals come in, and its own fold into one entry. */
  definition(routine: Routine, text: string): string {
    const declared = new Map<string, string>();
    const owners = new Map<string, string>();
    // Locals of one name share a place, unless their types differ.
    const declare = ({ name, type }: Variable): string => {
      const identity = `${name} ${this.types.of(type)}`;
      let shown = shownMemberName(name);
      while ((owners.get(shown) ?? identity) !== identity) shown += "2";
      owners.set(shown, identity);
      declared.set(shown, this.types.of(type));
      return shown;
    };
    const types = this.parameterTypes(routine);
    const parameters = routine.parameters.map(({ variable }, index) => (variable ? declare(variable) : `cw_${index}`));
    const stores = [...storedVariables(routine)].map(
      ([macro, variable]) =>
        `#undef ${macro}\n#define ${macro}(operand0) (${declare(variable)} = (${this.types.of(variable.type)})(operand0))\n`,
    );
    // GCC follows a parameter from register to register, for as long as the code needs it.
    const kept = parameters.filter((name) => declared.has(name)).map((name) => `cw_keepAlive(${name});`);
    stores.push(`#undef KEEP_PARAMETERS\n#define KEEP_PARAMETERS ${kept.join(" ")}\n`);
    if (routine.origin !== "game" && declared.size === 0) return text;

    const plain = routine.parameters.map(({ type }) => C_TYPES[type]);
    const fields = plain.map((type, index) => `${type} var_p${index};`);
    const foldTemporaries = (line: string): string =>
      line
        .replaceAll(TEMPORARIES, (_, type: string, list: string) => {
          fields.push(`${type} ${list.replaceAll(" = 0", "")};`);
          return "";
        })
        .replaceAll(/\bvar_[plijfd]\d+/g, "cw_temporaries->$&")
        // GDB lists some labels among the locals.
        .replaceAll(/\bvar_(?=[BLI])/g, "cw_label_");
    const body = text.replaceAll(/^(?!#line).*/gm, foldTemporaries);
    if (!HEADER.test(body)) throw new Error(`wasm2c's output for ${routine.name} is not as expected`);
    const signature = parameters.map((parameter, index) => `${types[index]} ${parameter}`).join() || "void";
    const locals = [...declared].filter(([name]) => !parameters.includes(name));
    const first = parameters.map((parameter, index) => `(${plain[index]})${parameter}`);
    const opening = [
      ...locals.map(([name, type]) => `${type} volatile ${name} = 0;`),
      // GCC keeps the members of a nameless structure in registers, and tells the debugger nothing of them.
      `struct cw_values { ${fields.join(" ")} } *const cw_temporaries = &(struct cw_values){ ${first.join()} };`,
    ].join(" ");
    return `\n${stores.join("")}${body.replace(HEADER, (_, result: string, name: string) => `${result} (${name})(${signature}) { ${opening}`)}`;
  }
}

function hasNamedParameters({ parameters }: Routine): boolean {
  return parameters.some(({ variable }) => variable);
}
