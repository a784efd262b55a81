import * as asc from "assemblyscript";
import { type Access, HEADER_FAMILY, type Origin, type SourceFile } from "../ir/ir.ts";
import { type ConsoleCompiler, sharesBuffers } from "./console-compiler.ts";
import type { Sources } from "./sources.ts";

export type AccessTraits = Pick<Access, "family" | "alignment" | "volatile" | "plain">;

const ELEMENT_METHODS = new Set([
  "__get",
  "__uget",
  "__set",
  "__uset",
  "__read",
  "__write",
  "at",
  "push",
  "pop",
  "shift",
]);

/** Library files whose raw accesses are all aligned. The rest read and write several characters or bytes at once. */
const ALIGNED_FILES =
  /^~lib\/(array|staticarray|typedarray|map|set|rt|function|math|util\/(sort|math|casemap|hash))\.ts$/;
const TEXT_FILES = /^~lib\/(string|util\/(string|number|uri))\.ts$/;

/** What a raw `load` or `store` may be assumed to be, going by who wrote it. */
export function rawAccess(file: SourceFile | undefined, bytes: number, isLoad: boolean): AccessTraits {
  switch (file?.origin) {
    case "game":
      // Memory is the console's address space, so this may well be a register.
      return { alignment: "promised", volatile: true };
    case "package":
      return { alignment: "unknown" };
    case "sdk":
      return { alignment: "natural", volatile: file.name.startsWith("cartwright/assembly/hardware/") };
    case "standard": {
      const readsCharacter = isLoad && bytes === 2 && TEXT_FILES.test(file.name);
      return { alignment: readsCharacter || ALIGNED_FILES.test(file.name) ? "natural" : "unknown" };
    }
    default:
      return { alignment: "natural" };
  }
}

function isRelated(instance: asc.Class, others: readonly asc.Class[]): boolean {
  return others.some((other) => other.isAssignableTo(instance) || instance.isAssignableTo(other));
}

/** A class that is laid over raw memory takes its references from that memory too. */
function withFieldClasses(classes: readonly asc.Class[]): Set<asc.Class> {
  const found = new Set(classes);
  for (const instance of found) {
    for (const member of instance.members?.values() ?? []) {
      const held = member instanceof asc.PropertyPrototype && member.instance?.type.getClass();
      if (held) found.add(held);
    }
  }
  return found;
}

/** Knows which of asc's functions touch only one field or one kind of element, which C could not know. */
export class Accessors {
  private readonly program: asc.Program;
  private readonly sources: Sources;
  private readonly punned: asc.Class[];
  private readonly overlays: Set<asc.Class>;
  private readonly elementsPunned: boolean;
  private readonly buffersShared: boolean;

  constructor({ program, punnedClasses }: ConsoleCompiler, sources: Sources) {
    this.sources = sources;
    this.program = program;
    this.punned = [...punnedClasses].filter((instance) => instance.type.isManaged);
    this.overlays = withFieldClasses([...punnedClasses].filter((instance) => !instance.type.isManaged));
    // A string's characters have no family to be confused with another.
    this.elementsPunned = this.punned.some(
      (punned) => (punned.isArrayLike && punned !== program.stringInstance) || punned === program.arrayBufferInstance,
    );
    this.buffersShared = sharesBuffers(program);
  }

  /** How the accesses written in a function may be treated, if it is an accessor. */
  traitsOf(instance: asc.Function, origin: Origin): AccessTraits | undefined {
    const owner = instance.getBoundClassOrInterface() ?? instance.signature.thisType?.getClass();
    if (!owner) return undefined;
    const name = instance.declaration.name.text;
    const member = owner.getMember(name);
    const field = member instanceof asc.PropertyPrototype && member.instance?.isField ? member.instance : undefined;
    if (field) return { ...this.fieldTraits(owner, field), plain: !field.type.isManaged };
    return origin === "standard" && ELEMENT_METHODS.has(name) ? this.elementTraits(owner) : undefined;
  }

  private fieldTraits(owner: asc.Class, field: asc.Property): AccessTraits {
    const { program } = this;
    // A subclass may declare its base's field again.
    let declarer = owner;
    while (declarer.base && declarer.base.nextMemoryOffset > field.memoryOffset) declarer = declarer.base;
    const family = `${this.sources.titleOf(declarer.internalName)}#${field.name}`;
    if (owner === program.OBJECTInstance) return { alignment: "natural", family: HEADER_FAMILY };
    if (!owner.type.isManaged) {
      // Such a class can be laid over any memory, even registers, but the SDK's records are left alone.
      const origin = this.sources.fileAt(declarer.identifierNode.range)?.origin;
      const isOverlay = (origin === "game" || origin === "package") && isRelated(declarer, [...this.overlays]);
      if (isOverlay) return { alignment: "unknown", volatile: origin === "game" };
      return { alignment: "natural", family: field.is(asc.CommonFlags.Readonly) ? family : undefined };
    }
    if (isRelated(declarer, this.punned)) return { alignment: "natural" };
    // The library reads an Array's first fields as an ArrayBufferView's.
    const isView = declarer === program.arrayBufferViewInstance || declarer.prototype === program.arrayPrototype;
    return { alignment: "natural", family: isView ? `view#${field.name}` : family };
  }

  private elementTraits(owner: asc.Class): AccessTraits | undefined {
    const { arrayPrototype, staticArrayPrototype, arrayBufferViewInstance } = this.program;
    if (owner.base === arrayBufferViewInstance) {
      const family = this.elementsPunned || this.buffersShared ? undefined : `${owner.name}[]`;
      return { alignment: "natural", family, plain: true };
    }
    if (owner.prototype !== arrayPrototype && owner.prototype !== staticArrayPrototype) return undefined;
    const element = owner.typeArguments![0];
    const family = `${owner.prototype.name}<${element.isReference ? "reference" : element.toString()}>[]`;
    return { alignment: "natural", family: this.elementsPunned ? undefined : family, plain: !element.isManaged };
  }
}
