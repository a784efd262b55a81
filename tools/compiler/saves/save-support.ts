// AssemblyScript has no reflection, so the compiler supplies the few functions through which saves learn about a game.
import * as asc from "assemblyscript";
import { labelBytes } from "../../rom/save-label.ts";
import { compileOverrides } from "../frontend/late-overrides.ts";
import type { Region } from "../frontend/regions.ts";
import { Catalogue, type OriginOf } from "./catalogue.ts";
import { FileNames } from "./file-names.ts";
import { Performers } from "./performers.ts";
import { addWords, writeTables } from "./tables.ts";

const SAVES = "~lib/cartwright/assembly/save/";
const SUPPLIED = new Set(["perform", "describe", "writtenNames", "computesNames"]);

export class SaveSupport {
  private readonly names: FileNames;
  private readonly assigned = new Set<string>();
  /** The fields of which the tables say whether they are assigned. */
  private readonly asked = new Set<string>();
  private gathered: { performers: Performers; catalogue: Catalogue } | undefined;
  private isFinished = false;

  constructor(
    private readonly compiler: asc.Compiler,
    private readonly constants: Region,
    private readonly originOf: OriginOf,
  ) {
    this.names = new FileNames(compiler);
  }

  /** The code for a call, if the callee is one that the compiler supplies. */
  compileCall(callee: asc.Function, values: asc.Expression[], node: asc.Node): number | undefined {
    const { compiler } = this;
    const path = callee.declaration.range.source.internalPath;
    if (!path.startsWith(SAVES)) return undefined;
    const { name } = callee.prototype;
    const isSaveFile =
      callee.is(asc.CommonFlags.Constructor) && path.endsWith("/save-file") && this.originOf(node) !== "sdk";
    if (isSaveFile && values.length > 0) this.names.note(values[0]);
    if (name !== "numberOfType" && !(SUPPLIED.has(name) && callee.is(asc.CommonFlags.Ambient))) return undefined;

    if (this.isFinished) throw new Error(`${callee.internalName} was called after the tables for saves were written`);
    const { catalogue } = this.gather();
    const { parameterTypes, returnType } = callee.signature;
    let code: number;
    if (name === "numberOfType") {
      const saved = catalogue.addRoot(callee.typeArguments![0], node);
      code = compiler.module.i32(saved ? [...catalogue.types.values()].indexOf(saved) : 0);
    } else {
      const operands = values.map((value, index) =>
        compiler.compileExpression(value, parameterTypes[index], asc.Constraints.ConvImplicit),
      );
      code = compiler.module.call(`~saves|${name}`, operands, returnType.toRef());
    }
    compiler.currentType = returnType;
    return code;
  }

  noteCall(callee: asc.Function): void {
    if (!callee.is(asc.CommonFlags.Set)) return;
    const field = callee.declaration.name.text;
    const caller = this.compiler.currentFlow.sourceFunction;
    const isAlwaysTheSame = caller.is(asc.CommonFlags.Constructor) && caller.signature.parameterTypes.length === 0;
    if (!isAlwaysTheSame || !caller.parent.getMember(field)) this.assigned.add(field);
  }

  /** All that the tables go by, other than the classes. */
  assumptions(): unknown[] {
    if (!this.gathered) return [];
    return [this.names.hashes(), [...this.asked].map((field) => this.assigned.has(field))];
  }

  /** To be called once the game's own code is compiled, for that may declare a subclass anywhere. */
  finish(): void {
    if (!this.compiler.program.filesByName.has(`${SAVES}save-file`)) return;
    do compileOverrides(this.compiler);
    while (this.gathered?.catalogue.addSubclasses());
    this.isFinished = true;
    if (!this.gathered) return;

    const { compiler, constants, names } = this;
    const isAssigned = (field: string): boolean => this.asked.add(field) && this.assigned.has(field);
    const { module } = compiler;
    const { I32, None } = asc.TypeRef;
    const hashes = names.hashes();
    constants.add(labelBytes(names.known), 1);
    const layouts = this.sdkFile("values/types");
    const types = addWords(
      constants,
      writeTables(this.gathered.catalogue, { compiler, constants, layouts, isAssigned }),
    );
    const offset = module.binary(asc.BinaryOp.ShlI32, module.local_get(0, I32), module.i32(2));
    module.addFunction("~saves|describe", I32, I32, null, module.load(4, false, offset, I32, types));
    module.addFunction(
      "~saves|writtenNames",
      None,
      I32,
      null,
      module.i32(addWords(constants, [hashes.length, ...hashes])),
    );
    module.addFunction("~saves|computesNames", None, I32, null, module.i32(Number(names.areComputed)));
    this.gathered.performers.write("~saves|perform");
  }

  private gather(): { performers: Performers; catalogue: Catalogue } {
    if (!this.gathered) {
      const performers = new Performers(this.compiler, [this.sdkFile("values/actions"), this.sdkFile("values/unions")]);
      this.gathered = { performers, catalogue: new Catalogue(this.compiler, performers, this.originOf) };
    }
    return this.gathered;
  }

  private sdkFile(name: string): asc.File {
    return this.compiler.program.filesByName.get(SAVES + name)!;
  }
}
