// Reads what the front end notes on its classes: see typescript/output/field-text.ts.
import * as asc from "assemblyscript";

/** What a type is known to be, `depth` lists, sets or maps down. */
export interface Refinement {
  depth: number;
  /** The only texts that it can be. */
  texts?: string[];
  /** A letter for each element of a tuple. */
  tuple?: string;
}

function argumentsOf({ decoratorNodes }: asc.DeclaredElement, name: string): (string | number)[][] {
  const decorators = (decoratorNodes ?? []).filter(
    (node) => node.name instanceof asc.IdentifierExpression && node.name.text === name,
  );
  return decorators.map(({ args }) =>
    (args ?? []).map((node) =>
      node instanceof asc.StringLiteralExpression ? node.value : Number(node.range.toString()),
    ),
  );
}

/** A field's name as the game writes it. */
export function writtenName(field: asc.Property): string {
  return String(argumentsOf(field.prototype, "key").at(0)?.[0] ?? field.name);
}

/** The fields that tell a variant of a union from the others, with their values. */
export function tagsOf(instance: asc.Class): Map<string, string | number> {
  return new Map(argumentsOf(instance.prototype, "tag").map(([key, value]) => [String(key), value]));
}

/** Whether its type holds itself with no class between, as a type for any JSON does, and so is not fully known. */
export function isEndless(field: asc.Property): boolean {
  return argumentsOf(field.prototype, "endless").length > 0;
}

export function refinementsOf(instance: asc.Class, field: asc.Property): Refinement[] {
  const tag = tagsOf(instance).get(writtenName(field));
  if (typeof tag === "string") return [{ depth: 0, texts: [tag] }];
  return [
    ...argumentsOf(field.prototype, "oneOf").map(([depth, ...texts]) => ({
      depth: Number(depth),
      texts: texts.map(String),
    })),
    ...argumentsOf(field.prototype, "tuple").map(([depth, tuple]) => ({ depth: Number(depth), tuple: String(tuple) })),
  ];
}
