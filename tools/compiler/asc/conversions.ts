import { Compiler, Type } from "assemblyscript";
import type { Node, VariableLikeElement } from "assemblyscript";
import { FIXED, FRACTION_BITS, ONE, appliesAt } from "./fixed-type.ts";
import { BinaryOp, Constraints, constantOf, finish, hook } from "./internals.ts";
import type { Code, Value } from "./internals.ts";
import { report } from "./report.ts";

/** The raw form of a constant, truncated toward zero. */
export function rawConstant(compiler: Compiler, value: number, place: Node): number {
  const raw = Math.trunc(value * ONE);
  if (!(raw >= -(2 ** 31) && raw < 2 ** 31)) {
    const fix = "Use a number from -8388608 (Fixed.MIN_VALUE) to 8388607.996 (Fixed.MAX_VALUE).";
    report(compiler, "Error", place, `${value} does not fit in a Fixed`, fix);
    return ONE;
  }
  if (raw === 0 && value !== 0) {
    const fix = "Only a factor or a divisor can be finer, as in x * 0.001. Keep the amount in a smaller unit.";
    report(compiler, "Warning", place, `${value} becomes 0 as a Fixed, whose smallest step is 1/256`, fix);
  }
  return raw;
}

export function cast(compiler: Compiler, value: Value, type: Type, place: Node): Code {
  return compiler.convertExpression(value.code, value.type, type, true, place);
}

function toFixed(compiler: Compiler, value: Value, place: Node): Code {
  const { module } = compiler;
  const type = value.type.isFloatValue || value.type === Type.u32 ? value.type : Type.i32;
  const code = cast(compiler, value, type, place);
  const constant = constantOf(compiler, { code, type });
  if (constant !== undefined) return module.i32(rawConstant(compiler, constant, place));
  if (!type.isFloatValue) return module.binary(BinaryOp.ShlI32, code, module.i32(FRACTION_BITS));
  const scale = type === Type.f32 ? module.f32(ONE) : module.f64(ONE);
  return cast(compiler, { code: compiler.makeMul(code, scale, type), type }, Type.i32, place);
}

function fromFixed(compiler: Compiler, code: Code, type: Type, explicit: boolean, place: Node): Code {
  const { module } = compiler;
  if (type === Type.bool) return module.binary(BinaryOp.NeI32, code, module.i32(0));
  if (type.isFloatValue) {
    const scale = type === Type.f32 ? module.f32(1 / ONE) : module.f64(1 / ONE);
    return compiler.makeMul(cast(compiler, { code, type: Type.i32 }, type, place), scale, type);
  }
  if (!explicit) {
    const name = type.toString();
    const fix = `Say how to round it: Fixed.floor(value), Fixed.round(value), or ${name}(value) to truncate toward zero.`;
    report(compiler, "Error", place, `A Fixed would lose its fraction as ${name}`, fix);
  }
  const whole = module.binary(BinaryOp.DivI32, code, module.i32(ONE));
  return cast(compiler, { code: whole, type: Type.i32 }, type, place);
}

export function hookConversions(): void {
  hook<Compiler, [Code, Type, Type, boolean, Node], Code>(
    Compiler.prototype,
    "convertExpression",
    (compiler, original, code, from, to, explicit, place) => {
      const crosses = (from === FIXED) !== (to === FIXED) && from.isNumericValue && to.isNumericValue;
      if (!crosses || !appliesAt(compiler.program, place)) return original(code, from, to, explicit, place);
      const converted =
        to === FIXED ? toFixed(compiler, { code, type: from }, place) : fromFixed(compiler, code, to, explicit, place);
      return finish(compiler, { code: converted, type: to });
    },
  );

  // asc passes an @inline constant as a default argument without converting it.
  hook<Compiler, [VariableLikeElement, Type, number], Code>(
    Compiler.prototype,
    "compileInlineConstant",
    (compiler, original, element, context, constraints) => {
      const code = original(element, context, constraints);
      const type = compiler.currentType;
      if (context !== FIXED || !(constraints & Constraints.ConvImplicit)) return code;
      return compiler.convertExpression(code, type, context, false, element.declaration);
    },
  );
}
