import { inspect } from "node:util";
import { fail } from "../diagnostics/diagnostic.ts";
import { didYouMean } from "../diagnostics/suggest.ts";
import { NUMBER_TYPES } from "../reflection/numbers.ts";
import type { ReflectedClass, Reflection, ValueType } from "../reflection/reflection.ts";

type ReadMemory = (address: number, size: number) => Promise<Buffer>;

/** Where a value is held. */
interface Slot {
  type: ValueType;
  address: number;
}

/** What a reference leads to. */
type Contents = { fields: Map<string, Slot> } | { elements: Slot[] } | { value: unknown };

const POINTER_BYTES = 4;

/** Reads a game's exported variables from the console's memory, as JavaScript's values. */
export class VariableReader {
  private readonly objects = new Map<string, unknown>();

  constructor(
    private readonly reflection: Reflection | undefined,
    private readonly memory: ReadMemory,
  ) {}

  /** `path` is a variable, with any fields and indices: `enemies[0].x`. */
  async read(path: string): Promise<unknown> {
    const [name, ...steps] = path.replaceAll(/\[(\d+)\]/g, ".$1").split(".");
    let slot = this.variable(name);
    for (const [index, step] of steps.entries()) {
      const contents = await this.open(slot);
      const size = sizeIn(contents, step);
      if (size !== undefined && index === steps.length - 1) return size;
      slot = memberOf(contents, step, [name, ...steps.slice(0, index)].join("."));
    }
    return this.copy(slot);
  }

  private variable(name: string): Slot {
    const { variables = [], addresses = [] } = this.reflection ?? {};
    const index = variables.findIndex((variable) => variable.name === name);
    if (index >= 0) return { type: variables[index].type, address: addresses[index] };
    return fail(`The game exports no variable "${name}"`, {
      fix:
        didYouMean(
          name,
          variables.map((variable) => variable.name),
        ) ?? `Export it from src/main.ts, as \`export let ${name}\` or \`export { ${name} } from "./its-file"\`.`,
    });
  }

  /** An object that is reached twice is copied once, so cycles end. */
  private async copy(slot: Slot): Promise<unknown> {
    const contents = await this.open(slot);
    if ("value" in contents) return contents.value;
    const key = JSON.stringify([slot.type, await this.word(slot.address)]);
    if (this.objects.has(key)) return this.objects.get(key);
    const copy = "elements" in contents ? [] : {};
    this.objects.set(key, copy);
    for (const [name, member] of "elements" in contents ? contents.elements.entries() : contents.fields) {
      Object.assign(copy, { [name]: await this.copy(member) });
    }
    return copy;
  }

  private async open({ type, address }: Slot): Promise<Contents> {
    const number = NUMBER_TYPES.get(type);
    if (number) return { value: number.decode(await this.memory(address, number.bytes)) };
    const object = await this.word(address);
    if (object === 0) return { value: null };
    if (typeof type === "number") return this.openObject(this.reflection!.classes[type], object);
    // An object's size is the word before it.
    const size = await this.word(object - 4);
    if (typeof type === "string") return { value: (await this.memory(object, size)).toString("utf16le") };
    return elementsAt(object, type.elements, size / sizeOf(type.elements));
  }

  private async openObject({ name, fields }: ReflectedClass, object: number): Promise<Contents> {
    const slots = new Map(fields.map(({ name: field, type, offset }) => [field, { type, address: object + offset }]));
    const wordIn = (field: string): Promise<number> => this.word(slots.get(field)!.address);
    if (/^(Map|Set)</.test(name) && slots.has("entriesCount")) return { value: { size: await wordIn("entriesCount") } };
    const data = slots.get("dataStart")?.type;
    if (typeof data !== "object") return { fields: slots };
    const length = slots.has("length_")
      ? await wordIn("length_")
      : (await wordIn("byteLength")) / sizeOf(data.elements);
    return elementsAt(await wordIn("dataStart"), data.elements, length);
  }

  private async word(address: number): Promise<number> {
    return (await this.memory(address, POINTER_BYTES)).readUInt32LE();
  }
}

function sizeOf(type: ValueType): number {
  return NUMBER_TYPES.get(type)?.bytes ?? POINTER_BYTES;
}

function elementsAt(start: number, type: ValueType, length: number): Contents {
  return { elements: Array.from({ length }, (_, index) => ({ type, address: start + index * sizeOf(type) })) };
}

/** The `length` of an array or a string, or the `size` of a map or a set. */
function sizeIn(contents: Contents, step: string): number | undefined {
  if ("fields" in contents) return undefined;
  const sized = Object("elements" in contents ? contents.elements : contents.value) as Record<string, number>;
  return step === "length" || step === "size" ? sized[step] : undefined;
}

function memberOf(contents: Contents, step: string, owner: string): Slot {
  if ("value" in contents) return fail(`${owner} is ${inspect(contents.value)}, and has no "${step}"`);
  if ("elements" in contents) {
    const { elements } = contents;
    return elements[Number(step)] ?? fail(`${owner} has ${elements.length} elements, and no "${step}"`);
  }
  const names = [...contents.fields.keys()];
  const fix = didYouMean(step, names) ?? `Its fields are ${names.join(", ")}. A getter cannot be read.`;
  return contents.fields.get(step) ?? fail(`${owner} has no field "${step}"`, { fix });
}
