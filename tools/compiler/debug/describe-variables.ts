import * as asc from "assemblyscript";
import type { ConsoleCompiler } from "../frontend/console-compiler.ts";
import type { Sources } from "../frontend/sources.ts";
import { FIXED } from "../asc/fixed-type.ts";
import type { ShownType, Variable } from "./variable.ts";

const classes = new WeakMap<asc.Class, ShownType>();

function describeType(type: asc.Type): ShownType {
  if (type === FIXED) return { kind: "number", name: "Fixed" };
  const instance = type.getClass();
  if (!instance) return { kind: "number", name: type.isNumericValue ? type.toString().replace("size", "32") : "u32" };
  const { program, prototype, typeArguments } = instance;
  if (instance === program.stringInstance) return { kind: "pointer", to: { kind: "number", name: "char16_t" } };
  const isElements = prototype === program.staticArrayPrototype;
  return { kind: "pointer", to: isElements ? describeType(typeArguments![0]) : describeClass(instance) };
}

function hasElements({ prototype, program }: asc.Class): boolean {
  return prototype === program.arrayPrototype || prototype.internalName.startsWith("~lib/typedarray/");
}

export function describeClass(instance: asc.Class): ShownType {
  const known = classes.get(instance);
  if (known) return known;
  const described: ShownType = { kind: "class", name: instance.name.replaceAll(/[^<>,(]*\/|\$g\d+/g, ""), fields: [] };
  classes.set(instance, described);
  const { fields } = described;
  for (let owner: asc.Class | null = instance; owner; owner = owner.base) {
    for (const member of owner.members?.values() ?? []) {
      const field = member instanceof asc.PropertyPrototype ? member.instance : null;
      if (!field?.isField || field.memoryOffset < 0) continue;
      const { name, memoryOffset: offset, type } = field;
      if (fields.some((other) => other.offset === offset)) continue;
      const isElements = name === "dataStart" && hasElements(instance);
      const shown: ShownType = isElements
        ? { kind: "pointer", to: describeType(instance.getArrayValueType()) }
        : describeType(type);
      fields.push({
        name,
        type: shown,
        offset,
        bytes: type.byteSize,
        isAddress: type.isVaryingIntegerValue || type.isFunction,
      });
    }
  }
  fields.sort((first, second) => first.offset - second.offset);
  return described;
}

/** Gives nothing for a temporary of the compiler's, whose name no one could have written. */
function describeVariable({ name, type }: { name: string; type: asc.Type }): Variable | undefined {
  return /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(name) ? { name, type: describeType(type) } : undefined;
}

function isGames({ declaration }: asc.DeclaredElement, sources: Sources): boolean {
  return sources.fileAt(declaration.range)?.origin === "game";
}

/** A parameter or local of one of the game's functions, or of a block in a file's top-level code. */
export function describeLocal(
  compiler: ConsoleCompiler,
  sources: Sources,
  routine: string,
  index: number,
): Variable | undefined {
  const { instancesByName, filesByName } = compiler.program;
  const started = filesByName.get(routine.replace(/^start:/, ""));
  const instance = started?.startFunction ?? instancesByName.get(routine);
  if (!(instance instanceof asc.Function) || /@(override|varargs)$/.test(routine)) return undefined;
  const isOwn = started ? sources.fileOf(started.source.internalPath)?.origin === "game" : isGames(instance, sources);
  const local = instance.localsByIndex.at(index);
  return isOwn && local && !compiler.inlinedLocals.has(local)
    ? describeVariable({ type: local.type, name: local.name.replace(/\$\w*$/, "") })
    : undefined;
}

export function describeGlobal(element: asc.Element | undefined, sources: Sources): Variable | undefined {
  if (!(element instanceof asc.Global) || !isGames(element, sources)) return undefined;
  // A member of a namespace or a class, as every asset is, must not take the name of a top-level variable.
  return describeVariable({
    name: sources.titleOf(element.internalName).replace(/.*\//, "").replaceAll(".", "_"),
    type: element.type,
  });
}
