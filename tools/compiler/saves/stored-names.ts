// What fields and classes are stored under. It must come out the same in every build of a game.
import type * as asc from "assemblyscript";
import { crc32 } from "../../system/crc32.ts";
import { tagsOf, writtenName } from "./decorators.ts";
import { fieldsOf, isLiteralClass, nameOf } from "./kinds.ts";

export function keyOf(name: string): number {
  return crc32(name) >>> 8;
}

function layoutOf(instance: asc.Class): string {
  const fields = fieldsOf(instance).map((field) => [writtenName(field), nameOf(field.type)]);
  return JSON.stringify([nameOf(instance.type), [...tagsOf(instance)], fields]);
}

/**
 * A class goes by its name, and by its fields too if it has none or shares it with one of the `rivals` for a place. The
 * key is odd for a literal's class, whose fields' names are stored in full, since a later build may hold it as a record.
 */
export function keyOfClass(instance: asc.Class, rivals: readonly asc.Class[]): number {
  const name = nameOf(instance.type);
  const namesakes = rivals.filter((rival) => nameOf(rival.type) === name);
  if (namesakes.length < 2 && !isLiteralClass(instance)) return keyOf(name) & ~1;
  const twins = namesakes.filter((rival) => layoutOf(rival) === layoutOf(instance));
  const key = keyOf(`${layoutOf(instance)} ${twins.filter(({ id }) => id < instance.id).length}`);
  return isLiteralClass(instance) ? key | 1 : key & ~1;
}
