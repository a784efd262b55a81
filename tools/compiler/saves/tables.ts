// Lays the catalogue out in ROM as the classes of assembly/save/values/types.ts.
import * as asc from "assemblyscript";
import { crc32 } from "../../system/crc32.ts";
import type { Region } from "../frontend/regions.ts";
import type { Catalogue, SavedField } from "./catalogue.ts";
import { tagsOf, writtenName } from "./decorators.ts";
import { KINDS, canBeMade, fieldsOf } from "./kinds.ts";

type Row = Record<string, number | boolean>;

export interface TableContext {
  compiler: asc.Compiler;
  constants: Region;
  /** The SDK's types.ts. */
  layouts: asc.File;
  /** Whether a field of this name is assigned other than by a constructor with no parameters. */
  isAssigned: (field: string) => boolean;
}

export function addWords(constants: Region, words: readonly number[]): number {
  return constants.add(new Uint8Array(Uint32Array.from(words).buffer), 4);
}

/** Rows whose addresses are known before their contents, since they refer to one another. A row must end with a word. */
class Table {
  private readonly layout: asc.Class;
  private readonly bytes: Buffer;
  private readonly start: number;

  constructor({ compiler, constants, layouts }: TableContext, className: string, rows: number) {
    this.layout = compiler.resolver.resolveClass(layouts.getMember(className) as asc.ClassPrototype, null)!;
    this.bytes = Buffer.alloc(rows * this.layout.nextMemoryOffset);
    this.start = constants.add(this.bytes, 4);
  }

  addressOf(index: number): number {
    return this.start + index * this.layout.nextMemoryOffset;
  }

  set(index: number, row: Row): void {
    for (const { name, memoryOffset, type } of fieldsOf(this.layout)) {
      this.bytes.writeUIntLE(Number(row[name]) >>> 0, this.addressOf(index) - this.start + memoryOffset, type.byteSize);
    }
  }
}

function isResized({ property, type }: SavedField, isAssigned: (field: string) => boolean): boolean {
  const isFixed = (kind?: string): boolean => kind === "staticArray" || kind === "typedArray";
  return isFixed(type.kind) && (isAssigned(property.name) || isFixed(type.item?.kind));
}

/** Returns the address of each type's row, in the catalogue's order. */
export function writeTables(catalogue: Catalogue, context: TableContext): number[] {
  const { compiler, constants, isAssigned } = context;
  const [types, classes] = [[...catalogue.types.values()], [...catalogue.classes.values()]];
  const textAt = (text: string): number => Number(compiler.ensureStaticStringPtr(text));
  const typeTable = new Table(context, "SavedType", types.length);
  const classTable = new Table(context, "SavedClass", classes.length);
  const typeAddresses = new Map(types.map((type, index) => [type, typeTable.addressOf(index)]));

  for (const [index, saved] of types.entries()) {
    const { type, item, key, performer, alternatives } = saved;
    const options = saved.classes.map((option) => classTable.addressOf(classes.indexOf(option)));
    typeTable.set(index, {
      kind: KINDS.indexOf(saved.kind),
      bytes: type.byteSize,
      isNullable: type.isNullableReference,
      performer,
      item: item ? typeAddresses.get(item)! : 0,
      key: key ? typeAddresses.get(key)! : 0,
      id: type.getClass()?.id ?? 0,
      isConcrete: saved.bases.length === 1 && canBeMade(saved.bases[0]),
      alternativeCount: alternatives.length,
      alternatives: addWords(
        constants,
        alternatives.map((alternative) => typeAddresses.get(alternative)!),
      ),
      canBeUndefined: saved.canBeUndefined ?? false,
      isAmbiguous: alternatives.filter((alternative) => alternative.item).length > 1,
      textCount: saved.texts?.length ?? 0,
      texts: addWords(constants, (saved.texts ?? []).map(textAt)),
      positions: textAt(saved.tuple ?? ""),
      classCount: options.length,
      classes: addWords(constants, options),
    });
  }

  for (const [index, saved] of classes.entries()) {
    const { instance, fields, performer, isConstructed } = saved;
    const fieldTable = new Table(context, "SavedField", fields.length);
    for (const [at, field] of fields.entries()) {
      const name = writtenName(field.property);
      const tag = tagsOf(instance).get(name);
      fieldTable.set(at, {
        text: textAt(name),
        hash: crc32(name),
        offset: field.property.memoryOffset,
        isTag: tag !== undefined,
        tag: typeof tag === "number" ? tag : 0,
        initialiser: field.initialiser,
        readsObject: field.readsObject,
        isResized: isResized(field, isAssigned),
        type: typeAddresses.get(field.type)!,
      });
    }
    const name = catalogue.keyOfClass(saved);
    const where = { fieldCount: fields.length, fields: fieldTable.addressOf(0) };
    classTable.set(index, { id: instance.id, name, performer, isConstructed, ...where });
  }
  return [...typeAddresses.values()];
}
