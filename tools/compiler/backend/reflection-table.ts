import { type Description, REFLECTION_MARK, type ValueType } from "../../reflection/reflection.ts";
import type { ShownType } from "../debug/variable.ts";
import type { Game } from "./c-source.ts";
import { stringLiteral } from "./names.ts";

function describe({ program, keptClassIds }: Game): Description {
  const classes: Description["classes"] = [];
  const indices = new Map<ShownType, number>();
  const typeOf = (type: ShownType): ValueType => {
    if (type.kind === "number") return type.name;
    if (type.kind === "pointer") {
      if (type.to.kind === "class") return typeOf(type.to);
      return type.to.kind === "number" && type.to.name === "char16_t" ? "string" : { elements: typeOf(type.to) };
    }
    if (!indices.has(type)) {
      const index = classes.push({ name: type.name, fields: [] }) - 1;
      indices.set(type, index);
      classes[index].fields = type.fields.map(({ name, offset, type: own }) => ({ name, offset, type: typeOf(own) }));
    }
    return indices.get(type)!;
  };

  const variables = [...(program.exports ?? [])].map(([name, { variable }]) => ({
    name,
    type: typeOf(variable!.type),
  }));
  const kept = [...keptClassIds].map((id): [number, number] => {
    const type = program.classes[id] as ShownType & { kind: "class" };
    const fields = type.fields.filter((field) => field.type.kind === "number" && !field.isAddress);
    return [id, typeOf({ ...type, fields }) as number];
  });
  return { classes, variables, kept: Object.fromEntries(kept) };
}

/** The C of what reflection/reflection.ts finds in a ROM, if there is anything to say. */
export function reflectionTable(game: Game): string[] {
  const globals = [...(game.program.exports?.values() ?? [])];
  if (globals.length + game.keptClassIds.size === 0) return [];
  const text = REFLECTION_MARK + JSON.stringify(describe(game));
  const members = `char text[${Buffer.byteLength(text) + 1}]; const volatile void *addresses[${globals.length}];`;
  const addresses = globals.map((global) => `&${game.names.of(global)}`);
  return [
    `const struct { ${members} } __attribute__((section(".reflection"))) cw_reflection = {${stringLiteral(text)}, {${addresses.join()}}};`,
  ];
}
