// AssemblyScript has no reflection, so the two functions of the SDK's saves that need it are written out here.
import * as asc from "assemblyscript";
import { crc32 } from "../../system/crc32.ts";
import { FIXED } from "../language/fixed-type.ts";

const EXPANDED = /assembly\/save\/stream\/transfer(Value|Fields)</;

/** How a type is stored: the method of `Stream` that moves it, and a name that changes when its encoding does. */
interface Encoding {
  method: "integer" | "bytes" | "text" | "list" | "object";
  typeArguments: asc.Type[];
  name: string;
}

function encodingOf(type: asc.Type, program: asc.Program): Encoding | undefined {
  if (type.isIntegerValue)
    return { method: "integer", typeArguments: [type], name: type === FIXED ? "Fixed" : "integer" };
  if (type.isFloatValue) return { method: "bytes", typeArguments: [type], name: type.toString() };
  const instance = type.getClass();
  if (instance === program.stringInstance) return { method: "text", typeArguments: [], name: "string" };
  if (!instance?.type.isManaged) return undefined;
  const isList = [program.arrayPrototype, program.staticArrayPrototype].includes(instance.prototype);
  if (isList || (instance.base === program.arrayBufferViewInstance && instance.isArrayLike)) {
    const element = instance.getArrayValueType();
    const name = element.isIntegerValue && element.byteSize === 1 ? "byte" : encodingOf(element, program)?.name;
    return name === undefined
      ? undefined
      : { method: "list", typeArguments: [instance.type, element], name: `${name}[]` };
  }
  const isStandard = instance.isDeclaredInLibrary && !instance.internalName.startsWith("~lib/cartwright/");
  const canBeMade = !instance.isInterface && !instance.is(asc.CommonFlags.Abstract);
  return isStandard || !canBeMade ? undefined : { method: "object", typeArguments: [instance.type], name: "object" };
}

function fieldsOf(instance: asc.Class): asc.Property[] {
  const members = [...(instance.members?.values() ?? [])];
  return members.flatMap((member) =>
    member instanceof asc.PropertyPrototype && member.instance?.isField ? [member.instance] : [],
  );
}

function refuse(compiler: asc.Compiler, range: asc.Range, message: string, fix: string): number {
  compiler.error(asc.DiagnosticCode.User_defined_0, range, `${message}\n${fix}`);
  return compiler.module.nop();
}

/** The body of `transferValue<T>(stream, address)` or `transferFields<T>(stream, address)`, if that is what is called. */
export function expandSaveCall(
  compiler: asc.Compiler,
  callee: asc.Function,
  [stream, address]: asc.Expression[],
  node: asc.Node,
): number | undefined {
  const [, which] = EXPANDED.exec(callee.internalName) ?? [];
  if (!which) return undefined;
  const { module, program } = compiler;
  const [type] = callee.typeArguments!;
  const [streamType, addressType] = callee.signature.parameterTypes;
  const call = (method: string, typeArguments: asc.Type[], ...numbers: number[]): number => {
    const instance = streamType.getClass()!.getMethod(method, typeArguments.length > 0 ? typeArguments : null)!;
    const operands = [compiler.compileExpression(stream, streamType), compiler.compileExpression(address, addressType)];
    return compiler.makeCallDirect(instance, [...operands, ...numbers.map((number) => module.i32(number))], node);
  };

  const encoding = encodingOf(type, program);
  const statements: number[] = [];
  if (which === "Value" && encoding) {
    statements.push(call(encoding.method, encoding.typeArguments));
  } else if (encoding?.method !== "object") {
    statements.push(
      refuse(
        compiler,
        node.range,
        `${type.toString()} cannot be saved by itself`,
        "Make it a field of a class, and save that.",
      ),
    );
  } else {
    const keys = new Map<number, string>();
    for (const field of fieldsOf(type.getClass()!)) {
      const { range } = field.identifierNode;
      const name = encodingOf(field.type, program)?.name;
      const key = crc32(`${field.name}:${name}`) >>> 8;
      if (name === undefined) {
        const fix = "A save holds numbers, Fixed, bool, strings, arrays, and objects of classes that hold those.";
        refuse(
          compiler,
          range,
          `The field ${field.name} cannot be saved, as its type is ${field.type.toString()}`,
          fix,
        );
      } else if (keys.has(key)) {
        refuse(
          compiler,
          range,
          `The fields ${keys.get(key)} and ${field.name} would be saved under one key`,
          "Rename one.",
        );
      } else {
        statements.push(call("field", [field.type], field.memoryOffset, key));
      }
      keys.set(key, field.name);
    }
  }
  compiler.currentType = asc.Type.void;
  return module.flatten(statements);
}
