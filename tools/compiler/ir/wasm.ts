import binaryen from "assemblyscript/binaryen";
import type { ValueType } from "./ir.ts";

export type Getter = (expression: number, index?: number) => number;

/** Binaryen's C interface, for what its JavaScript one does not offer, or offers slowly. */
export const binaryenC = binaryen as unknown as {
  [getter: `_Binaryen${string}Get${string}`]: Getter;
  Operations: Record<string, number>;
  _BinaryenUnary(module: number, operation: number, value: number): number;
  _BinaryenBinary(module: number, operation: number, left: number, right: number): number;
};

const TYPES = new Map<number, ValueType>([
  [binaryen.i32, "i32"],
  [binaryen.i64, "i64"],
  [binaryen.f32, "f32"],
  [binaryen.f64, "f64"],
]);

export function wasmType(type: ValueType | undefined): binaryen.Type {
  return type ? binaryen[type] : binaryen.none;
}

/** Undefined for `none` and `unreachable`. */
export function valueType(type: binaryen.Type): ValueType | undefined {
  return TYPES.get(type);
}

const operations = binaryenC.Operations;
const scalarOperators = Object.keys(operations).filter((name) => /^(?!MulWide).*(Int|Float)(32|64)$/.test(name));
const BINARY = /^(Add|Sub|Mul|Div|Rem|And|Or|Xor|Sh|Rot|Eq[IF]|Ne[IF]|Lt|Le|Gt|Ge|CopySign|Min|Max)/;

// Binaryen numbers unary and binary operations separately.
function namesByNumber(binary: boolean): Map<number, string> {
  return new Map(
    scalarOperators.filter((name) => BINARY.test(name) === binary).map((name) => [operations[name], name]),
  );
}

export const UNARY_OPERATORS: ReadonlyMap<number, string> = namesByNumber(false);
export const BINARY_OPERATORS: ReadonlyMap<number, string> = namesByNumber(true);

/** The others are those of runtime/numbers.h. */
export function isWasmOperator(operator: string): boolean {
  return operator in operations;
}

export function buildOperation(module: binaryen.Module, operator: string, operands: readonly number[]): number {
  const [first, second, third] = operands;
  if (operator === "Select") return module.select(third, first, second);
  return operands.length === 1
    ? binaryenC._BinaryenUnary(module.ptr, operations[operator], first)
    : binaryenC._BinaryenBinary(module.ptr, operations[operator], first, second);
}
