import binaryen from "assemblyscript/binaryen";
import { type Operand, type Value, type ValueType, addressOf, integer, integerValue, sameOperand } from "./ir.ts";
import { buildOperation, isWasmOperator, wasmType } from "./wasm.ts";

type Implementation = (...operands: (number | bigint)[]) => number | bigint;

const implementations = new Map<string, Implementation>();

/** Node runs the operator as real WASM, so folding cannot disagree with it. */
function implement(operator: string, operands: readonly Operand[], result: ValueType): Implementation | undefined {
  if (!isWasmOperator(operator)) return undefined;
  const module = new binaryen.Module();
  const types = operands.map((operand) => wasmType(operand.type));
  const parameters = types.map((type, index) => module.local.get(index, type));
  module.addFunction(
    "f",
    binaryen.createType(types),
    wasmType(result),
    [],
    buildOperation(module, operator, parameters),
  );
  module.addFunctionExport("f", "f");
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(module.emitBinary())));
  module.dispose();
  implementations.set(operator, exports.f as Implementation);
  return exports.f as Implementation;
}

/** Whether a value counts as true. An address is never zero. */
export function isTruthy(value: Value): boolean {
  return value.kind !== "constant" || Boolean(value.value);
}

/** What can be said of addresses before the linker has chosen them. */
function foldPointers(operator: string, [left, right]: readonly Value[]): Value | undefined {
  if (operator === "EqZInt32") return integer(0);
  if (right === undefined) return undefined;
  const amount = integerValue(right);
  if (left.kind === "address" && amount !== undefined) {
    if (operator === "AddInt32") return addressOf(left.object, left.offset + amount);
    if (operator === "SubInt32") return addressOf(left.object, left.offset - amount);
    // Objects are word-aligned, so the low bits are known. Map and Set keep a flag there.
    if (operator === "AndInt32" && amount >>> 2 === 0) return integer(left.offset & amount);
    if (operator === "AndInt32" && ~amount >>> 2 === 0) return addressOf(left.object, left.offset & amount);
    if (operator === "OrInt32" && amount >>> 2 === 0) return addressOf(left.object, left.offset | amount);
  }
  if (operator === "AddInt32" && left.kind === "constant") return foldPointers(operator, [right, left]);
  if (left.kind === "address" && right.kind === "address" && left.object === right.object) {
    if (operator === "SubInt32") return integer(left.offset - right.offset);
    const base = 0x0200_0000;
    if (/^(Lt|Le|Gt|Ge)/.test(operator)) {
      return fold(operator, [integer(base + left.offset), integer(base + right.offset)], "i32");
    }
  }
  if (operator === "EqInt32" || operator === "NeInt32") {
    const decided = [left, right].every((side) => side.kind !== "constant" || side.value === 0);
    if (decided) return integer(Number(sameOperand(left, right) === (operator === "EqInt32")));
  }
  return undefined;
}

/** The result of an operation on known values, unless it traps or depends on where things are linked. */
export function fold(operator: string, operands: readonly Value[], type: ValueType): Value | undefined {
  if (operator === "Select") return isTruthy(operands[2]) ? operands[0] : operands[1];
  if (!operands.every((operand) => operand.kind === "constant")) return foldPointers(operator, operands);
  const implementation = implementations.get(operator) ?? implement(operator, operands, type);
  if (!implementation) return undefined;
  try {
    const value = implementation(operands[0].value, operands[1]?.value);
    // JavaScript does not keep a NaN's payload.
    return Number.isNaN(value) ? undefined : { kind: "constant", type, value };
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) return undefined;
    throw error;
  }
}
