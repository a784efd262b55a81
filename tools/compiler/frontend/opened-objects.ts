// Writes the bodies of `openObject` in assembly/test/values.ts, through which a unit test compares and shows objects.
import * as asc from "assemblyscript";
import { HEADER_BYTES } from "../ir/ir.ts";
import { writtenName } from "../saves/decorators.ts";
import { canBeMade, fieldsOf, formOf, isLiteralClass, lineage, nameOf, subclassesOf } from "../saves/kinds.ts";
import { compileOverrides } from "./late-overrides.ts";

const { I32, None } = asc.TypeRef;

class Openers {
  constructor(
    private readonly compiler: asc.Compiler,
    private readonly file: asc.File,
  ) {}

  /** An object is opened as the class that it has, which may be below the declared one. */
  body(declared: asc.Class): number {
    const { module } = this.compiler;
    if (!declared.type.isManaged) return module.block(null, this.open(declared));
    const classes = formOf(declared.type)?.kind === "union" ? this.classesIn(declared) : [declared];
    const header = (): number => module.binary(asc.BinaryOp.SubI32, this.object(), module.i32(HEADER_BYTES));
    const cases = [...new Set(classes.flatMap((each) => [each, ...subclassesOf(each)]))]
      .filter(canBeMade)
      .map((instance) => {
        const isThis = module.binary(asc.BinaryOp.EqI32, module.load(2, false, header(), I32), module.i32(instance.id));
        return module.if(isThis, module.block(null, [...this.open(instance), module.return()]));
      });
    // Lists of references are all alike, and one may stand for another.
    const list = classes.find((each) => each.isArrayLike && formOf(each.type)?.item?.isReference);
    return module.block(null, [...cases, ...(list ? this.open(list) : [])]);
  }

  /** A union that does not name its alternatives may hold any of the game's objects. */
  private classesIn(union: asc.Class): asc.Class[] {
    const named = formOf(union.type)!.alternatives!.flatMap((type) => type.getClass() ?? []);
    const isGames = ({ internalName }: asc.Class): boolean => !internalName.includes("cartwright/assembly/test/");
    const all = [...this.compiler.program.managedClasses.values()].filter(
      (each) => isGames(each) && !/^(text|union)$/.test(formOf(each.type)?.kind ?? "text"),
    );
    return [
      ...named,
      ...(union.typeArguments ? [] : all.filter((each) => each.internalName.includes("$g") || each.typeArguments)),
    ].filter((each) => each !== union.program.stringInstance);
  }

  private open(instance: asc.Class): number[] {
    const { compiler } = this;
    const container = lineage(instance).find(({ type }) => formOf(type) && formOf(type)!.kind !== "object");
    const { kind, key, item } = (container && formOf(container.type)) ?? {};
    if (instance.prototype.internalName.endsWith("/runtime/tables/Dictionary"))
      return [this.add("addKeys", [item!], this.object())];
    if (instance.prototype.internalName.endsWith("/runtime/value/Foreign")) {
      const record = compiler.module.local_set(0, compiler.module.load(4, false, this.object(), I32), false);
      return [record, ...this.open(instance.typeArguments![0].getClass()!)];
    }
    const isLiteral = isLiteralClass(instance) || (instance === container && instance.isArrayLike);
    const name = isLiteral ? "" : nameOf(instance.type).replace(/<.*/, "");
    const naming = this.add("addName", [], compiler.ensureStaticString(name));
    // A container's own fields, and where a view points, are no part of its value.
    const fields = fieldsOf(instance)
      .filter((field) => !container?.getMember(field.name) && field.name !== "dataStart")
      .sort((first, second) => first.memoryOffset - second.memoryOffset)
      .map((field) => {
        const value = this.call(field.getterInstance!, [this.object()]);
        return this.add("addField", [field.type], compiler.ensureStaticString(writtenName(field)), value);
      });

    if (kind === "map") return [naming, this.add("addEntries", [key!, item!], this.object()), ...fields];
    if (kind === "set") return [naming, this.add("addMembers", [item!], this.object()), ...fields];
    if (container) return [naming, this.add("addItems", [container.type], this.object()), ...fields];
    if (instance === compiler.program.arrayBufferInstance) return [naming, this.add("addBytes", [], this.object())];
    if (instance.isArrayLike) return [naming, this.add("addItems", [instance.type], this.object())];
    // With no header and no fields, it is only a handle.
    return fields.length > 0 || instance.type.isManaged
      ? [naming, ...fields]
      : [naming, this.add("addAddress", [], this.object())];
  }

  private object(): number {
    return this.compiler.module.local_get(0, I32);
  }

  private add(name: string, types: asc.Type[], ...operands: number[]): number {
    const { resolver, module } = this.compiler;
    const callee = resolver.resolveFunction(
      this.file.getMember(name) as asc.FunctionPrototype,
      types.length > 0 ? types : null,
    )!;
    return this.call(callee, [module.local_get(1, I32), ...operands]);
  }

  private call(callee: asc.Function, operands: number[]): number {
    this.compiler.compileFunction(callee);
    return this.compiler.module.call(callee.internalName, operands, callee.signature.returnType.toRef());
  }
}

/** To be called once the game's own code is compiled, for that may declare a subclass anywhere. */
export function writeOpeners(compiler: asc.Compiler): void {
  const { module, program } = compiler;
  const file = program.filesByName.get("~lib/cartwright/assembly/test/values");
  if (!file) return;
  const prototype = file.getMember("openObject") as asc.FunctionPrototype;
  const openers = new Openers(compiler, file);
  const written = new Set<asc.Function>();
  // Each body may bring in further types, by way of overriding methods.
  for (let before = -1; written.size > before;) {
    before = written.size;
    compileOverrides(compiler);
    for (const opener of prototype.instances?.values() ?? []) {
      if (written.has(opener) || !opener.is(asc.CommonFlags.Compiled)) continue;
      written.add(opener);
      const body = openers.body(opener.typeArguments![0].getClass()!);
      module.removeFunction(opener.internalName);
      opener.ref = module.addFunction(opener.internalName, asc.createType([I32, I32]), None, null, body);
    }
  }
}
